package toolchain

import (
	"bytes"
	"cmp"
	"context"
	"crypto/sha256"
	"encoding/hex"
	"errors"
	"fmt"
	"io/fs"
	"os"
	"path/filepath"
	"slices"
	"strconv"
	"syscall"
	"time"

	"github.com/rogpeppe/go-internal/lockedfile"

	"github.com/botarena/botarena/internal/disk"
	"github.com/botarena/botarena/internal/source"
)

const (
	defaultCacheMiB = "2048"
	// An entry that was used this recently may be mounted in a sandbox, so it stays.
	inUseFor     = 15 * time.Minute
	trimInterval = time.Minute
)

// DefaultCacheDir is $BOTARENA_CACHE, or a folder in the user's cache.
func DefaultCacheDir() (string, error) {
	if dir := os.Getenv("BOTARENA_CACHE"); dir != "" {
		return dir, nil
	}
	dir, err := os.UserCacheDir()
	if err != nil {
		return "", fmt.Errorf("no folder to keep builds in; set BOTARENA_CACHE: %w", err)
	}
	return filepath.Join(dir, "botarena"), nil
}

// cache is a folder that processes share. An entry is a folder that appears and vanishes whole,
// by renaming, and never changes in between.
type cache struct {
	dir      string
	maxBytes int64
}

func openCache(dir string) (cache, error) {
	setting := cmp.Or(os.Getenv("BOTARENA_CACHE_MIB"), defaultCacheMiB)
	mebibytes, err := strconv.ParseUint(setting, 10, 32)
	if err != nil {
		return cache{}, fmt.Errorf("BOTARENA_CACHE_MIB is %q: give a whole number of MiB, such as %s", setting, defaultCacheMiB)
	}
	c := cache{maxBytes: int64(mebibytes) << 20}
	c.dir, err = filepath.Abs(filepath.Join(dir, "builds-v1"))
	if err == nil {
		err = os.MkdirAll(c.dir, 0o700)
	}
	if err != nil {
		return c, fmt.Errorf("cannot keep builds in %s; set BOTARENA_CACHE to a writable folder: %w", dir, err)
	}
	return c, nil
}

func digest(parts ...string) string {
	sum := sha256.Sum256(fmt.Appendf(nil, "%q", parts))
	return hex.EncodeToString(sum[:])
}

// folder makes a part of the cache again if somebody has cleared it.
func (c cache) folder(part string) string {
	dir := filepath.Join(c.dir, part)
	_ = os.MkdirAll(dir, 0o700) // using it reports the failure
	return dir
}

func (c cache) path(entry string) string { return filepath.Join(c.dir, "entries", entry) }

// use reports whether an entry exists, and marks it as in use.
func (c cache) use(entry string) bool {
	now := time.Now()
	return os.Chtimes(c.path(entry), now, now) == nil
}

// ensure makes an entry unless it exists. Whoever else wants it meanwhile waits.
func (c cache) ensure(ctx context.Context, entry string, fill func(dir string) error) error {
	if c.use(entry) {
		return nil
	}
	unlock, err := c.lock(ctx, entry)
	if err != nil {
		return err
	}
	defer unlock()
	if c.use(entry) {
		return nil
	}
	return c.put(entry, fill)
}

// put makes an entry, or replaces it.
func (c cache) put(entry string, fill func(dir string) error) error {
	dir, err := c.scratch()
	if err != nil {
		return err
	}
	defer discard(dir)
	if err := fill(dir); err != nil {
		return err
	}
	c.remove(entry)
	if err := os.Rename(dir, filepath.Join(c.folder("entries"), entry)); !c.use(entry) {
		return fmt.Errorf("add to the build cache: %w", err)
	}
	c.trimSometimes()
	return nil
}

// lock excludes other processes too, and ends with the process that holds it.
func (c cache) lock(ctx context.Context, name string) (unlock func(), err error) {
	type result struct {
		unlock func()
		err    error
	}
	taken := make(chan result)
	go func() {
		unlock, err := lockedfile.MutexAt(filepath.Join(c.folder("locks"), name)).Lock()
		select {
		case taken <- result{unlock, err}:
		case <-ctx.Done():
			if err == nil {
				unlock()
			}
		}
	}()
	select {
	case r := <-taken:
		// Those who wait find the entry made. If it is not, the worst that follows is work done twice.
		return func() { _ = os.Remove(filepath.Join(c.dir, "locks", name)); r.unlock() }, r.err
	case <-ctx.Done():
		return nil, ctx.Err()
	}
}

func (c cache) scratch() (string, error) {
	dir, err := os.MkdirTemp(c.folder("work"), "")
	if err != nil {
		return "", fmt.Errorf("the build cache: %w", err)
	}
	return dir, os.Chmod(dir, 0o755)
}

// blameDisk returns ENOSPC if a script may have failed for want of room. Its output alone proves
// nothing, as a source can make a compiler print any words.
func (c cache) blameDisk(output []byte) error {
	free := disk.FreeBytes(c.dir)
	if free < 4<<20 || free < maxWrittenBytes && bytes.Contains(bytes.ToLower(output), []byte("no space left on device")) {
		return fmt.Errorf("the build cache %s: %w", c.dir, syscall.ENOSPC)
	}
	return nil
}

func (c cache) remove(entry string) {
	if dir, err := c.scratch(); err == nil {
		_ = os.Rename(c.path(entry), filepath.Join(dir, "removed")) // it may not exist
		discard(dir)
	}
}

// discard leaves what it cannot remove to a later trim.
func discard(dir string) { _ = os.RemoveAll(dir) }

func (c cache) trimSometimes() {
	mark := filepath.Join(c.dir, "trimmed")
	if info, err := os.Stat(mark); err != nil || time.Since(info.ModTime()) > trimInterval {
		_ = os.WriteFile(mark, []byte{'\n'}, 0o600) // without it, the next trim only comes sooner
		c.trim()
	}
}

// trim removes what killed processes left, and the entries used longest ago until the rest fit.
func (c cache) trim() {
	for _, part := range []string{"work", "locks"} {
		for _, left := range list(filepath.Join(c.dir, part)) {
			if time.Since(left.ModTime()) > time.Hour {
				discard(filepath.Join(c.dir, part, left.Name()))
			}
		}
	}
	entries := list(c.path(""))
	slices.SortFunc(entries, func(a, b fs.FileInfo) int { return b.ModTime().Compare(a.ModTime()) })
	var total int64
	for _, entry := range entries {
		if total <= c.maxBytes {
			total += sizeOf(c.path(entry.Name()))
		}
		if total <= c.maxBytes {
			continue
		}
		if fresh, err := os.Stat(c.path(entry.Name())); err == nil && time.Since(fresh.ModTime()) > inUseFor {
			c.remove(entry.Name())
		}
	}
}

// list leaves out what another process removes meanwhile.
func list(dir string) (infos []fs.FileInfo) {
	entries, _ := os.ReadDir(dir)
	for _, entry := range entries {
		if info, err := entry.Info(); err == nil {
			infos = append(infos, info)
		}
	}
	return infos
}

func sizeOf(dir string) (size int64) {
	for _, info := range list(dir) {
		size += max(info.Size(), 4096)
		if info.IsDir() {
			size += sizeOf(filepath.Join(dir, info.Name()))
		}
	}
	return size
}

// writeFiles makes a folder that the sandbox's user can read and run, whatever the umask.
func writeFiles(dir string, files source.Files) error {
	if err := os.MkdirAll(dir, 0o755); err != nil {
		return err
	}
	for name, content := range files {
		if !filepath.IsLocal(name) {
			return fmt.Errorf("the path %q leaves its folder", name)
		}
		file := filepath.Join(dir, name)
		if err := errors.Join(os.MkdirAll(filepath.Dir(file), 0o755), os.WriteFile(file, content, 0o600)); err != nil {
			return err
		}
	}
	return makeReadable(dir)
}

func makeReadable(dir string) error {
	return filepath.WalkDir(dir, func(name string, entry fs.DirEntry, err error) error {
		if err != nil || entry.Type()&fs.ModeSymlink != 0 {
			return err
		}
		return os.Chmod(name, 0o755)
	})
}
