package remote

import (
	"context"
	"fmt"
	"hash/fnv"
	"io/fs"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"time"
)

// lookPause is the least time between two looks at what is watched.
const lookPause = 50 * time.Millisecond

// savesOf receives at once, and then whenever a file or a folder has changed and come to rest. It polls, which works
// on every system and network drive, and with editors that save by renaming another file.
func savesOf(ctx context.Context, path string) <-chan struct{} {
	saves := make(chan struct{}, 1)
	told := stampOf(path)
	saves <- struct{}{}
	go func() {
		// A large folder is looked at less often, so that looking takes at most a tenth of a core.
		for last, pause := told, lookPause; sleep(ctx, pause); {
			started := time.Now()
			now := stampOf(path)
			pause = max(lookPause, 10*time.Since(started))
			if now == last && now != told && now != absent {
				told = now
				select {
				case saves <- struct{}{}:
				default:
				}
			}
			last = now
		}
	}()
	return saves
}

// absent is the stamp of a file in the moment between its removal and its replacement.
const absent = 0

// stampOf changes with the name, size or time of any file that may be part of a bot.
func stampOf(path string) uint64 {
	root, err := filepath.EvalSymlinks(path)
	if err != nil {
		return absent
	}
	sum := fnv.New64a()
	// What cannot be read is left out here, and reported when the files are sent.
	_ = filepath.WalkDir(root, func(name string, entry fs.DirEntry, err error) error {
		ignored := err == nil && name != root && isIgnored(entry.Name())
		if ignored && entry.IsDir() {
			return fs.SkipDir
		}
		if info, err := os.Stat(name); err == nil && !ignored && !info.IsDir() {
			_, _ = fmt.Fprintln(sum, name, info.Size(), info.ModTime().UnixNano())
		}
		return nil
	})
	return sum.Sum64()
}

// isIgnored holds for what editors and build tools write beside the code.
func isIgnored(name string) bool {
	return strings.HasPrefix(name, ".") || strings.HasSuffix(name, "~") || slices.Contains([]string{"node_modules", "__pycache__"}, name)
}
