package toolchain

import (
	"context"
	"crypto/rand"
	"fmt"
)

// checkMemoryBytes is the heap that a program is told it may use while it is checked.
const checkMemoryBytes = 256 << 20

// passes runs an attempt's Check, if it has one, on what the attempt has built.
func (b *Builder) passes(ctx context.Context, attempt Attempt, archive []byte) (bool, error) {
	if attempt.Check == nil {
		return true, nil
	}
	key := "check-" + rand.Text()
	defer b.cache.remove(programEntry(key))
	program, err := b.Program(ctx, key, checkMemoryBytes, func(context.Context) ([]byte, error) { return archive, nil })
	if err != nil {
		return false, fmt.Errorf("check the program built from %s: %w", attempt.Path, err)
	}
	return attempt.Check(ctx, b.box, program)
}
