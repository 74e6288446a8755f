package localdb

import (
	"errors"
	"fmt"
	"io/fs"
	"os"
	"os/user"
	"slices"
	"strconv"
	"syscall"

	"golang.org/x/sys/unix"
)

var errPlatform error

// tryLock holds a lock until the file is closed or the process ends, however it ends.
func tryLock(file *os.File) error {
	err := unix.Flock(int(file.Fd()), unix.LOCK_EX|unix.LOCK_NB)
	if errors.Is(err, unix.EWOULDBLOCK) {
		return ErrInUse
	}
	return err
}

// entrust makes the folder private to the user that PostgreSQL will run as, and returns how to start
// it: in its own session, out of Ctrl-C's reach, and with a fast shutdown if this process dies.
func entrust(path string) (*syscall.SysProcAttr, error) {
	attributes := &syscall.SysProcAttr{Setsid: true, Pdeathsig: syscall.SIGINT}
	if err := makePrivate(path); err != nil || os.Geteuid() != 0 {
		return attributes, err
	}

	// PostgreSQL refuses to run as root. A folder that another user made stays theirs.
	var stat unix.Stat_t
	if err := unix.Stat(path, &stat); err != nil {
		return nil, err
	}
	if stat.Uid == 0 {
		uid, gid, err := unprivilegedUser()
		if err != nil {
			return nil, err
		}
		if err := chownAll(path, uid, gid); err != nil {
			return nil, fmt.Errorf("PostgreSQL cannot run as root, and %s cannot be given to another user; "+
				"run as an ordinary user, or use --database-url: %w", path, err)
		}
		stat.Uid, stat.Gid = uint32(uid), uint32(gid)
	}
	attributes.Credential = &syscall.Credential{Uid: stat.Uid, Gid: stat.Gid}
	return attributes, nil
}

// makePrivate notices a file system that ignores permissions, on which PostgreSQL would fail with less to say.
func makePrivate(path string) error {
	if err := os.Chmod(path, 0o700); err != nil {
		return fmt.Errorf("cannot make the data folder private; choose another with --data: %w", err)
	}
	info, err := os.Stat(path)
	if err != nil {
		return err
	}
	const refusedByPostgreSQL = 0o027
	if info.Mode()&refusedByPostgreSQL != 0 {
		return fmt.Errorf("%s is on a disk that keeps no Linux permissions, as Windows' drives are in WSL, and PostgreSQL needs them; "+
			"choose another folder, such as with --data ~/botarena-data", path)
	}
	return nil
}

func unprivilegedUser() (uid, gid int, err error) {
	account, err := user.Lookup("postgres")
	if err != nil {
		account, err = user.Lookup("nobody")
	}
	if err != nil {
		return 0, 0, fmt.Errorf("PostgreSQL cannot run as root; add a user for it with `useradd --system postgres`: %w", err)
	}
	uid, uidErr := strconv.Atoi(account.Uid)
	gid, gidErr := strconv.Atoi(account.Gid)
	return uid, gid, errors.Join(uidErr, gidErr)
}

// chownAll changes the top folder last, so that an interrupted change is done again.
func chownAll(path string, uid, gid int) error {
	root, err := os.OpenRoot(path)
	if err != nil {
		return err
	}
	defer root.Close()
	var names []string
	err = fs.WalkDir(root.FS(), ".", func(name string, _ fs.DirEntry, err error) error {
		names = append(names, name)
		return err
	})
	if err != nil {
		return err
	}
	for _, name := range slices.Backward(names) {
		if err := root.Lchown(name, uid, gid); err != nil {
			return err
		}
	}
	return nil
}
