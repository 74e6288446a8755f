package shapes

import (
	"regexp"
	"slices"
	"strings"

	"golang.org/x/image/colornames"

	"github.com/botarena/botarena/internal/locale"
)

// rule is what a field may hold.
type rule struct {
	accepts  func(any) bool
	expected locale.Text
}

type field struct {
	name string
	rule
}

var (
	number   = rule{is[float64], locale.New("a number")}
	length   = rule{isLength, locale.New("a number that is not negative")}
	positive = rule{func(value any) bool { return isLength(value) && value != 0.0 }, locale.New("a positive number")}
	flag     = rule{is[bool], locale.New("true or false")}
	word     = rule{isWord, locale.New("a string or a number")}
	text     = rule{isText, locale.New(`a string, a number or {"en": …, "ja": …}`)}
	points   = rule{isPoints, locale.New("a list of points, such as [[0, 0], [10, 5]]")}
	align    = rule{isAlignment, locale.New(`"left", "center" or "right"`)}
	colour   = rule{isColour, locale.New(`a colour, such as "seat0", "text", "#ff8800" or "orange"`)}

	canvasFields = []field{{"width", positive}, {"height", positive}, {"background", colour}}
	gridFields   = []field{{"columns", positive}, {"rows", positive}, {"x", number}, {"y", number}, {"width", positive}, {"height", positive}}
	shapeFields  = []field{
		{"x", number}, {"y", number}, {"width", length}, {"height", length}, {"radius", length}, {"points", points},
		{"text", text}, {"size", length}, {"align", align}, {"bold", flag}, {"src", word},
		{"fill", colour}, {"stroke", colour}, {"stroke_width", length}, {"opacity", length}, {"rotation", number},
		{"title", text}, {"id", word}, {"keep", flag}, {"answer", word}, {"key", word}, {"control", flag},
	}

	ownColour = regexp.MustCompile(`^(seat[0-7]|text|muted|surface|raised|border|accent|none|transparent|#([[:xdigit:]]{3,4}|[[:xdigit:]]{6}|[[:xdigit:]]{8}))$`)
)

func is[T any](value any) bool {
	_, ok := value.(T)
	return ok
}

func isLength(value any) bool {
	n, isNumber := value.(float64)
	return isNumber && n >= 0
}

func isWord(value any) bool { return is[string](value) || is[float64](value) }

func isText(value any) bool {
	both, _ := value.(object)
	return isWord(value) || is[string](both["en"]) || is[string](both["ja"])
}

func isAlignment(value any) bool { return value == "left" || value == "center" || value == "right" }

func isPoints(value any) bool {
	list, isList := value.([]any)
	return isList && !slices.ContainsFunc(list, func(point any) bool {
		pair, _ := point.([]any)
		return len(pair) != 2 || !is[float64](pair[0]) || !is[float64](pair[1])
	})
}

func isColour(value any) bool {
	name, _ := value.(string)
	_, isNamed := colornames.Map[strings.ToLower(name)]
	return isNamed || ownColour.MatchString(name)
}
