package shapes

import (
	"encoding/json"
	"fmt"
	"slices"
)

// Drawing is a still picture: a canvas, and shapes in the order in which they are drawn.
type Drawing struct {
	Canvas Canvas
	Shapes []Shape
}

// Canvas is a picture's size in its own coordinates.
type Canvas struct {
	Width, Height float64
	Background    string
}

// Point is x and y.
type Point = [2]float64

// Shape is what docs/drawing.md describes, as far as it shows in a still picture. A nil field has its default.
type Shape struct {
	Type                        string
	X, Y, Width, Height, Radius float64
	Points                      []Point
	// Text is a string, a number, or a string for each language.
	Text          any
	Size          float64
	Align         string
	Fill, Stroke  string
	StrokeWidth   *float64 `json:"stroke_width"`
	Opacity       *float64
	Rotation      float64
	ID            any
	Keep, Control bool
}

// Sketcher is the scene of a built-in game that can draw one of its frames in shapes, where its viewer cannot run.
type Sketcher interface {
	Sketch(frame json.RawMessage) (Drawing, error)
}

// Last returns what a spectator sees in the last of some recorded frames, with the shapes that earlier ones keep.
// Like the player, it passes over whatever it cannot read.
func Last(frames []json.RawMessage) Drawing {
	drawing := Drawing{Canvas: Canvas{Width: 1000, Height: 1000}}
	var kept, fresh []Shape
	// until is, by id, how many shapes had been kept when that id was last drawn. Those before are replaced.
	until := map[string]int{}
	for _, frame := range frames {
		var fields struct {
			Canvas *Canvas
			Text   any
			Shapes []json.RawMessage
		}
		_ = json.Unmarshal(frame, &fields) // A field of the wrong type stays empty.
		if canvas := fields.Canvas; canvas != nil && canvas.Width > 0 && canvas.Height > 0 {
			drawing.Canvas = *canvas
		}
		if fields.Shapes == nil && fields.Text == nil {
			continue
		}
		kept = append(kept, slices.DeleteFunc(fresh, func(shape Shape) bool { return !shape.Keep })...)
		fresh = readShapes(fields.Shapes)
		for _, shape := range fresh {
			if shape.ID != nil {
				until[fmt.Sprint(shape.ID)] = len(kept)
			}
		}
	}
	for i, shape := range kept {
		if shape.ID == nil || i >= until[fmt.Sprint(shape.ID)] {
			drawing.Shapes = append(drawing.Shapes, shape)
		}
	}
	drawing.Shapes = append(drawing.Shapes, fresh...)
	return drawing
}

func readShapes(texts []json.RawMessage) (shapes []Shape) {
	for _, text := range texts {
		var shape Shape
		if json.Unmarshal(text, &shape) == nil && required[shape.Type] != nil && !shape.Control {
			shapes = append(shapes, shape)
		}
	}
	return shapes
}

// Line returns a line of a colour and a width through some points.
func Line(colour string, width float64, points ...Point) Shape {
	return Shape{Type: "line", Points: points, Stroke: colour, StrokeWidth: &width}
}

// Circle returns a disc.
func Circle(colour string, centre Point, radius float64) Shape {
	return Shape{Type: "circle", X: centre[0], Y: centre[1], Radius: radius, Fill: colour}
}

// Polygon returns a filled polygon, whose corners are given as offsets from a point, in units of a size.
func Polygon(colour string, at Point, size float64, offsets ...Point) Shape {
	corners := make([]Point, len(offsets))
	for i, offset := range offsets {
		corners[i] = Point{at[0] + size*offset[0], at[1] + size*offset[1]}
	}
	return Shape{Type: "polygon", Points: corners, Fill: colour}
}

// Outlined returns the shape with an outline.
func (s Shape) Outlined(colour string, width float64) Shape {
	s.Stroke, s.StrokeWidth = colour, &width
	return s
}
