package sandbox

import (
	"errors"
	"fmt"
	"io/fs"
	"math/rand/v2"
	"os"
	"path/filepath"
	"strconv"
	"strings"
	"syscall"

	"golang.org/x/sys/unix"
)

// identity is how a sandbox comes by an unprivileged user with a process count of its own.
type identity int

const (
	// sameUser is for an ordinary user. The kernel counts processes by user namespace.
	sameUser identity = iota
	// freshUser is for root: bubblewrap mounts as root, which reaches into root's home, and setpriv
	// changes to a user that nothing else has.
	freshUser
	// nestedUser is for root in a container, which may not mount or has few users. It gets a user
	// namespace in which it may, and there does as freshUser does.
	nestedUser
)

const (
	setpriv = "/usr/bin/setpriv"
	nobody  = 65534
	// No distribution or container manager hands out this range. It is wide enough that
	// processes can draw from it at random without agreeing with each other.
	firstFreshUser = 0x70000000
	freshUsers     = 0x0ffe0000
)

func findIdentity() (identity, error) {
	if os.Geteuid() != 0 {
		return sameUser, requireCountByNamespace()
	}
	if _, err := os.Stat(setpriv); err != nil {
		return 0, fmt.Errorf("as root the sandbox needs %s: install util-linux, or run botarena as an ordinary user", setpriv)
	}
	var capabilities [2]unix.CapUserData
	if err := unix.Capget(&unix.CapUserHeader{Version: unix.LINUX_CAPABILITY_VERSION_3}, &capabilities[0]); err != nil {
		return 0, fmt.Errorf("read capabilities: %w", err)
	}
	const needed = 1<<unix.CAP_SYS_ADMIN | 1<<unix.CAP_NET_ADMIN | 1<<unix.CAP_SYS_PTRACE
	users, _ := os.ReadFile("/proc/self/uid_map")
	if capabilities[0].Effective&needed == needed && (len(users) == 0 || strings.Contains(string(users), "4294967295")) {
		return freshUser, nil
	}
	return nestedUser, requireCountByNamespace()
}

func requireCountByNamespace() error {
	var name unix.Utsname
	if err := unix.Uname(&name); err != nil {
		return fmt.Errorf("read the kernel's version: %w", err)
	}
	var major, minor int
	release := unix.ByteSliceToString(name.Release[:])
	if _, err := fmt.Sscanf(release, "%d.%d", &major, &minor); err == nil && major*1000+minor < 5014 {
		return fmt.Errorf("the sandbox needs Linux 5.14 or later to limit threads, and this is %s: upgrade, or run botarena as root outside a container", release)
	}
	return nil
}

// newUser returns the user to change to, or 0 to stay the same.
func (i identity) newUser() int {
	switch i {
	case freshUser:
		return firstFreshUser + rand.IntN(freshUsers)
	case nestedUser:
		return nobody
	default:
		return 0
	}
}

// prepare adds what bubblewrap itself must be started with.
func (i identity) prepare(attributes *syscall.SysProcAttr) {
	if i == nestedUser {
		users := []syscall.SysProcIDMap{{Size: nobody + 1}}
		attributes.Cloneflags = unix.CLONE_NEWUSER
		attributes.UidMappings, attributes.GidMappings = users, users
		attributes.GidMappingsEnableSetgroups = true
	}
}

// commandAs returns the last of bubblewrap's arguments, which start the program as the user.
func commandAs(user int, p Program) []string {
	var args, late []string
	for _, variable := range p.Env {
		name, value, _ := strings.Cut(variable, "=")
		// setpriv is still root, so it must not see what would make it load the program's files.
		if user != 0 && (strings.HasPrefix(name, "LD_") || name == "GCONV_PATH" || name == "LOCPATH" || name == "NLSPATH") {
			late = append(late, variable)
		} else {
			args = append(args, "--setenv", name, value)
		}
	}
	if user == 0 {
		return append(append(args, "--unshare-user", "--"), p.Args...)
	}
	id := strconv.Itoa(user)
	args = append(args, "--cap-drop", "ALL", "--cap-add", "CAP_SETUID", "--cap-add", "CAP_SETGID", "--cap-add", "CAP_SETPCAP",
		"--cap-add", "CAP_DAC_OVERRIDE", // to enter a working folder that is already the user's
		"--", setpriv, "--reuid", id, "--regid", id, "--clear-groups", "--inh-caps=-all", "--bounding-set=-all", "--")
	if late != nil {
		args = append(append(args, "/usr/bin/env"), late...)
	}
	return append(args, p.Args...)
}

// lend gives the writable mounts to the user. A file with another name elsewhere is not lent,
// as that name may be in a shared cache.
func lend(mounts []Mount, user int) error {
	return chownWritable(mounts, user, user, func(info fs.FileInfo, stat *syscall.Stat_t) bool {
		return info.IsDir() || info.Mode().IsRegular() && stat.Nlink == 1
	})
}

// reclaim takes back all that the user owns in the writable mounts.
func reclaim(mounts []Mount, user int) error {
	return chownWritable(mounts, os.Geteuid(), os.Getegid(), func(_ fs.FileInfo, stat *syscall.Stat_t) bool {
		return int(stat.Uid) == user
	})
}

func chownWritable(mounts []Mount, uid, gid int, chosen func(fs.FileInfo, *syscall.Stat_t) bool) error {
	return walkWritable(mounts, func(path string, info fs.FileInfo) error {
		if stat, ok := info.Sys().(*syscall.Stat_t); ok && chosen(info, stat) {
			return os.Lchown(path, uid, gid)
		}
		return nil
	})
}

// walkWritable visits everything in the writable mounts, and follows no link.
func walkWritable(mounts []Mount, visit func(path string, info fs.FileInfo) error) error {
	for _, mount := range mounts {
		if !mount.Writable {
			continue
		}
		err := filepath.Walk(mount.Host, func(path string, info fs.FileInfo, err error) error {
			if err == nil {
				return visit(path, info)
			}
			if errors.Is(err, fs.ErrNotExist) {
				return nil // a running build has just removed it
			}
			return err
		})
		if err != nil {
			return err
		}
	}
	return nil
}
