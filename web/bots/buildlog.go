package bots

import (
	"regexp"
	"slices"
	"strings"
	"sync"
)

// logPiece is part of a build log or a traceback. One that names a place in the source has its file and line.
type logPiece struct{ text, file, line string }

// afterName is how compilers go on from a file's name to a line: a.c:3, a.cs(3,1) and "a.py", line 3.
var afterName = sync.OnceValue(func() *regexp.Regexp { return regexp.MustCompile(`(?::|\(|", line )(\d+)`) })

// linkLines cuts a log at each place that it names in one of the files.
func linkLines(log string, files []string) []logPiece {
	if log == "" {
		return nil
	}
	// The longest first, so that "old main.c" is not taken for main.c.
	files = slices.SortedFunc(slices.Values(files), func(a, b string) int { return len(b) - len(a) })
	var pieces []logPiece
	done := 0
	for _, at := range afterName().FindAllStringSubmatchIndex(log, -1) {
		i := slices.IndexFunc(files, func(name string) bool { return endsWithName(log[done:at[0]], name) })
		if i < 0 {
			continue
		}
		start := at[0] - len(files[i])
		pieces = append(pieces, logPiece{text: log[done:start]}, logPiece{log[start:at[1]], files[i], log[at[2]:at[3]]})
		done = at[1]
	}
	return append(pieces, logPiece{text: log[done:]})
}

func endsWithName(text, name string) bool {
	before, found := strings.CutSuffix(text, name)
	before = strings.TrimSuffix(before, "./")
	return found && (before == "" || strings.ContainsAny(before[len(before)-1:], " \t\n\"'`(["))
}
