package stub

import (
	"embed"
	"fmt"
	"io/fs"
	"maps"
	"path"
	"slices"
	"strings"
	"text/template"

	"github.com/BurntSushi/toml"

	"github.com/botarena/botarena/internal/problem"
)

//go:embed languages/*.toml
var definitions embed.FS

// language is a file of languages/. The README there explains each key.
type language struct {
	File           string            `toml:"file"`
	Naming         string            `toml:"naming"`
	Indent         string            `toml:"indent"`
	Quote          string            `toml:"quote"`
	Concatenate    string            `toml:"concatenate"`
	Reserved       string            `toml:"reserved"`
	Escapes        map[string]string `toml:"escapes"`
	CommentEscapes map[string]string `toml:"comment_escapes"`
	Types          map[kind]string   `toml:"types"`
	Parse          map[kind]string   `toml:"parse"`
	Show           map[kind]string   `toml:"show"`
	Snippets       map[string]string `toml:"snippets"`

	templates *template.Template
}

// Languages lists, in alphabetical order, the languages in which a starter can be written.
func Languages() []string {
	files, _ := fs.Glob(definitions, "languages/*.toml") // The pattern is well formed.
	for i, file := range files {
		files[i] = strings.TrimSuffix(path.Base(file), ".toml")
	}
	slices.Sort(files)
	return files
}

func loadLanguage(name string) (*language, error) {
	if !slices.Contains(Languages(), name) {
		refusal := problem.New(problem.NotFound, "a starter in %q cannot be generated from a stub", name)
		refusal.Choices = Languages()
		return nil, refusal
	}
	l := &language{Indent: "    ", Quote: `"`, Concatenate: " + "}
	keys, err := toml.DecodeFS(definitions, "languages/"+name+".toml", l)
	if err != nil {
		return nil, err
	}
	if unknown := keys.Undecoded(); len(unknown) > 0 {
		return nil, fmt.Errorf("unknown key %s", unknown[0])
	}
	return l, l.compile()
}

func (l *language) compile() error {
	snippets := maps.Clone(l.Snippets)
	for _, k := range kinds {
		snippets["parse."+string(k)] = orUnchanged(l.Parse[k])
		snippets["show."+string(k)] = orUnchanged(l.Show[k])
	}
	l.templates = template.New("").Funcs(template.FuncMap{"indent": l.indent, "join": strings.Join})
	for name, text := range snippets {
		if _, err := l.templates.New(name).Parse(text); err != nil {
			return err
		}
	}
	return nil
}

func orUnchanged(snippet string) string {
	if snippet == "" {
		return "{{.}}"
	}
	return snippet
}

func (l *language) indent(text string) string {
	lines := strings.Split(text, "\n")
	for i, line := range lines {
		if line != "" {
			lines[i] = l.Indent + line
		}
	}
	return strings.Join(lines, "\n")
}

// replacer replaces in one pass, so that one replacement is never the input of another.
func replacer(replacements map[string]string) *strings.Replacer {
	var pairs []string
	for _, from := range slices.Backward(slices.Sorted(maps.Keys(replacements))) {
		pairs = append(pairs, from, replacements[from])
	}
	return strings.NewReplacer(pairs...)
}
