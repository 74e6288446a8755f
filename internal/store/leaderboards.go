package store

import (
	"context"

	"github.com/botarena/botarena/internal/contest"
	"github.com/botarena/botarena/internal/locale"
)

const (
	rowColumns = `SELECT e.submission_id, e.shown, e.rank, e.best_rank, e.worst_rank, e.rating, e.low, e.high, e.games, e.wins, e.draws,
	e.losses, e.faults, e.mean_place, e.run_id, e.division, s.bot_id, b.name AS bot, b.owner_id, u.name AS owner, s.version, s.language, ` + sourceIsPublic
	rowJoins  = ` JOIN submissions s ON s.id = e.submission_id JOIN bots b ON b.id = s.bot_id JOIN users u ON u.id = b.owner_id `
	rowOrder  = ` ORDER BY e.rank, e.submission_id `
	shownRows = `SELECT run_id, submission_id, division, ` + standingColumns + ` FROM entries e WHERE run_id = $1 AND division = $2 AND shown `
)

// Rows returns a page of a division's leaderboard, and how many rows pass the filter.
func (q Queries) Rows(ctx context.Context, runID int64, division string, f contest.RowFilter) ([]contest.Row, int, error) {
	if f.Search == "" && f.Language == "" && f.OwnerID == 0 {
		return q.allRows(ctx, runID, division, f)
	}
	type countedRow struct {
		contest.Row
		Total int
	}
	found, err := list[countedRow](ctx, q, rowColumns+`, count(*) OVER () AS total FROM (`+shownRows+`) e`+rowJoins+`
		WHERE ($3 = '' OR strpos(lower(b.name), lower($3)) > 0 OR strpos(lower(u.name), lower($3)) > 0)
			AND $4 IN ('', s.language) AND ($5::bigint IN (0, b.owner_id) OR b.owner_id IN (SELECT team_id FROM participants WHERE user_id = $5))`+rowOrder+`OFFSET $6 LIMIT $7`,
		runID, division, contest.Storable(f.Search), contest.Storable(f.Language), f.OwnerID, f.Offset, f.Limit)
	rows, total := make([]contest.Row, len(found)), 0
	for i, row := range found {
		rows[i], total = row.Row, row.Total
	}
	return rows, total, err
}

// allRows joins only the page's rows, so a page costs the same on a large leaderboard.
func (q Queries) allRows(ctx context.Context, runID int64, division string, f contest.RowFilter) ([]contest.Row, int, error) {
	rows, err := list[contest.Row](ctx, q, rowColumns+` FROM (`+shownRows+rowOrder+`OFFSET $3 LIMIT $4) e`+rowJoins+rowOrder,
		runID, division, f.Offset, f.Limit)
	if err != nil {
		return nil, 0, err
	}
	total, err := value[int](ctx, q, `SELECT count(*) FROM (`+shownRows+`) e`, runID, division)
	return rows, total, err
}

// LatestRow returns a submission's standing in a current run: where it is shown, or else where it last played.
func (q Queries) LatestRow(ctx context.Context, submissionID int64) (contest.Row, error) {
	return one[contest.Row](ctx, q.lookups(), locale.New("standing"), rowColumns+` FROM entries e`+rowJoins+`JOIN runs r ON r.id = e.run_id
		WHERE e.submission_id = $1 AND r.state = 'current' AND e.games > 0 ORDER BY e.shown DESC, r.id DESC LIMIT 1`, submissionID)
}

// RankChanges returns a page of a division of one run, beside the ranks in another.
func (q Queries) RankChanges(ctx context.Context, runID int64, division string, oldRunID int64, offset, limit int) ([]contest.RankChange, error) {
	return list[contest.RankChange](ctx, q, rowColumns+`, coalesce(old.rank, 0) AS old_rank, coalesce(old.rating, 0) AS old_rating
		FROM (`+shownRows+rowOrder+`OFFSET $4 LIMIT $5) e`+rowJoins+`
		LEFT JOIN LATERAL (SELECT o.rank, o.rating FROM submissions os JOIN entries o ON o.submission_id = os.id
			WHERE os.bot_id = s.bot_id AND o.run_id = $3 AND o.shown LIMIT 1) old ON true`+rowOrder,
		runID, division, oldRunID, offset, limit)
}

// RatingHistory returns the latest points of all of a bot's versions, oldest first.
func (q Queries) RatingHistory(ctx context.Context, botID int64, limit int) ([]contest.RatingPoint, error) {
	return list[contest.RatingPoint](ctx, q.lookups(), `SELECT version, league, games, rating, low, high, at FROM (
		SELECT h.id, h.games, h.rating, h.low, h.high, h.at, s.version, r.league
		FROM submissions s JOIN rating_history h ON h.submission_id = s.id JOIN runs r ON r.id = h.run_id
		WHERE s.bot_id = $1 ORDER BY h.id DESC LIMIT $2) latest ORDER BY id`, botID, limit)
}
