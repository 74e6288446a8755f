// Package toolchain turns a submission's files into a program for the sandbox. A language is a
// definition under languages/, not a code path. Languages makes a Plan from the files that a
// Recipe names; a Builder compiles it in the sandbox and keeps the results. The package guesses
// nothing about which files are the bot, and knows no game and no database.
package toolchain

import (
	"errors"
	"fmt"
	"slices"
	"strings"

	"github.com/botarena/botarena/internal/source"
)

const maxThreadName = 15

// Language is one language.toml. docs/adding-a-language.md explains the fields to those who write one.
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
	// Toolchain names the folder that install.sh fills, if that is not the language's own name.
	Toolchain string
	// Optional means that few workers have it, so that in a repository another language's bot is preferred.
	Optional bool
	// Yields means that an organiser's own definition of the language takes its place.
	Yields bool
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
	// AllowanceMS is the most CPU time in a match that goes uncharged as the runtime's own: that of its
	// RuntimeThreads, and the first touch of memory. StartupMS is added to the first answer's limit.
	AllowanceMS    int64    `toml:"allowance_ms"`
	RuntimeThreads []string `toml:"runtime_threads"`
	StartupMS      int64    `toml:"startup_ms"`
	// FixedProc means that bots get the stand-in for /proc on every host.
	FixedProc bool `toml:"fixed_proc"`

	Syntax Syntax
	Needs  Needs

	// support holds the definition's other files, and digest identifies all that can change an artifact.
	support source.Files
	digest  string
}

func (l *Language) check() error {
	switch {
	case strings.Trim(l.Name, "abcdefghijklmnopqrstuvwxyz0123456789") != "":
		return errors.New("name its folder with lower-case letters and digits only")
	case !l.isWhole():
		return errors.New("title, extensions, probe, build and run are all required")
	case l.BuildSeconds <= 0 || l.BuildWallSeconds <= 0 || l.BuildMiB <= 0 || l.AllowanceMiB < 0:
		return errors.New("the build's limits must be positive, and allowance_mib not negative")
	case l.AllowanceMS < 0 || l.StartupMS < 0:
		return errors.New("allowance_ms and startup_ms cannot be negative")
	case slices.ContainsFunc(l.RuntimeThreads, func(name string) bool { return len(name) > maxThreadName }):
		return fmt.Errorf("cut each name in runtime_threads to %d bytes, as the kernel does", maxThreadName)
	}
	for _, extension := range slices.Concat(l.Extensions, l.Headers) {
		if extension != ExtensionOf(extension) || extension == "" {
			return fmt.Errorf("write the extension %q with its dot and in lower case, as in \".cs\"", extension)
		}
	}
	return l.checkPatterns()
}
