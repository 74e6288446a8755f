package matches

import (
	"context"

	"github.com/botarena/botarena/internal/contest"
	"github.com/botarena/botarena/internal/identity"
	"github.com/botarena/botarena/internal/problem"
	"github.com/botarena/botarena/internal/queue"
	"github.com/botarena/botarena/internal/store"
)

// Continuable finds a match that the actor may go on with from a seat, or says why they may not.
func (s *Service) Continuable(ctx context.Context, actor *identity.User, matchID int64, seat int) (contest.Match, error) {
	if err := identity.RequireUser(actor); err != nil {
		return contest.Match{}, err
	}
	m, err := s.Match(ctx, actor, matchID)
	switch {
	case err != nil:
		return m, err
	case m.Seed == nil:
		return m, problem.New(problem.Conflict, "this match has not been played yet")
	case seat < 0 || seat >= len(m.Seated):
		return m, problem.New(problem.Invalid, "choose a seat from 1 to %d", len(m.Seated))
	case !identity.Owns(actor, m.Seated[seat].OwnerID):
		return m, problem.New(problem.Forbidden, "you can continue a match only from a seat of your own")
	case m.HasPerson():
		return m, problem.New(problem.Conflict, "a game against a person cannot be continued")
	case m.RunID == 0:
		return m, nil
	}
	// An organiser sees a rerun early, and the new match would show its seed and moves to everyone.
	run, err := s.standings.Run(ctx, actor, m.RunID)
	if err == nil && !run.State.Public() {
		err = problem.New(problem.Conflict, "a rerun's match can be continued once the rerun is published")
	}
	return m, err
}

// Continue queues an unrated match that goes as another did until a turn, from which one of the actor's versions
// plays their seat against the same opponents. It returns the new match's id.
func (s *Service) Continue(ctx context.Context, actor *identity.User, from contest.Continuation, versionID int64) (_ int64, err error) {
	defer problem.Doing(&err, "continue match %d", from.MatchID)
	original, err := s.Continuable(ctx, actor, from.MatchID, from.Seat)
	if err != nil {
		return 0, err
	}
	c, err := s.catalog.ContestByID(ctx, original.ContestID)
	if err != nil {
		return 0, err
	}
	if err := c.CheckPlayable(); err != nil {
		return 0, err
	}
	if c.GameVersionID != original.GameVersionID {
		return 0, problem.New(problem.Conflict, "the game has been updated since this match, so its moves cannot be repeated")
	}
	if err := s.checkTurn(ctx, original, from); err != nil {
		return 0, err
	}
	if _, err := s.successor(ctx, actor, original.Seated[from.Seat].BotID, versionID); err != nil {
		return 0, err
	}
	m := again(c, original, from.Seat, versionID)
	m.Continuation = &from
	return s.request(ctx, actor, c, m, queue.TryLane, versionID)
}

func (s *Service) checkTurn(ctx context.Context, original contest.Match, from contest.Continuation) error {
	replay, rules, err := s.Replay(ctx, original)
	if err != nil {
		return err
	}
	transcript, err := replay.Transcript(rules)
	if err != nil {
		return err
	}
	last := -1
	for _, exchange := range transcript.Answered(from.Seat) {
		last = max(last, exchange.Request.Turn)
	}
	switch {
	case last < 0:
		return problem.New(problem.Conflict, "your bot was never asked in this match, so new code would change nothing")
	case from.Turn < 0 || from.Turn > last:
		return problem.New(problem.Invalid, "choose a turn from 0 to %d, which was your bot's last", last)
	}
	return nil
}

// successor finds the version that is to take a bot's seat. Its matches wait for its build, and are called off if that fails.
func (s *Service) successor(ctx context.Context, actor *identity.User, botID, versionID int64) (contest.Submission, error) {
	version, err := s.submissions.Brief(ctx, actor, versionID)
	if err == nil && version.BotID != botID {
		err = problem.New(problem.Invalid, "choose a version of the same bot")
	}
	return version, err
}

// again describes an unrated match with the deal and the opponents of a played one, and another version in one seat.
func again(c contest.Contest, played contest.Match, seat int, versionID int64) store.Match {
	m := store.NewMatch(c, contest.TryMatch, played.League, *played.Seed, played.SubmissionIDs()...)
	m.Seats[seat] = versionID
	if c.GameVersionID == played.GameVersionID {
		m.Options = played.Options
	}
	return m
}
