package sandbox

import (
	"errors"
	"io/fs"
	"os"
	"path/filepath"
	"syscall"
)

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
