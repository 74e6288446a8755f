package detect

import (
	"iter"
	"path"
	"strings"
	"sync"
	"unicode"

	"github.com/botarena/botarena/internal/locale"
	"github.com/botarena/botarena/internal/pattern"
	"github.com/botarena/botarena/internal/source"
	"github.com/botarena/botarena/internal/toolchain"
)

// unit is one file, read as one language. What is costly to find out is found when it is asked for.
type unit struct {
	name     string
	language *toolchain.Language
	// text is what the compiler gets, and notes say how that differs from what was sent.
	text  []byte
	notes []locale.Text
	// encoding is empty for UTF-8.
	encoding string
	// testMarks is how often its path says that it is a test.
	testMarks int

	views          func() views
	hasMain, reads func() bool
	// isAmbient means that it acts on a program without being named.
	isAmbient func() bool
	// words are the identifiers that the code uses, and defines are those that it gives to others.
	words, defines func() set
	// partial are the names that it defines only a part of, and lines are its longer lines of code.
	partial, lines func() set
}

// views are a text with parts of it taken out.
type views struct {
	// code has no comments, and bare has empty strings too.
	code, bare []byte
	strings    []string
}

type set map[string]bool

func newUnit(name string, content []byte, language *toolchain.Language) *unit {
	u := &unit{name: name, language: language, testMarks: countWords(name, testWords)}
	u.encoding = source.EncodingOf(content)
	u.text, u.notes = language.Clean(name, content, u.encoding)
	u.views = sync.OnceValue(func() views { return split(u.text, &language.Syntax) })
	u.hasMain = sync.OnceValue(func() bool { return language.Syntax.Main.Match(u.views().bare) })
	u.reads = sync.OnceValue(func() bool { return language.Syntax.Input.Match(u.views().code) })
	u.words = sync.OnceValue(func() set {
		words, code := set{}, u.views().bare
		if language.Syntax.Script || language.Syntax.Interpolates { // whose strings can hold code
			code = u.views().code
		}
		for word := range identifiers(code) {
			words[word] = true
		}
		return words
	})
	u.isAmbient = sync.OnceValue(func() bool { return language.Needs.Always.Match(u.views().bare) })
	u.defines = sync.OnceValue(func() set { return u.captured(language.Needs.Defines) })
	u.partial = sync.OnceValue(func() set { return u.captured(language.Needs.Partial) })
	u.lines = sync.OnceValue(u.longerLines)
	return u
}

func (u *unit) captured(p pattern.Pattern) set {
	names := set{}
	for _, groups := range p.Captures(u.views().bare) {
		for _, name := range groups {
			names[name] = true
		}
	}
	return names
}

// longerLines leaves out spaces, and the lines such as "} else {" that any two files share.
func (u *unit) longerLines() set {
	const shortest = 12
	lines := set{}
	for line := range strings.Lines(string(u.views().code)) {
		dense := strings.Join(strings.Fields(line), "")
		if len(dense) >= shortest {
			lines[dense] = true
		}
	}
	return lines
}

// contains reports whether u is a merged file with most of another file's code in it.
func (u *unit) contains(other *unit) bool {
	shared := 0
	for line := range other.lines() {
		if u.lines()[line] {
			shared++
		}
	}
	return 3*shared > 2*len(other.lines())
}

func split(text []byte, syntax *toolchain.Syntax) views {
	v := views{code: make([]byte, 0, len(text)), bare: make([]byte, 0, len(text))}
	done := 0
	for _, literal := range syntax.Literals(text) {
		between, written := text[done:literal.Start], text[literal.Start:literal.End]
		v.code, v.bare, done = append(v.code, between...), append(v.bare, between...), literal.End
		if literal.IsComment {
			v.code, v.bare = append(v.code, ' '), append(v.bare, ' ')
		} else {
			v.code, v.bare = append(v.code, written...), append(v.bare, `""`...)
			v.strings = append(v.strings, strings.Trim(string(written), "\"'`"))
		}
	}
	v.code, v.bare = append(v.code, text[done:]...), append(v.bare, text[done:]...)
	return v
}

// imports returns the paths that the code asks for, as it writes them.
func (u *unit) imports() []string {
	var paths []string
	for _, pattern := range u.language.Needs.Imports {
		for _, groups := range pattern.Captures(u.views().code) {
			if len(groups) == 0 {
				continue
			}
			folder, last := strings.Join(groups[:len(groups)-1], "/"), groups[len(groups)-1]
			for item := range strings.SplitSeq(last, ",") {
				item, _, _ = strings.Cut(strings.TrimSpace(item), " as ")
				paths = append(paths, strings.TrimPrefix(folder+"/"+item, "/"))
			}
		}
	}
	return paths
}

func identifiers(text []byte) iter.Seq[string] {
	return strings.FieldsFuncSeq(string(text), func(c rune) bool { return c != '_' && !unicode.IsLetter(c) && !unicode.IsDigit(c) })
}

// humps splits a path or an identifier into lower-case words.
func humps(name string) []string {
	var spaced strings.Builder
	afterLower := false
	for _, c := range name {
		if !unicode.IsLetter(c) || afterLower && unicode.IsUpper(c) {
			spaced.WriteByte(' ')
		}
		if unicode.IsLetter(c) {
			spaced.WriteRune(unicode.ToLower(c))
		}
		afterLower = unicode.IsLower(c)
	}
	return strings.Fields(spaced.String())
}

func stemOf(name string) string {
	stem, _, _ := strings.Cut(path.Base(name), ".")
	return stem
}
