package admin

import (
	"maps"
	"slices"
	"strings"
	"time"

	"github.com/botarena/botarena/internal/contest"
	"github.com/botarena/botarena/internal/game"
	"github.com/botarena/botarena/internal/locale"
)

// conflict is a setting that was stored after a form was opened, and that the form would change.
type conflict struct {
	label locale.Text
	// stored is the value as text, and storedTime the same for a time that is set.
	stored     string
	storedTime *time.Time
}

// findConflicts lists the settings in which a stale form differs from what is stored.
func findConflicts(rules *game.Game, stored, typed contest.AllSettings) (conflicts []conflict) {
	labels := maps.Clone(settingLabels)
	for _, option := range rules.Options {
		labels[optionPrefix+option.Name] = option.Title
	}
	times := map[string]*time.Time{"opens_at": stored.OpensAt, "deadline": stored.Deadline}
	storedValues, typedValues := settingsForm(stored).Values, settingsForm(typed).Values
	for _, name := range slices.Sorted(maps.Keys(labels)) {
		if value := asStored(storedValues[name]); value != asStored(typedValues[name]) {
			conflicts = append(conflicts, conflict{label: labels[name], stored: value, storedTime: times[name]})
		}
	}
	return conflicts
}

// asStored writes a field's values without the differences that saving removes.
func asStored(values []string) string {
	return strings.TrimSpace(strings.ReplaceAll(strings.Join(slices.Sorted(slices.Values(values)), ", "), "\r\n", "\n"))
}
