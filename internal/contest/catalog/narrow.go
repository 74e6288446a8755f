package catalog

import (
	"context"

	"github.com/botarena/botarena/internal/contest"
	"github.com/botarena/botarena/internal/game"
)

// narrow returns what a contest's settings leave of its game.
func (c *Catalog) narrow(whole contest.Contest) *game.Game {
	g := whole.WholeGame
	if whole.HouseHidden {
		copies, known := c.houseCopies.Load(whole.GameVersionID)
		if !known {
			copies = g.HouseCopies()
			c.houseCopies.Store(whole.GameVersionID, copies)
		}
		g = g.Without(copies.([]string))
	}
	return g.InLeague(whole.League)
}

// Starter returns a starter of the newest version of a game, unless it is a house bot that some contest hides.
func (c *Catalog) Starter(ctx context.Context, gameName, language string) (game.Starter, error) {
	g, _, err := c.Game(ctx, gameName)
	if err != nil {
		return game.Starter{}, err
	}
	hidden, err := c.db.HouseIsHidden(ctx, g.Name)
	if err != nil {
		return game.Starter{}, err
	}
	if hidden {
		g = g.Without(g.HouseCopies())
	}
	return g.Starter(language)
}
