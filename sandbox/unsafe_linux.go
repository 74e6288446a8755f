package sandbox

import (
	"cmp"
	"errors"
	"fmt"
	"os"
	"os/exec"
	"path/filepath"
	"regexp"
	"slices"
	"strings"
	"syscall"

	"golang.org/x/sys/unix"
)

// openUnsafe starts the program directly, as the leader of a process group.
func (c *cell) openUnsafe(stdio [3]int) (err error) {
	if err := c.copyOnHost(); err != nil {
		return fmt.Errorf("copy the program's files: %w", err)
	}
	p := onHost(c.program)
	if p.Env == nil {
		p.Env = os.Environ()
	}
	path := p.Args[0]
	if !strings.Contains(path, "/") {
		path, err = exec.LookPath(path)
		if err != nil {
			return fmt.Errorf("nothing to run: %w", err)
		}
	}
	c.child, err = spawn(path, p.Args, &syscall.ProcAttr{
		Dir: p.Dir, Env: p.Env,
		Files: []uintptr{uintptr(stdio[0]), uintptr(stdio[1]), uintptr(stdio[2])},
		Sys:   &syscall.SysProcAttr{Setpgid: true, Pdeathsig: unix.SIGKILL},
	})
	if err != nil {
		return err
	}
	err = setLimits(c.child.pid, map[int]int64{unix.RLIMIT_STACK: c.kind.stackBytes()})
	if errors.Is(err, unix.ESRCH) {
		return nil // it has finished already
	}
	return err
}

// onHost rewrites the paths that a program would use inside a sandbox. A path may be a whole
// argument, or follow a short option, an equals sign or a separator of a list.
func onHost(p Program) Program {
	if len(p.Mounts) == 0 {
		return p
	}
	mounts := slices.Clone(p.Mounts)
	slices.SortStableFunc(mounts, func(a, b Mount) int { return cmp.Compare(len(b.Inside), len(a.Inside)) })
	paths := regexp.MustCompile(`(^-[A-Za-z]|^|[=:,@ ])(/[^=:, ]*)`)
	rewrite := func(text string) string {
		return paths.ReplaceAllStringFunc(text, func(found string) string {
			start := strings.IndexByte(found, '/')
			for _, mount := range mounts {
				if host, err := filepath.Abs(mount.Host); err == nil && within(found[start:], mount.Inside) {
					return found[:start] + host + found[start+len(mount.Inside):]
				}
			}
			return found
		})
	}
	p.Args, p.Env, p.Dir = slices.Clone(p.Args), slices.Clone(p.Env), rewrite(p.Dir)
	for _, texts := range [][]string{p.Args, p.Env} {
		for i, text := range texts {
			texts[i] = rewrite(text)
		}
	}
	return p
}
