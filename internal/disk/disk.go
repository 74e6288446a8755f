// Package disk tells how much room a folder has.
package disk

// LowBytes is the room below which an operator is warned, while there is still time to act.
const LowBytes = 1 << 30

// IsLow reports whether the disk of a folder is full, or nearly.
func IsLow(folder string) bool { return FreeBytes(folder) < LowBytes }
