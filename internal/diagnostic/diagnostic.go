// Package diagnostic finds the lines of a bot's own files that a compiler's log or a stack trace points at.
// It goes by the few ways in which tools write a place, and knows no particular language.
package diagnostic

import (
	"path"
	"regexp"
	"slices"
	"strconv"
	"strings"
	"sync"
)

// Severity is how much attention a mark deserves.
type Severity string

// The severities. Info is a place on the way to an error, such as a caller.
const (
	Error   Severity = "error"
	Warning Severity = "warning"
	Info    Severity = "info"
)

// Mark is a message about one line. Line and Column count from 1, and Column is 0 when it is not known.
type Mark struct {
	Path         string
	Line, Column int
	Severity     Severity
	Message      string
}

// Files are the paths of a bot's code.
type Files []string

const (
	// MaxMarks is where a cascade of errors, or a runaway recursion, is cut off.
	MaxMarks = 50
	// A template's error may be longer than these, and is no clearer for it.
	maxLineBytes, maxMessageRunes = 4096, 300
)

var (
	// What follows a file's name: a.c:3:5, a.cs(3,5), a.cs:line 3, "a.py", line 3, a.php on line 3, a.pl line 3.
	position = lazily(`"?(?::line |, line | on line | line |:|\()(\d{1,7})\b(?:[:,](\d{1,5})\b)?(?:[-,]\d+)*\)?`)
	// Some tools put the message before the place or after it, and have at most this beside the place.
	noMessage = lazily(`^(?:characters [\d-]+:|error:(?: \[[\w-]+\])?|warning:(?: \[[\w-]+\])?)?$`)
	warning   = lazily(`(?i)^(?:php )?(?:warning|deprecat\w+)\b`)
	aside     = lazily(`(?i)^(?:note|hint|required (?:from|by)|in (?:constexpr|'constexpr') expansion)\b`)
	complaint = lazily(`(?i)error|exception|panic`)
	library   = lazily(`(?:^|[\s"'(])/(?:usr|opt|rustc)/\S*$|-packages/\S*$`)
)

func lazily(pattern string) func() *regexp.Regexp {
	return sync.OnceValue(func() *regexp.Regexp { return regexp.MustCompile(pattern) })
}

// place is a mark without its message, and what stands around it on its line.
type place struct {
	Mark
	before, after string
}

func (f Files) placeIn(line string) (place, bool) {
	line = line[:min(len(line), maxLineBytes)]
	for _, at := range position().FindAllStringSubmatchIndex(line, -1) {
		file, before := f.named(line[:at[0]])
		number, _ := strconv.Atoi(line[at[2]:at[3]])
		if file == "" || number == 0 {
			continue
		}
		found := place{Mark: Mark{Path: file, Line: number}, before: before, after: strings.TrimLeft(line[at[1]:], ":,. \t")}
		if at[4] >= 0 {
			found.Column, _ = strconv.Atoi(line[at[4]:at[5]])
		}
		return found, true
	}
	return place{}, false
}

// named returns the file whose path a text ends with, or else the only one of that name, and the rest of the text.
func (f Files) named(text string) (file, rest string) {
	if library().MatchString(text) {
		return "", ""
	}
	var namesakes []string
	for _, candidate := range f {
		if len(candidate) > len(file) && endsWith(text, candidate) {
			file = candidate
		}
		if endsWith(text, path.Base(candidate)) {
			namesakes = append(namesakes, candidate)
		}
	}
	switch {
	case file != "":
		return file, strings.TrimSuffix(text, file)
	case len(namesakes) == 1:
		return namesakes[0], strings.TrimSuffix(text, path.Base(namesakes[0]))
	}
	return "", ""
}

func endsWith(text, name string) bool {
	rest, found := strings.CutSuffix(text, name)
	return found && (rest == "" || strings.ContainsAny(rest[len(rest)-1:], " \t/\"'([@"))
}

// InBuildLog finds a compiler's errors and warnings.
func (f Files) InBuildLog(log string) []Mark {
	var marks []Mark
	lines := strings.Split(log, "\n")
	for i, line := range lines {
		found, ok := f.placeIn(line)
		if !ok || strings.HasSuffix(found.before, " from ") { // "In file included from"
			continue
		}
		found.Message, found.Severity = messageOf(found, lines, i), Error
		switch {
		case warning().MatchString(found.Message) || warning().MatchString(line):
			found.Severity = Warning
		case aside().MatchString(found.Message):
			found.Severity = Info
		}
		marks = add(marks, found.Mark)
		if len(marks) == MaxMarks {
			break
		}
	}
	return marks
}

// messageOf finds what is said of the place on one of some lines.
func messageOf(found place, lines []string, at int) string {
	const nearby = 8
	switch before := strings.TrimSpace(found.before); {
	case before == "-->" && at > 0:
		return lines[at-1]
	case strings.HasSuffix(before, " in") || strings.HasSuffix(before, " at"):
		return lines[at]
	case !noMessage().MatchString(found.after):
		return found.after
	}
	following := lines[at+1 : min(len(lines), at+nearby)]
	if i := slices.IndexFunc(following, isHeadline); i >= 0 {
		return following[i]
	}
	if len(following) > 0 {
		return found.after + " " + strings.TrimSpace(following[0])
	}
	return lines[at]
}

// isHeadline reports whether a line names an error, as opposed to quoting code or listing a call.
func isHeadline(line string) bool {
	return line != "" && line[0] != ' ' && line[0] != '\t' && complaint().MatchString(line)
}

// InTrace finds the calls of a stack trace at the end of some stderr. The innermost is the error, and comes first.
func (f Files) InTrace(stderr string) []Mark {
	const pythonTrace = "Traceback (most recent call last):"
	start := strings.LastIndex(stderr, pythonTrace)
	lines := strings.Split(strings.TrimRight(stderr[max(start, 0):], "\n"), "\n")
	if start >= 0 { // Python lists the innermost call last, and the error after it
		lines = lines[1:]
		slices.Reverse(lines)
	}
	var marks []Mark
	message := f.headlineOf(lines)
	for _, line := range lines {
		found, ok := f.placeIn(line)
		// Node.js begins with a bare place, which for TypeScript is in the generated code.
		isBare := !strings.ContainsAny(found.before, " \t") && found.after == ""
		if !ok || isBare || len(marks) == MaxMarks {
			continue
		}
		found.Message, found.Severity = message, Info
		if len(marks) == 0 {
			found.Severity = Error
		}
		if message == "" {
			found.Message = line
		}
		if !slices.ContainsFunc(marks, func(m Mark) bool { return m.Path == found.Path && m.Line == found.Line }) {
			marks = add(marks, found.Mark)
		}
	}
	return marks
}

// headlineOf finds the error that is named nearest above the first call, since the bot's own output comes before it.
// Failing that, it is the first below.
func (f Files) headlineOf(lines []string) string {
	firstCall := slices.IndexFunc(lines, func(line string) bool {
		_, ok := f.placeIn(line)
		return ok
	})
	i := firstCall
	for i >= 0 && !isHeadline(lines[i]) {
		i--
	}
	if i < 0 {
		i = slices.IndexFunc(lines, isHeadline)
	}
	switch {
	case i < 0:
		return ""
	case strings.Contains(lines[i], " panicked at ") && i+1 < len(lines): // Rust gives the reason on the next line
		return lines[i+1]
	}
	return lines[i]
}

func add(marks []Mark, mark Mark) []Mark {
	mark.Message = strings.TrimSpace(mark.Message)
	if runes := []rune(mark.Message); len(runes) > maxMessageRunes {
		mark.Message = string(runes[:maxMessageRunes]) + "…"
	}
	if slices.Contains(marks, mark) {
		return marks
	}
	return append(marks, mark)
}
