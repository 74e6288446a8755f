package game

import (
	"fmt"
	"io/fs"
	"maps"
	"path"
	"slices"
	"strings"

	"github.com/botarena/botarena/internal/locale"
	"github.com/botarena/botarena/internal/problem"
)

// Catalog is the games that a program knows.
type Catalog []*Game

// Find returns the game of that name.
func (c Catalog) Find(name string) (*Game, error) {
	return find(c, name, locale.New("game"), func(g *Game) string { return g.Name })
}

// Division returns the division of that name.
func (g *Description) Division(name string) (Division, error) {
	return find(g.Divisions, name, locale.New("division"), func(d Division) string { return d.Name })
}

// HouseBot returns the house bot of that name that plays the role.
func (g *Description) HouseBot(name, role string) (HouseBot, error) {
	inRole := slices.DeleteFunc(slices.Clone(g.HouseBots), func(b HouseBot) bool { return b.Role != role })
	return find(inRole, name, locale.New("house bot"), func(b HouseBot) string { return b.Name })
}

// HouseFiles returns a house bot's source by file name, and the name of its entry point.
func (g *Game) HouseFiles(bot HouseBot) (files map[string][]byte, entry string, err error) {
	files = map[string][]byte{}
	for _, name := range bot.Paths {
		content, err := fs.ReadFile(g.Files, name)
		if err != nil {
			return nil, "", fmt.Errorf("read house bot %s: %w", bot.Name, err)
		}
		files[bot.builtAs(name)] = content
	}
	return files, bot.builtAs(bot.Paths[0]), nil
}

func (b HouseBot) builtAs(name string) string {
	if b.Root == "" {
		return path.Base(name)
	}
	return strings.TrimPrefix(name, b.Root+"/")
}

// BuiltIn reports whether the rules are part of botarena.
func (g *Description) BuiltIn() bool { return g.Referee.Entry == "" }

// Symmetric reports whether all seats are alike, so that any bot can take any of them.
func (g *Description) Symmetric() bool { return len(g.Roles) == 1 }

// RoleOf returns the role of a seat.
func (g *Description) RoleOf(seat int) Role { return g.Roles[seat%len(g.Roles)] }

// Leagues lists the values of Setup.League, lowest first. A game without leagues has only "".
func (g *Description) Leagues() []string {
	var leagues []string
	for _, division := range g.Divisions {
		leagues = append(leagues, division.League)
	}
	return slices.Compact(leagues)
}

// Complete checks a setup and fills in the defaults for its zero values.
func (g *Description) Complete(setup Setup) (Setup, error) {
	if setup.Version == 0 {
		setup.Version = g.RulesVersion
	}
	if setup.League == "" {
		setup.League = g.DefaultLeague
	}
	if setup.Seats == 0 {
		setup.Seats = g.SeatCounts[0]
	}
	if setup.Version < 0 || setup.Version > g.RulesVersion {
		return setup, problem.New(problem.Invalid,
			"this needs version %d of the rules of %s, and this botarena has version %d: upgrade it",
			setup.Version, g.Name, g.RulesVersion)
	}
	if !slices.Contains(g.SeatCounts, setup.Seats) {
		counts := locale.Verbatim(fmt.Sprint(g.SeatCounts[0]))
		for _, count := range g.SeatCounts[1:] {
			counts = locale.Sprintf("%s or %d", counts, count)
		}
		return setup, problem.New(problem.Invalid, "%s is played by %s bots, not %d",
			g.Name, counts, setup.Seats)
	}
	if _, err := find(g.Leagues(), setup.League, locale.New("league"), itself); err != nil {
		return setup, err
	}
	var err error
	setup.Options, err = g.completeOptions(setup.Options)
	return setup, err
}

func (g *Description) completeOptions(chosen map[string]string) (map[string]string, error) {
	var options map[string]string
	for _, option := range g.Options {
		if options == nil {
			options = map[string]string{}
		}
		options[option.Name] = option.Values[0]
	}
	for _, name := range slices.Sorted(maps.Keys(chosen)) {
		option, err := find(g.Options, name, locale.New("option"), func(o Option) string { return o.Name })
		if err != nil {
			return nil, err
		}
		options[name], err = find(option.Values, chosen[name], locale.Sprintf("value of %s", name), itself)
		if err != nil {
			return nil, err
		}
	}
	return options, nil
}

func itself(s string) string { return s }

// find picks an item by name, or lists the valid choices.
func find[T any](items []T, name string, what locale.Text, nameOf func(T) string) (T, error) {
	var names []string
	for _, item := range items {
		if nameOf(item) == name {
			return item, nil
		}
		names = append(names, nameOf(item))
	}
	var none T
	choices := strings.Join(names, ", ")
	if choices == "" {
		return none, problem.New(problem.NotFound, "this game has no %s, so leave out %q", what, name)
	}
	refusal := problem.New(problem.NotFound, "there is no %s %q; choose from %s", what, name, choices)
	refusal.Choices = names
	return none, refusal
}
