package store

import (
	"context"

	"github.com/botarena/botarena/internal/bracket"
	"github.com/botarena/botarena/internal/contest"
	"github.com/botarena/botarena/internal/locale"
)

// Knockout is a run's bracket as of its last refresh.
type Knockout struct {
	// Lineup is by entrant, and has a submission for each role.
	Lineup  [][]int64
	Bracket bracket.Bracket
}

// KnockoutOf finds a run's knockout. A revision that has none yet starts from the one that was published.
func (q Queries) KnockoutOf(ctx context.Context, run contest.Run) (Knockout, error) {
	return one[Knockout](ctx, q, locale.New("bracket"), `SELECT lineup, bracket FROM knockouts WHERE run_id IN ($1, $2) ORDER BY run_id DESC LIMIT 1`,
		run.ID, run.BaseID)
}

// SaveKnockout stores a run's knockout.
func (q Queries) SaveKnockout(ctx context.Context, runID int64, knockout Knockout) error {
	return q.exec(ctx, `INSERT INTO knockouts (run_id, lineup, bracket) VALUES ($1, $2, $3)
		ON CONFLICT (run_id) DO UPDATE SET bracket = excluded.bracket WHERE knockouts.bracket <> excluded.bracket`,
		runID, knockout.Lineup, knockout.Bracket)
}

// KnockoutMatch is what a bracket needs to know of a match.
type KnockoutMatch struct {
	ID, Seed int64
	Seats    []int64
	// Ranks is nil until it has been played.
	Ranks []int
	// Void covers one that was called off before it was played.
	Void bool
}

// KnockoutMatches lists all of a run's matches, oldest first.
func (q Queries) KnockoutMatches(ctx context.Context, runID int64) ([]KnockoutMatch, error) {
	return list[KnockoutMatch](ctx, q, `SELECT id, seed, seats, ranks, status IN ('void', 'cancelled') AS void FROM matches
		WHERE run_id = $1 ORDER BY id`, runID)
}
