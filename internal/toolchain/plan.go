package toolchain

import (
	"cmp"
	"context"
	"fmt"
	"maps"
	"os"
	"path"
	"path/filepath"
	"slices"

	"github.com/botarena/botarena/internal/locale"
	"github.com/botarena/botarena/internal/source"
	"github.com/botarena/botarena/sandbox"
)

// Recipe says which of a submission's files are built, and how. It is stored as JSON, so that a
// later build takes the same files whatever a later release would guess: add fields, and rename none.
type Recipe struct {
	Language string `json:"language"`
	Entry    string `json:"entry"`
	// Code are the files that the build gets as clean text, Entry among them.
	Code []string `json:"code"`
	// Sources are those of Code, besides Entry, that may have to be compiled, the likeliest first.
	Sources []string `json:"sources,omitempty"`
	// Data are the files that the build and the bot get byte for byte.
	Data []string `json:"data,omitempty"`
	// Dir is the folder in which the bot starts. Empty means the entry point's.
	Dir string `json:"dir,omitempty"`
	// Forwards maps a path at which the compiler will look for an import to the file that is meant.
	Forwards map[string]string `json:"forwards,omitempty"`
	// Aliases maps a path that the code opens to the file that the author's system found under it,
	// such as one that differs in case.
	Aliases map[string]string `json:"aliases,omitempty"`
	// Encodings names the encoding of each file of Code that is not in UTF-8.
	Encodings map[string]string `json:"encodings,omitempty"`
}

// Plan is what will be built.
type Plan struct {
	Language string
	Entry    string
	// Files are all that the build sees: the code as clean text, and the data files.
	Files source.Files
	// Data names the data files, and Dir is the folder in which the bot starts ("." at the top).
	Data []string
	Dir  string
	// Wrapper is nil unless the entry point needs generated code to become a program.
	Wrapper *Wrapper
	// Advice, unless zero, is the likely cause if the build fails. It is given in place of the Wrapper's.
	Advice locale.Text

	language *Language
	sources  []string
}

// Wrapper turns an entry point into a program.
type Wrapper struct {
	// Attempts are built in order until one succeeds. If all fail, the first one's log is reported.
	// A first attempt that builds and fails its Check is kept if no other builds.
	Attempts []Attempt
	// Explain rewrites a compiler's log so that it speaks of the contestant's code only, and may
	// add advice. It may be nil.
	Explain func(log string) (cleaned string, advice locale.Text)
}

// Attempt is an entry point to build in place of the plan's own.
type Attempt struct {
	Path   string
	Source []byte
	// Check, unless nil, reports whether the built program is the bot. Its error is the platform's fault.
	Check func(context.Context, *sandbox.Sandbox, sandbox.Program) (bool, error)
}

// Plan follows a recipe, and guesses nothing. Its error is a Problem if the language is not defined.
func (l *Languages) Plan(recipe Recipe, stored source.Files) (*Plan, error) {
	language, err := l.Find(recipe.Language)
	if err != nil {
		return nil, err
	}
	for _, name := range slices.Concat([]string{recipe.Entry}, recipe.Code, recipe.Data) {
		if _, ok := stored[name]; !ok {
			return nil, fmt.Errorf("plan a build: the recipe names %q, which is not among the files", name)
		}
	}
	plan := &Plan{
		Language: language.Name, Entry: recipe.Entry, Files: source.Files{},
		Data: slices.Clone(recipe.Data), Dir: cmp.Or(recipe.Dir, path.Dir(recipe.Entry)),
		language: language, sources: recipe.Sources,
	}
	for _, name := range recipe.Code {
		plan.Files[name], _ = language.Clean(name, stored[name], recipe.Encodings[name])
	}
	for _, name := range recipe.Data {
		plan.Files[name] = stored[name]
	}
	for _, alias := range slices.Sorted(maps.Keys(recipe.Aliases)) {
		plan.Files[alias], plan.Data = plan.Files[recipe.Aliases[alias]], append(plan.Data, alias)
	}
	for expected, target := range recipe.Forwards {
		relative, err := filepath.Rel(path.Dir(expected), target)
		if err != nil {
			return nil, fmt.Errorf("plan a build: forward %q: %w", expected, err)
		}
		plan.Files[expected] = []byte(os.Expand(language.Needs.Forward, func(string) string { return filepath.ToSlash(relative) }) + "\n")
	}
	return plan, nil
}
