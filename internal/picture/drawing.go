package picture

import (
	"cmp"
	"fmt"
	"image"
	"math"

	"github.com/botarena/botarena/internal/shapes"
)

// A drawing's further shapes, and a shape's further points, are left out.
const (
	mostShapes = 5000
	mostPoints = 500
)

// drawing draws shapes as large as they fit, in the middle of an area. Pictures from a game's folder are left out.
func (c *canvas) drawing(d shapes.Drawing, area image.Rectangle) {
	scale := min(float64(area.Dx())/d.Canvas.Width, float64(area.Dy())/d.Canvas.Height)
	size := image.Pt(int(d.Canvas.Width*scale), int(d.Canvas.Height*scale))
	origin := area.Min.Add(area.Size().Sub(size).Div(2))
	c.clip = image.Rectangle{origin, origin.Add(size)}.Intersect(area)
	c.box(c.clip, colourOf(cmp.Or(d.Canvas.Background, "surface")))
	for _, shape := range d.Shapes[:min(len(d.Shapes), mostShapes)] {
		if c.work <= workLimit {
			c.shape(shape, scale)
		}
	}
	c.clip = c.image.Rect
}

func orDefault(value *float64, otherwise float64) float64 {
	if value == nil {
		return otherwise
	}
	return *value
}

func (c *canvas) shape(s shapes.Shape, scale float64) {
	place := func(p point) point {
		return point{float64(c.clip.Min.X) + p[0]*scale, float64(c.clip.Min.Y) + p[1]*scale}
	}
	at, opacity := place(point{s.X, s.Y}), orDefault(s.Opacity, 1)
	inside, edge := s.Fill, s.Stroke
	if s.Type == "line" {
		inside, edge = "", cmp.Or(edge, inside, "text")
	} else if edge == "" {
		inside = cmp.Or(inside, "text")
	}

	var corners ring
	switch s.Type {
	case "text":
		align, isAligned := map[string]float64{"left": alignLeft, "right": alignRight}[s.Align]
		if !isAligned {
			align = alignCentre
		}
		c.write(letter(textOf(s.Text)), at, cmp.Or(s.Size, 32)*scale, align, faded(colourOf(inside), opacity))
	case "rectangle":
		corners = roundedBox(at[0], at[1], s.Width*scale, s.Height*scale, s.Radius*scale)
	case "circle":
		corners = disc(at, s.Radius*scale)
	case "line", "polygon":
		for _, p := range s.Points[:min(len(s.Points), mostPoints)] {
			corners = append(corners, place(p))
		}
	}
	if len(corners) == 0 {
		return
	}
	rotate(corners, s.Rotation)
	c.fill(faded(colourOf(inside), opacity), corners)
	if s.Type != "line" {
		corners = append(corners, corners[0])
	}
	if edge != "" {
		c.stroke(faded(colourOf(edge), opacity), orDefault(s.StrokeWidth, 2)*scale, corners)
	}
}

func textOf(text any) string {
	if byLanguage, ok := text.(map[string]any); ok {
		text = byLanguage["en"]
	}
	if text == nil {
		return ""
	}
	return fmt.Sprint(text)
}

// rotate turns an outline clockwise round the middle of its bounds.
func rotate(corners ring, degrees float64) {
	low, high := corners[0], corners[0]
	for _, p := range corners {
		low, high = point{min(low[0], p[0]), min(low[1], p[1])}, point{max(high[0], p[0]), max(high[1], p[1])}
	}
	x, y := (low[0]+high[0])/2, (low[1]+high[1])/2
	sin, cos := math.Sincos(degrees * math.Pi / 180)
	for i, p := range corners {
		corners[i] = point{x + (p[0]-x)*cos - (p[1]-y)*sin, y + (p[0]-x)*sin + (p[1]-y)*cos}
	}
}
