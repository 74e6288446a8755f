//go:build linux

package drill

import (
	"flag"
	"fmt"
	"io/fs"
	"os"
	"os/exec"
	"path/filepath"
	"sync"
	"testing"
	"time"

	"github.com/botarena/botarena/internal/store/storetest"
)

const checkout = "../.."

var (
	readyBinary = flag.String("binary", "", "test this botarena, by its absolute path, instead of building one")
	// patience only ends a test that would otherwise hang. Nothing is judged by it.
	patience  = flag.Duration("patience", 10*time.Minute, "how long to wait for any one thing")
	binaryDir string
)

func TestMain(m *testing.M) {
	var err error
	binaryDir, err = os.MkdirTemp("", "botarena-drill-")
	if err != nil {
		fmt.Fprintln(os.Stderr, err)
		os.Exit(1)
	}
	code := storetest.Main(m)
	os.RemoveAll(binaryDir)
	os.Exit(code)
}

var buildBinary = sync.OnceValues(func() (string, error) {
	if *readyBinary != "" {
		return *readyBinary, nil
	}
	// The go tool repeats a passed test's result until something that the test itself opened has changed.
	for _, dir := range []string{"cmd", "internal", "migrations", "sandbox", "web"} {
		if err := filepath.WalkDir(filepath.Join(checkout, dir), func(_ string, _ fs.DirEntry, err error) error { return err }); err != nil {
			return "", err
		}
	}
	path := filepath.Join(binaryDir, "botarena")
	if output, err := exec.Command("go", "build", "-buildvcs=false", "-ldflags=-w", "-o", path, checkout+"/cmd/botarena").CombinedOutput(); err != nil {
		return "", fmt.Errorf("%w: %s", err, output)
	}
	return path, nil
})

func check(t *testing.T, err error) {
	t.Helper()
	if err != nil {
		t.Fatal(err)
	}
}

// must unwraps a result: must(os.ReadFile(name))(t).
func must[T any](value T, err error) func(*testing.T) T {
	return func(t *testing.T) T {
		t.Helper()
		check(t, err)
		return value
	}
}

// await polls, because what it waits for happens in other processes. It returns how long that took.
func await(t *testing.T, what string, happened func() bool) time.Duration {
	t.Helper()
	return awaitSeeing(t, what, func() (string, bool) { return "no sign of it", happened() })
}

// awaitSeeing is await for a look that can say what it saw instead.
func awaitSeeing(t *testing.T, what string, look func() (seen string, happened bool)) time.Duration {
	t.Helper()
	start := time.Now()
	for {
		seen, happened := look()
		if happened {
			return time.Since(start)
		}
		if time.Since(start) > *patience {
			t.Fatalf("waited %s for %s, and last saw: %s", *patience, what, seen)
		}
		time.Sleep(min(10*time.Millisecond+time.Since(start)/20, 250*time.Millisecond))
	}
}
