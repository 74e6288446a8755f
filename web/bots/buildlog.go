package bots

import (
	"path"
	"regexp"
	"slices"
	"strings"
	"sync"
)

// logPiece is part of a build log. One that names a place in the source has its file and line.
type logPiece struct{ text, file, line string }

// afterName is how compilers go on from a file's name to a line: a.c:3, a.ts(3,1), "a.py", line 3 and a.php on line 3.
var afterName = sync.OnceValue(func() *regexp.Regexp { return regexp.MustCompile(`(?::|\(|", line | on line )(\d+)`) })

// linkLines cuts a log at each place that it names in one of the files.
func linkLines(log string, files []string, entry string) []logPiece {
	// The longest first, so that src/main.c is not taken for main.c.
	files = slices.SortedFunc(slices.Values(files), func(a, b string) int { return len(b) - len(a) })
	var pieces []logPiece
	done := 0
	for _, at := range afterName().FindAllStringSubmatchIndex(log, -1) {
		file, length := fileEnding(log[done:at[0]], files, entry)
		if file == "" {
			continue
		}
		start := at[0] - length
		pieces = append(pieces, logPiece{text: log[done:start]}, logPiece{log[start:at[1]], file, log[at[2]:at[3]]})
		done = at[1]
	}
	return append(pieces, logPiece{text: log[done:]})
}

// fileEnding returns the file whose name ends a text, and the length of that name.
func fileEnding(text string, files []string, entry string) (file string, length int) {
	endsWith := func(name string) bool {
		before, found := strings.CutSuffix(text, name)
		before = strings.TrimSuffix(before, "./")
		return found && (before == "" || strings.ContainsAny(before[len(before)-1:], " \t\n\"'`(["))
	}
	for _, name := range files {
		if endsWith(name) {
			return name, len(name)
		}
	}
	// An entry point without an extension, such as a paste, is given one to be built.
	if dot := strings.LastIndexByte(text, '.'); path.Ext(entry) == "" && dot >= 0 && !strings.ContainsAny(text[dot:], " \n/") && endsWith(entry+text[dot:]) {
		return entry, len(entry + text[dot:])
	}
	return "", 0
}
