//go:build !linux

package toolchain

import "math"

// freeBytes is never short where nothing can be built.
func freeBytes(string) uint64 { return math.MaxUint64 }
