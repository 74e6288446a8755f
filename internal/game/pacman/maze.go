package pacman

import "strings"

// cell is y*width + x.
type cell int16

// nowhere stands for no cell. The top left corner can serve, as it is always wall.
const nowhere cell = 0

// maxCells is the area of the largest map.
const maxCells = 35 * 17

// maze is the walls of a map. Columns wrap around; rows do not.
type maze struct {
	width, height int
	floor         []bool
	// exits holds the floor to the left of, right of, above and below each cell, or nowhere.
	exits [][4]cell
}

func newMaze(width, height int) *maze {
	return &maze{width: width, height: height, floor: make([]bool, width*height), exits: make([][4]cell, width*height)}
}

func (m *maze) at(x, y int) cell { return cell(y*m.width + x) }

func (m *maze) xy(c cell) (x, y int) { return int(c) % m.width, int(c) / m.width }

// link fills in exits once the walls are final.
func (m *maze) link() {
	for _, c := range m.floorCells() {
		x, y := m.xy(c)
		beside := [4]cell{m.at((x+m.width-1)%m.width, y), m.at((x+1)%m.width, y), m.at(x, y-1), m.at(x, y+1)}
		for direction, next := range beside {
			if m.floor[next] {
				m.exits[c][direction] = next
			}
		}
	}
}

// floorCells lists the floor in reading order.
func (m *maze) floorCells() []cell {
	cells := make([]cell, 0, len(m.floor)*2/3)
	for c, floor := range m.floor {
		if floor {
			cells = append(cells, cell(c))
		}
	}
	return cells
}

// mirror returns one of a cell's four images: bit 0 of image flips left and right, bit 1 top and bottom.
func (m *maze) mirror(c cell, image int) cell {
	x, y := m.xy(c)
	if image&1 != 0 {
		x = m.width - 1 - x
	}
	if image&2 != 0 {
		y = m.height - 1 - y
	}
	return m.at(x, y)
}

// rows draws the maze as bots read it.
func (m *maze) rows() []string {
	rows := make([]string, m.height)
	for y := range rows {
		var row strings.Builder
		for x := range m.width {
			if m.floor[m.at(x, y)] {
				row.WriteByte(' ')
			} else {
				row.WriteByte('#')
			}
		}
		rows[y] = row.String()
	}
	return rows
}
