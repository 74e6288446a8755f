package contest

import (
	"slices"

	"github.com/botarena/botarena/internal/game"
	"github.com/botarena/botarena/internal/locale"
)

// level is a division's place in the game's order, or -1.
func (c Contest) level(division string) int {
	return slices.IndexFunc(c.Game.Divisions, func(d game.Division) bool { return d.Name == division })
}

// DivisionTitle is a division's title, or its name if the game no longer has it.
func (c Contest) DivisionTitle(division string) locale.Text {
	if level := c.level(division); level >= 0 {
		return c.Game.Divisions[level].Title
	}
	return locale.Verbatim(division)
}

// Lowest names the lowest division of a role.
func (c Contest) Lowest(role string) string {
	for _, division := range c.Game.Divisions {
		if division.Role == role {
			return division.Name
		}
	}
	return ""
}

// OpenToEntry reports whether a new bot may start in a division.
func (c Contest) OpenToEntry(division game.Division) bool {
	return division.Name == c.Lowest(division.Role) || c.DirectEntry && !division.PromotionOnly
}

// Higher returns the higher of two divisions of one role.
func (c Contest) Higher(a, b string) string {
	if c.level(b) > c.level(a) {
		return b
	}
	return a
}

// DivisionFor is where a bot plays when its owner asks for a division: it never goes below one that it has played in.
func (c Contest) DivisionFor(bot Bot, wanted string) string {
	if !bot.Entered {
		return wanted
	}
	return c.Higher(bot.Division, wanted)
}

// Above returns the division to which one with a boss promotes.
func (c Contest) Above(division string) (game.Division, bool) {
	level := c.level(division)
	if level < 0 || level+1 == len(c.Game.Divisions) || c.Game.Divisions[level].Boss == "" {
		return game.Division{}, false
	}
	return c.Game.Divisions[level+1], true
}

// DivisionsOf lists the divisions that share a league's run. It is empty if the game no longer has the league.
func (c Contest) DivisionsOf(league string) []game.Division {
	return slices.DeleteFunc(slices.Clone(c.Game.Divisions), func(d game.Division) bool { return d.League != league })
}

// DivisionNames is DivisionsOf, by name.
func (c Contest) DivisionNames(league string) []string {
	var names []string
	for _, division := range c.DivisionsOf(league) {
		names = append(names, division.Name)
	}
	return names
}
