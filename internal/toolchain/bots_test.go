package toolchain_test

import (
	"errors"
	"os"
	"path"
	"path/filepath"
	"slices"
	"strings"
	"testing"
	"time"

	"github.com/botarena/botarena/internal/detect"
	"github.com/botarena/botarena/internal/game"
	"github.com/botarena/botarena/internal/game/games"
	"github.com/botarena/botarena/internal/game/pacman"
	"github.com/botarena/botarena/internal/match"
	"github.com/botarena/botarena/internal/source"
	"github.com/botarena/botarena/internal/toolchain"
	"github.com/botarena/botarena/internal/toolchain/toolchaintest"
	"github.com/botarena/botarena/sandbox"
)

func pacmanRequest(files source.Files) detect.Request {
	g := pacman.Game()
	return detect.Request{Game: g, Role: g.Roles[0].Name, Files: files}
}

func planOf(t testing.TB, request detect.Request) *toolchain.Plan {
	t.Helper()
	plan, err := detect.Plan(toolchaintest.Languages(t), request)
	if err != nil {
		t.Fatal(err)
	}
	return plan
}

// unhurried keeps tests of what a bot does apart from how fast it does it.
func unhurried(limits game.Limits) game.Limits {
	limits.FirstAnswer, limits.Answer = 20*time.Second, 5*time.Second
	return limits
}

// answer sends a program the line "3 4".
func answer(t *testing.T, box *sandbox.Sandbox, program sandbox.Program) string {
	t.Helper()
	bot, err := match.StartBot(t.Context(), box, program, unhurried(pacman.Game().Limits))
	if err != nil {
		t.Fatal(err)
	}
	defer bot.Close()
	reply, err := bot.Ask(t.Context(), game.Request{Turn: 1, Input: []byte("3 4\n")})
	if err != nil || reply.Fault != nil {
		t.Fatalf("no answer: %v %v\n%s", err, reply.Fault, bot.Stderr())
	}
	return reply.Line
}

func buildError(t *testing.T, builder *toolchain.Builder, plan *toolchain.Plan) string {
	t.Helper()
	_, err := builder.Build(t.Context(), plan)
	failure, ok := errors.AsType[*toolchain.BuildError](err)
	if !ok {
		t.Fatalf("the build gave %v, want a BuildError", err)
	}
	if strings.Contains(failure.Log, "/botarena/") || failure.Reason.JA == "" {
		t.Errorf("the log shows the sandbox's folders, or the reason is untranslated: %+v\n%s", failure, failure.Log)
	}
	return failure.Reason.EN + "\n" + failure.Log
}

// Each bot in testdata/bots answers "MOVE 7", or else its build "fails" or it "crashes" with the
// given words. "says" gives words of a good build's log.
func TestBotsAsPeopleHaveThem(t *testing.T) {
	for _, language := range toolchaintest.Tested(t) {
		for name, f := range toolchaintest.Fixtures(t, filepath.Join("testdata", "bots", language.Name+".txtar")) {
			t.Run(language.Name+"/"+name, func(t *testing.T) {
				t.Parallel()
				request := stored(t, pacmanRequest(f.Files))
				plan := planOf(t, request)
				if plan.Language != language.Name || f.Want["entry"] != nil && plan.Entry != f.Want["entry"][0] {
					t.Fatalf("chose %s in %s, want %v in %s", plan.Entry, plan.Language, f.Want["entry"], language.Name)
				}
				for _, unneeded := range f.Want["without"] {
					if _, ok := plan.Files[unneeded]; ok {
						t.Errorf("the plan has %s", unneeded)
					}
				}
				switch {
				case f.Want["fails"] != nil:
					wantWords(t, buildError(t, toolchaintest.Builder(t), plan), f.Want["fails"])
				case f.Want["crashes"] != nil:
					wantWords(t, lastWords(t, toolchaintest.Program(t, request)), f.Want["crashes"])
				default:
					if got := answer(t, toolchaintest.Sandbox(t), toolchaintest.Program(t, request)); got != "MOVE 7" {
						t.Errorf("answered %q", got)
					}
				}
				if f.Want["says"] != nil {
					artifact, _ := toolchaintest.Builder(t).Build(t.Context(), plan)
					wantWords(t, artifact.Log, f.Want["says"])
				}
			})
		}
	}
}

func wantWords(t *testing.T, log string, wanted []string) {
	t.Helper()
	for _, words := range wanted {
		if !strings.Contains(log, words) {
			t.Errorf("the log lacks %q:\n%s", words, log)
		}
	}
}

// lastWords returns the stderr of a program that crashes, which must speak only of the bot's own files.
func lastWords(t *testing.T, program sandbox.Program) string {
	t.Helper()
	g := pacman.Game()
	replay, logs := play(t, g, unhurried(g.Limits), program, program)
	stderr := string(slices.Concat(logs[0]...))
	if replay.Players[0].Status != match.Crash || strings.Contains(stderr, "/bot/") {
		t.Errorf("got %+v, want a crash in the bot's own files:\n%s", replay.Players[0], stderr)
	}
	return stderr
}

// stored returns a request as a worker makes it from what the site has kept.
func stored(t *testing.T, request detect.Request) detect.Request {
	t.Helper()
	plan := planOf(t, request)
	found, err := detect.Bot(toolchaintest.Languages(t), request)
	if err != nil {
		t.Fatal(err)
	}
	request.Files, request.Entry, request.Language = found.Files, plan.Entry, plan.Language
	if again := planOf(t, request); again.Files.Hash() != plan.Files.Hash() {
		t.Errorf("what is stored builds %v, not %v", again.Files.Names(), plan.Files.Names())
	}
	return request
}

func play(t *testing.T, g *game.Game, limits game.Limits, programs ...sandbox.Program) (*match.Replay, []match.Log) {
	t.Helper()
	for {
		replay, logs, err := match.NewRunner(toolchaintest.Sandbox(t), 1).Run(t.Context(), g, game.Setup{Seed: 3}, limits, programs)
		if err == nil {
			return replay, logs
		}
		if !errors.Is(err, match.ErrStalled) {
			t.Fatal(err)
		}
	}
}

// A starter is sent as a paste, so its language has to be told from its text.
func TestEveryStarterPlaysEverySeat(t *testing.T) {
	for _, g := range games.All() {
		for _, language := range toolchaintest.Tested(t) {
			starter, err := g.Starter(language.Name)
			if err != nil {
				t.Fatal(err)
			}
			t.Run(g.Name+"/"+language.Name, func(t *testing.T) {
				t.Parallel()
				var programs []sandbox.Program
				for seat := range g.SeatCounts[0] {
					request := detect.Request{Game: g, Role: g.RoleOf(seat).Name, Files: source.Files{source.PasteName: starter.Source}}
					if got := planOf(t, request).Language; got != language.Name {
						t.Fatalf("taken for %s", got)
					}
					programs = append(programs, toolchaintest.Program(t, request))
				}
				replay, logs := play(t, g, unhurried(g.Limits), programs...)
				for seat, player := range replay.Players {
					if player.Status != match.OK || !player.Warning.IsZero() || len(slices.Concat(logs[seat]...)) > 0 {
						t.Errorf("seat %d: %s %v\n%s", seat+1, player.Status, player.Fault, logs[seat])
					}
				}
			})
		}
	}
}

// A good sample scores. The name of a bad one begins with what must be reported.
func TestSampleSubmissions(t *testing.T) {
	samples, _ := filepath.Glob("testdata/submissions/*/*")
	if len(samples) == 0 {
		t.Fatal("no samples")
	}
	for _, sample := range samples {
		t.Run(strings.TrimPrefix(sample, "testdata/submissions/"), func(t *testing.T) {
			t.Parallel()
			content, err := os.ReadFile(sample)
			if err != nil {
				t.Fatal(err)
			}
			name, request := path.Base(sample), pacmanRequest(source.Files{path.Base(sample): content})
			plan := planOf(t, request)
			if pasted := planOf(t, pacmanRequest(source.Files{source.PasteName: content})); pasted.Language != plan.Language {
				t.Errorf("as a paste it is taken for %s, not %s", pasted.Language, plan.Language)
			}
			want, limits := match.OK, unhurried(request.Game.Limits)
			if strings.Contains(sample, "/bad/") {
				want = match.Status(name[:strings.IndexAny(name, "_.")])
			}
			switch want {
			case "build":
				words := map[string]string{"build_typo.cpp": "build_typo.cpp:", "build_endless_include.cpp": "limit of 1024 MiB of memory"}[name]
				if log := buildError(t, toolchaintest.Builder(t), plan); !strings.Contains(log, words) {
					t.Errorf("the log lacks %q:\n%s", words, log)
				}
				return
			case match.Timeout:
				limits = request.Game.Limits
			case match.Memory:
				limits.MemoryBytes = 64 << 20
			}
			replay, logs := play(t, request.Game, limits, toolchaintest.Program(t, request), toolchaintest.House(t, request.Game, request.Role, "wood2"))
			bot, opponent := replay.Players[0], replay.Players[1]
			if bot.Status != want || want == match.OK && bot.Score == 0 || opponent.Status != match.OK {
				t.Errorf("%+v against %+v, want %s\n%.1000s", bot, opponent, want, logs[0])
			}
		})
	}
}
