package picture

import (
	"image/color"
	"strconv"
	"strings"

	"golang.org/x/image/colornames"
)

// themeColours are those of the site's dark theme, by the names that shapes use.
var themeColours = map[string]string{
	"text": "#e4e7f5", "muted": "#9ba2c2", "surface": "#161a30", "raised": "#1e233e", "border": "#303657", "accent": "#93acff",
	"seat0": "#ff6f61", "seat1": "#55a8ff", "seat2": "#4fd08a", "seat3": "#c792ff",
	"seat4": "#f5c044", "seat5": "#46dbe6", "seat6": "#ff8fd0", "seat7": "#c3c9d4",
}

var (
	night  = colourOf("#0c0f1e")
	pellet = colourOf("#ffd23f")
	bright = colourOf("text")
	muted  = colourOf("muted")
)

func seatColour(seat int) color.NRGBA { return colourOf("seat" + strconv.Itoa(seat%8)) }

// colourOf reads a shape's colour. What it cannot read is transparent, as "none" is.
func colourOf(name string) color.NRGBA {
	if named, found := colornames.Map[strings.ToLower(name)]; found {
		return color.NRGBA(named)
	}
	if themed, found := themeColours[name]; found {
		name = themed
	}
	digits := strings.TrimPrefix(name, "#")
	if len(digits) <= 4 {
		var doubled []rune
		for _, digit := range digits {
			doubled = append(doubled, digit, digit)
		}
		digits = string(doubled)
	}
	if len(digits) == 6 {
		digits += "ff"
	}
	value, err := strconv.ParseUint(digits, 16, 32)
	if err != nil || len(digits) != 8 {
		return color.NRGBA{}
	}
	return color.NRGBA{R: uint8(value >> 24), G: uint8(value >> 16), B: uint8(value >> 8), A: uint8(value)}
}

func faded(colour color.NRGBA, opacity float64) color.NRGBA {
	colour.A = uint8(float64(colour.A) * max(0, min(1, opacity)))
	return colour
}
