package store

import (
	"context"
	"time"

	"github.com/botarena/botarena/internal/locale"
)

// Row is one line of a leaderboard.
type Row struct {
	Standing
	RunID    int64
	Division string
	BotID    int64
	Bot      string
	OwnerID  int64
	Owner    string
	Version  int
	Language string
	Public   bool
}

// provisionalGames is the number of games below which a rating is provisional.
const provisionalGames = 50

// Provisional reports whether the row rests on few games.
func (r Row) Provisional() bool { return r.Games() < provisionalGames }

const (
	rowColumns = `SELECT e.submission_id, e.shown, e.rank, e.best_rank, e.worst_rank, e.rating, e.low, e.high, e.wins, e.draws,
	e.losses, e.faults, e.run_id, e.division, s.bot_id, b.name AS bot, b.owner_id, u.name AS owner, s.version, s.language, s.public`
	rowJoins  = ` JOIN submissions s ON s.id = e.submission_id JOIN bots b ON b.id = s.bot_id JOIN users u ON u.id = b.owner_id `
	rowOrder  = ` ORDER BY e.rank, e.submission_id `
	shownRows = ` FROM entries e WHERE e.run_id = $1 AND e.division = $2 AND e.shown `
)

// RowFilter chooses a page of a leaderboard. Zero values do not filter.
type RowFilter struct {
	// Search matches part of a bot's or its owner's name.
	Search   string
	Language string
	OwnerID  int64
	Offset   int
	Limit    int
}

// Rows returns a page of a division's leaderboard, and how many rows pass the filter.
func (q Queries) Rows(ctx context.Context, runID int64, division string, f RowFilter) ([]Row, int, error) {
	if f.Search == "" && f.Language == "" && f.OwnerID == 0 {
		return q.allRows(ctx, runID, division, f)
	}
	type countedRow struct {
		Row
		Total int
	}
	found, err := list[countedRow](ctx, q, rowColumns+`, count(*) OVER () AS total FROM (SELECT *`+shownRows+`) e`+rowJoins+`
		WHERE ($3 = '' OR strpos(lower(b.name), lower($3)) > 0 OR strpos(lower(u.name), lower($3)) > 0)
			AND $4 IN ('', s.language) AND $5::bigint IN (0, b.owner_id)`+rowOrder+`OFFSET $6 LIMIT $7`,
		runID, division, Text(f.Search), Text(f.Language), f.OwnerID, f.Offset, f.Limit)
	rows, total := make([]Row, len(found)), 0
	for i, row := range found {
		rows[i], total = row.Row, row.Total
	}
	return rows, total, err
}

// allRows joins only the page's rows, so a page costs the same on a large leaderboard.
func (q Queries) allRows(ctx context.Context, runID int64, division string, f RowFilter) ([]Row, int, error) {
	rows, err := list[Row](ctx, q, rowColumns+` FROM (SELECT *`+shownRows+rowOrder+`OFFSET $3 LIMIT $4) e`+rowJoins+rowOrder,
		runID, division, f.Offset, f.Limit)
	if err != nil {
		return nil, 0, err
	}
	total, err := value[int](ctx, q, `SELECT count(*)`+shownRows, runID, division)
	return rows, total, err
}

// LatestRow returns a submission's standing in a current run: where it is shown, or else where it last played.
func (q Queries) LatestRow(ctx context.Context, submissionID int64) (Row, error) {
	return one[Row](ctx, q, locale.New("standing", "順位"), rowColumns+` FROM entries e`+rowJoins+`JOIN runs r ON r.id = e.run_id
		WHERE e.submission_id = $1 AND r.state = 'current' AND e.wins + e.draws + e.losses > 0
		ORDER BY e.shown DESC, r.id DESC LIMIT 1`, submissionID)
}

// RatingPoint is one point of a bot's rating history.
type RatingPoint struct {
	Version           int
	League            string
	Games             int
	Rating, Low, High float64
	At                time.Time
}

// RatingHistory returns the latest points of all of a bot's versions, oldest first.
func (q Queries) RatingHistory(ctx context.Context, botID int64, limit int) ([]RatingPoint, error) {
	return list[RatingPoint](ctx, q, `SELECT version, league, games, rating, low, high, at FROM (
		SELECT h.*, s.version, r.league FROM submissions s JOIN rating_history h ON h.submission_id = s.id JOIN runs r ON r.id = h.run_id
		WHERE s.bot_id = $1 ORDER BY h.id DESC LIMIT $2) latest ORDER BY id`, botID, limit)
}
