package picture

import (
	"image/color"
	"sync"

	"golang.org/x/image/font"
	"golang.org/x/image/font/gofont/gobold"
	"golang.org/x/image/font/sfnt"
	"golang.org/x/image/math/fixed"
)

// em is the size at which glyphs are loaded, before they are scaled.
const em = 256

// mostLetters is more than fits on a picture.
const mostLetters = 120

// typeface has Latin, Greek and Cyrillic letters. One with Japanese would add megabytes to the binary.
var typeface = sync.OnceValue(func() *sfnt.Font {
	parsed, _ := sfnt.Parse(gobold.TTF) // It is compiled in, and the tests draw with it.
	return parsed
})

// lettering is the outlines of a line of text at size 1, from the left of its baseline.
type lettering struct {
	rings []ring
	width float64
}

// letter returns a text's outlines. They are empty if the typeface lacks any of its letters, since half a name misleads.
func letter(text string) (l lettering) {
	var buffer sfnt.Buffer
	runes := []rune(text)
	for _, r := range runes[:min(len(runes), mostLetters)] {
		glyph, err := typeface().GlyphIndex(&buffer, r)
		if err != nil || glyph == 0 {
			return lettering{}
		}
		segments, err := typeface().LoadGlyph(&buffer, glyph, fixed.I(em), nil)
		if err != nil {
			return lettering{}
		}
		l.add(segments)
		advance, err := typeface().GlyphAdvance(&buffer, glyph, fixed.I(em), font.HintingNone)
		if err != nil {
			return lettering{}
		}
		l.width += float64(advance) / 64 / em
	}
	return l
}

// add puts a glyph at the end. TrueType has only straight lines and quadratic curves.
func (l *lettering) add(segments sfnt.Segments) {
	at := func(p fixed.Point26_6) point { return point{l.width + float64(p.X)/64/em, float64(p.Y) / 64 / em} }
	for _, segment := range segments {
		if segment.Op == sfnt.SegmentOpMoveTo {
			l.rings = append(l.rings, nil)
		}
		corners := &l.rings[len(l.rings)-1]
		if segment.Op != sfnt.SegmentOpQuadTo {
			*corners = append(*corners, at(segment.Args[0]))
			continue
		}
		from, control, to := (*corners)[len(*corners)-1], at(segment.Args[0]), at(segment.Args[1])
		for _, t := range []float64{0.25, 0.5, 0.75, 1} {
			a, b, c := (1-t)*(1-t), 2*t*(1-t), t*t
			*corners = append(*corners, point{a*from[0] + b*control[0] + c*to[0], a*from[1] + b*control[1] + c*to[1]})
		}
	}
}

// Where a text stands: the part of its width that lies left of its point.
const (
	alignLeft   = 0
	alignCentre = 0.5
	alignRight  = 1
)

// write draws a text whose middle is at the height of a point.
func (c *canvas) write(l lettering, at point, size, align float64, colour color.NRGBA) {
	const middleToBaseline = 0.36
	placed := make([]ring, len(l.rings))
	for i, corners := range l.rings {
		for _, corner := range corners {
			placed[i] = append(placed[i], point{at[0] + size*(corner[0]-align*l.width), at[1] + size*(corner[1]+middleToBaseline)})
		}
	}
	c.fill(colour, placed...)
}

// label writes a text in a width. It shrinks by up to a third, and is then cut short.
func (c *canvas) label(text string, at point, size, width, align float64, colour color.NRGBA) {
	l, least := letter(text), size*2/3
	if l.width*least > width {
		runes := []rune(text)
		runes = runes[:min(len(runes), mostLetters)]
		l = letter(string(runes[:max(0, int(float64(len(runes))*width/(l.width*least))-2)]) + "…")
	}
	c.write(l, at, min(size, width/max(l.width, 1)), align, colour)
}
