package pacman

import "strings"

// A map is made by packing pieces on a lattice of half its resolution. The pieces become
// blocks of wall, and their outlines become the corridors.

// pieceShapes separates rows with a slash. The order matters, as it is what gets shuffled.
const pieceShapes = `XX/XX X./XX .X/XX XX/X. XX/.X X./XX/X. .X/XX/.X XXX/.X. .X./XXX .X./XXX/.X.
	X../XXX ..X/XXX XXX/X.. XXX/..X X./X./XX XX/.X/.X .X/.X/XX XX/X./X.`

type point struct{ x, y int }

type piece []point

func newPieces() []piece {
	var pieces []piece
	for shape := range strings.FieldsSeq(pieceShapes) {
		var blocks piece
		for y, row := range strings.Split(shape, "/") {
			for x, mark := range row {
				if mark == 'X' {
					blocks = append(blocks, point{x, y})
				}
			}
		}
		pieces = append(pieces, blocks)
	}
	return pieces
}

// lattice numbers the placed piece that covers each slot, from 1. It has room for the pieces
// that stick out to the right of and below the largest map.
type lattice struct {
	columns, rows int
	owner         [12][12]int
}

func pack(r *random, columns, rows int) *lattice {
	l := &lattice{columns: columns, rows: rows}
	pieces := newPieces()
	for y := range rows {
		for x := range columns {
			if l.owner[y][x] != 0 {
				continue
			}
			shuffle(r, pieces)
			for _, block := range l.secondFit(pieces, x, y) {
				l.owner[y+block.y][x+block.x] = 1 + y*columns + x
			}
		}
	}
	return l
}

// secondFit returns the second piece that fits at a slot, or nil. The referee skips the first.
func (l *lattice) secondFit(pieces []piece, x, y int) piece {
	skipped := false
	for _, p := range pieces {
		fits := true
		for _, block := range p {
			fits = fits && l.owner[y+block.y][x+block.x] == 0
		}
		if fits && skipped {
			return p
		}
		skipped = skipped || fits
	}
	return nil
}

// outline calls dig for each cell around the pieces, in the coordinates of a map without its border.
func (l *lattice) outline(dig func(x, y int)) {
	for j := 1; j < l.rows; j++ {
		for i := 1; i < l.columns; i++ {
			for _, side := range [4]point{{-1, 0}, {1, 0}, {0, -1}, {0, 1}} {
				if l.owner[j][i] == 0 || l.owner[j+side.y][i+side.x] == l.owner[j][i] {
					continue
				}
				for along := -1; along <= 1; along++ {
					dig(2*i-1+side.x+along*side.y, 2*j-1+side.y+along*side.x)
				}
			}
		}
	}
}

// generate makes a connected maze with one mirror image of its corridors for each seat.
func generate(r *random, seats int) *maze {
	width := (28 + r.below(6)) | 1
	height := 10 + r.below(6)
	if seats == 2 {
		return carve(r, width, height, point{width/2 + 1, height}, seats)
	}
	height |= 1
	for {
		// Corridors that cross only one fold, or neither, leave a single region that is not symmetric.
		if m := carve(r, width, height, point{width/2 + 1, height/2 + 1}, seats); m.reachesAllQuarters() {
			return m
		}
	}
}

// carve digs the top left part of a maze and its mirror images. The sizes leave out the border.
func carve(r *random, width, height int, part point, images int) *maze {
	m := newMaze(width+2, height+2)
	pack(r, part.x/2+1, part.y/2+1).outline(func(x, y int) {
		if x < part.x && y < part.y {
			for image := range images {
				m.floor[m.mirror(m.at(x+1, y+1), image)] = true
			}
		}
	})
	m.keepLargestRegion()
	m.openTunnels()
	m.link()
	return m
}

func (m *maze) keepLargestRegion() {
	var largest []cell
	for c := range m.floor {
		if !m.floor[c] {
			continue
		}
		if region := m.fillRegion(cell(c)); len(region) > len(largest) {
			largest = region
		}
	}
	for _, c := range largest {
		m.floor[c] = true
	}
}

// fillRegion turns the floor connected to a cell into wall, and lists it. As in the referee,
// the columns just inside the border count as adjacent whether or not a tunnel will join them.
func (m *maze) fillRegion(first cell) []cell {
	inner := m.width - 2
	m.floor[first] = false
	region := []cell{first}
	for i := 0; i < len(region); i++ {
		x, y := m.xy(region[i])
		for _, next := range [4]cell{m.at(1+(x+inner-2)%inner, y), m.at(1+x%inner, y), m.at(x, y-1), m.at(x, y+1)} {
			if m.floor[next] {
				m.floor[next] = false
				region = append(region, next)
			}
		}
	}
	return region
}

// openTunnels pierces the border where a corridor runs straight into it.
func (m *maze) openTunnels() {
	for y := 1; y < m.height-1; y++ {
		if m.floor[m.at(1, y)] && !m.floor[m.at(1, y-1)] && !m.floor[m.at(1, y+1)] {
			m.floor[m.at(0, y)], m.floor[m.at(m.width-1, y)] = true, true
		}
	}
}

// reachesAllQuarters reports whether one can walk from a cell to each of its images.
func (m *maze) reachesAllQuarters() bool {
	floor := m.floorCells()
	routes := newSearch(m, floor[0])
	for image := range 4 {
		if !routes.reach(m.mirror(floor[0], image)) {
			return false
		}
	}
	return true
}
