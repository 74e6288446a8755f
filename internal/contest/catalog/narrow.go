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
func (c *Catalog) Starter(ctx context.Context, gameName, league, language string) (game.Starter, error) {
	g, err := c.WithLeagueFiles(ctx, gameName, league)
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

// WithLeagueFiles returns a game with the rules and starters of one of its leagues, or with its usual ones if that is empty.
func (c *Catalog) WithLeagueFiles(ctx context.Context, gameName, league string) (*game.Game, error) {
	g, _, err := c.Game(ctx, gameName)
	if err != nil || league == "" {
		return g, err
	}
	division, err := g.Division(league)
	return g.WithLeagueFiles(division.League), err
}
