package sandbox

import (
	"cmp"
	"fmt"
	"os"
	"path/filepath"
	"slices"
	"strconv"
	"strings"
)

// systemView is the part of the host that every sandbox sees.
type systemView struct {
	mounts []Mount
	// links are bubblewrap's arguments for the folders that are only links into /usr.
	links []string
}

var systemFolders = []string{"/usr", "/bin", "/lib", "/lib64"}

// loaderSettings say where programs and libraries are.
var loaderSettings = []string{"/etc/alternatives", "/etc/ld.so.cache"}

func findSystem() systemView {
	var view systemView
	for _, path := range slices.Concat(systemFolders, loaderSettings) {
		actual, err := filepath.EvalSymlinks(path)
		switch {
		case err != nil:
		case path != "/usr" && within(actual, "/usr"):
			view.links = append(view.links, "--symlink", actual, path)
		default:
			view.mounts = append(view.mounts, Mount{Host: actual, Inside: path})
		}
	}
	return view
}

// Hide keeps folders, such as the data folder and caches, out of sight even when they lie under
// /usr or under a Mount. They must exist. A Mount of something inside one still works.
func (s *Sandbox) Hide(folders ...string) error {
	for _, folder := range folders {
		actual, err := realPath(folder)
		if err != nil {
			return fmt.Errorf("hide %s from bots: %w", folder, err)
		}
		for _, needed := range []string{"/usr/bin", "/usr/lib", "/bin", "/lib"} {
			if s.isolates() && within(needed, actual) {
				return fmt.Errorf("%s cannot be hidden from bots, which need %s: choose a folder that holds nothing else", folder, needed)
			}
		}
		s.mu.Lock()
		if !slices.Contains(s.hidden, actual) {
			s.hidden = append(s.hidden, actual)
			// Outer folders come last, so that covering one covers the covers inside it.
			slices.Sort(s.hidden)
			slices.Reverse(s.hidden)
		}
		s.mu.Unlock()
	}
	return nil
}

func realPath(path string) (string, error) {
	absolute, err := filepath.Abs(path)
	if err != nil {
		return "", err
	}
	return filepath.EvalSymlinks(absolute)
}

// within reports whether path is folder or lies under it.
func within(path, folder string) bool {
	rest, found := strings.CutPrefix(path, strings.TrimSuffix(folder, "/"))
	return found && (rest == "" || rest[0] == '/')
}

// resolve returns the program with the real paths of its mounts, and checks that it can start.
// Once it has started, a missing file could not be told from the program's own failure.
func resolve(p Program, asOther bool) (Program, error) {
	p.Mounts = slices.Clone(p.Mounts)
	inside := p.Args[0]
	if p.Copy.Path != "" && within(inside, p.Copy.Path) {
		inside = filepath.Join(p.Copy.Original, strings.TrimPrefix(inside, p.Copy.Path))
	}
	executable := inside
	for i, mount := range p.Mounts {
		actual, err := realPath(mount.Host)
		if err != nil {
			return p, fmt.Errorf("mount %s: %w", mount.Host, err)
		}
		p.Mounts[i].Host = actual
		if info, err := os.Stat(actual); err == nil && asOther && !mount.Writable && info.Mode()&0o004 == 0 {
			return p, fmt.Errorf("the sandbox's user may not read %s: run `chmod -R o+rX` on it", actual)
		}
		if within(inside, mount.Inside) {
			executable = filepath.Join(actual, strings.TrimPrefix(inside, mount.Inside))
		}
	}
	if filepath.IsAbs(executable) {
		if _, err := os.Lstat(executable); err != nil {
			return p, fmt.Errorf("nothing to run: %w", err)
		}
	}
	return p, nil
}

// viewArgs returns bubblewrap's arguments for the file system that the program sees, and for its command.
func (c *cell) viewArgs(passed *passedFiles) ([]string, error) {
	proc, err := c.procArgs(passed)
	if err != nil {
		return nil, err
	}
	if c.kind == resident {
		last, err := c.launcherArgs(passed)
		return slices.Concat(c.openFolderArgs(), c.box.system.links, proc, deviceArgs, c.box.mountArgs(c.program), last), err
	}
	copying, err := c.copyArgs(passed)
	if err != nil {
		return nil, err
	}
	scratch := []string{"--size", strconv.FormatInt(c.limits.ScratchBytes, 10), "--tmpfs", scratchFolder}
	last := []string{"--remount-ro", "/", "--chdir", cmp.Or(c.program.Dir, scratchFolder), "--"}
	return slices.Concat(c.box.system.links, proc, deviceArgs, scratch, copying, c.box.mountArgs(c.program), last, c.program.Args), nil
}

const scratchFolder = "/tmp"

var deviceArgs = []string{
	"--dev-bind", "/dev/null", "/dev/null",
	"--dev-bind", "/dev/zero", "/dev/zero",
	"--dev-bind", "/dev/urandom", "/dev/urandom",
	"--symlink", "urandom", "/dev/random",
	"--symlink", "/proc/self/fd", "/dev/fd",
	"--symlink", "fd/0", "/dev/stdin",
	"--symlink", "fd/1", "/dev/stdout",
	"--symlink", "fd/2", "/dev/stderr",
	// Semaphores and shared memory are files there, and so fall under the scratch space's limits.
	"--symlink", scratchFolder, "/dev/shm",
}

func (s *Sandbox) mountArgs(p Program) (args []string) {
	s.mu.RLock()
	defer s.mu.RUnlock()
	for _, mount := range slices.Concat(s.system.mounts, p.Mounts) {
		if p.Static && slices.Contains(loaderSettings, mount.Inside) {
			continue
		}
		option := "--ro-bind"
		if mount.Writable {
			option = "--bind"
		}
		args = append(args, option, mount.Host, mount.Inside)
		for _, folder := range s.hidden {
			if !within(folder, mount.Host) {
				continue
			}
			if _, err := os.Stat(folder); err == nil {
				inside := filepath.Join(mount.Inside, strings.TrimPrefix(folder, mount.Host))
				args = append(args, "--tmpfs", inside, "--remount-ro", inside)
			}
		}
	}
	return args
}

// hidesPartOf reports whether a hidden folder lies in a folder of the host.
func (s *Sandbox) hidesPartOf(folder string) bool {
	s.mu.RLock()
	defer s.mu.RUnlock()
	return slices.ContainsFunc(s.hidden, func(hidden string) bool { return within(hidden, folder) })
}

// showsInPlace reports whether a path of the host is the same path inside.
func (s *Sandbox) showsInPlace(p Program, path string) bool {
	return slices.ContainsFunc(slices.Concat(s.system.mounts, p.Mounts), func(m Mount) bool {
		return m.Host == m.Inside && within(path, m.Host)
	})
}
