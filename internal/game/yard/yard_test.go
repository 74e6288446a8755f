package yard

import (
	"crypto/sha256"
	"fmt"
	"io/fs"
	"math"
	"regexp"
	"strings"
	"testing"

	"github.com/botarena/botarena/internal/game"
)

func TestTheBoardIsLondon(t *testing.T) {
	b := begin(t, game.Setup{}).board
	var links, served [4]int
	var stations [4]stationSet
	for _, link := range b.Links {
		links[link[0]]++
		stations[link[0]] = stations[link[0]].with(setOf(link[1], link[2]))
		served[link[0]] = stations[link[0]].size()
	}
	if links != [...]int{346, 99, 20, 3} || served != [...]int{199, 62, 14, 4} {
		t.Errorf("%v links serve %v stations", links, served)
	}
}

func TestTheGreeting(t *testing.T) {
	s, err := Game().Begin(game.Setup{Seed: 12345})
	if err != nil {
		t.Fatal(err)
	}
	for seat, role := range []string{"mrx", "police"} {
		request := s.Requests()[seat]
		text := string(request.Input)
		head := "yard 1 " + role + "\nstations 199\nstart 18 13 26 29 34 50 53 91 94 103 112 117 132 138 141 155 174 197 198\nlinks 468\n0 1 8\n0 1 9\n0 2 10\n"
		if request.Seat != seat || !strings.HasPrefix(text, head) || !strings.HasSuffix(text, "\n3 157 194\n") || strings.Count(text, "\n") != 472 {
			t.Errorf("seat %d is greeted with:\n%s", request.Seat, text)
		}
	}
}

func TestCallsAcrossADoubleMove(t *testing.T) {
	s := placed(t, 132, [...]int{13, 50, 94, 155, 174})
	play(t, s, "114 0", "89 2 38 0 77 1 156 0 161 0", "113 0", "140 2 51 0 124 1 154 1 128 1")
	call := func(head, xTickets, last string) string {
		return head + "\npolice 140 51 124 154 128\nxtickets " + xTickets + "\nptickets 10 8 2 8 8 4 10 6 4 9 7 4 9 7 4\n" + last + "\n"
	}
	for _, step := range [][2]string{
		{call("turn 3\nx 113", "6 7 5 5 2", "go"), "0 125 0 113 0"},
		{call("turn 3\nx 125\n"+logLine(0, 0, 0), "5 7 5 5 1", "skip"), "126 0 67 0 111 0 139 0 89 2"},
		{call("turn 4\nx 0\n"+logLine(0, 0, 0, 0), "4 7 5 5 1", "go"), "82 1 67 0 111 0 153 0 140 2"},
	} {
		if got := string(s.Requests()[0].Input); got != step[0] {
			t.Errorf("got:\n%swant:\n%s", got, step[0])
		}
		play(t, s, step[1])
	}
	wantCall(t, s, mrXSeat, "turn 5", "xtickets 7 8 6 5 1")
}

func TestDealsAreDistinctAndEven(t *testing.T) {
	starts := begin(t, game.Setup{}).board.Starts
	const deals, cells = 30_600, 18 * 17
	var pairs [officerCount][stationCount + 1][stationCount + 1]float64
	for seed := range int64(deals) {
		mrX, officers := deal(starts, seed)
		if dealt := setOf(officers[:]...).with(setOf(mrX)); dealt.size() != 6 || dealt.without(setOf(starts...)).size() > 0 {
			t.Fatalf("seed %d deals %d and %v", seed, mrX, officers)
		}
		for i, station := range officers {
			pairs[i][mrX][station]++
		}
	}
	for i := range pairs {
		chiSquared := 0.0
		for _, x := range starts {
			for station := range setOf(starts...).without(setOf(x)).all() {
				excess := pairs[i][x][station] - deals/cells
				chiSquared += excess * excess / (deals / cells)
			}
		}
		if chiSquared > 387 { // the 99.9th percentile with 305 degrees of freedom
			t.Errorf("the starts of Mr. X and officer %d are uneven: chi-squared %.0f", i, chiSquared)
		}
	}
}

// The expected figures come from an independent engine's 5,000,000 games.
func TestRandomAgainstRandom(t *testing.T) {
	t.Parallel()
	const games = 100_000
	percent, meanTurn := map[ending]float64{}, 0.0
	for seed := range int64(games) {
		s := randomGame(t, seed, 0, nil)
		percent[s.ending] += 100.0 / games
		meanTurn += float64(s.turn) / games
	}
	check := func(what string, got, want, margin float64) {
		t.Logf("%s: %.2f", what, got)
		if math.Abs(got-want) > margin {
			t.Errorf("%s: want %.2f ± %.2f", what, want, margin)
		}
	}
	check("% won by Mr. X", percent[stranded]+percent[escaped], 70, 0.5)
	check("% ended by five passes", percent[stranded], 40.49, 0.5)
	check("mean final turn", meanTurn, 17.26, 0.07)
}

// A stored replay is only a seed and answers. If this fails, old replays no longer play:
// raise RulesVersion and keep version 1 as it was.
func TestRulesVersion1IsPinned(t *testing.T) {
	for seed, want := range map[int64]string{
		0: "155 [34 103 174 29 198]", 1: "174 [197 112 26 138 50]", math.MinInt64: "34 [141 117 138 26 174]",
	} {
		if s := begin(t, game.Setup{Version: 1, Seed: seed}); fmt.Sprint(s.mrX, s.officers) != want {
			t.Errorf("seed %d deals %d %v, want %s", seed, s.mrX, s.officers, want)
		}
	}
	transcript := sha256.New()
	for seed := range int64(500) {
		s := randomGame(t, seed, 0.15, func(s *state, answer string) {
			request := s.Requests()[0]
			fmt.Fprintf(transcript, "%d %d\n%s%s\n", request.Seat, request.Turn, request.Input, answer)
		})
		fmt.Fprintf(transcript, "%s%s %v\n", s.board.greeting(int(seed%2)), s.ending, s.Outcomes())
	}
	if got, want := fmt.Sprintf("%x", transcript.Sum(nil)), "eaf36ae8707ddacc56f6fcd2372af05470a36ff4ed0ddb96377a368db8110123"; got != want {
		t.Errorf("500 games hash to %s, want %s", got, want)
	}
}

func TestEventsMarkDoubleMovesRevealsAndTheEnd(t *testing.T) {
	s := placed(t, 1, [...]int{155, 174, 197, 198, 43})
	var events []string
	for _, line := range []string{"8 0", "156 0 175 0 196 0 199 0 18 0", "0 1 0 8 0", "", "155 0 174 0 197 0 198 0 8 0"} {
		play(t, s, line)
		for _, event := range s.Frame(policeSeat).Events {
			events = append(events, fmt.Sprint(s.turn, " ", event.Kind, ": ", event.Text))
		}
	}
	want := "2 double: Mr. X plays a double move\n3 reveal: Mr. X is seen at station 8\n3 capture: Officer 4 arrests Mr. X at station 8"
	if got := strings.Join(events, "\n"); got != want {
		t.Errorf("got:\n%s\nwant:\n%s", got, want)
	}
}

func TestAPersonCanPlayByThePromptsExamples(t *testing.T) {
	for seed := range int64(50) {
		s := begin(t, game.Setup{Seed: seed})
		for s.phase != over {
			request := s.Requests()[0]
			line, automatic := s.Automatic(request)
			if !automatic {
				_, example, _ := strings.Cut(s.Prompt(request), "such as: ")
				line, _, _ = strings.Cut(example, "\n")
			}
			if automatic != (line == allPass || line == "-1 -1") {
				t.Fatalf("seed %d: %q is automatic: %t", seed, line, automatic)
			}
			play(t, s, line)
		}
	}
}

func TestRulesPagesLinkToFilesThatExist(t *testing.T) {
	for _, page := range []string{"rules.en.md", "rules.ja.md"} {
		text, err := fs.ReadFile(files, page)
		links := regexp.MustCompile(`\]\((.*?)\)`).FindAllSubmatch(text, -1)
		if err != nil || len(links) == 0 {
			t.Fatalf("%s has %d links: %v", page, len(links), err)
		}
		for _, link := range links {
			if _, err := fs.Stat(files, string(link[1])); err != nil {
				t.Errorf("%s: %v", page, err)
			}
		}
	}
}
