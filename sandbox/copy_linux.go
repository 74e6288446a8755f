package sandbox

import (
	"errors"
	"fmt"
	"os"
	"path/filepath"
	"slices"
	"syscall"

	"golang.org/x/sys/unix"
)

// originalOnHost returns the host's folder that a program's Copy is made from.
func originalOnHost(p Program) (string, error) {
	index := slices.IndexFunc(p.Mounts, func(m Mount) bool { return m.Inside == p.Copy.Original })
	entries := len(p.Copy.Files) + len(p.Copy.Links)
	switch {
	case index < 0:
		return "", fmt.Errorf("copy %s: no mount has that path", p.Copy.Original)
	case !within(filepath.Dir(p.Copy.Path), scratchFolder):
		return "", fmt.Errorf("copy %s: %s is not under %s", p.Copy.Original, p.Copy.Path, scratchFolder)
	case entries > MaxCopyEntries:
		return "", fmt.Errorf("copy %s: it has %d files and links, and the limit is %d", p.Copy.Original, entries, MaxCopyEntries)
	}
	return p.Mounts[index].Host, nil
}

// makeRoomForCopy adds what the program's Copy takes to the limits.
func (c *cell) makeRoomForCopy() error {
	copied := c.program.Copy
	if copied.Path == "" {
		return nil
	}
	original, err := originalOnHost(c.program)
	if err != nil {
		return err
	}
	c.copiedFolders = map[string]bool{}
	noteWithFolders(c.copiedFolders, copied.Path)
	if within(c.program.Dir, copied.Path) {
		noteWithFolders(c.copiedFolders, filepath.Clean(c.program.Dir))
	}
	page := int64(os.Getpagesize())
	for _, name := range copied.Files {
		info, err := os.Lstat(filepath.Join(original, name))
		if err != nil {
			return fmt.Errorf("copy %s for the sandbox: %w", name, err)
		}
		noteWithFolders(c.copiedFolders, filepath.Dir(filepath.Join(copied.Path, name)))
		c.limits.ScratchBytes += (info.Size() + page - 1) / page * page
		c.limits.FileBytes = max(c.limits.FileBytes, info.Size())
	}
	for _, link := range copied.Links {
		noteWithFolders(c.copiedFolders, filepath.Dir(filepath.Join(copied.Path, link.Name)))
		c.limits.ScratchBytes += page // which a long target takes
	}
	c.copiedFiles = uint64(len(c.copiedFolders) + len(copied.Files) + len(copied.Links))
	return nil
}

// noteWithFolders adds a folder, and those between it and the scratch space, to a set.
func noteWithFolders(made map[string]bool, path string) {
	for ; within(filepath.Dir(path), scratchFolder) && !made[path]; path = filepath.Dir(path) {
		made[path] = true
	}
}

// copyArgs returns bubblewrap's arguments that make the program's Copy.
func (c *cell) copyArgs(passed *passedFiles) ([]string, error) {
	copied := c.program.Copy
	if copied.Path == "" {
		return nil, nil
	}
	original, err := originalOnHost(c.program)
	if err != nil {
		return nil, err
	}
	args := []string{"--dir", copied.Path}
	if within(c.program.Dir, copied.Path) {
		args = append(args, "--dir", c.program.Dir)
	}
	for _, name := range copied.Files {
		fd, err := unix.Open(filepath.Join(original, name), unix.O_RDONLY|unix.O_CLOEXEC|unix.O_NOFOLLOW, 0)
		if err != nil {
			return nil, fmt.Errorf("copy %s for the sandbox: %w", filepath.Join(original, name), err)
		}
		passed.owned = append(passed.owned, fd)
		args = append(args, "--perms", "0755", "--file", passed.addAbove(botOpenFiles, fd), filepath.Join(copied.Path, name))
	}
	for _, link := range copied.Links {
		args = append(args, "--symlink", link.Target, filepath.Join(copied.Path, link.Name))
	}
	return args, nil
}

// copyOnHost makes the Copy of a program that runs without isolation, and shows it as one more mount.
func (c *cell) copyOnHost() error {
	copied := c.program.Copy
	if copied.Path == "" {
		return nil
	}
	original, err := originalOnHost(c.program)
	if err != nil {
		return err
	}
	c.hostFolder, err = os.MkdirTemp("", "botarena-bot-")
	if err != nil {
		return err
	}
	c.program.Mounts = append(slices.Clone(c.program.Mounts), Mount{Host: c.hostFolder, Inside: copied.Path})
	hostPath := func(inside string) string { return onHost(Program{Dir: inside, Mounts: c.program.Mounts}).Dir }
	if within(c.program.Dir, copied.Path) {
		if err := os.MkdirAll(hostPath(c.program.Dir), 0o700); err != nil {
			return err
		}
	}
	for _, name := range copied.Files {
		path := filepath.Join(c.hostFolder, name)
		content, err := os.ReadFile(filepath.Join(original, name))
		if err != nil {
			return err
		}
		if err := errors.Join(os.MkdirAll(filepath.Dir(path), 0o700), writeProgram(path, content)); err != nil {
			return err
		}
	}
	for _, link := range copied.Links {
		path := filepath.Join(c.hostFolder, link.Name)
		if err := errors.Join(os.MkdirAll(filepath.Dir(path), 0o700), os.Symlink(hostPath(link.Target), path)); err != nil {
			return err
		}
	}
	return nil
}

// writeProgram writes a file that can be run at once. A child that another goroutine started
// meanwhile would hold it open for writing, which makes exec fail.
func writeProgram(path string, content []byte) error {
	syscall.ForkLock.RLock()
	defer syscall.ForkLock.RUnlock()
	return os.WriteFile(path, content, 0o700) //nolint:gosec // it may be a program
}
