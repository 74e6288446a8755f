package toolchain

import (
	"bytes"
	"os"
	"path"
	"slices"
	"strconv"
	"strings"

	"github.com/botarena/botarena/internal/locale"
	"github.com/botarena/botarena/internal/pattern"
	"github.com/botarena/botarena/internal/source"
)

// Syntax is enough of a language to recognise its files and its entry points.
type Syntax struct {
	Comment, String pattern.Pattern
	// Delimited are the strings and comments that no regular expression can match.
	Delimited []Delimited
	// Signs are typical of the language. Each that matches is a vote for it.
	Signs []pattern.Pattern
	// Required, if set, must match a text for its signs to count at all.
	Required pattern.Pattern
	// Main marks an entry point, and Input a read of standard input.
	Main, Input pattern.Pattern
	// Script means that any file can be run, with or without Main.
	Script bool
	// Interpolates means that a string can hold code, as is assumed of a script's.
	Interpolates bool
	// KeepSpaces means that no-break and full-width spaces are white space already.
	KeepSpaces bool `toml:"keep_spaces"`
}

// Delimited is a literal whose end repeats part of its start, such as a raw string or a heredoc.
type Delimited struct {
	Open pattern.Pattern
	// Close is plain text, in which ${1} stands for Open's first group.
	Close string
	// Line means that Close counts only as the first word of a line.
	Line    bool
	Comment bool
}

// Needs says how one file comes to need another.
type Needs struct {
	// Imports capture a path, or several with commas between. Groups are joined by a slash.
	Imports []pattern.Pattern
	// Separator stands for a slash in such a path, and Suffixes are tried after it.
	Separator string
	Suffixes  []string
	// Forward is the text of a file that stands in for ${PATH} where the compiler will look.
	Forward string
	// Data captures the names of files that are used as they are, beyond those that strings name.
	Data pattern.Pattern
	// Defines captures the names that a file gives to others without being imported, and Partial
	// those of them that several files may each define a part of.
	Defines, Partial pattern.Pattern
	// Always matches a file that acts on the whole program without being named.
	Always pattern.Pattern
	// Packages means that the files of a folder belong together, and an import names a folder.
	Packages bool
	// Manifests are wanted from a file's folder and from those above it.
	Manifests []string
}

func (l *Language) checkPatterns() error {
	s, n := l.Syntax, l.Needs
	all := slices.Concat([]pattern.Pattern{s.Comment, s.String, s.Required, s.Main, s.Input, n.Data, n.Defines, n.Partial, n.Always}, s.Signs, n.Imports)
	for _, delimited := range s.Delimited {
		all = append(all, delimited.Open)
	}
	for _, each := range all {
		if err := each.Check(); err != nil {
			return err
		}
	}
	return nil
}

// ExtensionOf returns an extension in lower case. It looks past the ".txt" that editors and downloads add.
func ExtensionOf(name string) string {
	return path.Ext(strings.TrimSuffix(strings.ToLower(name), ".txt"))
}

// IsSource reports whether a file of this name can be compiled or run.
func (l *Language) IsSource(name string) bool {
	return slices.Contains(l.Extensions, ExtensionOf(name))
}

// NameFor returns a file's name with this language's extension.
func (l *Language) NameFor(name string) string {
	if l.IsSource(name) {
		return name
	}
	return strings.TrimSuffix(name, path.Ext(name)) + l.Extensions[0]
}

// IsHeader reports whether a file of this name is only ever included.
func (l *Language) IsHeader(name string) bool { return slices.Contains(l.Headers, ExtensionOf(name)) }

// Owns reports whether a file of this name is source or a header.
func (l *Language) Owns(name string) bool { return l.IsSource(name) || l.IsHeader(name) }

// Clean returns a file as the compiler gets it, and says how that differs from what was sent.
// The encoding is one that source.EncodingOf has named.
func (l *Language) Clean(name string, content []byte, encoding string) ([]byte, []locale.Text) {
	text, notes := source.CleanFileAs(name, content, encoding)
	if l.Syntax.KeepSpaces || !source.HasOddSpaces(text) {
		return text, notes
	}
	var spans [][2]int
	for _, literal := range l.Syntax.Literals(text) {
		spans = append(spans, [2]int{literal.Start, literal.End})
	}
	plain := source.PlainSpaces(text, spans)
	if !bytes.Equal(plain, text) {
		notes = append(notes, locale.Sprintf("%s: replaced no-break or full-width spaces outside strings and comments", name))
	}
	return plain, notes
}

// Literal is where a string or a comment lies in a text.
type Literal struct {
	Start, End int
	IsComment  bool
}

// Literals returns a text's strings and comments, in order.
func (s *Syntax) Literals(text []byte) (literals []Literal) {
	rules := slices.Concat(s.Delimited, []Delimited{{Open: s.Comment, Comment: true}, {Open: s.String}})
	scanners := make([]literalScanner, len(rules))
	var opens [256]bool
	for i, rule := range rules {
		scanners[i] = literalScanner{Delimited: rule, text: text, opening: rule.Open.In(text)}
		for b := range opens {
			opens[b] = opens[b] || rule.Open.CanStartWith(byte(b))
		}
	}
	for at := 0; at < len(text); at++ {
		if !opens[text[at]] {
			continue
		}
		for i := range scanners {
			if end := scanners[i].endOfLiteralAt(at); end > at {
				literals = append(literals, Literal{at, end, scanners[i].Comment})
				at = end - 1
				break
			}
		}
	}
	return literals
}

// maxUnclosed bounds how often the rest of a text is searched in vain for a literal's end.
const maxUnclosed = 32

// literalScanner finds one kind of literal in one text.
type literalScanner struct {
	Delimited
	text     []byte
	opening  *pattern.Matcher
	unclosed int
}

// endOfLiteralAt returns -1 if none starts there.
func (s *literalScanner) endOfLiteralAt(start int) int {
	body := s.opening.EndOfMatchAt(start)
	if body < 0 || s.Close == "" {
		return body
	}
	if s.unclosed == maxUnclosed {
		return -1
	}
	groups := s.opening.Groups(start, body)
	closing := []byte(os.Expand(s.Close, func(number string) string {
		if i, err := strconv.Atoi(number); err == nil && 0 <= i && i < len(groups) {
			return groups[i]
		}
		return ""
	}))
	index := bytes.Index
	if s.Line {
		index = indexAsFirstWord
	}
	length := index(s.text[body:], closing)
	if length < 0 {
		s.unclosed++
		return -1
	}
	return body + length + len(closing)
}

// indexAsFirstWord finds a word at the start of a line other than the first, after any indentation.
func indexAsFirstWord(text, word []byte) int {
	offset := 0
	for line := range bytes.Lines(text) {
		rest, found := bytes.CutPrefix(bytes.TrimLeft(line, " \t"), word)
		if found && offset > 0 && (len(rest) == 0 || bytes.ContainsAny(rest[:1], "\n\t ;,.)]")) {
			return offset + len(line) - len(rest) - len(word)
		}
		offset += len(line)
	}
	return -1
}
