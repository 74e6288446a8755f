//go:build !linux

package disk

import "math"

// FreeBytes is boundless, as only Linux is asked.
func FreeBytes(string) uint64 { return math.MaxUint64 }
