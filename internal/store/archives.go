package store

import (
	"context"

	"github.com/botarena/botarena/internal/locale"
)

// PutSource stores packed source files under their hash.
func (q Queries) PutSource(ctx context.Context, hash string, archive []byte) error {
	// The empty update locks a row that is there already, so that ClearOldDrafts cannot delete it meanwhile.
	return q.exec(ctx, `INSERT INTO sources VALUES ($1, $2) ON CONFLICT (hash) DO UPDATE SET hash = $1 WHERE false`, hash, archive)
}

// Source returns packed source files.
func (q Queries) Source(ctx context.Context, hash string) ([]byte, error) {
	found, err := column[[]byte](ctx, q, `SELECT archive FROM sources WHERE hash = $1`, hash)
	return first(found, err, locale.New("source"))
}

// PutArtifact stores a built program under its key. The first stays, as workers keep copies of it.
func (q Queries) PutArtifact(ctx context.Context, key string, archive []byte) error {
	return q.exec(ctx, `INSERT INTO artifacts VALUES ($1, $2) ON CONFLICT DO NOTHING`, key, archive)
}

// HasArtifact reports whether some worker has already built a program.
func (q Queries) HasArtifact(ctx context.Context, key string) (bool, error) {
	return value[bool](ctx, q, `SELECT EXISTS (SELECT FROM artifacts WHERE key = $1)`, key)
}

// Artifact returns a built program.
func (q Queries) Artifact(ctx context.Context, key string) ([]byte, error) {
	return value[[]byte](ctx, q, `SELECT archive FROM artifacts WHERE key = $1`, key)
}

// Replay returns a finished match's encoded replay.
func (q Queries) Replay(ctx context.Context, matchID int64) ([]byte, error) {
	found, err := column[[]byte](ctx, q.lookups(), `SELECT data FROM replays WHERE match_id = $1`, matchID)
	return first(found, err, locale.New("replay"))
}

// SeatLog is one seat's encoded stderr.
type SeatLog struct {
	Seat int
	Data []byte
}

// MatchLogs returns the stderr that is still kept for some seats of a match.
func (q Queries) MatchLogs(ctx context.Context, matchID int64, seats []int) ([]SeatLog, error) {
	return list[SeatLog](ctx, q, `SELECT seat, data FROM match_logs WHERE match_id = $1 AND seat = ANY($2)`, matchID, seats)
}

// TrimMatchLogs deletes the oldest stderr until the rest fits in a number of bytes.
func (q Queries) TrimMatchLogs(ctx context.Context, keepBytes int64) error {
	return q.exec(ctx, `DELETE FROM match_logs WHERE match_id <= (
		SELECT match_id FROM (SELECT match_id, sum(octet_length(data)) OVER (ORDER BY match_id DESC) AS kept FROM match_logs) newest
		WHERE kept > $1 LIMIT 1)`, keepBytes)
}
