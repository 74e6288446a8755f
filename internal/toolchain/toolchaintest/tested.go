package toolchaintest

import (
	"os"
	"strings"
	"sync"
	"testing"

	"github.com/botarena/botarena/internal/toolchain"
)

// Tested returns the languages that tests build bots in: the standard ones, or those that
// BOTARENA_TEST_LANGUAGES names, as `make test-languages` sets it. What happens to be installed plays no part.
func Tested(t testing.TB) []*toolchain.Language {
	t.Helper()
	names := strings.Fields(os.Getenv("BOTARENA_TEST_LANGUAGES"))
	if len(names) == 0 {
		return Languages(t).Standard().All()
	}
	var tested []*toolchain.Language
	for _, name := range names {
		tested = append(tested, must(t, func() (*toolchain.Language, error) { return Languages(t).Find(name) }))
	}
	return tested
}

var standardBuilder = sync.OnceValues(func() (*toolchain.Builder, error) { return newBuilder((*toolchain.Languages).Standard) })

// StandardBuilder returns a builder on the user's cache that offers no optional language, installed or not.
// The tests of a process share it, so that they do not each probe every compiler.
func StandardBuilder(t testing.TB) *toolchain.Builder { return must(t, standardBuilder) }
