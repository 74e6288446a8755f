package folders_test

import (
	"context"
	"encoding/json"
	"math/rand/v2"
	"path"
	"strings"
	"testing"

	"github.com/botarena/botarena/internal/game"
	"github.com/botarena/botarena/internal/game/folders"
	"github.com/botarena/botarena/internal/gamefolder"
	"github.com/botarena/botarena/internal/match"
	"github.com/botarena/botarena/internal/referee"
	"github.com/botarena/botarena/internal/shapes"
	"github.com/botarena/botarena/internal/source"
	"github.com/botarena/botarena/internal/stub"
	"github.com/botarena/botarena/internal/toolchain/toolchaintest"
	"github.com/botarena/botarena/sandbox"
)

func must[T any](value T, err error) func(*testing.T) T {
	return func(t *testing.T) T {
		t.Helper()
		if err != nil {
			t.Fatal(err)
		}
		return value
	}
}

func attach(t *testing.T, files source.Files) *game.Game {
	t.Helper()
	host := referee.NewHost(toolchaintest.Sandbox(t), toolchaintest.Languages(t), toolchaintest.Builder(t))
	t.Cleanup(func() { must(0, host.Close())(t) })
	return must(host.Attach(t.Context(), must(gamefolder.Load(files, toolchaintest.Languages(t)))(t)))(t)
}

func shipped(t *testing.T, name string) *game.Game {
	t.Helper()
	return attach(t, must(folders.Files(name))(t))
}

// answering is a seat that is a function of its input.
type answering func(input string) string

func (a answering) Ask(_ context.Context, request game.Request) (match.Reply, error) {
	return match.Reply{Line: a(string(request.Input))}, nil
}

// saying gives some answers in order, and then repeats the last.
func saying(lines ...string) answering {
	return func(string) string {
		line := lines[0]
		if len(lines) > 1 {
			lines = lines[1:]
		}
		return line
	}
}

func play(t *testing.T, g *game.Game, setup game.Setup, seats ...match.Seat) *match.Replay {
	t.Helper()
	setup.Seats = len(seats)
	return must(match.Play(t.Context(), g, setup, seats))(t)
}

func run(t *testing.T, g *game.Game, seed int64, programs ...sandbox.Program) *match.Replay {
	t.Helper()
	setup := game.Setup{Seed: seed, Seats: len(programs)}
	replay, _, err := match.NewRunner(toolchaintest.Sandbox(t), 1).Run(t.Context(), g, setup, g.Limits, programs)
	must(0, err)(t)
	checkNoFaults(t, replay)
	return replay
}

func checkNoFaults(t *testing.T, replay *match.Replay) {
	t.Helper()
	for seat, player := range replay.Players {
		if player.Fault != nil {
			t.Fatalf("seed %d, seat %d: %s", replay.Setup.Seed, seat, player.Fault.Text())
		}
	}
}

func TestEachHouseBotBeatsTheOneBefore(t *testing.T) {
	// Dice need more games to tell skill from luck. The bots are deterministic, so the count of wins is too.
	for name, games := range map[string]int{"reversi": 8, "lightcycles": 10, "liars-dice": 16} {
		t.Run(name, func(t *testing.T) {
			t.Parallel()
			g := shipped(t, name)
			for i, stronger := range g.HouseBots[1:] {
				weaker, wins := g.HouseBots[i], 0
				bots := []sandbox.Program{toolchaintest.House(t, g, stronger.Role, stronger.Name), toolchaintest.House(t, g, weaker.Role, weaker.Name)}
				for seed := range games {
					seat := seed % 2
					if run(t, g, int64(seed), bots[seat], bots[1-seat]).Players[1-seat].Rank == 2 {
						wins++
					}
				}
				if wins*3 < games*2 {
					t.Errorf("%s beat %s in %d of %d games, want at least two thirds", stronger.Name, weaker.Name, wins, games)
				}
			}
		})
	}
}

type shape struct {
	ID     any
	Src    string
	Answer string
	Keep   bool
}

func shapesOf(t *testing.T, frame json.RawMessage) []shape {
	t.Helper()
	var fields struct{ Shapes []shape }
	must(0, json.Unmarshal(frame, &fields))(t)
	return fields.Shapes
}

// clicking is a person who chooses any shape that has an answer.
func clicking(t *testing.T, seed uint64) *match.Person {
	random := rand.New(rand.NewPCG(seed, 0))
	return &match.Person{Choose: func(_ context.Context, question match.Question) (string, error) {
		if !question.Refusal.IsZero() {
			t.Fatalf("a shape's answer was refused: %s", question.Refusal)
		}
		var answers []string
		for i, frame := range question.Frames {
			for _, s := range shapesOf(t, frame) {
				if s.Answer != "" && (s.Keep || i == len(question.Frames)-1) {
					answers = append(answers, s.Answer)
				}
			}
		}
		if len(answers) == 0 {
			t.Fatalf("there is nothing to click on turn %d", question.Request.Turn)
		}
		return answers[random.IntN(len(answers))], nil
	}}
}

// everyFolder runs a test on each shipped game and each template.
func everyFolder(t *testing.T, test func(t *testing.T, files source.Files, g *game.Game)) {
	all := map[string]source.Files{}
	for _, name := range folders.Names() {
		all[name] = must(folders.Files(name))(t)
	}
	for _, language := range folders.TemplateLanguages() {
		all[language] = must(folders.Template(language, "coins"))(t)
	}
	for name, files := range all {
		t.Run(name, func(t *testing.T) {
			t.Parallel()
			test(t, files, attach(t, files))
		})
	}
}

func TestEveryFolderCanBePlayedByClicking(t *testing.T) {
	everyFolder(t, func(t *testing.T, _ source.Files, g *game.Game) {
		checkNoFaults(t, play(t, g, game.Setup{Seed: 1}, clicking(t, 1), clicking(t, 2)))
	})
}

func TestStartersPlayWholeMatchesThatAreWellDrawn(t *testing.T) {
	everyFolder(t, func(t *testing.T, files source.Files, g *game.Game) {
		name, text, err := must(stub.Parse(files["stub.txt"]))(t).Starter("python")
		must(0, err)(t)
		for own, content := range files {
			if strings.TrimSuffix(own, path.Ext(own)) == "starter" {
				name, text = own, content
			}
		}
		best := g.HouseBots[len(g.HouseBots)-1]
		bots := []sandbox.Program{toolchaintest.House(t, g, best.Role, best.Name)}
		for len(bots) < g.SeatCounts[len(g.SeatCounts)-1] {
			bots = append(bots, toolchaintest.File(t, g, best.Role, name, string(text)))
		}
		for _, frame := range must(run(t, g, 1<<62, bots...).Transcript(g))(t).Frames {
			must(0, shapes.Check(frame))(t)
			for _, s := range shapesOf(t, frame) {
				if s.Src != "" && files[s.Src] == nil {
					t.Fatalf("there is no picture %s", s.Src)
				}
			}
		}
	})
}
