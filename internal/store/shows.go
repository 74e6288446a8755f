package store

import (
	"context"
	"time"

	"github.com/botarena/botarena/internal/contest"
	"github.com/botarena/botarena/internal/locale"
)

// Show is how far the revealing of a rerun has come. A contest has one at a time.
type Show struct {
	ContestID, RerunID int64
	// Top is how many places are revealed one by one.
	Top int
	// Results is a digest of what the show was started on.
	Results string
	Step    int
	// MatchID is the game that this step plays, or 0.
	MatchID     int64
	Playback    contest.Playback
	PlaybackAge time.Duration
	// Published means that its rerun is, and PublishedSince that this came after its last move.
	Published, PublishedSince bool
}

// ShowOf finds a contest's show. That of a rerun which was discarded, cancelled or rolled back is over.
func (q Queries) ShowOf(ctx context.Context, contestID int64) (Show, error) {
	return one[Show](ctx, q, locale.New("show"), `SELECT s.contest_id, rerun_id, top, results, step, match_id, playback,
			clock_timestamp() - playback_at AS playback_age, r.status = 'published' AS published,
			coalesce(r.closed_at > playback_at, false) AS published_since
		FROM shows s JOIN reruns r ON r.id = s.rerun_id WHERE s.contest_id = $1 AND (r.closed_at IS NULL OR r.status = 'published')`, contestID)
}

// HasShow reports whether a rerun is being shown.
func (q Queries) HasShow(ctx context.Context, rerunID int64) (bool, error) {
	if rerunID == 0 {
		return false, nil
	}
	return value[bool](ctx, q, `SELECT EXISTS (SELECT FROM shows WHERE rerun_id = $1)`, rerunID)
}

// SaveShow stores a show, with its playback as of now.
func (q Queries) SaveShow(ctx context.Context, show Show) error {
	return q.exec(ctx, `INSERT INTO shows (contest_id, rerun_id, top, results, step, match_id, playback, playback_at)
		VALUES ($1, $2, $3, $4, $5, $6, $7, clock_timestamp())
		ON CONFLICT (contest_id) DO UPDATE SET (rerun_id, top, results, step, match_id, playback, playback_at) = ($2, $3, $4, $5, $6, $7, clock_timestamp())`,
		show.ContestID, show.RerunID, show.Top, show.Results, show.Step, show.MatchID, show.Playback)
}

// DeleteShow reports false if there was none.
func (q Queries) DeleteShow(ctx context.Context, contestID int64) (bool, error) {
	return q.changed(ctx, `DELETE FROM shows WHERE contest_id = $1`, contestID)
}
