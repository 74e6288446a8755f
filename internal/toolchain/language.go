// Package toolchain turns a submission's files into a program for the sandbox. A language is a
// definition under languages/, not a code path. Languages chooses the entry point and the files
// that it needs, and runs nothing; a Builder compiles them in the sandbox and keeps the results.
// The package knows no particular game and no database.
package toolchain

import (
	"errors"
	"fmt"
	"path"
	"regexp"
	"slices"
	"strings"
	"sync"

	"github.com/botarena/botarena/internal/source"
)

// Language is one language.toml. docs/languages.md explains the fields to those who write one.
type Language struct {
	Name    string `toml:"-"`
	Extends string
	Title   string
	Aliases []string
	// Order places it in lists, and settles a tie between languages that a text could be in.
	Order    int
	Disabled bool
	// Extensions are those of files that can be an entry point; Headers, of those that are only included.
	Extensions, Headers []string
	// Flags is what contestants are shown, and what the scripts get as $FLAGS.
	Flags string
	// Packages are the Debian packages that install it.
	Packages string
	// Native means that an artifact is machine code, which any worker can run without the toolchain.
	Native bool

	// Probe, Warm and Build are shell scripts. Only Probe runs outside the sandbox.
	Probe, Warm, Build string
	BuildSeconds       int   `toml:"build_seconds"`
	BuildWallSeconds   int   `toml:"build_wall_seconds"`
	BuildMiB           int64 `toml:"build_mib"`
	Run, Env           []string
	AllowanceMiB       int64 `toml:"allowance_mib"`
	// OutOfMemory is what the runtime prints when it dies of a full heap.
	OutOfMemory string `toml:"out_of_memory"`

	Syntax Syntax
	Needs  Needs

	// support holds the definition's other files, and digest identifies all that can change an artifact.
	support source.Files
	digest  string
	// literals matches a comment, as its first group, or a string.
	literals Pattern
}

// Syntax is enough of a language to recognise its files and its entry points.
type Syntax struct {
	Comment, String Pattern
	// Signs are typical of the language. Each that matches is a vote for it.
	Signs []Pattern
	// Main marks an entry point, and Input a read of standard input.
	Main, Input Pattern
	// Script means that any file can be run, with or without Main.
	Script bool
	// KeepSpaces means that no-break and full-width spaces are white space already.
	KeepSpaces bool `toml:"keep_spaces"`
}

// Needs says how one file comes to need another.
type Needs struct {
	// Imports capture a path, or several with commas between. Groups are joined by a slash.
	Imports []Pattern
	// Separator stands for a slash in such a path, and Suffixes are tried after it.
	Separator string
	Suffixes  []string
	// Forward is the text of a file that stands in for ${PATH} where the compiler will look.
	Forward string
	// Data captures the names of files that are used as they are, beyond those that strings name.
	Data Pattern
	// Defines captures the names that a file gives to others without being imported.
	Defines Pattern
	// Packages means that the files of a folder belong together, and an import names a folder.
	Packages bool
	// Manifests are wanted from a file's folder and from those above it.
	Manifests []string
}

// Pattern is a regular expression in multi-line mode, compiled when it is first used.
// The zero Pattern matches nothing.
type Pattern struct {
	text   string
	regexp func() (*regexp.Regexp, error)
}

func newPattern(text string) Pattern {
	return Pattern{text, sync.OnceValues(func() (*regexp.Regexp, error) { return regexp.Compile("(?m)" + text) })}
}

// UnmarshalText reads a pattern from a definition.
func (p *Pattern) UnmarshalText(text []byte) error {
	*p = newPattern(string(text))
	return nil
}

const matchesNothing = `[^\s\S]`

// compiled relies on checkPatterns having passed.
func (p Pattern) compiled() *regexp.Regexp {
	compiled, _ := p.regexp()
	return compiled
}

func (p Pattern) matches(text []byte) bool { return p.text != "" && p.compiled().Match(text) }

// captures returns the groups that took part in each match.
func (p Pattern) captures(text []byte) [][]string {
	if p.text == "" {
		return nil
	}
	var all [][]string
	for _, groups := range p.compiled().FindAllStringSubmatch(string(text), -1) {
		all = append(all, slices.DeleteFunc(groups[1:], func(group string) bool { return group == "" }))
	}
	return all
}

func (l *Language) checkPatterns() error {
	single := []Pattern{l.Syntax.Comment, l.Syntax.String, l.Syntax.Main, l.Syntax.Input, l.Needs.Data, l.Needs.Defines, l.literals}
	for _, pattern := range slices.Concat(single, l.Syntax.Signs, l.Needs.Imports) {
		if pattern.text == "" {
			continue
		}
		if _, err := pattern.regexp(); err != nil {
			return err
		}
	}
	return nil
}

func (l *Language) check() error {
	switch {
	case strings.Trim(l.Name, "abcdefghijklmnopqrstuvwxyz0123456789") != "":
		return errors.New("name its folder with lower-case letters and digits only")
	case l.Title == "" || len(l.Extensions) == 0 || l.Probe == "" || l.Build == "" || len(l.Run) == 0:
		return errors.New("title, extensions, probe, build and run are all required")
	case l.BuildSeconds <= 0 || l.BuildWallSeconds <= 0 || l.BuildMiB <= 0 || l.AllowanceMiB < 0:
		return errors.New("the build's limits must be positive, and allowance_mib not negative")
	}
	for _, extension := range slices.Concat(l.Extensions, l.Headers) {
		if extension != extensionOf(extension) || extension == "" {
			return fmt.Errorf("write the extension %q with its dot and in lower case, as in \".cs\"", extension)
		}
	}
	return l.checkPatterns()
}

// extensionOf looks past the ".txt" that editors and downloads add.
func extensionOf(name string) string {
	return path.Ext(strings.TrimSuffix(strings.ToLower(name), ".txt"))
}

func (l *Language) isSource(name string) bool {
	return slices.Contains(l.Extensions, extensionOf(name))
}

func (l *Language) isHeader(name string) bool { return slices.Contains(l.Headers, extensionOf(name)) }

func (l *Language) owns(name string) bool { return l.isSource(name) || l.isHeader(name) }
