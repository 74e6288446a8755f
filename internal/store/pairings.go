package store

import "context"

// Pairing is how one submission did against another in a run.
type Pairing struct {
	OwnID, OpponentID   int64
	Wins, Draws, Losses int
}

// Games counts the matches behind a pairing.
func (p Pairing) Games() int { return p.Wins + p.Draws + p.Losses }

// Pairings tallies a run's matches between some submissions and some opponents. Pairs that never met are left out.
func (q Queries) Pairings(ctx context.Context, runID int64, own, opponents []int64) ([]Pairing, error) {
	// "+ 0" keeps the planner off the run's large index, so the cost follows these bots' matches alone.
	return list[Pairing](ctx, q, `SELECT own_id, opponent_id, count(*) FILTER (WHERE half_points = 2) AS wins,
			count(*) FILTER (WHERE half_points = 1) AS draws, count(*) FILTER (WHERE half_points = 0) AS losses
		FROM (
			SELECT first_id AS own_id, second_id AS opponent_id, half_points FROM matches
			WHERE first_id = ANY($2) AND second_id = ANY($3) AND run_id + 0 = $1 AND status = 'done'
			UNION ALL
			SELECT second_id, first_id, 2 - half_points FROM matches
			WHERE second_id = ANY($2) AND first_id = ANY($3) AND run_id + 0 = $1 AND status = 'done'
		) games GROUP BY 1, 2`, runID, own, opponents)
}
