package store

import (
	"context"

	"github.com/botarena/botarena/internal/contest"
	"github.com/botarena/botarena/internal/game"
	"github.com/botarena/botarena/internal/locale"
)

// GameVersion is one immutable state of a game.
type GameVersion struct {
	ID   int64
	Game string
	// RulesVersion is 0 for an installed game.
	RulesVersion int
	Status       contest.InstallStatus
	// Description is what the game said of itself when it was last seen. It is nil if it never was.
	Description *game.Description
}

// GameVersionByID finds a game version.
func (q Queries) GameVersionByID(ctx context.Context, id int64) (GameVersion, error) {
	return one[GameVersion](ctx, q, locale.New("game version"),
		`SELECT id, game, coalesce(rules_version, 0) AS rules_version, status, description FROM game_versions WHERE id = $1`, id)
}

// PutGameVersion records the present version of a built-in game, and returns its id.
func (q Queries) PutGameVersion(ctx context.Context, description game.Description) (int64, error) {
	return value[int64](ctx, q, `INSERT INTO game_versions (game, rules_version, description) VALUES ($1, $2, $3)
		ON CONFLICT ON CONSTRAINT one_row_a_version DO UPDATE SET description = $3 RETURNING id`,
		description.Name, description.RulesVersion, description)
}
