package folders_test

import (
	"fmt"
	"io/fs"
	"math"
	"math/rand/v2"
	"os"
	"reflect"
	"slices"
	"strings"
	"testing"

	"github.com/botarena/botarena/internal/game"
	"github.com/botarena/botarena/internal/game/nim"
	"github.com/botarena/botarena/internal/match"
	"github.com/botarena/botarena/internal/source"
)

// expectResult compares each seat's "rank:score", followed by its fault if it has one.
func expectResult(t *testing.T, what string, replay *match.Replay, want ...string) {
	t.Helper()
	for seat, player := range replay.Players {
		got := fmt.Sprintf("%d:%d", player.Rank, player.Score)
		result, fault, _ := strings.Cut(want[seat], " ")
		if got != result || (fault != "") != (player.Fault != nil) || fault != "" && !strings.Contains(player.Fault.Text().EN, fault) {
			t.Errorf("%s: seat %d has %s and the fault %+v, want %s", what, seat, got, player.Fault, want[seat])
		}
	}
}

func TestReversi(t *testing.T) {
	t.Parallel()
	g := shipped(t, "reversi")
	fromTheStart := game.Setup{Options: map[string]string{"opening": "0"}}
	expectResult(t, "the shortest game", play(t, g, fromTheStart, saying("e6", "E3 ", "g5", "e7", "c5"), saying("f4", "f6", "d6", "f5")), "1:13", "2:0")
	expectResult(t, "a move that traps nothing", play(t, g, fromTheStart, saying("a1"), saying("")), "2:0 the legal ones are d3, c4, f5, e6", "1:64")

	// Black has no move after these eight, which is the earliest that a pass can come.
	both := saying("d3", "c3", "b3", "b2", "f5", "a3", "a1", "c1", "")
	expectResult(t, "a pass", play(t, g, fromTheStart, both, both), "1:64", "2:0 not a legal move")
}

func TestLightCycles(t *testing.T) {
	t.Parallel()
	g := shipped(t, "lightcycles")
	setup := game.Setup{Seed: 5}
	// No wall touches a start, so the first steps are safe on any seed.
	expectResult(t, "turning back", play(t, g, setup, saying("UP", "DOWN"), saying("up", " LEFT")), "2:1", "1:2")
	expectResult(t, "both crash", play(t, g, setup, saying("UP", "DOWN"), saying("LEFT", "RIGHT")), "1:1", "1:1")
	expectResult(t, "a fault is worse than a crash", play(t, g, setup, saying("UP", "DOWN"), saying("UP", "UP UP"), saying("\x00\"\\é"), saying("UP", "LEFT")),
		"2:1", "3:1 must be UP", "4:0 must be UP", "1:2")
}

// arenaOf returns the rows that a seed gives, and the starts of two riders.
func arenaOf(t *testing.T, g *game.Game, seed int64) (rows, starts []string) {
	t.Helper()
	input := must(play(t, g, game.Setup{Seed: seed}, saying(""), saying("")).Transcript(g))(t).Input(0)
	lines := strings.Split(string(input), "\n")
	return lines[1:21], lines[21:23]
}

func TestLightCyclesArenasAreFair(t *testing.T) {
	t.Parallel()
	g := shipped(t, "lightcycles")
	arenas := map[string]bool{}
	for seed := range int64(30) {
		rows, starts := arenaOf(t, g, seed)
		arenas[fmt.Sprint(rows, starts)] = true
		for y, row := range rows {
			for x := range row {
				if row[x] != rows[x][19-y] {
					t.Fatalf("seed %d: the arena changes with a quarter turn:\n%s", seed, strings.Join(rows, "\n"))
				}
			}
		}
	}
	if len(arenas) < 30 {
		t.Errorf("30 seeds gave %d arenas", len(arenas))
	}
}

func TestLightCyclesThatMeetAreBothOut(t *testing.T) {
	t.Parallel()
	g := shipped(t, "lightcycles")
	for seed := range int64(100) {
		rows, starts := arenaOf(t, g, seed)
		var x, y int
		must(fmt.Sscan(starts[0], &x, &y))(t)
		// From (x, y) and (19-x, 19-y), both reach (19-x, y) after as many steps if x equals y and no wall is in the way.
		if x != y || strings.Contains(rows[y][x:20-x], "#") {
			continue
		}
		want := fmt.Sprint("1:", 18-2*x)
		expectResult(t, "meeting", play(t, g, game.Setup{Seed: seed}, saying("RIGHT"), saying("UP")), want, want)
		return
	}
	t.Fatal("no seed has a clear way to a meeting")
}

func TestLiarsDiceRefusesIllegalAnswers(t *testing.T) {
	t.Parallel()
	g := shipped(t, "liars-dice")
	for answer, reason := range map[string]string{
		"BID 2 4": "not higher", "BID 2 3": "not higher", "BID 1 6": "not higher", "BID 11 2": "from 1 to 10", "BID 3 1": "a face from 2 to 6",
		"BID 3": "must be BID count face", "BID 3 ４": "must be BID count face",
	} {
		expectResult(t, answer, play(t, g, game.Setup{}, saying("bid  2 4"), saying(answer)), "1:5", "2:0 "+reason)
	}
	expectResult(t, "opening with a challenge", play(t, g, game.Setup{}, saying("LIAR"), saying("")), "2:0 no bid to challenge", "1:5")
}

func TestLiarsDiceChallengesCostTheOneWhoIsWrong(t *testing.T) {
	t.Parallel()
	g := shipped(t, "liars-dice")
	random, verdicts := rand.New(rand.NewPCG(1, 0)), map[bool]int{}
	bold := answering(func(input string) string {
		if strings.HasSuffix(input, "\n0 0\n") || random.IntN(4) > 0 {
			return "RAISE"
		}
		return "LIAR"
	})
	for seed := range int64(5) {
		replay := play(t, g, game.Setup{Seed: seed}, bold, bold, bold)
		var bidder, challenger, claimed, claimedFace, found int
		for line := range strings.Lines(string(must(replay.Transcript(g))(t).Input(0))) {
			var action string
			var seat, dice, face int
			_, _ = fmt.Sscan(line, &action, &seat, &dice, &face) // Other lines match no case.
			switch {
			case action == "BID":
				bidder, claimed, claimedFace, found = seat, dice, face, 0
			case action == "LIAR":
				challenger = seat
			case action == "SHOW" && (face == 1 || face == claimedFace):
				found += dice
			case action == "LOSE":
				wasTrue := found >= claimed
				verdicts[wasTrue]++
				if want := map[bool]int{true: challenger, false: bidder}[wasTrue]; seat != want {
					t.Errorf("seed %d: %d of %d dice were found and seat %d lost one, want seat %d", seed, found, claimed, seat, want)
				}
			}
		}
	}
	if verdicts[true] < 3 || verdicts[false] < 3 {
		t.Errorf("too few true or false bids were tried: %v", verdicts)
	}
}

func TestLiarsDiceShowsASeatOnlyItsOwnDice(t *testing.T) {
	t.Parallel()
	// Seat 2 fails in the first round and seat 0 in the second, so no challenge ever shows the dice.
	replay := play(t, shipped(t, "liars-dice"), game.Setup{Seed: 9}, saying("RAISE", ""), saying("RAISE"), saying(""))
	for seat := range 3 {
		seen := map[string]bool{}
		for _, frame := range must(replay.SeenBy(seat))(t) {
			for _, s := range shapesOf(t, frame) {
				if id := strings.Fields(fmt.Sprint(s.ID)); id[0] == "die" && strings.ContainsAny(s.Src, "123456") {
					seen[id[1]] = true
				}
			}
		}
		if !reflect.DeepEqual(seen, map[string]bool{fmt.Sprint(seat): true}) {
			t.Errorf("seat %d saw the dice of the seats %v", seat, seen)
		}
	}
}

func TestNimAsAFolderGivesTheBuiltInResults(t *testing.T) {
	t.Parallel()
	files, folder := source.Files{}, os.DirFS("testdata/nim")
	for _, name := range []string{"game.toml", "rules.md", "referee.py", "house/perfect.py"} {
		files[name] = must(fs.ReadFile(folder, name))(t)
	}
	games := []*game.Game{nim.Game(), attach(t, files)}
	odd := []string{"0", "4", "-1", "+2", " 03\t", "", "1 1", "1.0", "１", "1_0", "\x1c1", "\u00a02", "99999999999999999999"}
	seeds := []int64{math.MaxInt64, 1 << 53, 1<<53 + 1}
	for seed := range int64(200) {
		seeds = append(seeds, seed)
	}
	faults := 0
	for _, seed := range seeds {
		var inputs, results [2][]string
		for i, g := range games {
			random := rand.New(rand.NewPCG(uint64(seed), 1))
			bot := answering(func(input string) string {
				inputs[i] = append(inputs[i], input)
				if random.IntN(15) == 0 {
					return odd[random.IntN(len(odd))]
				}
				return fmt.Sprint(1 + random.IntN(3))
			})
			for _, player := range play(t, g, game.Setup{Seed: seed}, bot, bot).Players {
				results[i] = append(results[i], fmt.Sprint(player.Score, player.Rank, player.Status))
				if player.Fault != nil {
					results[i] = append(results[i], player.Fault.Text().EN)
					faults++
				}
			}
		}
		if !slices.Equal(inputs[0], inputs[1]) || !slices.Equal(results[0], results[1]) {
			t.Fatalf("seed %d: built in, %q and %q; as a folder, %q and %q", seed, inputs[0], results[0], inputs[1], results[1])
		}
	}
	if faults == 0 || faults == 2*len(seeds) {
		t.Errorf("%d of the matches had a fault, want some but not all", faults)
	}
}
