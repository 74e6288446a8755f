package yard

import (
	"iter"
	"math/bits"
)

// stationSet is a set of station numbers. It is a value, so positions copy and compare cheaply.
type stationSet [4]uint64

func setOf(stations ...int) (s stationSet) {
	for _, station := range stations {
		s[station/64] |= 1 << (station % 64)
	}
	return s
}

func (s stationSet) has(station int) bool { return s[station/64]&(1<<(station%64)) != 0 }

func (s stationSet) with(other stationSet) stationSet {
	for i := range s {
		s[i] |= other[i]
	}
	return s
}

func (s stationSet) without(other stationSet) stationSet {
	for i := range s {
		s[i] &^= other[i]
	}
	return s
}

func (s stationSet) size() (n int) {
	for _, word := range s {
		n += bits.OnesCount64(word)
	}
	return n
}

// all yields the stations in ascending order.
func (s stationSet) all() iter.Seq[int] {
	return func(yield func(int) bool) {
		for i, word := range s {
			for ; word != 0; word &= word - 1 {
				if !yield(i*64 + bits.TrailingZeros64(word)) {
					return
				}
			}
		}
	}
}
