package disk

import (
	"math"

	"golang.org/x/sys/unix"
)

// FreeBytes is the room that an ordinary user has on the disk of a folder. It is boundless where that is unknown.
func FreeBytes(folder string) uint64 {
	var disk unix.Statfs_t
	if unix.Statfs(folder, &disk) != nil || disk.Blocks == 0 {
		return math.MaxUint64
	}
	return disk.Bavail * uint64(disk.Bsize)
}
