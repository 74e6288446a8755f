package store

import (
	"context"

	"github.com/botarena/botarena/internal/contest"
	"github.com/botarena/botarena/internal/identity"
)

// GradedRow is a contestant's line in a run.
type GradedRow struct {
	contest.Row
	Role string
	// Excluded means that its bot was disqualified when the table was made.
	Excluded bool
	// Ranked counts the bots that are ranked in its division.
	Ranked int
}

// GradedRows lists the contestants' bots that a run shows and, in a final, its other entrants too.
func (q Queries) GradedRows(ctx context.Context, run contest.Run) ([]GradedRow, error) {
	return list[GradedRow](ctx, q, `SELECT * FROM (`+rowColumns+`, b.role, e.excluded,
			count(*) FILTER (WHERE e.shown) OVER (PARTITION BY e.division) AS ranked
		FROM entries e`+rowJoins+`WHERE e.run_id = $1 AND (e.shown OR $2 AND e.entrant)) graded
		WHERE owner_id <> $3 ORDER BY submission_id`, run.ID, run.Final, identity.HouseID)
}

// FinalVersions returns the version that stands for each of a contest's bots: the one in its final, or else the one
// that plays, or else the last that was submitted.
func (q Queries) FinalVersions(ctx context.Context, contestID int64) ([]Submission, error) {
	return list[Submission](ctx, q, selectSubmissions+`WHERE s.id IN (
		SELECT DISTINCT ON (bots.id) sent.id FROM bots JOIN submissions sent ON sent.bot_id = bots.id
		WHERE bots.contest_id = $1 AND sent.version > 0 AND sent.same_as IS NULL
		ORDER BY bots.id, (SELECT max(coalesce(r.base_id, r.id)) FROM entries e JOIN runs r ON r.id = e.run_id
				WHERE e.submission_id = sent.id AND e.entrant AND r.final AND r.state = 'current') DESC NULLS LAST,
			sent.id IS NOT DISTINCT FROM bots.active_id DESC, sent.id DESC) ORDER BY s.id`, contestID)
}
