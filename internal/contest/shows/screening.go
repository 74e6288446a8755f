package shows

import (
	"context"
	"math"
	"time"

	"github.com/botarena/botarena/internal/contest"
	"github.com/botarena/botarena/internal/contest/matches"
	"github.com/botarena/botarena/internal/game"
	"github.com/botarena/botarena/internal/identity"
	"github.com/botarena/botarena/internal/match"
	"github.com/botarena/botarena/internal/player"
	"github.com/botarena/botarena/internal/problem"
)

// spectatorLag is how far spectators play behind the presenter. They ask for frames once a second, and get only those
// that the presenter has reached, so with less they would run out.
const spectatorLag = 1500 * time.Millisecond

// Game is a match that a show has chosen. Its number stays in here, and it can be the key of a cache.
type Game struct{ matchID int64 }

// Screening is the playing of a show's game. It holds until the presenter next does something, and is the same for every reader.
type Screening struct {
	Game      Game
	contestID int64
	// playback is where the presenter stood at the time since.
	playback contest.Playback
	since    time.Time
}

// Update is what a screen needs to follow a Screening.
type Update struct {
	player.Part
	Playback contest.Playback `json:"playback"`
	// AskAgain means that the next Update will differ even if the presenter does nothing.
	AskAgain bool `json:"askAgain"`
}

// Screening returns the game that a contest's show is playing, provided that the show is at a given step.
func (s *Service) Screening(ctx context.Context, c contest.Contest, step int) (_ Screening, err error) {
	defer problem.Doing(&err, "find the game of the show of %s", c.Slug)
	asked := time.Now()
	show, _, err := s.running(ctx, c)
	if err != nil && problem.From(err) == nil {
		return Screening{}, err
	}
	if err != nil || show.Step != step || show.MatchID == 0 {
		return Screening{}, problem.New(problem.NotFound, "the show is not playing a game at that step")
	}
	return Screening{Game: Game{show.MatchID}, contestID: c.ID, playback: show.Playback, since: asked.Add(-show.PlaybackAge)}, nil
}

// Broadcast prepares a game for Screening.Update.
func (s *Service) Broadcast(ctx context.Context, chosen Game) (_ *player.Broadcast, err error) {
	defer problem.Doing(&err, "prepare the game of a show")
	replay, rules, err := s.replay(ctx, chosen)
	if err != nil {
		return nil, err
	}
	return player.NewBroadcast(rules, replay)
}

// Update gives a reader the frames from an index on, as far as the presenter has come by now. Organisers, who can seek, get all.
func (s Screening) Update(actor *identity.User, broadcast *player.Broadcast, from int, now time.Time) Update {
	presenter := s.at(broadcast, now)
	if broadcast.Indivisible || s.isOrganiser(actor) {
		return Update{Part: broadcast.Part(from, broadcast.Last()), Playback: presenter}
	}
	earlier := now.Add(-spectatorLag)
	spectator := s.at(broadcast, earlier)
	isWaiting := spectator.Playing && earlier.Before(s.since)
	spectator.Playing = spectator.Playing && !isWaiting
	return Update{Part: broadcast.Part(from, int(math.Ceil(presenter.Position))), Playback: spectator, AskAgain: presenter.Playing || isWaiting}
}

func (s Screening) isOrganiser(actor *identity.User) bool {
	return identity.RequireOrganiser(actor, s.contestID) == nil
}

// at works out where the presenter's replay stands at a moment.
func (s Screening) at(broadcast *player.Broadcast, moment time.Time) contest.Playback {
	playback, elapsed := s.playback, time.Duration(0)
	if playback.Playing {
		elapsed = moment.Sub(s.since)
	}
	playback.Position = broadcast.Advance(playback.Position, playback.Speed, elapsed)
	playback.Playing = playback.Playing && playback.Position < float64(broadcast.Last())
	return playback
}

// Replay returns the whole of a screening's game. All but organisers are refused until it has been played to its end.
func (s *Service) Replay(ctx context.Context, actor *identity.User, screening Screening) (_ *match.Replay, err error) {
	defer problem.Doing(&err, "read the replay of a show")
	replay, rules, err := s.replay(ctx, screening.Game)
	if err != nil || screening.isOrganiser(actor) {
		return replay, err
	}
	broadcast, err := player.NewBroadcast(rules, replay)
	if err != nil {
		return nil, err
	}
	if screening.at(broadcast, time.Now()).Position < float64(broadcast.Last()) {
		return nil, problem.New(problem.Conflict, "the show has not reached the end of this game yet")
	}
	return replay, nil
}

// replay returns a game's replay, and the rules that it was played by.
func (s *Service) replay(ctx context.Context, chosen Game) (*match.Replay, *game.Game, error) {
	row, err := s.db.MatchByID(ctx, chosen.matchID)
	if err != nil {
		return nil, nil, err
	}
	seen, err := matches.Views(ctx, s.db.Queries, row)
	if err != nil {
		return nil, nil, err
	}
	return s.matches.Replay(ctx, seen[0])
}
