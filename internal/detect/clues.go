package detect

import (
	"bytes"
	"path"
	"slices"
	"strings"

	"github.com/botarena/botarena/internal/source"
)

// Words in a path that speak against a file, and for it.
var (
	testWords    = strings.Fields("test tests unittest unittests spec specs")
	foreignWords = slices.Concat(testWords, []string{"vendor", "venv"})
	asideWords   = strings.Fields(`old backup bak archive legacy example examples sample samples starter starters starterkit
		template default boss referee sim simulator simulate bench benchmark tool tools merge merger bundler builder
		setup config gulpfile gruntfile viewer visualizer debug`)
	entryStems = strings.Fields("main __main__ index player bot")
)

// keywordsIn matches a keyword in capitals exactly, and any other in snake or camel case, or as
// part of a longer name.
func (s *search) keywordsIn(name string) set {
	if found, ok := s.spoken[name]; ok {
		return found
	}
	found, seen := set{}, set{}
	s.spoken[name] = found
	content := s.files[name]
	if !source.IsText(content) {
		return found
	}
	content = bytes.ReplaceAll(content[:min(len(content), source.MaxFileBytes)], []byte{0}, nil) // as UTF-16 has
	for word := range identifiers(content) {
		if seen[word] {
			continue
		}
		seen[word] = true
		parts := humps(word)
		for _, part := range append(parts, strings.Join(parts, "")) {
			seen[" "+part], seen[" "+strings.TrimSuffix(part, "s")] = true, true
		}
	}
	for _, keyword := range s.Game.Keywords {
		if seen[keyword] || keyword != strings.ToUpper(keyword) && seen[" "+strings.Join(humps(keyword), "")] {
			found[keyword] = true
		}
	}
	return found
}

func (s *search) pathHas(c *candidate, words []string) bool {
	return hasWord(strings.TrimPrefix(c.entry.name, s.folder), words)
}

func hasWord(name string, words []string) bool { return countWords(name, words) > 0 }

func countWords(name string, words []string) int {
	return len(slices.DeleteFunc(humps(name), func(word string) bool { return !slices.Contains(words, word) }))
}

func isReadme(name string) bool { return strings.EqualFold(stemOf(name), "readme") }

// readmesOf returns the READMEs in a file's folder and in those above it.
func (t *tree) readmesOf(name string) (readmes []string) {
	for folder := name; folder != "."; {
		folder = path.Dir(folder)
		for _, other := range t.byFolder[folder] {
			if isReadme(other) && source.CheckFile(other, t.files[other]) == nil {
				readmes = append(readmes, other)
			}
		}
	}
	return readmes
}

// readmeNames goes by a file's name, or by its path where several files have that name.
func (s *search) readmeNames(c *candidate) bool {
	return slices.ContainsFunc(s.readmesOf(c.entry.name), func(readme string) bool {
		name := path.Base(c.entry.name)
		if len(s.byBase[lowerBase(name)]) > 1 {
			name = strings.TrimPrefix(c.entry.name, path.Dir(readme)+"/")
		}
		text, _ := source.CleanFile(readme, s.files[readme])
		for before, after, ok := strings.Cut(string(text), name); ok; before, after, ok = strings.Cut(after, name) {
			if strings.TrimRightFunc(before, isNamePart) == before && strings.TrimLeftFunc(after, isNamePart) == after {
				return true
			}
		}
		return false
	})
}

func isNamePart(c rune) bool {
	return c == '_' || c == '-' || '0' <= c && c <= '9' || 'a' <= c && c <= 'z' || 'A' <= c && c <= 'Z'
}
