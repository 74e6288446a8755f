package picture

import (
	"bytes"
	"encoding/json"
	"image"
	"image/color"
	"image/png"
	"math"
	"slices"
	"strings"
	"testing"

	"github.com/botarena/botarena/internal/shapes"
)

func decoded(t *testing.T, file []byte, err error) image.Image {
	t.Helper()
	if err != nil {
		t.Fatal(err)
	}
	picture, err := png.Decode(bytes.NewReader(file))
	if err != nil || picture.Bounds() != image.Rect(0, 0, Width, Height) {
		t.Fatalf("not a picture of the right size: %v", err)
	}
	return picture
}

func TestFramesAreDrawnAsThePlayerDrawsThem(t *testing.T) {
	c := newCanvas()
	c.drawing(shapes.Last([]json.RawMessage{
		[]byte(`{"canvas":{"width":100,"height":100,"background":"#fff"},"shapes":[
			{"type":"rectangle","x":0,"y":0,"width":20,"height":20,"fill":"seat1","keep":true},
			{"type":"rectangle","x":20,"y":0,"width":20,"height":20,"fill":"red","keep":true,"id":1},
			{"type":"rectangle","x":40,"y":0,"width":20,"height":20,"fill":"red"}]}`),
		[]byte(`{"shapes":[null, {"type":"circle","x":"far"}, {"type":"circle","id":1,"x":50,"y":50,"radius":20,"stroke":"Blue","stroke_width":6},
			{"type":"rectangle","x":60,"y":0,"width":20,"height":20,"fill":"red","control":true},
			{"type":"line","points":[[0,90],[50,90],[100,90]],"fill":"#00ff0080","stroke_width":8},
			{"type":"rectangle","x":70,"y":28,"width":30,"height":4,"fill":"black","rotation":90}]}`),
		[]byte(`{"scores":[1,2]}`),
	}), image.Rect(0, 0, 100, 100))

	white := color.RGBA{255, 255, 255, 255}
	for what, want := range map[string]struct {
		x, y   int
		colour color.RGBA
	}{
		"a kept shape":                {10, 10, color.RGBA{0x55, 0xa8, 0xff, 255}},
		"a kept shape that has moved": {30, 10, white},
		"an earlier frame's shape":    {50, 10, white},
		"a control":                   {70, 10, white},
		"an outline":                  {30, 50, color.RGBA{0, 0, 255, 255}},
		"inside an outline":           {50, 50, white},
		"the joint of a faint line":   {50, 90, color.RGBA{127, 255, 127, 255}},
		"a turned shape":              {85, 40, color.RGBA{0, 0, 0, 255}},
		"beside the drawing":          {102, 90, color.RGBA(night)},
	} {
		if got := c.image.RGBAAt(want.x, want.y); got != want.colour {
			t.Errorf("%s is %v, want %v", what, got, want.colour)
		}
	}
}

func TestAnyDrawingCostsBoundedWork(t *testing.T) {
	zigzag := shapes.Line("red", 1e6)
	for i := range 10_000 {
		zigzag.Points = append(zigzag.Points, point{float64(i%2) * 1e300, float64(i%3) * -1e9})
	}
	for name, shape := range map[string]shapes.Shape{
		"huge discs": shapes.Circle("#f008", point{0, 0}, math.MaxFloat64),
		"zigzags":    zigzag,
		"long texts": {Type: "text", Text: strings.Repeat("W", 100_000), Size: 1e4, X: 5, Y: 5},
	} {
		c := newCanvas()
		c.drawing(shapes.Drawing{Canvas: shapes.Canvas{Width: 10, Height: 10}, Shapes: slices.Repeat([]shapes.Shape{shape}, 20_000)}, c.image.Rect)
		if c.work > workLimit+2*Width*Height {
			t.Errorf("%s cost %d, and the limit is %d", name, c.work, workLimit)
		}
	}
	for _, canvas := range []shapes.Canvas{{Width: 1e-320, Height: 1e-320}, {Width: 1e300, Height: 1}, {Width: 1, Height: 1e300}} {
		file, err := Match("", make([]Entrant, 8), shapes.Drawing{Canvas: canvas, Shapes: []shapes.Shape{zigzag}})
		decoded(t, file, err)
	}
}

func TestANameIsWrittenWholeOrLeftOut(t *testing.T) {
	named := func(name string) string {
		match, err := Match("Cup", []Entrant{{Name: name}, {Name: "rival"}}, shapes.Drawing{})
		decoded(t, match, err)
		podium, err := Podium("Cup", []Entrant{{Name: name, Rank: 1}})
		decoded(t, podium, err)
		return string(match) + string(podium)
	}
	nameless := named("")
	for name, isWritten := range map[string]bool{"Zoë": true, strings.Repeat("long", 99): true, "ぱくぱく": false, "bot改": false} {
		if got := named(name) != nameless; got != isWritten {
			t.Errorf("%.20q is written: %t, want %t", name, got, isWritten)
		}
	}
}
