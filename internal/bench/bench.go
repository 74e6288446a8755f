package main

import (
	"bytes"
	"cmp"
	"context"
	"embed"
	"fmt"
	"log"
	"os"
	"os/exec"
	"path/filepath"
	"slices"
	"time"
)

//go:embed bots
var bots embed.FS

// bench is what all measurements share.
type bench struct {
	botarena             string
	games, rounds, cores int
	// crowd is how many users submit slow bots in the evening.
	crowd int
	// settings are more variables for the environment of the product.
	settings []string
	// dir is scratch space, which holds the bots' source and a build cache.
	dir  string
	keep bool
	// languages, unless empty, are all that its servers offer.
	languages string

	recorded *recordings
}

func (b *bench) open() (err error) {
	b.botarena, err = filepath.Abs(b.botarena)
	if err != nil {
		return err
	}
	if b.dir != "" {
		return b.reopen()
	}
	b.dir, err = os.MkdirTemp("", "botarena-bench-")
	if err != nil {
		return err
	}
	return os.CopyFS(b.dir, bots)
}

// reopen goes on in a folder that an earlier run has kept, and keeps it again.
func (b *bench) reopen() (err error) {
	b.keep = true
	if _, err := os.Stat(b.bot("greedy.cpp")); err != nil {
		return fmt.Errorf("-data must name a folder that -keep left: %w", err)
	}
	b.dir, err = filepath.Abs(b.dir)
	return err
}

func (b *bench) close() error {
	if b.keep {
		log.Print("the data is in ", b.dir)
		return nil
	}
	return os.RemoveAll(b.dir)
}

// bot returns the path of a file from bots/.
func (b *bench) bot(name string) string { return filepath.Join(b.dir, "bots", name) }

// command prepares a run of the product, with a build cache of the bench's own.
func (b *bench) command(ctx context.Context, args ...string) *exec.Cmd {
	cmd := exec.CommandContext(ctx, b.botarena, args...)
	cmd.Env = append(os.Environ(), "BOTARENA_CACHE="+filepath.Join(b.dir, "cache"))
	cmd.Env = append(cmd.Env, b.settings...)
	return cmd
}

// output runs a command to its end.
func output(cmd *exec.Cmd) ([]byte, error) {
	var stderr bytes.Buffer
	cmd.Stderr = &stderr
	stdout, err := cmd.Output()
	if err != nil {
		return nil, fmt.Errorf("%s: %w\n%s", cmd, err, &stderr)
	}
	return stdout, nil
}

func median[T cmp.Ordered](values []T) T { return slices.Sorted(slices.Values(values))[len(values)/2] }

func milliseconds(d time.Duration) string { return fmt.Sprintf("%.2f ms", d.Seconds()*1000) }
