// Package comparisons runs sequential tests between two of a user's versions. They are private to that user and the organisers.
package comparisons

import (
	"cmp"
	"context"
	"slices"
	"time"

	"github.com/botarena/botarena/internal/contest"
	"github.com/botarena/botarena/internal/contest/comparisons/evidence"
	"github.com/botarena/botarena/internal/contest/matches"
	"github.com/botarena/botarena/internal/contest/submissions"
	"github.com/botarena/botarena/internal/identity"
	"github.com/botarena/botarena/internal/problem"
	"github.com/botarena/botarena/internal/rating"
	"github.com/botarena/botarena/internal/store"
)

// A user's quota of comparisons: one at a time, of at most MaxSeeds seeds with two games each.
const (
	PerDay   = 10
	MaxSeeds = 500
)

// Service is safe for concurrent use.
type Service struct {
	db          *store.Store
	submissions *submissions.Service
}

// New returns the service.
func New(db *store.Store, versions *submissions.Service) *Service {
	return &Service{db: db, submissions: versions}
}

// Start starts a sequential test between two of the actor's versions, at the lowest priority, and returns its id.
func (s *Service) Start(ctx context.Context, actor *identity.User, newID, oldID int64) (id int64, err error) {
	defer problem.Doing(&err, "compare submissions %d and %d", newID, oldID)
	var versions [2]contest.Submission
	for i, id := range []int64{newID, oldID} {
		versions[i], err = s.submissions.Brief(ctx, actor, id)
		if err != nil {
			return 0, problem.AsInvalid(err)
		}
		if err := identity.RequireManager(actor, versions[i].ContestID, versions[i].OwnerID); err != nil {
			return 0, err
		}
		if !versions[i].Status.Passed() && (versions[i].Status != contest.Built || !versions[i].Report.HasProgram) {
			return 0, problem.New(problem.Invalid, "only versions that have passed their trial can be compared")
		}
	}
	newer, older := versions[0], versions[1]
	if newer.ID == older.ID || newer.ContestID != older.ContestID || newer.Role != older.Role {
		return 0, problem.New(problem.Invalid, "choose two different versions that play the same role in one contest")
	}
	// A team shares the comparisons of its own versions, and their limits.
	ownerID := actor.ID
	if identity.Owns(actor, newer.OwnerID) && newer.OwnerID == older.OwnerID {
		ownerID = newer.OwnerID
	}
	err = s.db.InTx(ctx, func(tx *store.Tx) error {
		if err := checkQuota(ctx, tx, ownerID); err != nil {
			return err
		}
		c, err := tx.ContestByID(ctx, newer.ContestID)
		if err := cmp.Or(err, c.CheckNotArchived()); err != nil {
			return err
		}
		bot, err := tx.BotByID(ctx, newer.BotID)
		if err != nil {
			return err
		}
		comparison := contest.Comparison{OwnerID: ownerID, NewID: newer.ID, OldID: older.ID, Division: bot.Division, Budget: MaxSeeds}
		comparison.ID, err = tx.CreateComparison(ctx, comparison)
		if err != nil {
			return err
		}
		id, comparison.Result = comparison.ID, rating.Compare(nil, MaxSeeds)
		return tx.SaveComparison(ctx, comparison)
	})
	return id, err
}

func checkQuota(ctx context.Context, tx *store.Tx, ownerID int64) error {
	if err := tx.LockOwner(ctx, ownerID); err != nil {
		return err
	}
	latest, err := tx.ComparisonsOf(ctx, []int64{ownerID}, PerDay)
	switch {
	case err != nil:
		return err
	case len(latest) > 0 && !latest[0].Done:
		return problem.New(problem.RateLimited, "you have a comparison running; let it end, or stop it")
	case len(latest) == PerDay && time.Since(latest[len(latest)-1].CreatedAt) < 24*time.Hour:
		return problem.New(problem.RateLimited, "the limit is %d comparisons a day; `botarena compare` on your own machine has none", PerDay)
	}
	return nil
}

// Comparison finds one of the actor's comparisons. topic.Comparison tells when it has moved on.
func (s *Service) Comparison(ctx context.Context, actor *identity.User, id int64) (contest.Comparison, error) {
	comparison, err := s.db.ComparisonByID(ctx, id)
	if err == nil {
		err = identity.RequireManager(actor, comparison.ContestID, comparison.OwnerID)
	}
	if err != nil {
		return contest.Comparison{}, err
	}
	return comparison, nil
}

// Latest lists the actor's own latest comparisons, newest first.
func (s *Service) Latest(ctx context.Context, actor *identity.User, limit int) ([]contest.Comparison, error) {
	if err := identity.RequireUser(actor); err != nil {
		return nil, err
	}
	return s.db.ComparisonsOf(ctx, identity.Owners(actor), limit)
}

// Setbacks lists the games of a comparison in which the new version faulted, then those that it lost worst.
func (s *Service) Setbacks(ctx context.Context, comparison contest.Comparison, limit int) ([]contest.Match, error) {
	games, err := s.db.ComparisonMatches(ctx, comparison.ID)
	if err != nil {
		return nil, err
	}
	games = slices.DeleteFunc(games, func(m store.Match) bool {
		seat := slices.Index(m.Seats, comparison.NewID)
		return m.Status != contest.MatchDone || seat < 0 || !m.Players[seat].Faulted() && m.Players[seat].Rank <= m.BestOpponent(seat).Rank
	})
	lead := func(m store.Match) int { return m.Lead(slices.Index(m.Seats, comparison.NewID)) }
	slices.SortStableFunc(games, func(a, b store.Match) int { return cmp.Compare(lead(a), lead(b)) })
	return matches.Views(ctx, s.db.Queries, games[:min(limit, len(games))]...)
}

// Stop ends a comparison with the evidence that it has.
func (s *Service) Stop(ctx context.Context, actor *identity.User, id int64) error {
	if _, err := s.Comparison(ctx, actor, id); err != nil {
		return err
	}
	return s.db.InTx(ctx, func(tx *store.Tx) error { return evidence.Weigh(ctx, tx, id, true) })
}
