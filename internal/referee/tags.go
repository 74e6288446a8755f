package referee

import (
	"maps"
	"slices"
	"strconv"

	"github.com/botarena/botarena/internal/game"
	"github.com/botarena/botarena/internal/locale"
)

// The bounds on a match's tags, which are stored in its row.
const (
	maxTags     = 8
	maxTagBytes = 64
)

// readSummary takes from an end message why the match ended, and what kind of deal it had.
func readSummary(line []byte, step *game.Step) error {
	var message struct {
		Reason *game.AuthorsText `json:"reason"`
		Tags   map[string]any    `json:"tags"`
	}
	if err := decode(line, &message); err != nil {
		return err
	}
	if message.Reason != nil {
		step.Ending = locale.Text(*message.Reason).Map(shorten).Map(game.Printable)
	}
	if len(message.Tags) > maxTags {
		return fail(`"tags" has %d entries, and may have %d`, len(message.Tags), maxTags)
	}
	for _, name := range slices.Sorted(maps.Keys(message.Tags)) {
		tag := game.Tag{Name: locale.Verbatim(game.Printable(name))}
		switch value := message.Tags[name].(type) {
		case string:
			tag.Value = game.Printable(value)
		case float64:
			tag.Value, tag.Amount = strconv.FormatFloat(value, 'g', 10, 64), true
		case bool:
			tag.Value = strconv.FormatBool(value)
		default:
			return fail("the tag %.64q must be a string, a number, true or false", name)
		}
		if name == "" || len(name) > maxTagBytes || len(tag.Value) > maxTagBytes {
			return fail("the tag %.64q must have a name, and its name and value at most %d bytes each", name, maxTagBytes)
		}
		step.Tags = append(step.Tags, tag)
	}
	return nil
}
