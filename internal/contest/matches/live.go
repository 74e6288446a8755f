package matches

import (
	"context"
	"encoding/json"

	"github.com/botarena/botarena/internal/contest"
	"github.com/botarena/botarena/internal/game"
	"github.com/botarena/botarena/internal/problem"
)

// Live is a try-out as far as it has been played. It has no frames before its start, and none once it has its replay.
type Live struct {
	// Take changes when the match starts again, as it does on another worker. It is 0 while there are no frames.
	Take int64
	// Frames are the spectator's, and First is the number of the first of them.
	First  int
	Frames []json.RawMessage
	// Game and Scene come with the first frame only. An installed game has no Scene here.
	Game  *game.Game
	Scene any
}

// Live returns the frames of a match that the reader has been given. A reader who has some of a take gets only the later ones.
func (s *Service) Live(ctx context.Context, m contest.Match, take int64, have int) (_ Live, err error) {
	defer problem.Doing(&err, "read the latest frames of match %d", m.ID)
	defer game.CatchPanic(&err)
	if m.Kind != contest.TryMatch || m.Status != contest.MatchPending {
		return Live{}, nil
	}
	stored, err := s.db.LiveFramesOf(ctx, m.ID, take, have)
	live := Live{Take: stored.Take, First: stored.FirstFrame, Frames: stored.Frames}
	if err != nil || live.First > 0 || len(live.Frames) == 0 {
		return live, err
	}
	live.Game, err = s.GameOf(ctx, m)
	if err != nil || !live.Game.BuiltIn() {
		return live, err
	}
	row, err := s.db.MatchByID(ctx, m.ID)
	if err != nil {
		return Live{}, err
	}
	start, err := live.Game.Begin(row.Setup())
	if err != nil {
		return Live{}, err
	}
	live.Scene = start.Scene()
	return live, nil
}
