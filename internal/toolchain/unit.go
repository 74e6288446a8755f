package toolchain

import (
	"bytes"
	"iter"
	"path"
	"strings"
	"sync"
	"unicode"

	"github.com/botarena/botarena/internal/locale"
	"github.com/botarena/botarena/internal/source"
)

// unit is one file, read as one language. What is costly to find out is found when it is asked for.
type unit struct {
	name     string
	language *Language
	// text is what the compiler gets, and notes say how that differs from what was sent.
	text  []byte
	notes []locale.Text

	views          func() views
	hasMain, reads func() bool
	// words are the identifiers that the code uses, and defines are those that it gives to others.
	words, defines func() set
}

// views are a text with parts of it taken out.
type views struct {
	// code has no comments, and bare has empty strings too.
	code, bare []byte
	strings    []string
}

type set map[string]bool

func newUnit(name string, content []byte, language *Language) *unit {
	u := &unit{name: name, language: language}
	u.text, u.notes = source.CleanFile(name, content)
	if !language.Syntax.KeepSpaces && source.HasOddSpaces(u.text) {
		if plain := source.PlainSpaces(u.text, language.literals.compiled()); !bytes.Equal(plain, u.text) {
			u.text = plain
			u.notes = append(u.notes, locale.Sprintf("%s: replaced no-break or full-width spaces outside strings and comments",
				"%s: 文字列とコメントの外にあるノーブレークスペースや全角スペースを通常のスペースに置き換えました", name))
		}
	}
	u.views = sync.OnceValue(u.split)
	u.hasMain = sync.OnceValue(func() bool { return language.Syntax.Main.matches(u.views().bare) })
	u.reads = sync.OnceValue(func() bool { return language.Syntax.Input.matches(u.views().code) })
	u.words = sync.OnceValue(func() set {
		words, code := set{}, u.views().bare
		if language.Syntax.Script { // whose strings can hold code
			code = u.views().code
		}
		for word := range identifiers(code) {
			words[word] = true
		}
		return words
	})
	u.defines = sync.OnceValue(func() set {
		names := set{}
		for _, groups := range language.Needs.Defines.captures(u.views().bare) {
			for _, name := range groups {
				names[name] = true
			}
		}
		return names
	})
	return u
}

func (u *unit) split() (v views) {
	done := 0
	for _, span := range u.language.literals.compiled().FindAllSubmatchIndex(u.text, -1) {
		between, literal := u.text[done:span[0]], u.text[span[0]:span[1]]
		v.code, v.bare, done = append(v.code, between...), append(v.bare, between...), span[1]
		if isComment := span[2] >= 0; isComment {
			v.code, v.bare = append(v.code, ' '), append(v.bare, ' ')
		} else {
			v.code, v.bare = append(v.code, literal...), append(v.bare, `""`...)
			v.strings = append(v.strings, strings.Trim(string(literal), "\"'`"))
		}
	}
	v.code, v.bare = append(v.code, u.text[done:]...), append(v.bare, u.text[done:]...)
	return v
}

// imports returns the paths that the code asks for, as it writes them.
func (u *unit) imports() []string {
	var paths []string
	for _, pattern := range u.language.Needs.Imports {
		for _, groups := range pattern.captures(u.views().code) {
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
