//go:build !linux

package localdb

import (
	"errors"
	"os"
	"syscall"
)

var errPlatform = errors.New("the private PostgreSQL needs Linux; use Docker (`make up`) or WSL, or give --database-url")

func tryLock(*os.File) error { return errPlatform }

func entrust(string) (*syscall.SysProcAttr, error) { return nil, errPlatform }
