package yard

import (
	"cmp"
	"fmt"
	"slices"
	"strconv"
	"strings"
	"sync"
)

const stationCount = 199

// Tickets, by their protocol codes. The first three are also kinds of link; the fourth kind is the ferry.
const (
	taxi = iota
	bus
	underground
	black
	double
)

// board is the map. Its exported fields are what the viewer draws.
type board struct {
	Width  int `json:"width"`
	Height int `json:"height"`
	// Places holds x and y by station number; there is no station 0.
	Places [stationCount + 1][2]int `json:"places"`
	// Links are kind, A and B, in the protocol's order.
	Links  [][3]int `json:"links"`
	Starts []int    `json:"starts"`

	// reach is where a ticket leads from a station.
	reach [black + 1][stationCount + 1]stationSet
}

// london is the board that contestants download, read on first use.
var london = sync.OnceValues(func() (*board, error) {
	text, err := files.ReadFile("public/board.txt")
	if err != nil {
		return nil, err
	}
	b := &board{}
	for line := range strings.Lines(string(text)) {
		if fields := strings.Fields(line); len(fields) > 0 && !strings.HasPrefix(line, "#") {
			if err := b.add(fields[0], fields[1:]); err != nil {
				return nil, fmt.Errorf("board line %q: %w", line, err)
			}
		}
	}
	slices.SortFunc(b.Links, func(x, y [3]int) int { return cmp.Or(x[0]-y[0], x[1]-y[1], x[2]-y[2]) })
	return b, nil
})

func (b *board) add(record string, fields []string) (err error) {
	n := make([]int, len(fields))
	for i, field := range fields {
		n[i], err = strconv.Atoi(field)
		if err != nil {
			return err
		}
	}
	switch kind := slices.Index([]string{"taxi", "bus", "underground", "ferry"}, record); {
	case kind >= 0:
		b.Links = append(b.Links, [3]int{kind, n[0], n[1]})
		for _, ticket := range []int{kind, black} {
			b.reach[ticket][n[0]] = b.reach[ticket][n[0]].with(setOf(n[1]))
			b.reach[ticket][n[1]] = b.reach[ticket][n[1]].with(setOf(n[0]))
		}
	case record == "frame":
		b.Width, b.Height = n[0], n[1]
	case record == "start":
		b.Starts = n
	case record == "station":
		b.Places[n[0]] = [2]int{n[1], n[2]}
	}
	return nil
}
