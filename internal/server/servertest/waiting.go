package servertest

import (
	"fmt"
	"slices"
	"time"

	"github.com/jackc/pgx/v5"

	"github.com/botarena/botarena/internal/contest"
)

// Outcome waits until a submission is ranked, failed or, as a draft, built.
func (s *Server) Outcome(id int64) (submission contest.Submission) {
	s.t.Helper()
	s.Await(fmt.Sprintf("submission %d has its outcome", id), func() (any, bool) {
		submission = Must(s.Contests.Submissions.Submission(s.t.Context(), s.Admin, id))(s.t)
		return submission.Report.Steps, slices.Contains([]contest.SubmissionStatus{contest.Ranked, contest.Failed, contest.Built}, submission.Status)
	})
	return submission
}

// Ranked waits until a submission is ranked, and fails the test if it fails instead.
func (s *Server) Ranked(id int64) contest.Submission {
	s.t.Helper()
	submission := s.Outcome(id)
	if submission.Status != contest.Ranked {
		s.t.Fatalf("submission %d is %s: %s\n%s", id, submission.Status, submission.Report.Failure, submission.Report.BuildLog)
	}
	return submission
}

// Until waits for a condition on the server's work. If it gives up, it prints what the server still had to do.
func (s *Server) Until(what string, condition func() bool) {
	s.t.Helper()
	s.Await(what, func() (any, bool) { return "it was not so", condition() })
}

// Await waits until look is content with what it sees, looking again whenever the database announces a change.
// It gives up when nothing has been announced for a minute, or after five, and prints what look saw last.
func (s *Server) Await(what string, look func() (seen any, done bool)) {
	s.t.Helper()
	changed := make(chan struct{}, 1)
	defer s.Contests.Live.Observe(func(string) {
		select {
		case changed <- struct{}{}:
		default:
		}
	})()
	const patience, silence, unannounced, pace = 5 * time.Minute, time.Minute, 500 * time.Millisecond, 25 * time.Millisecond
	started, heard := time.Now(), time.Now()
	for {
		seen, done := look()
		if done {
			return
		}
		if time.Since(started) > patience || time.Since(heard) > silence && !s.isWorking() {
			s.t.Fatalf("wanted: %s\nlast saw: %+v\nleft to do: %q", what, seen, s.leftToDo())
		}
		select {
		case <-changed:
			heard = time.Now()
		case <-time.After(unannounced):
		}
		time.Sleep(pace)
	}
}

func (s *Server) isWorking() bool {
	counts := Must(s.Contests.Operations.JobCounts(s.t.Context(), s.Admin))(s.t)
	return slices.ContainsFunc(counts, func(c contest.JobCount) bool { return c.State == "running" })
}

// Settle waits until nothing is pending, every active version has had its games, and all standings are fresh.
func (s *Server) Settle() {
	s.t.Helper()
	s.Await("all divisions have settled", func() (any, bool) {
		left := s.leftToDo()
		return left, len(left) == 0
	})
}

// closedDivisions names, as CONTEST/DIVISION, those that contests narrowed to one league do not play. Their house bots get no games.
func (s *Server) closedDivisions() []string {
	closed := []string{}
	for _, c := range Must(s.Contests.Catalog.Contests(s.t.Context()))(s.t) {
		for _, division := range c.WholeGame.Divisions {
			if len(c.DivisionsOf(division.League)) == 0 {
				closed = append(closed, fmt.Sprint(c.ID, "/", division.Name))
			}
		}
	}
	return closed
}

func (s *Server) leftToDo() []string {
	rows := Must(s.Store.Pool.Query(s.t.Context(), `
		SELECT format('submission %s is %s %s', s.id, status, trial_division) FROM submissions s JOIN bots b ON b.id = s.bot_id
			WHERE (status NOT IN ('ranked', 'failed', 'built', 'repeated') OR trial_division <> '')
				AND NOT (status = 'playing' AND b.contest_id || '/' || s.division = ANY($1))
		UNION ALL SELECT format('%s match %s is pending', kind, id) FROM matches WHERE status = 'pending' AND kind <> 'human'
		UNION ALL SELECT format('run %s has not counted all its matches', id) FROM runs r WHERE state = 'current' AND sealed_at IS NULL
			AND played <> (SELECT count(*) FROM matches WHERE run_id IN (r.id, r.base_id) AND status = 'done')
		UNION ALL SELECT format('bot %s lacks games', b.id) FROM bots b JOIN contests c ON c.id = b.contest_id
			WHERE active_id IS NOT NULL AND disqualification = '' AND c.id || '/' || b.division <> ALL($1) AND NOT EXISTS (
				SELECT FROM entries e JOIN runs r ON r.id = e.run_id AND r.state = 'current' AND r.contest_id = c.id
				WHERE e.division = b.division AND (r.final OR e.submission_id = b.active_id AND e.shown
					AND (e.entrant OR e.games >= least(c.ladder_games, CASE b.owner_id WHEN 1 THEN 50 END))))`, s.closedDivisions()))(s.t)
	return Must(pgx.CollectRows(rows, pgx.RowTo[string]))(s.t)
}
