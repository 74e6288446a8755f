// Command translations compares the catalogues with the texts in the source. Run it from the repository's root.
//
//	go run ./internal/locale/translations           # lists what each catalogue lacks or has wrong
//	go run ./internal/locale/translations -update   # adds empty entries for new texts, and drops unused ones
//	go run ./internal/locale/translations -add fr   # starts a language
package main

import (
	"bytes"
	"encoding/json"
	"errors"
	"flag"
	"fmt"
	"io"
	"maps"
	"os"
	"path/filepath"
	"slices"

	"golang.org/x/text/language"
	"golang.org/x/text/language/display"

	"github.com/botarena/botarena/internal/locale"
)

const catalogueFolder = "internal/locale/catalogues"

func main() {
	update := flag.Bool("update", false, "add empty entries for new texts, and drop unused ones")
	add := flag.String("add", "", "start the catalogue of a language, such as fr")
	flag.Parse()
	if err := run(".", *update, *add, os.Stdout); err != nil {
		fmt.Fprintln(os.Stderr, err)
		os.Exit(1)
	}
}

// run lists the missing translations, which are no error, and returns what is wrong.
func run(root string, update bool, add string, out io.Writer) error {
	found, err := findTexts(os.DirFS(root))
	if err != nil {
		return err
	}
	folder := filepath.Join(root, catalogueFolder)
	catalogues, err := locale.ReadCatalogues(os.DirFS(folder))
	if err != nil {
		return err
	}
	if add != "" {
		if err := addLanguage(catalogues, add); err != nil {
			return err
		}
	}
	var flaws []error
	for _, l := range slices.Sorted(maps.Keys(catalogues)) {
		c, name := catalogues[l], string(l)+".json"
		if update || string(l) == add {
			c.Texts, c.Scripts = found.texts.entries(c.Texts), found.scripts.entries(c.Scripts)
			if err := writeCatalogue(filepath.Join(folder, name), c); err != nil {
				return fmt.Errorf("write %s: %w", name, err)
			}
		}
		missing := slices.Concat(found.texts.missing(c.Texts), found.scripts.missing(c.Scripts))
		for _, text := range missing {
			fmt.Fprintf(out, "%s: %s lacks %q\n", text.place, name, text.key)
		}
		fmt.Fprintf(out, "%s lacks %d of %d translations\n", name, len(missing), len(found.texts)+len(found.scripts))
		for _, flaw := range slices.Concat(found.texts.flaws(c.Texts), found.scripts.flaws(c.Scripts)) {
			flaws = append(flaws, fmt.Errorf("%s: %w", name, flaw))
		}
	}
	return errors.Join(flaws...)
}

func addLanguage(catalogues map[locale.Language]locale.Catalogue, name string) error {
	base, err := language.ParseBase(name)
	if err != nil || base.String() != name {
		return fmt.Errorf("%q is not a language's shortest code, such as fr or zh", name)
	}
	l := locale.Language(name)
	if _, exists := catalogues[l]; exists || l == locale.English {
		return fmt.Errorf("the site has %s already", name)
	}
	catalogues[l] = locale.Catalogue{Name: display.Self.Name(language.Make(name)), FullStop: locale.English.FullStop()}
	return nil
}

func writeCatalogue(path string, c locale.Catalogue) error {
	var content bytes.Buffer
	encoder := json.NewEncoder(&content)
	encoder.SetEscapeHTML(false)
	encoder.SetIndent("", "  ")
	if err := encoder.Encode(c); err != nil {
		return err
	}
	return os.WriteFile(path, content.Bytes(), 0o644)
}
