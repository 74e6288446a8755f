// Package shapes checks the drawing in a referee's frame, so that a game's author hears of a mistake that the
// player in the browser would pass over. It also reads a frame as a still picture.
// It draws nothing, and ignores fields that it does not know.
package shapes

import (
	"encoding/json"
	"fmt"
	"maps"
	"slices"

	"github.com/botarena/botarena/internal/locale"
	"github.com/botarena/botarena/internal/problem"
)

// required lists what each type of shape must have.
var required = map[string][]string{
	"rectangle": {"x", "y", "width", "height"},
	"circle":    {"x", "y", "radius"},
	"line":      {"points"},
	"polygon":   {"points"},
	"text":      {"x", "y", "text"},
	"picture":   {"x", "y", "width", "height", "src"},
}

type object = map[string]any

// Check returns a problem for the first mistake in a frame's canvas, shapes or views.
func Check(frame json.RawMessage) error {
	var fields object
	if err := json.Unmarshal(frame, &fields); err != nil {
		return problem.New(problem.Invalid, "a frame must be a JSON object")
	}
	if mistake := checkView(fields); !mistake.IsZero() {
		return &problem.Problem{Kind: problem.Invalid, Message: mistake}
	}
	views, _ := fields["views"].([]any)
	for seat, view := range views {
		fields, _ := view.(object)
		if mistake := checkView(fields); !mistake.IsZero() {
			return problem.New(problem.Invalid, "in views[%d], %s", seat, mistake)
		}
	}
	return nil
}

func checkView(view object) locale.Text {
	if view["canvas"] != nil {
		if mistake := checkObject(view["canvas"], "canvas", []string{"width", "height"}, canvasFields); !mistake.IsZero() {
			return mistake
		}
	}
	if canvas, _ := view["canvas"].(object); canvas["grid"] != nil {
		if mistake := checkObject(canvas["grid"], "grid", []string{"columns", "rows"}, gridFields); !mistake.IsZero() {
			return mistake
		}
	}
	list, isList := view["shapes"].([]any)
	if !isList && view["shapes"] != nil {
		return locale.Sprintf("%q must be a list", "shapes")
	}
	ids := map[any]int{}
	for i, item := range list {
		place := fmt.Sprintf("shapes[%d]", i)
		shape, _ := item.(object)
		kind, _ := shape["type"].(string)
		if required[kind] == nil {
			return locale.Sprintf("%s needs a \"type\", one of %q", place, slices.Sorted(maps.Keys(required)))
		}
		if mistake := checkObject(shape, place+" ("+kind+")", required[kind], shapeFields); !mistake.IsZero() {
			return mistake
		}
		if first, taken := ids[shape["id"]]; taken && shape["id"] != nil {
			return locale.Sprintf("%s has the same id as shapes[%d]", place, first)
		}
		ids[shape["id"]] = i
	}
	return locale.Text{}
}

func checkObject(value any, place string, needed []string, fields []field) locale.Text {
	given, _ := value.(object)
	for _, name := range needed {
		if given[name] == nil {
			return locale.Sprintf("%s has no %q", place, name)
		}
	}
	for _, f := range fields {
		if value := given[f.name]; value != nil && !f.accepts(value) {
			found, _ := json.Marshal(value) // It was decoded from JSON.
			return locale.Sprintf("the %q of %s is %.60s, but must be %s", f.name, place, found, f.expected)
		}
	}
	return locale.Text{}
}
