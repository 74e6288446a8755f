// Package catalog finds contests, and the version of a game that each contest, run and match names.
// It changes nothing, and knows no other use case.
package catalog

import (
	"context"
	"embed"
	"sync"

	"github.com/botarena/botarena/internal/contest"
	"github.com/botarena/botarena/internal/game"
	"github.com/botarena/botarena/internal/problem"
	"github.com/botarena/botarena/internal/store"
	"github.com/botarena/botarena/internal/toolchain"
)

// Catalog is safe for concurrent use.
type Catalog struct {
	db        *store.Store
	builtIn   game.Catalog
	languages *toolchain.Languages
	// versions maps an id to its version. They never change, so none is ever dropped.
	versions sync.Map
	// houseCopies maps a version's id to its game's HouseCopies.
	houseCopies sync.Map
}

// version is a game as one of its versions has it.
type version struct {
	// game is nil if nothing is known of it but its name.
	game *game.Game
	// missing means that game only describes it.
	missing bool
}

// New returns the catalog of a database, for a program that has some games built in.
func New(db *store.Store, builtIn game.Catalog, languages *toolchain.Languages) *Catalog {
	return &Catalog{db: db, builtIn: builtIn, languages: languages}
}

// BuiltIn lists the games that are part of this program.
func (c *Catalog) BuiltIn() game.Catalog { return c.builtIn }

// Contest finds a contest by its name in addresses.
func (c *Catalog) Contest(ctx context.Context, slug string) (contest.Contest, error) {
	found, err := c.db.ContestBySlug(ctx, slug)
	if err != nil {
		return found, err
	}
	return c.withGame(ctx, c.db.Queries, found)
}

// ContestByID finds a contest.
func (c *Catalog) ContestByID(ctx context.Context, id int64) (contest.Contest, error) {
	return c.ContestIn(ctx, c.db.Queries, id)
}

// ContestIn is ContestByID inside a transaction, which must not wait for a second connection.
func (c *Catalog) ContestIn(ctx context.Context, q store.Queries, id int64) (contest.Contest, error) {
	found, err := q.ContestByID(ctx, id)
	if err != nil {
		return found, err
	}
	return c.withGame(ctx, q, found)
}

// ContestAt is ContestIn under the game version of one of its runs or matches, which may be older than its own.
func (c *Catalog) ContestAt(ctx context.Context, q store.Queries, id, gameVersionID int64) (contest.Contest, error) {
	found, err := q.ContestByID(ctx, id)
	if err != nil {
		return found, err
	}
	found.GameVersionID = gameVersionID
	return c.withGame(ctx, q, found)
}

// Contests lists the contests, oldest first, but for those of whose game nothing is known.
func (c *Catalog) Contests(ctx context.Context) ([]contest.Contest, error) {
	stored, err := c.db.Contests(ctx)
	if err != nil {
		return nil, err
	}
	var contests []contest.Contest
	for _, bare := range stored {
		whole, err := c.withGame(ctx, c.db.Queries, bare)
		if problem.Is(err, problem.NotFound) {
			continue
		}
		if err != nil {
			return nil, err
		}
		contests = append(contests, whole)
	}
	return contests, nil
}

func (c *Catalog) withGame(ctx context.Context, q store.Queries, bare contest.Contest) (_ contest.Contest, err error) {
	defer problem.Doing(&err, "find the game of contest %s", bare.Slug)
	found, err := c.version(ctx, q, bare.GameVersionID)
	if err != nil {
		return contest.Contest{}, err
	}
	if found.game == nil {
		return contest.Contest{}, problem.New(problem.NotFound, "this server no longer has the game of the contest %s", bare.Slug)
	}
	bare.WholeGame, bare.GameMissing = found.game, found.missing
	bare.Game = c.narrow(bare)
	return bare, nil
}

func (c *Catalog) version(ctx context.Context, q store.Queries, id int64) (version, error) {
	if known, ok := c.versions.Load(id); ok {
		return known.(version), nil
	}
	stored, err := q.GameVersionByID(ctx, id)
	if err != nil {
		return version{}, err
	}
	if stored.Status != contest.InstallReady {
		return version{missing: true}, nil // not remembered, as it may yet pass its check
	}
	found := c.resolve(stored)
	if stored.RulesVersion == 0 {
		installed, err := c.load(ctx, q, id)
		if err != nil {
			return version{}, err
		}
		if installed != nil {
			found = version{game: installed}
		}
	}
	c.versions.Store(id, found)
	return found, nil
}

func (c *Catalog) resolve(stored store.GameVersion) version {
	newest, err := c.builtIn.Find(stored.Game)
	if err == nil && stored.RulesVersion > 0 && newest.RulesVersion >= stored.RulesVersion {
		// A built-in game keeps its older rules, and deals by RulesVersion unless a setup names another.
		pinned := *newest
		pinned.RulesVersion = stored.RulesVersion
		return version{game: &pinned}
	}
	if stored.Description == nil {
		return version{missing: true}
	}
	described := &game.Game{Description: *stored.Description, Files: embed.FS{}}
	described.Start = func(game.Setup) (game.State, error) {
		return nil, contest.Contest{Game: described, GameMissing: true}.CheckGamePresent()
	}
	return version{game: described, missing: true}
}
