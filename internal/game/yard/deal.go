package yard

import (
	"encoding/binary"
	"math"
	"math/rand/v2"
	"slices"
)

// deal draws the start stations of Mr. X and then of the officers. Stored replays depend on every
// detail, so it takes only raw words from ChaCha8, whose stream is fixed by a specification.
func deal(starts []int, seed int64) (mrX int, officers [officerCount]int) {
	var key [32]byte
	binary.LittleEndian.PutUint64(key[:], uint64(seed)) //nolint:gosec // the bits are wanted, not the value
	copy(key[8:], "botarena yard deal")
	random := rand.NewChaCha8(key)

	cards := slices.Clone(starts)
	draw := func() int {
		n := uint64(len(cards))
		word := random.Uint64()
		for word >= math.MaxUint64/n*n { // the last, partial run of remainders would favour low cards
			word = random.Uint64()
		}
		card := cards[word%n]
		cards = slices.DeleteFunc(cards, func(c int) bool { return c == card })
		return card
	}
	mrX = draw()
	for i := range officers {
		officers[i] = draw()
	}
	return mrX, officers
}
