package store

import (
	"context"
	"fmt"
	"math"
	"strings"

	"github.com/jackc/pgx/v5"
)

// MatchFilter chooses played matches. Zero values do not filter.
// With none of SubmissionID, RunID, ComparisonID and RequestedBy it chooses ladder matches.
type MatchFilter struct {
	ContestID    int64
	RunID        int64
	ComparisonID int64
	RequestedBy  int64
	Kind         MatchKind

	SubmissionID int64
	// The next four apply together with SubmissionID. Outcome is win, draw or loss.
	Outcome              string
	OpponentBotID        int64
	OpponentSubmissionID int64
	FaultsOnly           bool

	// Unpublished includes the matches of reruns that were never published.
	Unpublished bool
	// Before is the last id of the previous page.
	Before int64
	Limit  int
}

// Outcomes are the values of MatchFilter.Outcome, indexed by half points.
var Outcomes = []string{"loss", "draw", "win"}

// Matches lists played matches, newest first.
func (q Queries) Matches(ctx context.Context, f MatchFilter) ([]Match, error) {
	if f.Before == 0 {
		f.Before = math.MaxInt64
	}
	args := pgx.NamedArgs{
		"contest": f.ContestID, "run": f.RunID, "comparison": f.ComparisonID, "user": f.RequestedBy, "kind": f.Kind,
		"submission": f.SubmissionID, "outcomes": Outcomes, "outcome": f.Outcome, "opponent_bot": f.OpponentBotID,
		"opponent": f.OpponentSubmissionID, "before": f.Before, "limit": f.Limit,
	}
	const newest = ` ORDER BY id DESC LIMIT @limit`
	if f.SubmissionID == 0 {
		return list[Match](ctx, q, selectMatches+`WHERE `+f.conditions()+newest, args)
	}
	// One index scan per seat stays quick for a boss with many thousands of matches.
	inSeat := func(seat int) string {
		return `(` + selectMatches + `WHERE ` + f.conditions() + ` AND ` + f.seatConditions(seat) + newest + `)`
	}
	return list[Match](ctx, q, inSeat(0)+` UNION ALL `+inSeat(1)+newest, args)
}

type conditions []string

func (c *conditions) add(applies bool, condition string) {
	if applies {
		*c = append(*c, condition)
	}
}

func (f MatchFilter) conditions() string {
	where := conditions{`m.id < @before`, `m.status = 'done'`}
	where.add(f.ContestID != 0, `m.contest_id = @contest`)
	where.add(f.RunID != 0, `m.run_id = @run`)
	where.add(f.ComparisonID != 0, `m.comparison_id = @comparison`)
	where.add(f.RequestedBy != 0, `m.requested_by = @user`)
	where.add(f.Kind != "", `m.kind = @kind`)
	ladderOnly := f.SubmissionID == 0 && f.RunID == 0 && f.ComparisonID == 0 && f.RequestedBy == 0
	where.add(ladderOnly, `m.kind = 'ladder'`)
	where.add(!ladderOnly && !f.Unpublished, `(m.run_id IS NULL OR m.run_id NOT IN (`+unpublishedRuns+`))`)
	return strings.Join(where, ` AND `)
}

const unpublishedRuns = `SELECT id FROM runs WHERE state IN ('rerun', 'dropped')`

func (f MatchFilter) seatConditions(seat int) string {
	own, other, halfPoints := "m.first_id", "m.second_id", "m.half_points"
	if seat == 1 {
		own, other, halfPoints = other, own, "2 - m.half_points"
	}
	where := conditions{own + ` = @submission`}
	where.add(seat == 1, other+` <> @submission`)
	where.add(f.Outcome != "", `(@outcomes::text[])[1 + `+halfPoints+`] = @outcome`)
	where.add(f.OpponentBotID != 0, other+` IN (SELECT id FROM submissions WHERE bot_id = @opponent_bot)`)
	where.add(f.OpponentSubmissionID != 0, other+` = @opponent`)
	where.add(f.FaultsOnly, fmt.Sprintf(`m.fault_mask & %d <> 0`, 1<<seat))
	return strings.Join(where, ` AND `)
}

// Record is how a submission has done against one bot.
type Record struct {
	BotID               int64
	Bot, Owner          string
	Wins, Draws, Losses int
}

// Records lists a submission's results in a run by opponent, those it met most often first.
func (q Queries) Records(ctx context.Context, runID, submissionID int64, limit int) ([]Record, error) {
	return list[Record](ctx, q, `WITH games AS (
			SELECT second_id AS opponent, half_points FROM matches WHERE first_id = $2 AND run_id + 0 = $1 AND status = 'done'
			UNION ALL
			SELECT first_id, 2 - half_points FROM matches WHERE second_id = $2 AND run_id + 0 = $1 AND status = 'done'
		), versions AS (
			SELECT opponent, count(*) FILTER (WHERE half_points = 2) AS wins, count(*) FILTER (WHERE half_points = 1) AS draws,
				count(*) FILTER (WHERE half_points = 0) AS losses
			FROM games GROUP BY 1
		), records AS (
			SELECT (SELECT bot_id FROM submissions WHERE id = opponent) AS bot_id,
				sum(wins::integer) AS wins, sum(draws::integer) AS draws, sum(losses::integer) AS losses
			FROM versions GROUP BY 1 ORDER BY sum((wins + draws + losses)::integer) DESC, 1 LIMIT $3
		) SELECT r.*, b.name AS bot, u.name AS owner FROM records r JOIN bots b ON b.id = r.bot_id JOIN users u ON u.id = b.owner_id
		ORDER BY wins + draws + losses DESC, r.bot_id`, runID, submissionID, limit) // "+ 0" keeps the planner off the run's large index
}
