// Package shows keeps results in suspense. It freezes leaderboards, and reveals a rerun step by step.
//
// A show makes nothing public: the rerun, its tables and its matches stay the organisers' until they publish it.
// Spectators are given the present Scene and as much of its one game as has been shown,
// and no way to anything else.
package shows

import (
	"context"
	"fmt"

	"github.com/botarena/botarena/internal/contest"
	"github.com/botarena/botarena/internal/contest/matches"
	"github.com/botarena/botarena/internal/contest/standings"
	"github.com/botarena/botarena/internal/identity"
	"github.com/botarena/botarena/internal/locale"
	"github.com/botarena/botarena/internal/problem"
	"github.com/botarena/botarena/internal/store"
	"github.com/botarena/botarena/internal/topic"
)

// Bounds on a Playback.
const (
	maxSpeed    = 16
	maxPosition = 1e9
)

// Service is safe for concurrent use.
type Service struct {
	db        *store.Store
	standings *standings.Service
	matches   *matches.Service
}

// New returns the service.
func New(db *store.Store, runs *standings.Service, played *matches.Service) *Service {
	return &Service{db: db, standings: runs, matches: played}
}

// change does an organiser's work under the contest's lock, and tells the contest's open pages.
func (s *Service) change(ctx context.Context, actor *identity.User, c contest.Contest, work func(*store.Tx) error) error {
	if err := identity.RequireOrganiser(actor, c.ID); err != nil {
		return err
	}
	return s.db.InTx(ctx, func(tx *store.Tx) error {
		if err := tx.LockContest(ctx, c.ID); err != nil {
			return err
		}
		if err := work(tx); err != nil {
			return err
		}
		return tx.Notify(ctx, topic.Contest.Of(c.ID))
	})
}

// Start puts a finished or published rerun on the screen at step 0, in place of any other show.
// Top is how many places are revealed one by one.
func (s *Service) Start(ctx context.Context, actor *identity.User, c contest.Contest, rerunID int64, top int) (err error) {
	defer problem.Doing(&err, "start a show of rerun %d", rerunID)
	if err := identity.RequireOrganiser(actor, c.ID); err != nil {
		return err
	}
	if err := contest.CheckRange(locale.New("number of places to reveal one by one"), int64(top), contest.MinShowTop, contest.MaxShowTop); err != nil {
		return err
	}
	rerun, err := s.db.RerunByID(ctx, rerunID)
	if err != nil {
		return err
	}
	if rerun.ContestID != c.ID {
		return problem.New(problem.NotFound, "there is no such %s", locale.New("rerun"))
	}
	if !rerun.Showable() {
		return problem.New(problem.Conflict, "only a rerun that has finished or been published can be shown")
	}
	acts, err := s.acts(ctx, c, rerunID)
	if err != nil {
		return err
	}
	if len(acts) == 0 {
		return problem.New(problem.Conflict, "no contestant has a rank in this rerun, so there is nothing to show")
	}
	return s.change(ctx, actor, c, func(tx *store.Tx) error {
		if err := tx.SaveShow(ctx, store.Show{ContestID: c.ID, RerunID: rerunID, Top: top, Results: digest(acts)}); err != nil {
			return err
		}
		return tx.Audit(ctx, actor.ID, "show.start", fmt.Sprint("rerun ", rerunID), "")
	})
}

// End takes the show off the screen. It publishes nothing.
func (s *Service) End(ctx context.Context, actor *identity.User, c contest.Contest) (err error) {
	defer problem.Doing(&err, "end the show of %s", c.Slug)
	return s.change(ctx, actor, c, func(tx *store.Tx) error {
		deleted, err := tx.DeleteShow(ctx, c.ID)
		if err != nil || !deleted {
			return err
		}
		return tx.Audit(ctx, actor.ID, "contest.end_show", c.Slug, "")
	})
}

// running returns a contest's show with its steps. It is refused as a conflict if the results have changed under it.
func (s *Service) running(ctx context.Context, c contest.Contest) (store.Show, []cue, error) {
	show, err := s.db.ShowOf(ctx, c.ID)
	if err != nil {
		return show, nil, err
	}
	acts, err := s.acts(ctx, c, show.RerunID)
	if err != nil {
		return show, nil, err
	}
	cues := script(acts, show.Top)
	if digest(acts) != show.Results || show.Step >= len(cues) {
		return show, nil, problem.New(problem.Conflict, "a ruling has changed the results since the show began; start it again")
	}
	return show, cues, nil
}

// IsOn reports whether a contest has a show worth pointing to: one that publishing has not brought to a close.
func (s *Service) IsOn(ctx context.Context, c contest.Contest) (bool, error) {
	show, err := s.db.ShowOf(ctx, c.ID)
	if problem.Is(err, problem.NotFound) {
		return false, nil
	}
	return err == nil && !show.PublishedSince, err
}

// Scene returns what a contest's show has on its screen. It is the same for every reader. topic.Contest tells when it changes.
func (s *Service) Scene(ctx context.Context, c contest.Contest) (_ contest.Scene, err error) {
	defer problem.Doing(&err, "read the show of %s", c.Slug)
	show, cues, err := s.running(ctx, c)
	switch {
	case problem.Is(err, problem.NotFound):
		return contest.Scene{Kind: contest.NoShow, Tie: contest.NoTie}, nil
	case problem.Is(err, problem.Conflict):
		return contest.Scene{Kind: contest.PausedScene, RerunID: show.RerunID, Step: show.Step, Tie: contest.NoTie}, nil
	case err != nil:
		return contest.Scene{}, err
	}
	scene := cues[show.Step].scene()
	scene.RerunID, scene.Step, scene.Last = show.RerunID, show.Step, show.Step == len(cues)-1
	scene.Published = show.Published
	if scene.Kind == contest.GameScene && show.MatchID == 0 { // its replays are gone
		scene.Kind = contest.TableScene
		if scene.Bracket != nil {
			scene.Kind = contest.BracketScene
		}
	}
	return scene, nil
}

// Move takes the show from the step that a presenter sees to another, on or back. If two presenters make the same
// move, it is made once. One whose screen is out of date is refused, so that nobody reveals a step unawares.
func (s *Service) Move(ctx context.Context, actor *identity.User, c contest.Contest, from, to int) (err error) {
	defer problem.Doing(&err, "move the show of %s to step %d", c.Slug, to)
	if err := identity.RequireOrganiser(actor, c.ID); err != nil {
		return err
	}
	show, cues, err := s.running(ctx, c)
	if err != nil {
		return err
	}
	if to < 0 || to >= len(cues) {
		return problem.New(problem.Invalid, "the show has no step %d", to)
	}
	// Replays are judged before the lock is taken, as a long tie has hundreds.
	matchID, err := s.mostExciting(ctx, cues[to].games)
	if err != nil {
		return err
	}
	return s.change(ctx, actor, c, func(tx *store.Tx) error {
		present, err := tx.ShowOf(ctx, c.ID)
		if err != nil || present.Step == to {
			return err
		}
		if present.Step != from || present.RerunID != show.RerunID || present.Results != show.Results || present.Top != show.Top {
			return problem.New(problem.Conflict, "another presenter has moved the show to step %d", present.Step)
		}
		present.Step, present.MatchID, present.Playback = to, matchID, contest.Playback{Playing: true, Speed: 1}
		return tx.SaveShow(ctx, present)
	})
}

// Play tells the spectators where the presenter's replay of a step's game stands. Once the show has moved on, it does nothing.
func (s *Service) Play(ctx context.Context, actor *identity.User, c contest.Contest, step int, playback contest.Playback) (err error) {
	defer problem.Doing(&err, "set the playback of the show of %s", c.Slug)
	return s.change(ctx, actor, c, func(tx *store.Tx) error {
		inRange := playback.Position >= 0 && playback.Position <= maxPosition && playback.Speed > 0 && playback.Speed <= maxSpeed
		if !inRange {
			return problem.New(problem.Invalid, "a position is a frame's number from 0, and a speed is above 0 and at most %d", maxSpeed)
		}
		show, err := tx.ShowOf(ctx, c.ID)
		if err != nil || show.Step != step || show.MatchID == 0 {
			return err
		}
		show.Playback = playback
		return tx.SaveShow(ctx, show)
	})
}
