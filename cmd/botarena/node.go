package main

import (
	"context"
	"errors"
	"fmt"
	"log/slog"
	"net"
	"os"
	"time"

	"github.com/jackc/pgx/v5/pgxpool"

	"github.com/botarena/botarena/internal/game/games"
	"github.com/botarena/botarena/internal/match"
	"github.com/botarena/botarena/internal/queue"
	"github.com/botarena/botarena/internal/server"
	"github.com/botarena/botarena/internal/source"
	"github.com/botarena/botarena/internal/store"
	"github.com/botarena/botarena/internal/toolchain"
	"github.com/botarena/botarena/sandbox"
)

// nodeFlags are common to serve and worker.
type nodeFlags struct {
	Workers      *int          `help:"Matches to play at once (default: one for each core)." env:"BOTARENA_WORKERS" placeholder:"N"`
	Languages    []string      `help:"Offer only these languages (default: all that are installed)." env:"BOTARENA_LANGUAGES" placeholder:"NAME"`
	LanguageDir  string        `help:"A folder of language definitions that add to or replace the built-in ones." env:"BOTARENA_LANGUAGE_DIR" placeholder:"DIR"`
	Cache        string        `help:"The folder for built bots and compilers' caches (default: in the user's cache folder)." env:"BOTARENA_CACHE" placeholder:"DIR"`
	Drain        time.Duration `help:"How long running jobs may take to end after SIGTERM or Ctrl-C." default:"10s" env:"BOTARENA_DRAIN"`
	GitHubAPIURL string        `help:"The API of the GitHub that sources come from." name:"github-api-url" default:"https://api.github.com" env:"BOTARENA_GITHUB_API_URL" placeholder:"URL"`
	GitHubToken  string        `help:"A token that raises GitHub's rate limit. It needs no permissions." name:"github-token" env:"BOTARENA_GITHUB_TOKEN" placeholder:"TOKEN"`
	UserQuotaMiB int64         `help:"How much each user may store in sources and built programs, in MiB." name:"user-quota-mib" default:"512" env:"BOTARENA_USER_QUOTA_MIB"`
	MetricsToken string        `help:"Make /metrics ask for this bearer token." env:"BOTARENA_METRICS_TOKEN" placeholder:"TOKEN"`
	LogFormat    string        `help:"text or json." enum:"text,json" default:"text" env:"BOTARENA_LOG_FORMAT"`
	LogLevel     slog.Level    `help:"debug (which logs every request), info, warn or error." default:"info" env:"BOTARENA_LOG_LEVEL"`
}

func (f nodeFlags) slots() int {
	if f.Workers == nil {
		return match.Cores()
	}
	return *f.Workers
}

// node is all of a process that can be checked before the database is touched.
type node struct {
	languages *toolchain.Languages
	quota     int64
	// worker is nil in a process that plays no matches.
	worker *server.WorkerParts
}

// prepare sets up logging and the sandbox.
func (f nodeFlags) prepare() (n node, err error) {
	options := &slog.HandlerOptions{Level: f.LogLevel}
	slog.SetDefault(slog.New(slog.NewTextHandler(os.Stderr, options)))
	if f.LogFormat == "json" {
		slog.SetDefault(slog.New(slog.NewJSONHandler(os.Stderr, options)))
	}
	const mostSlots = 1024
	if f.slots() < 0 || f.slots() > mostSlots {
		return n, fmt.Errorf("--workers must be from 0 to %d, not %d", mostSlots, f.slots())
	}
	const mostMiB = 1 << 30
	if f.UserQuotaMiB < 1 || f.UserQuotaMiB > mostMiB {
		return n, fmt.Errorf("--user-quota-mib must be from 1 to %d, not %d", mostMiB, f.UserQuotaMiB)
	}
	n.quota = f.UserQuotaMiB << 20
	n.languages, err = toolchain.LoadLanguages(f.LanguageDir)
	if err != nil || f.slots() == 0 {
		return n, err
	}
	n.worker = &server.WorkerParts{WorkerConfig: queue.WorkerConfig{Slots: f.slots(), Drain: max(f.Drain, time.Millisecond)}}
	for _, name := range f.Languages {
		language, err := n.languages.Find(name)
		if err != nil {
			return n, err
		}
		n.worker.Languages = append(n.worker.Languages, language.Name)
	}
	n.worker.GitHub, err = source.NewGitHub(f.GitHubAPIURL, f.GitHubToken)
	if err != nil {
		return n, err
	}
	n.worker.Sandbox, err = sandbox.New()
	if err != nil {
		return n, err
	}
	cache := f.Cache
	if cache == "" {
		cache, err = toolchain.DefaultCacheDir()
		if err != nil {
			return n, err
		}
	}
	n.worker.Cache = cache
	n.worker.Builder, err = toolchain.NewBuilder(n.worker.Sandbox, n.languages, cache)
	return n, err
}

// run lets start add the process's parts, and waits until all of them have stopped.
func (n node) run(ctx context.Context, pool *pgxpool.Pool, start func(*server.Process) error) error {
	ctx, stop := context.WithCancel(ctx)
	defer stop()
	process, err := server.New(ctx, server.Config{DB: store.New(pool), Games: games.All(), Languages: n.languages, Quota: n.quota})
	if err != nil {
		return err
	}
	err = start(process)
	if err == nil && n.worker != nil {
		err = n.work(process)
	}
	if ctx.Err() != nil {
		err = nil // told to stop while its parts were starting, which is as clean a stop as any
	} else if err != nil {
		stop()
	} else if err := tellSystemdReady(); err != nil {
		slog.Warn("could not tell systemd that botarena is ready", "error", err)
	}
	return errors.Join(err, process.Wait())
}

func (n node) work(process *server.Process) error {
	languages, err := process.Work(*n.worker)
	if err != nil {
		return err
	}
	process.Warm(n.worker.Builder, languages)
	slog.Info("the worker is ready", "slots", n.worker.Slots, "languages", languages, "hard_memory_limit", n.worker.Sandbox.HasHardMemoryLimit())
	return nil
}

func listen(ctx context.Context, addr string) (net.Listener, error) {
	listener, err := new(net.ListenConfig).Listen(ctx, "tcp", addr)
	if err != nil {
		return nil, fmt.Errorf("%w; choose another address with --addr, such as 127.0.0.1:8081", err)
	}
	return listener, nil
}
