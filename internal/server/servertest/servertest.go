// Package servertest runs a whole botarena inside a test: the site, the scheduler and a worker on a real
// PostgreSQL and the real sandbox, with a fake GitHub. Its package needs storetest.Main.
package servertest

import (
	"context"
	"net"
	"strings"
	"testing"
	"time"

	"github.com/botarena/botarena/internal/contest"
	"github.com/botarena/botarena/internal/contest/submissions"
	"github.com/botarena/botarena/internal/game"
	"github.com/botarena/botarena/internal/game/games"
	"github.com/botarena/botarena/internal/identity"
	"github.com/botarena/botarena/internal/queue"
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
	// Catalog is the games that the server has; nil means Games.
	Catalog game.Catalog
	// Quota is as in server.Config.
	Quota int64
	// GitHubToken is that of every worker.
	GitHubToken string
	// DatabaseURL, if set, is a database that has been in use, such as a restored one.
	DatabaseURL string
}

// Server is a running botarena.
type Server struct {
	*server.Process
	URL         string
	DatabaseURL string
	Store       *store.Store
	Admin       *identity.User
	GitHub      *githubtest.Server

	t       testing.TB
	options Options
	// workerStore is the database as workers have it.
	workerStore *store.Store
	// stop ends the process that serves the site.
	stop func()
}

// Start returns once the site answers. The house bots are still on their way: see Settle.
func Start(t testing.TB, options Options) *Server {
	t.Helper()
	if options.Catalog == nil {
		options.Catalog = Games()
	}
	if options.DatabaseURL == "" {
		options.DatabaseURL = storetest.URL(t)
	}
	s := &Server{t: t, options: options, DatabaseURL: options.DatabaseURL, GitHub: githubtest.New(t)}
	s.Store = store.New(storetest.Connect(t, s.DatabaseURL))
	s.workerStore = storetest.AsWorker(t, s.Store)
	s.Process, s.stop = s.NewProcess()
	Check(t, s.Accounts.EnsureAdmin(t.Context(), Password))
	s.Admin = Must(s.Store.UserByID(t.Context(), Must(s.Accounts.Profile(t.Context(), "admin"))(t).ID))(t)
	if options.Games == nil {
		options.Games = games.Featured()
	}
	Check(t, s.Contests.Settings.Prepare(t.Context(), options.Games...))
	for _, slug := range options.Games {
		s.Exec(`UPDATE contests SET ladder_games = $2 WHERE slug = $1`, slug, LadderGames)
	}

	s.serve("127.0.0.1:0")
	if !options.NoWorker {
		s.AddWorker()
	}
	return s
}

func (s *Server) serve(address string) {
	listener := Must(new(net.ListenConfig).Listen(s.t.Context(), "tcp", address))(s.t)
	s.URL = "http://" + listener.Addr().String()
	Check(s.t, s.ServeSite(listener, s.options.Site))
	s.Schedule(1<<30, 1<<30)
}

// Restart replaces the site and the scheduler by those of a release that has other games, or with nil the same.
// The site gets a new URL. Workers go on as they are, and later ones have the new games.
func (s *Server) Restart(catalog game.Catalog) {
	s.t.Helper()
	s.restart(catalog, "127.0.0.1:0")
}

// RestartInPlace is Restart at the same URL, so that open pages can connect again.
func (s *Server) RestartInPlace() {
	s.t.Helper()
	s.restart(nil, strings.TrimPrefix(s.URL, "http://"))
}

func (s *Server) restart(catalog game.Catalog, address string) {
	s.t.Helper()
	s.stop()
	if catalog != nil {
		s.options.Catalog = catalog
	}
	s.Process, s.stop = s.NewProcess()
	Check(s.t, s.Contests.Settings.Prepare(s.t.Context()))
	s.serve(address)
}

// Exec runs a statement on the database.
func (s *Server) Exec(sql string, args ...any) {
	s.t.Helper()
	Must(s.Store.Pool.Exec(s.t.Context(), sql, args...))(s.t)
}

// Configure changes a contest's settings as its admin.
func (s *Server) Configure(slug string, edit func(*contest.AllSettings)) {
	s.t.Helper()
	Check(s.t, s.Contests.Settings.Update(s.t.Context(), s.Admin, s.Contest(slug), func(settings contest.AllSettings) (contest.AllSettings, error) {
		edit(&settings)
		return settings, nil
	}))
}

// NewProcess starts another process on the same database, with no parts yet. It ends with stop, or with the test.
func (s *Server) NewProcess() (process *server.Process, stop func()) { return s.newProcess(s.Store) }

func (s *Server) newProcess(db *store.Store) (process *server.Process, stop func()) {
	ctx, cancel := context.WithCancel(context.Background())
	process = Must(server.New(ctx, server.Config{DB: db, Games: s.options.Catalog, Languages: toolchaintest.Languages(s.t), Quota: s.options.Quota}))(s.t)
	stop = func() {
		cancel()
		if err := process.Wait(); err != nil {
			s.t.Error(err)
		}
	}
	s.t.Cleanup(stop)
	return process, stop
}

// AddWorker starts a worker with two slots, offering the given languages or else all. It has only the workers' role.
func (s *Server) AddWorker(languages ...string) (stop func()) {
	process, stop := s.newProcess(s.workerStore)
	Must(process.Work(server.WorkerParts{
		WorkerConfig: queue.WorkerConfig{Slots: 2, Languages: languages, Drain: time.Millisecond},
		Sandbox:      toolchaintest.Sandbox(s.t), Builder: toolchaintest.StandardBuilder(s.t), GitHub: Must(source.NewGitHub(s.GitHub.URL, s.options.GitHubToken))(s.t),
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
	return Must(s.Contests.Catalog.Contest(s.t.Context(), slug))(s.t)
}

// User registers a user.
func (s *Server) User(name string) *identity.User {
	s.t.Helper()
	return Must(s.Accounts.Register(s.t.Context(), name, Password))(s.t)
}

// Starter returns a game's starter in a language.
func (s *Server) Starter(slug, language string) string {
	s.t.Helper()
	return string(Must(s.Contest(slug).Game.Starter(language))(s.t).Source)
}

// Submit pastes a source, and returns the submission's id.
func (s *Server) Submit(user *identity.User, slug, division, bot, text string) int64 {
	s.t.Helper()
	request := submissions.Request{Bot: bot, Divisions: []string{division}, Files: Must(source.FromPaste([]byte(text)))(s.t)}
	return Must(s.Send(user, slug, request))(s.t)[0]
}

// Send submits a request that arrives now.
func (s *Server) Send(user *identity.User, slug string, request submissions.Request) ([]int64, error) {
	arrival, err := s.Contests.Submissions.Arrive(s.t.Context(), user, s.Contest(slug), time.Now())
	if err != nil {
		return nil, err
	}
	defer arrival.Close(s.t.Context())
	return s.Contests.Submissions.Submit(s.t.Context(), user, arrival, request)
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
