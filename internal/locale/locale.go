// Package locale holds text for people in both of the site's languages.
//
// Each sentence is written in English and Japanese where it is made, so a verdict can be stored
// by a worker and read later in either language. Where the Japanese is missing, the English stands in.
package locale

import (
	"cmp"
	"fmt"
	"slices"
)

// Text is one piece of plain text in every language.
type Text struct {
	EN string `json:"en"`
	JA string `json:"ja"`
}

// New pairs an English text with its translation.
func New(en, ja string) Text { return Text{EN: en, JA: cmp.Or(ja, en)} }

// Given makes a Text of translations that come from outside, such as an installed game's.
func Given(translations map[Language]string) Text {
	return New(cmp.Or(translations[English], translations[Japanese]), translations[Japanese])
}

// Verbatim is text that is not translated, such as a compiler's words.
func Verbatim(s string) Text { return Text{EN: s, JA: s} }

// Sprintf formats both languages with the same arguments; %[n]d reorders them.
// An argument that is itself a Text appears in the matching language.
func Sprintf(en, ja string, args ...any) Text {
	return Text{EN: format(English, en, args), JA: format(Japanese, cmp.Or(ja, en), args)}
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
		return cmp.Or(t.JA, t.EN)
	}
	return t.EN
}

// Map changes the text alike in every language.
func (t Text) Map(change func(string) string) Text { return New(change(t.EN), change(t.In(Japanese))) }

// String returns the English text, which is what terminals and logs show.
func (t Text) String() string { return t.EN }

// IsZero reports whether there is no text.
func (t Text) IsZero() bool { return t == Text{} }
