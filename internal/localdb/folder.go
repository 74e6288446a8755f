package localdb

import (
	"errors"
	"fmt"
	"os"
	"path/filepath"
)

const (
	folderName  = "postgres"
	lockName    = "postgres.lock"
	clusterName = "cluster"
	// inheritedFolder is how PostgreSQL's programs reach the folder: as their first extra file.
	inheritedFolder = "/proc/self/fd/3"
)

// folder is DATA/postgres, which holds the cluster and its socket. It is kept open and addressed
// by descriptor, because its path may be too long for a socket, contain anything, or lead through
// a home folder that PostgreSQL's user may not enter.
type folder struct {
	path    string
	address string // the descriptor's path, for clients
	handle  *os.File
	lock    *os.File // nil when another process holds it
}

// Exists reports whether dataDir holds a database.
func Exists(dataDir string) bool {
	_, err := os.Stat(filepath.Join(dataDir, folderName, clusterName))
	return !errors.Is(err, os.ErrNotExist)
}

func lockFolder(dataDir string) (*folder, error) {
	if errPlatform != nil {
		return nil, errPlatform
	}
	if err := os.MkdirAll(filepath.Join(dataDir, folderName), 0o700); err != nil {
		return nil, unusable(dataDir, err)
	}
	lock, err := os.OpenFile(filepath.Join(dataDir, lockName), os.O_RDONLY|os.O_CREATE, 0o644)
	if err != nil {
		return nil, unusable(dataDir, err)
	}
	if err := tryLock(lock); err != nil {
		return nil, errors.Join(fmt.Errorf("%s: %w; stop it first, or give this one another folder with --data", dataDir, err), lock.Close())
	}
	f, err := openFolder(dataDir)
	if err != nil {
		return nil, errors.Join(err, lock.Close())
	}
	f.lock = lock
	return f, nil
}

func openFolder(dataDir string) (*folder, error) {
	self, err := os.Readlink("/proc/self")
	if err != nil {
		return nil, fmt.Errorf("the private PostgreSQL needs /proc; mount it, or use --database-url: %w", err)
	}
	path := filepath.Join(dataDir, folderName)
	handle, err := os.Open(path)
	if err != nil {
		return nil, unusable(dataDir, err)
	}
	return &folder{path: path, handle: handle, address: fmt.Sprintf("/proc/%s/fd/%d", self, handle.Fd())}, nil
}

func unusable(dataDir string, err error) error {
	if errors.Is(err, os.ErrPermission) {
		return fmt.Errorf("cannot use the data folder %s; run as the user who made it, or choose another with --data: %w", dataDir, err)
	}
	return fmt.Errorf("cannot use the data folder %s; choose another with --data: %w", dataDir, err)
}

func (f *folder) close() error {
	if f.lock == nil {
		return f.handle.Close()
	}
	return errors.Join(f.handle.Close(), f.lock.Close())
}
