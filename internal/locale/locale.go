// Package locale holds text for people in both of the site's languages.
//
// Each sentence is written in English and Japanese where it is made, so a verdict can be stored
// by a worker and read later in either language, and no translation can go missing.
package locale

import (
	"fmt"
	"slices"
)

// Language is a language of the site, as a BCP 47 tag.
type Language string

// The languages of the site.
const (
	English  Language = "en"
	Japanese Language = "ja"
)

// Text is one piece of plain text in every language.
type Text struct {
	EN string `json:"en"`
	JA string `json:"ja"`
}

// New pairs an English text with its translation.
func New(en, ja string) Text { return Text{EN: en, JA: ja} }

// Verbatim is text that is not translated, such as a compiler's words.
func Verbatim(s string) Text { return Text{EN: s, JA: s} }

// Sprintf formats both languages with the same arguments; %[n]d reorders them.
// An argument that is itself a Text appears in the matching language.
func Sprintf(en, ja string, args ...any) Text {
	return Text{EN: format(English, en, args), JA: format(Japanese, ja, args)}
}

func format(language Language, pattern string, args []any) string {
	resolved := slices.Clone(args)
	for i, arg := range args {
		if text, ok := arg.(Text); ok {
			resolved[i] = text.In(language)
		}
	}
	return fmt.Sprintf(pattern, resolved...)
}

// In returns the text in a language.
func (t Text) In(language Language) string {
	if language == Japanese {
		return t.JA
	}
	return t.EN
}

// String returns the English text, which is what terminals and logs show.
func (t Text) String() string { return t.EN }

// IsZero reports whether there is no text.
func (t Text) IsZero() bool { return t == Text{} }
