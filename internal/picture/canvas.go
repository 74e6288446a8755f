// Package picture draws the PNG pictures that links to matches and leaderboards unfold with. It needs no browser and
// no font of the machine's. It knows no database and no particular game, and does a bounded amount of work.
package picture

import (
	"bytes"
	"fmt"
	"image"
	"image/color"
	"image/draw"
	"image/png"
	"math"

	"golang.org/x/image/vector"

	"github.com/botarena/botarena/internal/shapes"
)

// A picture's size in pixels, which is what chats and social networks ask for.
const (
	Width  = 1200
	Height = 630
)

// workLimit bounds one picture's drawing, in pixels covered. A frame is a stranger's, and may have any number of shapes.
const workLimit = 12 * Width * Height

// outlineCost is what a pixel of an outline's length costs, in pixels covered.
const outlineCost = 4

type point = shapes.Point

// ring is the corners of a closed outline, in pixels.
type ring = []point

type canvas struct {
	image *image.RGBA
	// clip is the part that may be drawn on.
	clip   image.Rectangle
	work   int
	raster vector.Rasterizer
}

func newCanvas() *canvas {
	c := &canvas{image: image.NewRGBA(image.Rect(0, 0, Width, Height))}
	c.clip = c.image.Rect
	c.box(c.clip, night)
	return c
}

func (c *canvas) png() ([]byte, error) {
	var file bytes.Buffer
	encoder := png.Encoder{CompressionLevel: png.BestSpeed}
	if err := encoder.Encode(&file, c.image); err != nil {
		return nil, fmt.Errorf("encode a picture: %w", err)
	}
	return file.Bytes(), nil
}

func (c *canvas) box(area image.Rectangle, colour color.Color) {
	draw.Draw(c.image, area, image.NewUniform(colour), image.Point{}, draw.Over)
}

// fill paints what some rings enclose. Rings that run the same way add up, and one that runs the other way is a hole.
func (c *canvas) fill(colour color.NRGBA, rings ...ring) {
	if colour.A == 0 || c.work > workLimit {
		return
	}
	var bounds image.Rectangle
	for _, corners := range rings {
		for _, corner := range corners {
			x, y := c.near(corner)
			bounds = bounds.Union(image.Rect(int(x)-1, int(y)-1, int(x)+2, int(y)+2))
		}
	}
	bounds = bounds.Intersect(c.clip)
	if bounds.Empty() {
		return
	}
	c.work += bounds.Dx() * bounds.Dy()
	c.raster.Reset(bounds.Dx(), bounds.Dy())
	for _, corners := range rings {
		c.trace(corners, bounds.Min)
	}
	c.raster.Draw(c.image, bounds, image.NewUniform(colour), image.Point{})
}

func (c *canvas) trace(corners ring, origin image.Point) {
	for i, corner := range corners {
		if c.work > workLimit {
			break
		}
		x, y := c.near(corner)
		x, y = x-float32(origin.X), y-float32(origin.Y)
		if i == 0 {
			c.raster.MoveTo(x, y)
			continue
		}
		fromX, fromY := c.raster.Pen()
		c.work += outlineCost * int(1+math.Hypot(float64(x-fromX), float64(y-fromY)))
		c.raster.LineTo(x, y)
	}
	c.raster.ClosePath()
}

// near moves a point that is far outside the clip to just outside it, as the rasteriser's work follows an outline's length.
func (c *canvas) near(p point) (x, y float32) {
	const margin = 64
	limit := func(value float64, low, high int) float32 {
		if math.IsNaN(value) {
			return float32(low)
		}
		return float32(min(max(value, float64(low-margin)), float64(high+margin)))
	}
	return limit(p[0], c.clip.Min.X, c.clip.Max.X), limit(p[1], c.clip.Min.Y, c.clip.Max.Y)
}

// stroke draws a line with round ends and joints.
func (c *canvas) stroke(colour color.NRGBA, width float64, line []point) {
	var rings []ring
	for i, to := range line {
		rings = append(rings, disc(to, width/2))
		from := line[max(0, i-1)]
		length := math.Hypot(to[0]-from[0], to[1]-from[1])
		if length == 0 {
			continue
		}
		dx, dy := (to[1]-from[1])*width/2/length, (from[0]-to[0])*width/2/length
		rings = append(rings, ring{{from[0] + dx, from[1] + dy}, {to[0] + dx, to[1] + dy}, {to[0] - dx, to[1] - dy}, {from[0] - dx, from[1] - dy}})
	}
	c.fill(colour, rings...)
}

func disc(centre point, radius float64) ring {
	return roundedBox(centre[0]-radius, centre[1]-radius, 2*radius, 2*radius, radius)
}

// roundedBox runs clockwise.
func roundedBox(x, y, width, height, radius float64) (corners ring) {
	radius = max(0, min(radius, width/2, height/2))
	left, top, right, bottom := x+radius, y+radius, x+width-radius, y+height-radius
	steps := 8
	if radius < 10 {
		steps = 3
	}
	for quarter, centre := range []point{{right, bottom}, {left, bottom}, {left, top}, {right, top}} {
		for step := range steps + 1 {
			sin, cos := math.Sincos((float64(quarter) + float64(step)/float64(steps)) * math.Pi / 2)
			corners = append(corners, point{centre[0] + radius*cos, centre[1] + radius*sin})
		}
	}
	return corners
}
