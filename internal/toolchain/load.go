package toolchain

import (
	"cmp"
	"embed"
	"fmt"
	"io/fs"
	"maps"
	"os"
	"path/filepath"
	"slices"
	"strings"

	"github.com/BurntSushi/toml"

	"github.com/botarena/botarena/internal/problem"
	"github.com/botarena/botarena/internal/source"
)

//go:embed languages
var builtIn embed.FS

const (
	definitionFile = "language.toml"
	// baseSuffix ends the name of a folder that is no language, but only there to be extended.
	baseSuffix = "-base"
)

// Languages is the languages that are defined, installed here or not. It is safe for concurrent use.
type Languages struct{ all []*Language }

// LoadLanguages returns the built-in languages, with the additions and overrides of an organiser's
// folder unless dir is empty.
func LoadLanguages(dir string) (*Languages, error) {
	folders := definitions{}
	if err := folders.read(builtIn, "languages"); err != nil {
		return nil, err
	}
	if dir != "" {
		if err := folders.read(os.DirFS(dir), "."); err != nil {
			return nil, fmt.Errorf("the languages folder %s: %w", dir, err)
		}
	}
	folders.giveWay()
	languages := &Languages{}
	names := slices.Sorted(maps.Keys(folders))
	// Overridden languages come first, so that a fault in one is not laid to another that extends it.
	slices.SortStableFunc(names, func(a, b string) int { return cmp.Compare(len(folders[b]), len(folders[a])) })
	for _, name := range names {
		if strings.HasSuffix(name, baseSuffix) {
			continue
		}
		language, err := folders.language(name)
		// The built-in patterns are checked by a test, so that no command waits for them to compile.
		if err == nil && dir != "" {
			err = language.check()
		}
		if err != nil {
			return nil, fmt.Errorf("%s: %w", filepath.Join(dir, name, definitionFile), err)
		}
		if !language.Disabled {
			languages.all = append(languages.all, language)
		}
	}
	slices.SortFunc(languages.all, func(a, b *Language) int { return cmp.Or(cmp.Compare(a.Order, b.Order), cmp.Compare(a.Name, b.Name)) })
	languages.withdrawRivals()
	return languages, nil
}

// All returns the languages in the order in which they are listed.
func (l *Languages) All() []*Language { return slices.Clone(l.all) }

// Find returns the language with that name, title, alias or extension, in any case.
func (l *Languages) Find(name string) (*Language, error) {
	wanted := strings.ToLower(strings.TrimSpace(name))
	index := slices.IndexFunc(l.all, func(language *Language) bool { return language.Name == wanted })
	if index < 0 {
		index = slices.IndexFunc(l.all, func(language *Language) bool {
			return strings.EqualFold(language.Title, wanted) || slices.Contains(language.Aliases, wanted) ||
				slices.Contains(language.Extensions, "."+wanted)
		})
	}
	if index < 0 {
		return nil, withChoices(problem.New(problem.Invalid, "there is no language %.40q; choose from %s",
			name, strings.Join(l.names(), ", ")), l.names())
	}
	return l.all[index], nil
}

func (l *Languages) names() []string {
	var names []string
	for _, language := range l.all {
		names = append(names, language.Name)
	}
	return names
}

func withChoices(refusal *problem.Problem, choices []string) error {
	refusal.Choices = choices
	return refusal
}

// definitions holds the folders that define each language, the built-in one first.
type definitions map[string][]source.Files

func (d definitions) read(files fs.FS, root string) error {
	entries, err := fs.ReadDir(files, root)
	if err != nil {
		return err
	}
	for _, entry := range entries {
		name := entry.Name()
		if stem, misplaced := strings.CutSuffix(name, ".toml"); misplaced {
			return fmt.Errorf("move %s to %s/%s", name, stem, definitionFile)
		}
		folder, err := fs.Sub(files, filepath.ToSlash(filepath.Join(root, name)))
		if err != nil {
			return err
		}
		if info, err := fs.Stat(folder, "."); err != nil || !info.IsDir() || name[0] == '.' {
			continue
		}
		layer := source.Files{}
		err = fs.WalkDir(folder, ".", func(name string, entry fs.DirEntry, err error) error {
			if err == nil && !entry.IsDir() {
				layer[name], err = fs.ReadFile(folder, name)
			}
			return err
		})
		if err != nil {
			return err
		}
		d[name] = append(d[name], layer)
	}
	return nil
}

// language lays the folders of a name over those of the language that it extends.
func (d definitions) language(name string, descendants ...string) (*Language, error) {
	if d[name] == nil || slices.Contains(descendants, name) {
		return nil, fmt.Errorf("it extends %q, which is not defined or extends it in turn", name)
	}
	language := &Language{}
	err := language.apply(d[name])
	if err == nil && language.Extends != "" {
		language, err = d.language(language.Extends, append(descendants, name)...)
		if err == nil {
			language.Aliases, language.Order, language.Disabled = nil, 0, false
			err = language.apply(d[name])
		}
	}
	if err != nil {
		return nil, err
	}
	language.Name = name
	language.Order = cmp.Or(language.Order, 100)
	language.BuildSeconds = cmp.Or(language.BuildSeconds, 60)
	language.BuildWallSeconds = cmp.Or(language.BuildWallSeconds, 180)
	language.BuildMiB = cmp.Or(language.BuildMiB, 1024)
	language.digest = digest(language.Probe, language.Warm, language.Build, language.Flags, language.support.Hash(),
		fmt.Sprint(language.Native, language.Run, language.Env, language.AllowanceMiB, language.BuildSeconds, language.BuildMiB)+language.OutOfMemory)
	return language, nil
}

// apply overrides the fields and files that the layers give, and leaves the others.
func (l *Language) apply(layers []source.Files) error {
	if l.support == nil {
		l.support = source.Files{}
	}
	for _, layer := range layers {
		text, _ := source.CleanFile(definitionFile, layer[definitionFile])
		decoded, err := toml.Decode(string(text), l)
		if err != nil {
			return err
		}
		if unknown := decoded.Undecoded(); len(unknown) > 0 {
			return fmt.Errorf("there is no field %q", unknown[0].String())
		}
		// Another command may start a runtime that needs the real /proc, or that has other threads.
		if decoded.IsDefined("run") && !decoded.IsDefined("fixed_proc") {
			l.FixedProc = false
		}
		if decoded.IsDefined("run") && !decoded.IsDefined("runtime_threads") {
			l.RuntimeThreads = nil
		}
		maps.Copy(l.support, layer)
		delete(l.support, definitionFile)
	}
	return nil
}
