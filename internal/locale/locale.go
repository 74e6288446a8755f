// Package locale holds text for people in every language of the site.
//
// The source has only English. Each other language is one file in catalogues/, keyed by the English, and what it
// lacks is shown in English. A Text is translated when it is made, so a worker's verdict can be stored and read
// later in any language, even after its wording has changed in the source.
//
// Where one English text has two meanings, a note after ## tells them apart, as in "Open##a contest's state".
// Readers never see the note.
//
// The command in translations/ finds the texts in the source. It knows a function that takes one by a parameter
// named english, so a helper must name its parameter so, and its callers must pass a literal.
package locale

import (
	"cmp"
	"encoding/json"
	"fmt"
	"maps"
)

// Text is one piece of plain text in every language. Its JSON is an object by language, which always has en and ja.
type Text struct {
	EN string `json:"en"`
	JA string `json:"ja"`
	// others is a JSON object of the other languages' translations, or empty. A map would make Texts incomparable.
	others string
}

// New looks up a text as it stands.
func New(english string) Text {
	return inEachLanguage(withoutMeaning(english), func(l Language) string { return catalogues()[l].Texts[english] })
}

// Sprintf looks up a format and fills it in. An argument that is itself a Text appears in the matching language.
func Sprintf(english string, args ...any) Text {
	return inEachLanguage(English.Format(english, args...), func(l Language) string { return l.Format(english, args...) })
}

// Verbatim is text that is not translated, such as a compiler's words.
func Verbatim(s string) Text { return Text{EN: s, JA: s} }

// Given makes a Text of translations that come from outside, such as an installed game's.
// Without English, the first of the site's languages that is given stands in for it.
func Given(translations map[Language]string) Text {
	fallback := ""
	for _, l := range Languages() {
		fallback = cmp.Or(fallback, translations[l])
	}
	return inEachLanguage(fallback, func(l Language) string { return translations[l] })
}

// inEachLanguage asks translate for every language but English. Its answer is empty where there is no translation.
func inEachLanguage(en string, translate func(Language) string) Text {
	text := Text{EN: en, JA: cmp.Or(translate(Japanese), en)}
	var others map[Language]string
	for l := range catalogues() {
		if l == Japanese {
			continue
		}
		if translation := translate(l); translation != "" && translation != en {
			if others == nil {
				others = map[Language]string{}
			}
			others[l] = translation
		}
	}
	text.others = encodeOthers(others)
	return text
}

func encodeOthers(others map[Language]string) string {
	if len(others) == 0 {
		return ""
	}
	encoded, _ := json.Marshal(others) // strings always encode
	return string(encoded)
}

func (t Text) decodeOthers() map[Language]string {
	var others map[Language]string
	if t.others != "" {
		_ = json.Unmarshal([]byte(t.others), &others) // encodeOthers wrote it
	}
	return others
}

// In returns the text in a language, or in English if it has no such translation.
func (t Text) In(l Language) string {
	switch l {
	case English:
		return t.EN
	case Japanese:
		return cmp.Or(t.JA, t.EN)
	}
	return cmp.Or(t.decodeOthers()[l], t.EN)
}

// Map changes the text alike in every language.
func (t Text) Map(change func(string) string) Text {
	others := t.decodeOthers()
	for l, translation := range others {
		others[l] = change(translation)
	}
	return Text{EN: change(t.EN), JA: change(t.In(Japanese)), others: encodeOthers(others)}
}

// String returns the English text, which is what terminals and logs show.
func (t Text) String() string { return t.EN }

// IsZero reports whether there is no text.
func (t Text) IsZero() bool { return t == Text{} }

// MarshalJSON implements json.Marshaler.
func (t Text) MarshalJSON() ([]byte, error) {
	all := map[Language]string{English: t.EN, Japanese: t.In(Japanese)}
	maps.Copy(all, t.decodeOthers())
	return json.Marshal(all)
}

// UnmarshalJSON implements json.Unmarshaler. It keeps languages that this program has no catalogue for.
func (t *Text) UnmarshalJSON(data []byte) error {
	var all map[Language]string
	if err := json.Unmarshal(data, &all); err != nil {
		return fmt.Errorf("read a text by language: %w", err)
	}
	*t = Text{EN: all[English], JA: all[Japanese]}
	delete(all, English)
	delete(all, Japanese)
	t.others = encodeOthers(all)
	return nil
}
