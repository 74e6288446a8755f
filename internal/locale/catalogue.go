package locale

import (
	"bytes"
	"embed"
	"encoding/json"
	"fmt"
	"io/fs"
	"strings"
	"sync"
)

// Catalogue is the file of one language. Its keys are the English texts, and an empty translation is a missing one.
type Catalogue struct {
	// Name is what the language calls itself.
	Name     string `json:"name"`
	FullStop string `json:"full_stop"`
	// Texts are those of Go and the templates, and Scripts those of the browser's scripts.
	Texts   map[string]string `json:"texts"`
	Scripts map[string]string `json:"scripts"`
}

//go:embed catalogues/*.json
var embedded embed.FS

var catalogues = sync.OnceValue(func() map[Language]Catalogue {
	folder, _ := fs.Sub(embedded, "catalogues") // the name is valid
	all, err := ReadCatalogues(folder)
	if err != nil {
		panic(err) // the files are part of the program, so no test passes with a broken one
	}
	return all
})

// ReadCatalogues reads the files of a folder, each named for its language, such as ja.json.
func ReadCatalogues(folder fs.FS) (map[Language]Catalogue, error) {
	names, err := fs.Glob(folder, "*.json")
	if err != nil {
		return nil, fmt.Errorf("list the catalogues: %w", err)
	}
	all := map[Language]Catalogue{}
	for _, name := range names {
		content, err := fs.ReadFile(folder, name)
		if err != nil {
			return nil, fmt.Errorf("read the catalogue: %w", err)
		}
		var c Catalogue
		decoder := json.NewDecoder(bytes.NewReader(content))
		decoder.DisallowUnknownFields()
		if err := decoder.Decode(&c); err != nil {
			return nil, fmt.Errorf("read the catalogue %s: %w", name, err)
		}
		all[Language(strings.TrimSuffix(name, ".json"))] = c
	}
	return all, nil
}

// meaningMark begins the note that tells two meanings of one English text apart.
const meaningMark = "##"

func withoutMeaning(key string) string {
	text, _, _ := strings.Cut(key, meaningMark)
	return text
}

// Format is Sprintf for a text that is needed in one language only.
func (l Language) Format(english string, args ...any) string {
	if translation := catalogues()[l].Texts[english]; translation != "" {
		return fmt.Sprintf(translation, l.resolve(args)...)
	}
	meaning := english[len(withoutMeaning(english)):]
	if l == English {
		// go vet checks this function's callers because it sees both parameters passed on unchanged.
		return strings.TrimSuffix(fmt.Sprintf(english, args...), meaning)
	}
	// A format such as "%s: %s" needs no translation, though its arguments have one.
	return strings.TrimSuffix(fmt.Sprintf(english, l.resolve(args)...), meaning)
}

// resolve replaces the Texts among some arguments by their translations.
func (l Language) resolve(args []any) []any {
	resolved := make([]any, len(args))
	for i, arg := range args {
		resolved[i] = arg
		if text, ok := arg.(Text); ok {
			resolved[i] = text.In(l)
		}
	}
	return resolved
}

// Script returns the JavaScript that gives a page's scripts their translations. It may stand inside a script element.
func (l Language) Script() string {
	encoded, _ := json.Marshal(catalogues()[l].Scripts) // strings always encode, and < is escaped
	return "globalThis.translations = " + string(encoded) + ";\n"
}
