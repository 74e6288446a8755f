package matches

import (
	"cmp"
	"context"
	"slices"

	"github.com/botarena/botarena/internal/contest"
	"github.com/botarena/botarena/internal/contest/lifecycle"
	"github.com/botarena/botarena/internal/game"
	"github.com/botarena/botarena/internal/identity"
	"github.com/botarena/botarena/internal/locale"
	"github.com/botarena/botarena/internal/problem"
	"github.com/botarena/botarena/internal/queue"
	"github.com/botarena/botarena/internal/store"
)

// MaxOpenRequests bounds a user's unrated matches that wait, and apart from those the games that they have open.
const MaxOpenRequests = 3

// TryRequest asks for an unrated match.
type TryRequest struct {
	// Seats holds submission ids: the actor's own, drafts included, or any that has passed its trial.
	Seats []int64
	// League is that of the first seat's division when it is empty.
	League string
	// Seed is drawn when it is nil.
	Seed *int64
	// Fresh, unless 0, is a draft among the seats that was sent a moment ago. If it has failed already,
	// the match is called off as if it had failed later, so that the answer does not depend on the build's speed.
	Fresh int64
}

// Try queues an unrated match, which begins once all its seats are built, and returns its id.
func (s *Service) Try(ctx context.Context, actor *identity.User, c contest.Contest, request TryRequest) (int64, error) {
	if err := identity.RequireUser(actor); err != nil {
		return 0, err
	}
	seed := contest.NewSeed()
	if request.Seed != nil {
		seed = *request.Seed
	}
	if slices.Contains(request.Seats, contest.Person) || len(request.Seats) == 0 {
		return 0, problem.New(problem.Invalid, "choose a bot for every seat")
	}
	return s.request(ctx, actor, c, store.NewMatch(c, contest.TryMatch, request.League, seed, request.Seats...), queue.TryLane, request.Fresh)
}

// HouseOpponents lists the house's versions that a bot of a division can meet, the anchor first.
// One that is still being built has the id 0.
func (s *Service) HouseOpponents(ctx context.Context, c contest.Contest, own game.Division) ([]int64, error) {
	return lifecycle.HouseOpponents(ctx, s.db.Queries, c, own)
}

// request queues a match that a user asks for.
func (s *Service) request(ctx context.Context, actor *identity.User, c contest.Contest, m store.Match, lane queue.Lane, fresh int64) (_ int64, err error) {
	defer problem.Doing(&err, "queue an unrated match in %s", c.Slug)
	if err := cmp.Or(c.CheckPlayable(), c.CheckNotPaused()); err != nil {
		return 0, err
	}
	if _, err := c.Game.Complete(m.Setup()); err != nil {
		return 0, problem.AsInvalid(err)
	}
	if err := s.settings.Admit(ctx, actor, c, ""); err != nil {
		return 0, err
	}
	deal := queue.Deal{Languages: c.WithReferee(), Lane: lane, Priority: queue.Soon}
	for seat, id := range m.Seats {
		if id == contest.Person {
			continue
		}
		version, err := s.playable(ctx, actor, c, id, c.Game.RoleOf(seat).Name, id == fresh)
		if err != nil {
			return 0, err
		}
		if division, err := c.Game.Division(version.Division); err == nil && m.League == "" {
			m.League = division.League
		}
		m.Seats[seat] = version.ID
		deal.Languages = append(deal.Languages, version.Language)
	}
	m.RequestedBy = actor.ID
	deal.Matches = []store.Match{m}
	err = s.db.InTx(ctx, func(tx *store.Tx) error {
		if err := tx.LockOwner(ctx, identity.OwnerIn(actor, m.ContestID)); err != nil {
			return err
		}
		open, err := tx.CountUnplayedRequests(ctx, actor.ID, m.Kind)
		if err != nil {
			return err
		}
		if open >= MaxOpenRequests {
			return problem.New(problem.RateLimited, "you have %d unrated games under way; let one end first", open)
		}
		return s.jobs.AddDeals(ctx, tx, deal)
	})
	return deal.Matches[0].ID, err
}

// playable returns a version that the actor may put in a seat of a role.
func (s *Service) playable(ctx context.Context, actor *identity.User, c contest.Contest, id int64, role string, fresh bool) (contest.Submission, error) {
	version, err := s.submissions.Brief(ctx, actor, id)
	var refusal locale.Text
	switch {
	case err != nil:
		return version, problem.AsInvalid(err)
	case version.ContestID != c.ID:
		refusal = locale.New("it belongs to another contest")
	case version.Role != role:
		refusal = locale.Sprintf("that seat is for %s", role)
	case fresh && version.Managed():
		return version, nil
	case version.Status == contest.Failed && (!version.Managed() || !version.Report.HasProgram):
		refusal = locale.New("that version has failed")
	case !version.Managed() && !version.Status.Passed():
		refusal = locale.New("that version has not passed its trial")
	case version.Status == contest.Built && !version.Report.HasProgram:
		refusal = locale.New("that draft was deleted to make room")
	default:
		return version, nil
	}
	return version, problem.New(problem.Invalid, "%s cannot play here: %s", version.Bot, refusal)
}
