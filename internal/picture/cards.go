package picture

import (
	"image"
	"image/color"
	"strconv"

	"github.com/botarena/botarena/internal/shapes"
)

// Entrant is a bot on a picture. A text that the typeface cannot write, such as a Japanese name, is left to the
// page's title and description, and the sprite stands for the bot.
type Entrant struct {
	Name, Owner string
	// Sprite is rows of cells, which are set where they are drawn.
	Sprite [7][7]bool
	// Rank and Rating are for a leaderboard.
	Rank   int
	Rating string
}

const (
	margin      = 28
	titleHeight = 76
)

// Match draws who plays, by seat, beside a position. A drawing without shapes leaves the whole picture to them.
func Match(title string, entrants []Entrant, position shapes.Drawing) ([]byte, error) {
	c := newCanvas()
	var board image.Rectangle
	names, columns := image.Rect(0, titleHeight, Width, Height), min(len(entrants), 4)
	switch aspect := position.Canvas.Width / position.Canvas.Height; {
	case len(position.Shapes) == 0:
	case aspect > 1.6:
		names.Max.Y = titleHeight + 110
		board = image.Rect(0, names.Max.Y, Width, Height)
	default:
		board = image.Rect(0, titleHeight, int((Height-titleHeight)*max(1, aspect)), Height)
		names.Min.X, columns = board.Max.X, 1
	}
	c.heading(title)
	rows := (len(entrants) + columns - 1) / max(1, columns)
	for seat, entrant := range entrants {
		size := image.Pt(names.Dx()/columns, names.Dy()/rows)
		corner := names.Min.Add(image.Pt(seat%columns*size.X, seat/columns*size.Y))
		c.plate(entrant, image.Rectangle{corner, corner.Add(size)}.Inset(4), seatColour(seat))
	}
	if !board.Empty() {
		c.drawing(position, board)
	}
	return c.png()
}

// Podium draws the first three of a leaderboard.
func Podium(title string, leaders []Entrant) ([]byte, error) {
	c := newCanvas()
	c.heading(title)
	const stepWidth = 360
	steps := []struct {
		left, height int
		colour       color.NRGBA
	}{{420, 230, pellet}, {50, 175, colourOf("#c3c9d4")}, {790, 135, colourOf("#e0995e")}}
	for place, step := range steps {
		top, middle := Height-step.height, float64(step.left+stepWidth/2)
		if place >= len(leaders) {
			c.box(image.Rect(step.left, top, step.left+stepWidth, Height), colourOf("raised"))
			continue
		}
		leader := leaders[place]
		c.box(image.Rect(step.left, top, step.left+stepWidth, Height), step.colour)
		c.label(strconv.Itoa(leader.Rank), point{middle, float64(top + 48)}, 76, stepWidth, alignCentre, night)
		c.label(leader.Rating, point{middle, float64(top + 106)}, 34, stepWidth, alignCentre, night)
		c.portrait(leader, image.Rect(step.left, top-290, step.left+stepWidth, top), step.colour)
	}
	return c.png()
}

func (c *canvas) heading(title string) {
	const size, middle = 36, titleHeight / 2
	bot, arena := letter("bot"), letter("arena")
	c.write(arena, point{Width - margin, middle}, size, alignRight, pellet)
	c.write(bot, point{Width - margin - size*arena.width, middle}, size, alignRight, bright)
	c.label(title, point{margin, middle}, size, Width-280, alignLeft, bright)
}

// names returns what can be written of an entrant: the bot over its owner, or either alone.
func (e Entrant) names() (large, small string) {
	var written []string
	for _, name := range []string{e.Name, e.Owner} {
		if letter(name).width > 0 && (written == nil || written[0] != name) {
			written = append(written, name)
		}
	}
	written = append(written, "", "")
	return written[0], written[1]
}

// plate names an entrant in a box: under its sprite if the box is tall, and otherwise beside it.
func (c *canvas) plate(e Entrant, box image.Rectangle, colour color.NRGBA) {
	c.box(box, faded(colour, 0.18))
	c.box(image.Rect(box.Min.X, box.Max.Y-6, box.Max.X, box.Max.Y), colour)
	if box.Dy() > 200 {
		c.portrait(e, box, colour)
		return
	}
	large, small := e.names()
	cell, middle := min(box.Dy()/10, box.Dx()/36), float64(box.Min.Y+box.Max.Y-6)/2
	left := box.Min.X + 11*cell
	c.sprite(e, image.Pt(box.Min.X+2*cell, int(middle)-7*cell/2), cell, colour)
	size, width := min(50, 0.46*float64(box.Dy())), float64(box.Max.X-left-12)
	if small != "" {
		c.label(small, point{float64(left), middle + 0.6*size}, 0.52*size, width, alignLeft, muted)
		middle -= 0.3 * size
	}
	c.label(large, point{float64(left), middle}, size, width, alignLeft, bright)
}

func (c *canvas) portrait(e Entrant, box image.Rectangle, colour color.NRGBA) {
	large, small := e.names()
	textHeight := 0
	if large != "" {
		textHeight = 104
	}
	cell := min(box.Dx()/13, (box.Dy()-textHeight)/10)
	middle, top := (box.Min.X+box.Max.X)/2, box.Min.Y+(box.Dy()-7*cell-textHeight)/2
	c.sprite(e, image.Pt(middle-7*cell/2, top), cell, colour)
	below, width := float64(top+7*cell), float64(box.Dx()-24)
	c.label(large, point{float64(middle), below + 44}, 52, width, alignCentre, bright)
	c.label(small, point{float64(middle), below + 90}, 28, width, alignCentre, muted)
}

func (c *canvas) sprite(e Entrant, corner image.Point, cell int, colour color.NRGBA) {
	for y, row := range e.Sprite {
		for x, isSet := range row {
			if isSet {
				c.box(image.Rect(x*cell, y*cell, (x+1)*cell, (y+1)*cell).Add(corner), colour)
			}
		}
	}
}

// CanWrite reports whether a text would show on a picture.
func CanWrite(text string) bool { return letter(text).width > 0 }
