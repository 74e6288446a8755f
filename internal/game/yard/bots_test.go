package yard

import (
	"os"
	"path/filepath"
	"strings"
	"testing"

	"github.com/botarena/botarena/internal/game"
	"github.com/botarena/botarena/internal/match"
	"github.com/botarena/botarena/internal/toolchain/toolchaintest"
	"github.com/botarena/botarena/sandbox"
)

func sampleEntry(t *testing.T, role, name string) sandbox.Program {
	t.Helper()
	text, err := os.ReadFile(filepath.Join("testdata", "entries", name))
	if err != nil {
		t.Fatal(err)
	}
	return toolchaintest.File(t, Game(), role, name, string(text))
}

// winsOfMrX plays seeds from 1 in the sandbox. No game may end in a fault.
func winsOfMrX(t *testing.T, games int64, options map[string]string, mrX, police sandbox.Program) (wins int) {
	t.Helper()
	g, runner := Game(), match.NewRunner(toolchaintest.Sandbox(t), 1)
	for seed := int64(1); seed <= games; seed++ {
		replay, logs, err := runner.Run(t.Context(), g, game.Setup{Seed: seed, Options: options}, g.Limits, []sandbox.Program{mrX, police})
		if err != nil {
			t.Fatal(err)
		}
		for seat, player := range replay.Players {
			if player.Fault != nil {
				t.Fatalf("seed %d, %s: %s\n%q", seed, roleNames[seat], player.Fault.Text(), logs[seat])
			}
		}
		wins += replay.Players[mrXSeat].Score
	}
	return wins
}

func TestSampleEntriesPlayWithoutAFault(t *testing.T) {
	t.Parallel()
	for _, pair := range [][2]string{
		{"mrx_bare.cpp", "police_tracker.cpp"},
		{"mrx_double.cpp", "police_tracker.cpp"},
		{"mrx_scribbler.cpp", "police_chatty.cpp"},
		{"both_tables.cpp", "both_tables.cpp"},
	} {
		t.Run(pair[0], func(t *testing.T) {
			t.Parallel()
			winsOfMrX(t, 3, nil, sampleEntry(t, "mrx", pair[0]), sampleEntry(t, "police", pair[1]))
		})
	}
}

// The two entries are deterministic, and this game of theirs is known from another engine.
func TestAKnownGame(t *testing.T) {
	t.Parallel()
	g := Game()
	s := placed(t, 132, [...]int{13, 50, 94, 155, 174})
	s.phase = greeting
	g.Start = func(game.Setup) (game.State, error) { return s, nil }
	programs := []sandbox.Program{sampleEntry(t, "mrx", "mrx_double.cpp"), sampleEntry(t, "police", "police_tracker.cpp")}
	replay, _, err := match.NewRunner(toolchaintest.Sandbox(t), 1).Run(t.Context(), g, game.Setup{}, g.Limits, programs)
	if err != nil {
		t.Fatal(err)
	}
	if s.ending != captured || s.turn != 16 {
		t.Fatalf("%s on turn %d, want a capture on turn 16", s.ending, s.turn)
	}
	if x, p := replay.Replies[mrXSeat][3].Line, replay.Replies[policeSeat][4].Line; x != "0 125 0 113 0" || p != "82 1 67 0 111 0 153 0 140 2" {
		t.Errorf("Mr. X played %q on turn 3, and the police %q on turn 4", x, p)
	}
}

// A few games catch a bot that has broken. docs/scotland-yard.md has the full measurements.
func TestHouseBotsBeatTheLevelBelow(t *testing.T) {
	t.Parallel()
	for _, test := range []struct {
		mrX, police, doubles string
		games                int64
		least, most          int
	}{
		{"random", "heuristic", "on", 10, 0, 1},
		{"heuristic", "random", "on", 10, 9, 10},
		{"search", "heuristic", "on", 4, 3, 4},
		{"heuristic", "search", "on", 6, 0, 1},
		{"search", "search", "off", 1, 0, 1},
	} {
		t.Run(strings.Join([]string{test.mrX, test.police, test.doubles}, ","), func(t *testing.T) {
			t.Parallel()
			mrX, police := toolchaintest.House(t, Game(), "mrx", test.mrX), toolchaintest.House(t, Game(), "police", test.police)
			wins := winsOfMrX(t, test.games, map[string]string{doubleMovesOption: test.doubles}, mrX, police)
			if wins < test.least || wins > test.most {
				t.Errorf("Mr. X won %d of %d games, want %d to %d", wins, test.games, test.least, test.most)
			}
		})
	}
}
