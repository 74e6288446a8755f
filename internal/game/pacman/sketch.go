package pacman

import (
	"encoding/json"
	"fmt"

	"github.com/botarena/botarena/internal/shapes"
)

// The colours of the viewer's dark theme.
const (
	floorColour  = "#121736"
	wallColour   = "#3a4596"
	pelletColour = "#ffd23f"
	inkColour    = "#05060f"
)

// Sketch implements shapes.Sketcher.
func (s scene) Sketch(frame json.RawMessage) (shapes.Drawing, error) {
	var read struct{ Data frameData }
	if err := json.Unmarshal(frame, &read); err != nil {
		return shapes.Drawing{}, fmt.Errorf("read a frame: %w", err)
	}
	width := len(s.Rows[0])
	centre := func(c int) shapes.Point { return shapes.Point{float64(c%width) + 0.5, float64(c/width) + 0.5} }
	drawn := s.sketchWalls()
	for c := range width * len(s.Rows) {
		if read.Data.Pellets[c/8]>>(c%8)&1 == 1 {
			drawn = append(drawn, shapes.Circle(pelletColour, centre(c), 0.12))
		}
	}
	for _, c := range read.Data.Supers {
		drawn = append(drawn, shapes.Circle(pelletColour, centre(int(c)), 0.32))
	}
	for _, p := range read.Data.Pacs {
		if !p.Dies {
			drawn = append(drawn, p.sketch(centre(int(p.Track[len(p.Track)-1])))...)
		}
	}
	return shapes.Drawing{Canvas: shapes.Canvas{Width: float64(width), Height: float64(len(s.Rows)), Background: floorColour}, Shapes: drawn}, nil
}

// sketchWalls draws a rounded slab from each wall to the walls on its right and below it.
func (s scene) sketchWalls() (walls []shapes.Shape) {
	isWall := func(x, y int) bool { return y < len(s.Rows) && x < len(s.Rows[y]) && s.Rows[y][x] == '#' }
	slab := func(x, y int, width, height float64) {
		walls = append(walls, shapes.Shape{
			Type: "rectangle", X: float64(x) + 0.25, Y: float64(y) + 0.25, Width: width, Height: height, Radius: 0.25, Fill: wallColour,
		})
	}
	for y, row := range s.Rows {
		for x := range row {
			if !isWall(x, y) {
				continue
			}
			right, below := isWall(x+1, y), isWall(x, y+1)
			slab(x, y, 0.5, 0.5)
			if right {
				slab(x, y, 1.5, 0.5)
			}
			if below {
				slab(x, y, 0.5, 1.5)
			}
			if right && below && isWall(x+1, y+1) {
				slab(x, y, 1.5, 1.5)
			}
		}
	}
	return walls
}

func (p framePac) sketch(at shapes.Point) []shapes.Shape {
	const size = 1.15
	colour := fmt.Sprint("seat", p.Seat)
	near := func(x, y float64) shapes.Point { return shapes.Point{at[0] + size*x, at[1] + size*y} }
	eyes := func(x, y float64) []shapes.Shape {
		return []shapes.Shape{
			shapes.Circle("white", near(-x, y), 0.15), shapes.Circle(inkColour, near(-x, y), 0.09),
			shapes.Circle("white", near(x, y), 0.15), shapes.Circle(inkColour, near(x, y), 0.09),
		}
	}
	switch p.Type {
	case "R":
		corners := []shapes.Point{{-.5, .52}, {-.71, .2}, {-.6, -.2}, {-.3, -.5}, {.12, -.58}, {.5, -.36}, {.71, .04}, {.66, .36}, {.44, .52}}
		return append([]shapes.Shape{shapes.Polygon(colour, at, size, corners...).Outlined(inkColour, 0.07)}, eyes(0.2, -0.07)...)
	case "P":
		corners := []shapes.Point{{-.44, -.64}, {.12, -.64}, {.44, -.32}, {.44, .64}, {-.44, .64}}
		return append([]shapes.Shape{shapes.Polygon("white", at, size, corners...).Outlined(colour, 0.18)}, eyes(0.16, -0.05)...)
	case "S":
		return append([]shapes.Shape{
			shapes.Polygon(colour, at, size, shapes.Point{-.55, -.75}, shapes.Point{.3, .25}, shapes.Point{.1, .35}, shapes.Point{-.4, -.15}),
			shapes.Polygon(colour, at, size, shapes.Point{.55, -.75}, shapes.Point{-.3, .25}, shapes.Point{-.1, .35}, shapes.Point{.4, -.15}),
			shapes.Circle(colour, near(-0.28, 0.45), 0.3), shapes.Circle(colour, near(0.28, 0.45), 0.3),
		}, eyes(0.28, 0.45)...)
	default:
		return append([]shapes.Shape{shapes.Circle(colour, at, 0.6)}, eyes(0.2, -0.1)...)
	}
}
