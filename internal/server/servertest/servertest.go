// Package servertest runs a whole botarena inside a test: the site, the scheduler and a worker on a real
// PostgreSQL and the real sandbox, with a fake GitHub. Its package needs storetest.Main.
package servertest

import (
	"context"
	"net"
	"slices"
	"testing"
	"time"

	"github.com/botarena/botarena/internal/contest"
	"github.com/botarena/botarena/internal/game"
	"github.com/botarena/botarena/internal/game/games"
	"github.com/botarena/botarena/internal/jobs"
	"github.com/botarena/botarena/internal/server"
	"github.com/botarena/botarena/internal/source"
	"github.com/botarena/botarena/internal/source/githubtest"
	"github.com/botarena/botarena/internal/store"
	"github.com/botarena/botarena/internal/store/storetest"
	"github.com/botarena/botarena/internal/toolchain/toolchaintest"
)

// Password is that of admin, and of everyone made by User.
const Password = "correct horse battery"

// LadderGames is how many games a new version gets, which is few so that tests are quick.
const LadderGames = 4

// Options change what Start starts.
type Options struct {
	// Games have a contest each, named like the game; nil means the featured ones.
	Games []string
	// NoWorker leaves it to the test to call AddWorker.
	NoWorker bool
	Site     server.Site
}

// Server is a running botarena.
type Server struct {
	*server.Process
	URL         string
	DatabaseURL string
	Store       *store.Store
	Admin       *store.User
	GitHub      *githubtest.Server

	t testing.TB
}

// Start returns once the site answers. The house bots are still on their way: see Settle.
func Start(t testing.TB, options Options) *Server {
	t.Helper()
	s := &Server{t: t, DatabaseURL: storetest.URL(t), GitHub: githubtest.New(t)}
	s.Store = store.New(storetest.Connect(t, s.DatabaseURL))
	s.Process, _ = s.NewProcess()
	Check(t, s.Accounts.EnsureAdmin(t.Context(), Password))
	s.Admin = Must(s.Accounts.User(t.Context(), "admin"))(t)
	if options.Games == nil {
		options.Games = games.Featured()
	}
	Check(t, s.Contests.Prepare(t.Context(), options.Games...))
	for _, slug := range options.Games {
		c := s.Contest(slug)
		c.LadderGames = LadderGames
		Check(t, s.Store.UpdateContest(t.Context(), c.ID, c.Settings))
	}

	listener := Must(new(net.ListenConfig).Listen(t.Context(), "tcp", "127.0.0.1:0"))(t)
	s.URL = "http://" + listener.Addr().String()
	Check(t, s.ServeSite(listener, options.Site))
	s.Schedule(1 << 30)
	if !options.NoWorker {
		s.AddWorker()
	}
	return s
}

// NewProcess starts another process on the same database, with no parts yet. It ends with stop, or with the test.
func (s *Server) NewProcess() (process *server.Process, stop func()) {
	ctx, cancel := context.WithCancel(context.Background())
	process = server.New(ctx, Must(contest.New(s.Store, Games(), toolchaintest.Languages(s.t)))(s.t))
	stop = func() {
		cancel()
		if err := process.Wait(); err != nil {
			s.t.Error(err)
		}
	}
	s.t.Cleanup(stop)
	return process, stop
}

// AddWorker starts a worker with two slots, offering the given languages or else all.
func (s *Server) AddWorker(languages ...string) (stop func()) {
	process, stop := s.NewProcess()
	Must(process.Work(server.Worker{
		Config:  jobs.Config{Slots: 2, Languages: languages, Drain: time.Millisecond},
		Sandbox: toolchaintest.Sandbox(s.t), Builder: toolchaintest.Builder(s.t), GitHub: Must(source.NewGitHub(s.GitHub.URL, ""))(s.t),
	}))(s.t)
	return stop
}

// Games are the real games with only their two cheapest house bots, the first of which is every league's boss.
func Games() game.Catalog {
	catalog := games.All()
	for _, g := range catalog {
		for i := range g.Divisions {
			division := &g.Divisions[i]
			division.HouseBots = nil
			for _, house := range g.HouseBots {
				if house.Role == division.Role && len(division.HouseBots) < 2 {
					division.HouseBots = append(division.HouseBots, house.Name)
				}
			}
			if division.Boss != "" {
				division.Boss = division.HouseBots[0]
			}
		}
	}
	return catalog
}

// Contest finds a contest.
func (s *Server) Contest(slug string) contest.Contest {
	s.t.Helper()
	return Must(s.Contests.Contest(s.t.Context(), slug))(s.t)
}

// User registers a user.
func (s *Server) User(name string) *store.User {
	s.t.Helper()
	return Must(s.Accounts.Register(s.t.Context(), name, Password))(s.t)
}

// Starter returns a game's starter in a language.
func (s *Server) Starter(slug, language string) string {
	s.t.Helper()
	return string(Must(s.Contest(slug).Rules.Starter(language))(s.t).Source)
}

// Submit pastes a source, and returns the submission's id.
func (s *Server) Submit(user *store.User, slug, division, bot, text string) int64 {
	s.t.Helper()
	request := contest.SubmitRequest{Bot: bot, Divisions: []string{division}, Files: Must(source.FromPaste([]byte(text)))(s.t)}
	return Must(s.Contests.Submit(s.t.Context(), user, s.Contest(slug), request))(s.t)[0]
}

// Outcome waits until a submission is ranked, failed or, as a draft, built.
func (s *Server) Outcome(id int64) (submission contest.Submission) {
	s.t.Helper()
	s.Until("the submission has its outcome", func() bool {
		submission = Must(s.Contests.Submission(s.t.Context(), s.Admin, id))(s.t)
		return slices.Contains([]store.SubmissionStatus{store.Ranked, store.Failed, store.Built}, submission.Status)
	})
	return submission
}

// Ranked waits until a submission is ranked, and fails the test if it fails instead.
func (s *Server) Ranked(id int64) contest.Submission {
	s.t.Helper()
	submission := s.Outcome(id)
	if submission.Status != store.Ranked {
		s.t.Fatalf("submission %d is %s: %s\n%s", id, submission.Status, submission.Failure, submission.BuildLog)
	}
	return submission
}

// Until waits for a condition, looking again whenever the database announces a change.
func (s *Server) Until(what string, condition func() bool) {
	s.t.Helper()
	changed := make(chan struct{}, 1)
	defer s.Contests.Live.Observe(func(string) {
		select {
		case changed <- struct{}{}:
		default:
		}
	})()
	const patience, unannounced, pace = 5 * time.Minute, 500 * time.Millisecond, 25 * time.Millisecond
	for deadline := time.After(patience); !condition(); time.Sleep(pace) {
		select {
		case <-changed:
		case <-time.After(unannounced):
		case <-deadline:
			s.t.Fatalf("gave up waiting until %s", what)
		}
	}
}

// Settle waits until nothing is pending, every active version has had its games, and all standings are fresh.
func (s *Server) Settle() {
	s.t.Helper()
	s.Until("all divisions have settled", func() (settled bool) {
		Check(s.t, s.Store.Pool.QueryRow(s.t.Context(), `SELECT
			NOT EXISTS (SELECT FROM submissions WHERE status NOT IN ('ranked', 'failed', 'built') OR trial_division <> '')
			AND NOT EXISTS (SELECT FROM matches WHERE status = 'pending' AND kind <> 'human')
			AND NOT EXISTS (SELECT FROM runs r WHERE state = 'current'
				AND played <> (SELECT count(*) FROM matches WHERE run_id = r.id AND status = 'done'))
			AND NOT EXISTS (SELECT FROM bots b JOIN contests c ON c.id = b.contest_id WHERE active_id IS NOT NULL AND disqualification = ''
				AND NOT EXISTS (SELECT FROM entries e JOIN runs r ON r.id = e.run_id AND r.state = 'current'
					WHERE e.submission_id = b.active_id AND e.division = b.division AND e.shown
						AND (e.frozen OR e.wins + e.draws + e.losses >= least(c.ladder_games, CASE b.owner_id WHEN 1 THEN 50 END))))`).Scan(&settled))
		return settled
	})
}

// Check fails the test on an error.
func Check(t testing.TB, err error) {
	t.Helper()
	if err != nil {
		t.Fatal(err)
	}
}

// Must is Check for a call with a result: Must(f())(t).
func Must[T any](value T, err error) func(testing.TB) T {
	return func(t testing.TB) T {
		t.Helper()
		Check(t, err)
		return value
	}
}
