package locale

import (
	"cmp"
	"errors"
	"io/fs"
	"maps"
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

// Languages lists the languages of the site: English, then those that have a catalogue.
func Languages() []Language {
	return append([]Language{English}, slices.Sorted(maps.Keys(catalogues()))...)
}

// Known reports whether the site has the language.
func (l Language) Known() bool {
	_, found := catalogues()[l]
	return found || l == English
}

// Name is what a language calls itself.
func (l Language) Name() string {
	if l == English {
		return "English"
	}
	return cmp.Or(catalogues()[l].Name, string(l))
}

// FullStop is the mark that ends a sentence.
func (l Language) FullStop() string { return cmp.Or(catalogues()[l].FullStop, ".") }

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
