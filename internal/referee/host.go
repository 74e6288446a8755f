// Package referee runs an installed game's referee: a stranger's program, in the sandbox and within bounds. It speaks
// JSON lines (docs/referee-protocol.md) or the protocol of CodinGame's SDK (docs/sdk-games.md). The package knows no
// bots, no database and no particular game.
package referee

import (
	"context"
	"errors"
	"fmt"
	"sync/atomic"
	"time"

	lru "github.com/hashicorp/golang-lru/v2"

	"github.com/botarena/botarena/internal/detect"
	"github.com/botarena/botarena/internal/game"
	"github.com/botarena/botarena/internal/toolchain"
	"github.com/botarena/botarena/sandbox"
)

// Limits bound a referee. Its time is the CPU time that it uses and the time that it sleeps, so a busy
// host fails no referee.
type Limits struct {
	// Step runs from a message to the referee until its next ask or end. The first includes its start-up.
	Step, Match time.Duration
	MemoryBytes int64
}

// DefaultLimits are those of docs/limits.md.
var DefaultLimits = Limits{Step: 10 * time.Second, Match: 2 * time.Minute, MemoryBytes: 512 << 20}

// Host builds referees, and keeps those that serve many matches running between them. It is safe for
// concurrent use, once its fields are set.
type Host struct {
	Limits Limits
	// MatchesServed is how many matches a referee plays before it is replaced, which bounds what it can leak.
	MatchesServed int
	// Trace, unless nil, is told of each line to a referee (">"), from it ("<") and on its stderr ("!").
	Trace func(direction, line string)

	box       *sandbox.Sandbox
	languages *toolchain.Languages
	builder   *toolchain.Builder
	// builds is by a game's FolderHash.
	builds *lru.Cache[string, build]
	idle   pool
	// replaced counts the used referees that failed to start another match.
	replaced atomic.Int64
}

// build is how to get a referee's program, and how to talk to it.
type build struct {
	key     string
	program func(context.Context) (sandbox.Program, error)
	dialect func(game.Setup) dialect
}

// NewHost returns a host with the default limits, which the caller must close.
func NewHost(box *sandbox.Sandbox, languages *toolchain.Languages, builder *toolchain.Builder) *Host {
	const gamesRemembered = 32
	builds, _ := lru.New[string, build](gamesRemembered) // fails only for a size below 1
	return &Host{Limits: DefaultLimits, MatchesServed: matchesServed, box: box, languages: languages, builder: builder, builds: builds}
}

// Attach returns a game that can be played here, building its referee unless this machine has done so.
// A built-in game comes back as it is. The error is a *game.RefereeError if the referee does not build.
func (h *Host) Attach(ctx context.Context, g *game.Game) (*game.Game, error) {
	if g.BuiltIn() {
		return g, nil
	}
	b, err := h.buildOf(g)
	if err == nil {
		_, err = b.program(ctx)
	}
	if failure, ok := errors.AsType[*toolchain.BuildError](err); ok {
		return nil, &game.RefereeError{Game: g.Name, Unbuilt: true, Reason: failure.Reason, Stderr: failure.Log}
	}
	if err != nil {
		return nil, fmt.Errorf("build the referee of %s: %w", g.Name, err)
	}
	attached := *g
	attached.Connect = func(_ context.Context, setup game.Setup) (game.Referee, error) {
		return &session{host: h, build: b, manyMatches: g.Referee.ManyMatches, setup: setup}, nil
	}
	return &attached, nil
}

func (h *Host) buildOf(g *game.Game) (build, error) {
	if known, found := h.builds.Get(g.Referee.FolderHash); found {
		return known, nil
	}
	find := h.folderBuild
	if g.Referee.SDK != "" {
		find = h.sdkBuild
	}
	b, err := find(g)
	if err != nil {
		return build{}, err
	}
	h.builds.Add(g.Referee.FolderHash, b)
	return b, nil
}

// folderBuild builds a game folder's referee as a bot is built.
func (h *Host) folderBuild(g *game.Game) (build, error) {
	files, err := g.AuthorsFiles()
	if err != nil {
		return build{}, err
	}
	plan, err := detect.Plan(h.languages, detect.Request{Files: files, Entry: g.Referee.Entry, Language: g.Referee.Language})
	if err != nil {
		return build{}, err
	}
	key := h.builder.Key(plan)
	compile := func(ctx context.Context) ([]byte, error) {
		artifact, err := h.builder.Build(ctx, plan)
		return artifact.Archive, err
	}
	program := func(ctx context.Context) (sandbox.Program, error) {
		return h.builder.Program(ctx, key, h.Limits.MemoryBytes, compile)
	}
	return build{key: key, program: program, dialect: newJSONDialect}, nil
}

// IdleMemory returns the bytes of memory of each referee that waits for a match.
func (h *Host) IdleMemory() []int64 { return h.idle.memory() }

// Replaced counts the referees that were to serve many matches, and failed to start a later one.
func (h *Host) Replaced() int64 { return h.replaced.Load() }

// Close ends the referees that wait for a match. Those still in one end with it.
func (h *Host) Close() error { return h.idle.close() }
