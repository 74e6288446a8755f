package toolchaintest

import (
	"os"
	"strings"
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

// StandardBuilder returns a builder on the user's cache that offers no optional language, installed or not.
func StandardBuilder(t testing.TB) *toolchain.Builder {
	t.Helper()
	dir := must(t, toolchain.DefaultCacheDir)
	return must(t, func() (*toolchain.Builder, error) {
		return toolchain.NewBuilder(Sandbox(t), Languages(t).Standard(), dir)
	})
}
