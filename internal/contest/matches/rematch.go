package matches

import (
	"cmp"
	"context"
	"slices"

	"github.com/botarena/botarena/internal/contest"
	"github.com/botarena/botarena/internal/identity"
	"github.com/botarena/botarena/internal/problem"
	"github.com/botarena/botarena/internal/queue"
	"github.com/botarena/botarena/internal/store"
)

// An owner's quota of rematches: one at a time, of at most MaxRematchGames matches.
const (
	RematchesPerDay = 30
	MaxRematchGames = 300
)

// StartRematch plays the rated matches that a version has lost again, with another of its bot's versions in its seat.
// They take turns with the ladder. It returns the rematch's id.
func (s *Service) StartRematch(ctx context.Context, actor *identity.User, oldID, newID int64) (id int64, err error) {
	defer problem.Doing(&err, "play the losses of submission %d again with %d", oldID, newID)
	c, older, err := s.rematchable(ctx, actor, oldID)
	if err != nil {
		return 0, err
	}
	newer, err := s.successor(ctx, actor, older.BotID, newID)
	if err != nil {
		return 0, err
	}
	lost, err := s.lostBy(ctx, actor, older.ID)
	if err != nil {
		return 0, err
	}
	deals := make([]queue.Deal, len(lost))
	for i, played := range lost {
		seat := played.SeatOf(older.ID)
		m := again(c, played, seat, newer.ID)
		if _, err := c.Game.Complete(m.Setup()); err != nil {
			return 0, problem.AsInvalid(err)
		}
		var languages []string
		for _, seated := range played.Seated {
			languages = append(languages, seated.Language)
		}
		languages[seat] = newer.Language
		deals[i] = queue.Deal{Matches: []store.Match{m}, Languages: c.WithReferee(languages...), Lane: queue.RematchLane, Priority: queue.Idle}
	}
	err = s.db.InTx(ctx, func(tx *store.Tx) error {
		if err := checkRematchQuota(ctx, tx, older.OwnerID); err != nil {
			return err
		}
		if err := s.jobs.AddDeals(ctx, tx, deals...); err != nil {
			return err
		}
		rematch := contest.Rematch{BotID: older.BotID, OldID: older.ID, NewID: newer.ID}
		for i, deal := range deals {
			rematch.LostIDs, rematch.AgainIDs = append(rematch.LostIDs, lost[i].ID), append(rematch.AgainIDs, deal.Matches[0].ID)
		}
		id, err = tx.CreateRematch(ctx, rematch)
		return err
	})
	return id, err
}

// rematchable finds one of the actor's own versions, in a contest where they may play.
func (s *Service) rematchable(ctx context.Context, actor *identity.User, id int64) (c contest.Contest, version contest.Submission, err error) {
	if err := identity.RequireUser(actor); err != nil {
		return c, version, err
	}
	version, err = s.submissions.Brief(ctx, actor, id)
	if err != nil {
		return c, version, err
	}
	if !identity.Owns(actor, version.OwnerID) {
		return c, version, problem.New(problem.Forbidden, "you can play only your own bot's losses again")
	}
	c, err = s.catalog.ContestByID(ctx, version.ContestID)
	if err != nil {
		return c, version, err
	}
	if err := cmp.Or(c.CheckPlayable(), c.CheckNotPaused()); err != nil {
		return c, version, err
	}
	return c, version, s.settings.Admit(ctx, actor, c, "")
}

// lostBy lists the latest losses that count on a version's leaderboard. That is a public one, so their seeds are known.
func (s *Service) lostBy(ctx context.Context, actor *identity.User, versionID int64) ([]contest.Match, error) {
	row, err := s.standings.LatestRow(ctx, versionID)
	var lost []contest.Match
	if err == nil && row != nil {
		lost, err = s.List(ctx, actor, contest.MatchFilter{SubmissionID: versionID, RunID: row.RunID, Counted: true, Outcome: "loss", Limit: MaxRematchGames})
	}
	if err == nil && len(lost) == 0 {
		err = problem.New(problem.Conflict, "this version has lost no rated match")
	}
	return lost, err
}

func checkRematchQuota(ctx context.Context, tx *store.Tx, ownerID int64) error {
	if err := tx.LockOwner(ctx, ownerID); err != nil {
		return err
	}
	load, err := tx.RematchLoadOf(ctx, ownerID)
	switch {
	case err != nil:
		return err
	case load.Waiting:
		return problem.New(problem.RateLimited, "your lost seeds are still being played again; let that end, or stop it")
	case load.Count >= RematchesPerDay:
		return problem.New(problem.RateLimited, "lost seeds can be played again %d times a day; `botarena play --seed` on your own machine has no limit", RematchesPerDay)
	}
	return nil
}

// Rematches lists a bot's latest rematches, newest first. There are none for anyone but its managers.
func (s *Service) Rematches(ctx context.Context, actor *identity.User, bot contest.Bot, limit int) ([]contest.Rematch, error) {
	if !identity.Manages(actor, bot.ContestID, bot.OwnerID) {
		return nil, nil
	}
	return s.db.RematchesOf(ctx, bot.ID, limit)
}

// Rematch finds one of a bot's rematches.
func (s *Service) Rematch(ctx context.Context, actor *identity.User, bot contest.Bot, id int64) (contest.Rematch, error) {
	if err := identity.RequireManager(actor, bot.ContestID, bot.OwnerID); err != nil {
		return contest.Rematch{}, err
	}
	return s.db.Rematch(ctx, bot.ID, id)
}

// StopRematch calls off the matches of a rematch that are still to be played.
func (s *Service) StopRematch(ctx context.Context, actor *identity.User, bot contest.Bot, id int64) error {
	rematch, err := s.Rematch(ctx, actor, bot, id)
	if err != nil {
		return err
	}
	return s.db.CancelMatches(ctx, rematch.AgainIDs)
}

// Change is a lost match beside the one that repeats it, which may not have been played yet.
type Change struct {
	Lost, Again contest.Match
	Seat        int
}

// Changes returns the matches of a rematch that the reader has been given.
func (s *Service) Changes(ctx context.Context, rematch contest.Rematch) (_ []Change, err error) {
	defer problem.Doing(&err, "read rematch %d", rematch.ID)
	rows, err := s.db.MatchesByID(ctx, slices.Concat(rematch.LostIDs, rematch.AgainIDs))
	if err != nil {
		return nil, err
	}
	seen, err := Views(ctx, s.db.Queries, rows...)
	if err != nil {
		return nil, err
	}
	byID := map[int64]contest.Match{}
	for _, m := range seen {
		byID[m.ID] = m
	}
	changes := make([]Change, len(rematch.LostIDs))
	for i, id := range rematch.LostIDs {
		changes[i] = Change{Lost: byID[id], Again: byID[rematch.AgainIDs[i]], Seat: byID[id].SeatOf(rematch.OldID)}
	}
	return changes, nil
}
