package pacman

// random is the generator documented for java.util.Random, which the official referee deals from.
type random struct{ state uint64 }

const (
	randomMultiplier = 0x5DEECE66D
	randomMask       = 1<<48 - 1
)

func newRandom(seed int64) *random {
	return &random{state: (uint64(seed) ^ randomMultiplier) & randomMask}
}

// draw returns the next 31 bits.
func (r *random) draw() int64 {
	r.state = (r.state*randomMultiplier + 11) & randomMask
	return int64(r.state >> 17)
}

// below returns a number from 0 to limit-1.
func (r *random) below(limit int) int {
	n := int64(limit)
	if n&(n-1) == 0 {
		return int(r.draw() * n >> 31)
	}
	for {
		// Draws from the last, incomplete run of n values would favour small results.
		if bits := r.draw(); bits-bits%n+n-1 < 1<<31 {
			return int(bits % n)
		}
	}
}

func shuffle[T any](r *random, items []T) {
	for i := len(items) - 1; i > 0; i-- {
		j := r.below(i + 1)
		items[i], items[j] = items[j], items[i]
	}
}
