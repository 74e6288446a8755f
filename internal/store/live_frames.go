package store

import (
	"context"
	"encoding/json"
)

// LiveFrames are some consecutive frames of a match that is being played.
type LiveFrames struct {
	MatchID int64
	// Take tells apart the times that the match was begun. The highest is the latest.
	Take       int64
	FirstFrame int
	Frames     []json.RawMessage
}

// AddLiveFrames stores a batch, unless it is empty, and reports whether its match is still to be played.
// A batch that is sent again replaces itself.
func (q Queries) AddLiveFrames(ctx context.Context, batch LiveFrames) (bool, error) {
	frames, err := json.Marshal(batch.Frames)
	if err != nil {
		return false, err
	}
	return value[bool](ctx, q, `WITH wanted AS (SELECT id FROM matches WHERE id = $1 AND status IN `+unplayedStatuses+`),
		added AS (
			INSERT INTO live_frames SELECT id, $2, $3, $4 FROM wanted WHERE $5
			ON CONFLICT (match_id, take, first_frame) DO UPDATE SET frames = excluded.frames
		) SELECT EXISTS (TABLE wanted)`,
		batch.MatchID, batch.Take, batch.FirstFrame, string(frames), len(batch.Frames) > 0)
}

// LiveFramesOf returns the frames of a match's latest take: from some frame on if that is the given take, and else all.
// Its Take is 0 before the first frame.
func (q Queries) LiveFramesOf(ctx context.Context, matchID, take int64, from int) (LiveFrames, error) {
	batches, err := list[LiveFrames](ctx, q, `WITH latest AS (SELECT first_frame, take FROM live_frames WHERE match_id = $1
			AND take = (SELECT max(take) FROM live_frames WHERE match_id = $1))
		SELECT match_id, take, first_frame, frames FROM live_frames WHERE match_id = $1 AND take = (SELECT max(take) FROM latest)
			AND first_frame >= (SELECT coalesce(max(first_frame), 0) FROM latest WHERE take = $2 AND first_frame <= $3::bigint)
		ORDER BY first_frame`, matchID, take, from)
	if err != nil || len(batches) == 0 {
		return LiveFrames{MatchID: matchID}, err
	}
	all := batches[0]
	for _, batch := range batches[1:] {
		all.Frames = append(all.Frames, batch.Frames...)
	}
	if all.Take == take {
		known := min(max(0, from-all.FirstFrame), len(all.Frames))
		all.FirstFrame, all.Frames = all.FirstFrame+known, all.Frames[known:]
	}
	return all, nil
}

// DeleteLiveFrames deletes those of a match that has its replay.
func (q Queries) DeleteLiveFrames(ctx context.Context, matchID int64) error {
	return q.exec(ctx, `DELETE FROM live_frames WHERE match_id = $1`, matchID)
}

// DeleteOldLiveFrames deletes those of matches that were called off.
func (q Queries) DeleteOldLiveFrames(ctx context.Context) error {
	return q.exec(ctx, `DELETE FROM live_frames WHERE (SELECT status NOT IN `+unplayedStatuses+` FROM matches WHERE id = match_id)`)
}
