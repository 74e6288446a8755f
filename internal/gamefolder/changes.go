package gamefolder

import (
	"bytes"
	"fmt"
	"maps"
	"slices"
	"strings"

	"github.com/botarena/botarena/internal/game"
	"github.com/botarena/botarena/internal/locale"
)

// Changes lists how one version of an installed game differs from another.
func Changes(old, next *game.Game) []locale.Text {
	var changes []locale.Text
	before, after := facts(old), facts(next)
	for i, fact := range before {
		if fact.value != after[i].value {
			changes = append(changes, locale.Sprintf("%s: from %s to %s", fact.what, orNone(fact.value), orNone(after[i].value)))
		}
	}
	// A version that this process cannot load has no files to compare, and so all of the other's are new.
	oldFiles, _ := old.AuthorsFiles()
	nextFiles, _ := next.AuthorsFiles()
	var added, changed, removed []string
	for _, name := range slices.Sorted(maps.Keys(nextFiles)) {
		if content, had := oldFiles[name]; !had {
			added = append(added, name)
		} else if !bytes.Equal(content, nextFiles[name]) {
			changed = append(changed, name)
		}
	}
	for _, name := range slices.Sorted(maps.Keys(oldFiles)) {
		if _, has := nextFiles[name]; !has {
			removed = append(removed, name)
		}
	}
	list := func(names []string, english string) {
		if len(names) > 0 {
			changes = append(changes, locale.Sprintf(english, strings.Join(names, ", ")))
		}
	}
	list(changed, "Changed files: %s")
	list(added, "New files: %s")
	list(removed, "Removed files: %s")
	return changes
}

type fact struct {
	what  locale.Text
	value string
}

// facts are what an organiser would want to know has changed, in a fixed order.
func facts(g *game.Game) []fact {
	var divisions, house, options []string
	for _, division := range g.Divisions {
		name := division.Name
		if division.Boss != "" {
			name += " (" + division.Boss + ")"
		}
		divisions = append(divisions, name)
	}
	for _, bot := range g.HouseBots {
		house = append(house, bot.Name)
	}
	for _, option := range g.Options {
		options = append(options, option.Name+"="+strings.Join(option.Values, "|"))
	}
	l := g.Limits
	return []fact{
		{locale.New("Title"), g.Title.EN},
		{locale.New("Seats"), strings.Trim(fmt.Sprint(g.SeatCounts), "[]")},
		{locale.New("Divisions and their bosses"), strings.Join(divisions, ", ")},
		{locale.New("House bots"), strings.Join(slices.Compact(house), ", ")},
		{locale.New("Options"), strings.Join(options, ", ")},
		{locale.New("The referee's language"), g.Referee.Language},
		{
			locale.New("Default limits, which an existing contest does not take over"),
			fmt.Sprintf("%v / %v / %v / %d MiB", l.FirstAnswer, l.Answer, l.Grace, l.MemoryBytes>>20),
		},
	}
}

func orNone(value string) locale.Text {
	if value == "" {
		return locale.New("none")
	}
	return locale.Verbatim(value)
}
