package locale

import (
	"errors"
	"io/fs"
	"slices"

	"golang.org/x/text/language"
)

// Language is a language of the site, as a BCP 47 tag without a region.
type Language string

// The languages that every Text's JSON has.
const (
	English  Language = "en"
	Japanese Language = "ja"
)

// Languages lists the languages of the site, English first.
func Languages() []Language { return []Language{English, Japanese} }

// Known reports whether the site has the language.
func (l Language) Known() bool { return slices.Contains(Languages(), l) }

// Name is what a language calls itself.
func (l Language) Name() string {
	if l == Japanese {
		return "日本語"
	}
	return "English"
}

// FullStop is the mark that ends a sentence.
func (l Language) FullStop() string {
	if l == Japanese {
		return "。"
	}
	return "."
}

// Preferred returns the language that an Accept-Language header likes best, or else English.
func Preferred(header string) Language {
	wishes, _, _ := language.ParseAcceptLanguage(header) // nonsense is no wish
	for _, wish := range wishes {
		base, _ := wish.Base()
		if wanted := Language(base.String()); wanted.Known() {
			return wanted
		}
	}
	return English
}

// ReadMarkdown reads the file NAME.LANGUAGE.md, or the English one if it has not been translated.
func ReadMarkdown(files fs.FS, name string, l Language) ([]byte, error) {
	content, err := fs.ReadFile(files, name+"."+string(l)+".md")
	if errors.Is(err, fs.ErrNotExist) {
		return fs.ReadFile(files, name+"."+string(English)+".md")
	}
	return content, err
}
