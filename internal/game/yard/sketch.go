package yard

import (
	"encoding/json"
	"fmt"

	"github.com/botarena/botarena/internal/shapes"
)

// Sketch implements shapes.Sketcher, in the colours of the viewer's light theme.
func (s scene) Sketch(frame json.RawMessage) (shapes.Drawing, error) {
	var read struct {
		Data struct {
			X        int
			Officers []int
		}
	}
	if err := json.Unmarshal(frame, &read); err != nil {
		return shapes.Drawing{}, fmt.Errorf("read a frame: %w", err)
	}
	drawn := s.sketchMap()
	for i, station := range read.Data.Officers {
		at := s.place(station)
		shield := []shapes.Point{{0, -35}, {13, -28}, {28, -28}, {28, 6}, {19, 25}, {0, 38}, {-19, 25}, {-28, 6}, {-28, -28}, {-13, -28}}
		drawn = append(drawn, shapes.Polygon("#1560c8", at, 1.5, shield...).Outlined("white", 8),
			shapes.Shape{Type: "text", X: at[0], Y: at[1], Text: i, Size: 66, Fill: "white"})
	}
	at := s.place(read.Data.X)
	drawn = append(drawn, shapes.Circle("#ee3e32", at, 52).Outlined("white", 8),
		shapes.Polygon("#14121a", at, 1.5, []shapes.Point{{-13, -5}, {-10, -22}, {10, -22}, {13, -5}, {24, -5}, {24, 1}, {-24, 1}, {-24, -5}}...),
		shapes.Polygon("#14121a", at, 1.5, []shapes.Point{{-17, 6}, {17, 6}, {14, 17}, {5, 17}, {0, 11}, {-5, 17}, {-14, 17}}...))
	return shapes.Drawing{Canvas: shapes.Canvas{Width: float64(s.Width), Height: float64(s.Height), Background: "#e6ddc6"}, Shapes: drawn}, nil
}

func point(place [2]int) shapes.Point { return shapes.Point{float64(place[0]), float64(place[1])} }

func (s scene) place(station int) shapes.Point { return point(s.Places[station]) }

// sketchMap leaves out the buses, the underground and the numbers, which would only be noise at the size of a link's picture.
func (s scene) sketchMap() (drawn []shapes.Shape) {
	for _, stations := range s.Parks {
		park := shapes.Shape{Type: "polygon", Fill: "#b5d695"}
		for _, station := range stations {
			park.Points = append(park.Points, s.place(station))
		}
		drawn = append(drawn, park)
	}
	river := shapes.Line("#9ccbea", 66)
	for _, place := range s.River {
		river.Points = append(river.Points, point(place))
	}
	drawn = append(drawn, river)
	for _, link := range s.Links {
		if link[0] == taxi {
			drawn = append(drawn, shapes.Line("#fffbe6", 14, s.place(link[1]), s.place(link[2])))
		}
	}
	for station := 1; station <= stationCount; station++ {
		colour := "#c2ab6c"
		if s.reach[underground][station].size() > 0 {
			colour = "#a887cf"
		} else if s.reach[bus][station].size() > 0 {
			colour = "#4aa88c"
		}
		drawn = append(drawn, shapes.Circle(colour, s.place(station), 16), shapes.Circle("white", s.place(station), 9))
	}
	return drawn
}
