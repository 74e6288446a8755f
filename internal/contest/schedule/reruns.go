package schedule

import (
	"context"
	"crypto/rand"
	"errors"
	"slices"
	"time"

	"github.com/botarena/botarena/internal/bracket"
	"github.com/botarena/botarena/internal/contest"
	"github.com/botarena/botarena/internal/contest/entrants"
	"github.com/botarena/botarena/internal/problem"
	"github.com/botarena/botarena/internal/queue"
	"github.com/botarena/botarena/internal/store"
	"github.com/botarena/botarena/internal/topic"
)

const (
	// arrivalPoll is how soon a rerun looks again at such requests, whose refusal is not announced.
	arrivalPoll = 200 * time.Millisecond
)

// advanceReruns moves reruns on to their next status, and returns the runs that want deals.
func (s *scheduler) advanceReruns(ctx context.Context) ([]*rerunCursor, error) {
	reruns, err := s.DB.UnfinishedReruns(ctx)
	var cursors []*rerunCursor
	for _, rerun := range reruns {
		runs, runsErr := s.DB.RunsOfRerun(ctx, rerun.ID)
		err = errors.Join(err, runsErr)
		if rerun.Status != contest.RerunPlaying || allComplete(runs) {
			err = errors.Join(err, s.DB.InTx(ctx, func(tx *store.Tx) error { return s.advanceRerun(ctx, tx, rerun.ContestID, rerun.ID) }))
			continue
		}
		for _, run := range runs {
			if run.DealsPlanned < run.DealsTotal && s.boards[run.ID] != nil {
				cursors = append(cursors, &rerunCursor{run: run, next: run.DealsPlanned})
			}
		}
	}
	return cursors, err
}

func allComplete(runs []store.Run) bool {
	return !slices.ContainsFunc(runs, func(run store.Run) bool { return !run.Complete })
}

func (s *scheduler) advanceRerun(ctx context.Context, tx *store.Tx, contestID, id int64) (err error) {
	defer problem.Doing(&err, "advance rerun %d", id)
	held, err := tx.HoldContests(ctx, contestID)
	if err != nil || len(held) == 0 {
		return err
	}
	rerun, err := tx.LockRerun(ctx, id)
	if err != nil {
		return err
	}
	switch rerun.Status {
	case contest.RerunWaiting:
		return s.fixEntrants(ctx, tx, rerun)
	case contest.RerunBuilding:
		if due, err := tx.RebuildsDue(ctx, id); err != nil || len(due) > 0 {
			return err
		}
		return tx.SetRerunStatus(ctx, id, contest.RerunPlaying)
	case contest.RerunPlaying:
		if runs, err := tx.RunsOfRerun(ctx, id); err != nil || !allComplete(runs) {
			return err
		}
		if left, err := tx.ReferenceSeedsLeft(ctx, id); err != nil || left > 0 {
			return err
		}
		return tx.SetRerunStatus(ctx, id, contest.RerunFinished)
	default:
		return nil
	}
}

// fixEntrants waits for all that came by the cut-off, fixes a rerun's entrants, and only then draws its seeds.
func (s *scheduler) fixEntrants(ctx context.Context, tx *store.Tx, rerun contest.Rerun) error {
	c, err := s.Catalog.ContestIn(ctx, tx.Queries, rerun.ContestID)
	if problem.From(err) != nil || c.GameMissing {
		return nil //nolint:nilerr // it waits until its game is back, or it is cancelled
	}
	if err != nil {
		return err
	}
	now, err := tx.Now(ctx)
	if err != nil {
		return err
	}
	if c.Closed(now) && now.Sub(*c.Deadline) < contest.RecordingTime {
		time.AfterFunc(contest.RecordingTime-now.Sub(*c.Deadline), s.wake.send)
		return nil
	}
	inFlight, err := entrants.InFlightBy(ctx, tx.Queries, c, rerun.Request, rerun.EntrantsAsOf)
	if inFlight.Arrivals > 0 {
		time.AfterFunc(arrivalPoll, s.wake.send)
	}
	if len(inFlight.Extensions) > 0 {
		s.awaitsExtension.Store(true)
	}
	if err != nil || inFlight.Count() > 0 {
		return err
	}
	field, err := entrants.Find(ctx, tx.Queries, c, rerun.Request, rerun.EntrantsAsOf)
	if err != nil {
		return err
	}
	for _, league := range field.Leagues {
		if err := s.createRun(ctx, tx, c, rerun, league); err != nil {
			return err
		}
	}
	if err := entrants.QueueReferenceGames(ctx, tx, s.Queue, c); err != nil {
		return err
	}
	if err := tx.AddOmissions(ctx, rerun.ID, field.Omissions); err != nil {
		return err
	}
	if rerun.Request.Rebuild {
		return tx.SetRerunStatus(ctx, rerun.ID, contest.RerunBuilding)
	}
	return tx.SetRerunStatus(ctx, rerun.ID, contest.RerunPlaying)
}

func (s *scheduler) createRun(ctx context.Context, tx *store.Tx, c contest.Contest, rerun contest.Rerun, league entrants.League) (err error) {
	run := store.Run{DealsTotal: league.Deals, Run: contest.Run{
		ContestID: c.ID, GameVersionID: c.GameVersionID, League: league.Name,
		State: contest.RunUnpublished, Format: rerun.Request.Format, RerunID: rerun.ID,
	}}
	if rerun.Request.ReuseSeeds {
		run.SeedKey, err = entrants.LastSeeds(ctx, tx.Queries, c.ID, league)
		if err != nil {
			return err
		}
	}
	if run.SeedKey == nil {
		run.SeedKey = []byte(rand.Text())
	}
	run.ID, err = tx.CreateRun(ctx, run)
	if err != nil {
		return err
	}
	if err := tx.AddEntrants(ctx, run.ID, league.Entrants, rerun.Request.Rebuild); err != nil {
		return err
	}
	if run.Format == contest.Knockout {
		drawn := store.Knockout{Lineup: league.Lineup, Bracket: bracket.Draw(rerun.Request.KnockoutRules(c), len(league.Lineup))}
		if err := tx.SaveKnockout(ctx, run.ID, drawn); err != nil {
			return err
		}
	}
	if rerun.Request.Rebuild {
		var builds []queue.Build
		for _, entrant := range league.Entrants {
			builds = append(builds, queue.Build{SubmissionID: entrant.SubmissionID, RunID: run.ID, Languages: []string{entrant.Language}})
		}
		if err := s.Queue.AddBuilds(ctx, tx, queue.Idle, builds...); err != nil {
			return err
		}
	}
	return tx.Notify(ctx, topic.StaleRun.Of(run.ID))
}

// dropHopelessMatches calls off a rerun's matches that seat a disqualified bot and cannot be played,
// so that disqualifying a bot whose language no worker has lets the rerun end.
func (s *scheduler) dropHopelessMatches(ctx context.Context) error {
	unplayed, err := s.DB.UnplayedOfDisqualified(ctx)
	if err != nil || len(unplayed) == 0 {
		return err
	}
	workers, err := s.DB.LiveWorkers(ctx)
	if err != nil || len(workers) == 0 {
		return err
	}
	for _, m := range unplayed {
		if m.Status == contest.MatchParked || !contest.AnyCanRun(workers, m.Languages...) {
			err = errors.Join(err, s.DB.CancelMatches(ctx, []int64{m.ID}), s.DB.Notify(ctx, topic.StaleRun.Of(m.RunID)))
		}
	}
	return err
}
