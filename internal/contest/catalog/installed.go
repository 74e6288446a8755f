package catalog

import (
	"context"
	"log/slog"
	"slices"

	"github.com/botarena/botarena/internal/game"
	"github.com/botarena/botarena/internal/gamefolder"
	"github.com/botarena/botarena/internal/problem"
	"github.com/botarena/botarena/internal/source"
	"github.com/botarena/botarena/internal/store"
)

// Games lists the games for which a contest can be opened, each in its newest version, the built-in ones first.
func (c *Catalog) Games(ctx context.Context) (_ game.Catalog, err error) {
	defer problem.Doing(&err, "list the games")
	ids, err := c.db.NewestInstalled(ctx, "")
	if err != nil {
		return nil, err
	}
	games := slices.Clone(c.builtIn)
	for _, id := range ids {
		found, err := c.version(ctx, c.db.Queries, id)
		if err != nil {
			return nil, err
		}
		if !found.missing {
			games = append(games, found.game)
		}
	}
	return games, nil
}

// Game finds the newest version of a game. The id of that version is 0 for a built-in game.
func (c *Catalog) Game(ctx context.Context, name string) (g *game.Game, versionID int64, err error) {
	if g, err := c.builtIn.Find(name); err == nil {
		return g, 0, nil
	}
	ids, err := c.db.NewestInstalled(ctx, name)
	if err != nil {
		return nil, 0, err
	}
	if name != "" && len(ids) > 0 {
		g, err := c.Version(ctx, c.db.Queries, ids[0])
		return g, ids[0], err
	}
	games, err := c.Games(ctx)
	if err != nil {
		return nil, 0, err
	}
	_, err = slices.DeleteFunc(games, func(g *game.Game) bool { return g.Name == name }).Find(name) // for its list of choices
	return nil, 0, err
}

// Version returns a version of a game that can be played.
func (c *Catalog) Version(ctx context.Context, q store.Queries, id int64) (*game.Game, error) {
	found, err := c.version(ctx, q, id)
	if err == nil && found.missing {
		err = problem.New(problem.Conflict, "that version of the game is not ready to be played")
	}
	return found.game, err
}

// load reads an installed game from its folder. It returns nil if this process cannot, as when it lacks
// the definition of one of its languages.
func (c *Catalog) load(ctx context.Context, q store.Queries, id int64) (*game.Game, error) {
	packed, err := q.GameFolder(ctx, id)
	if err != nil {
		return nil, err
	}
	files, err := source.Unpack(packed)
	if err != nil {
		return nil, err
	}
	g, err := gamefolder.Load(files, c.languages)
	if problem.From(err) != nil {
		slog.Error("an installed game cannot be read", "version", id, "cause", err)
		return nil, nil //nolint:nilerr // its contests become read-only, which is no failure of this call
	}
	return g, err
}
