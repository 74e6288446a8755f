package pacman

import (
	"cmp"
	"compress/gzip"
	"encoding/json"
	"os"
	"path/filepath"
	"strings"
	"testing"

	"github.com/botarena/botarena/internal/game"
)

// readRecordings reads output of the official referee: the sample in testdata, or a larger
// set from the folder that BOTARENA_PACMAN_RECORDINGS names.
func readRecordings[T any](t testing.TB, name string) []T {
	t.Helper()
	file, err := os.Open(filepath.Join(cmp.Or(os.Getenv("BOTARENA_PACMAN_RECORDINGS"), "testdata"), name))
	must(t, err)
	defer func() { must(t, file.Close()) }()
	text, err := gzip.NewReader(file)
	must(t, err)
	var records []T
	for decoder := json.NewDecoder(text); decoder.More(); {
		var record T
		must(t, decoder.Decode(&record))
		records = append(records, record)
	}
	if len(records) == 0 {
		t.Fatalf("%s is empty", name)
	}
	t.Logf("%s has %d records", name, len(records))
	return records
}

func must(t testing.TB, err error) {
	t.Helper()
	if err != nil {
		t.Fatal(err)
	}
}

func begin(t testing.TB, setup game.Setup) *state {
	t.Helper()
	s, err := Game().Begin(setup)
	must(t, err)
	return s.(*state)
}

func joinLines(lines []string) string { return strings.Join(lines, "\n") + "\n" }

type recordedGame struct {
	Name    string
	League  string
	Seed    int64 `json:",string"`
	Players [2]struct {
		Init  []string
		Turns []struct {
			In  []string
			Out *string
		}
	}
	Scores [2]int
	Winner *int
}

func (r recordedGame) setup() game.Setup { return game.Setup{League: r.League, Seed: r.Seed} }

// answers returns what the bots said on each turn.
func (r recordedGame) answers() [][]game.Answer {
	turns := make([][]game.Answer, len(r.Players[0].Turns))
	for _, player := range r.Players {
		for i, turn := range player.Turns {
			answer := game.Answer{Missing: true}
			if turn.Out != nil {
				answer = game.Answer{Line: *turn.Out}
			}
			turns[i] = append(turns[i], answer)
		}
	}
	return turns
}

func TestRecordedGames(t *testing.T) {
	for _, recorded := range readRecordings[recordedGame](t, "traces.jsonl.gz") {
		t.Run(recorded.Name, func(t *testing.T) {
			s := begin(t, recorded.setup())
			for turn, answers := range recorded.answers() {
				requests := s.Requests()
				if len(requests) != 2 {
					t.Fatalf("turn %d has %d requests", turn+1, len(requests))
				}
				for seat, request := range requests {
					want := joinLines(recorded.Players[seat].Turns[turn].In)
					if turn == 0 {
						want = joinLines(recorded.Players[seat].Init) + want
					}
					if request.Seat != seat || request.Turn != turn+1 || string(request.Input) != want {
						t.Fatalf("seat %d on turn %d is sent\n%s\nwant, for seat %d on turn %d,\n%s",
							request.Seat, request.Turn, request.Input, seat, turn+1, want)
					}
				}
				s.Apply(answers)
			}
			if len(s.Requests()) > 0 {
				t.Fatal("the game goes on after its last turn")
			}
			for seat, got := range s.Outcomes() {
				want := game.Outcome{Score: recorded.Scores[seat], Rank: 1}
				if recorded.Winner != nil && *recorded.Winner != seat {
					want.Rank = 2
				}
				if got != want {
					t.Errorf("seat %d ends with %+v, want %+v", seat, got, want)
				}
			}
		})
	}
}

func TestRecordedMaps(t *testing.T) {
	type recordedMap struct {
		League    string
		Seed      int64 `json:",string"`
		Init      []string
		FirstTurn [2][]string `json:"first_turn"`
	}
	for _, recorded := range readRecordings[recordedMap](t, "maps.jsonl.gz") {
		requests := begin(t, game.Setup{League: recorded.League, Seed: recorded.Seed}).Requests()
		for seat, lines := range recorded.FirstTurn {
			if got, want := string(requests[seat].Input), joinLines(recorded.Init)+joinLines(lines); got != want {
				t.Fatalf("%s, seed %d: seat %d is sent\n%s\nwant\n%s", recorded.League, recorded.Seed, seat, got, want)
			}
		}
	}
}

// BenchmarkTurn plays the recorded silver games, dealing and input text included.
func BenchmarkTurn(b *testing.B) {
	games := map[int64][][]game.Answer{}
	for _, recorded := range readRecordings[recordedGame](b, "traces.jsonl.gz") {
		if recorded.League == "silver" {
			games[recorded.Seed] = recorded.answers()
		}
	}
	turns := 0
	for b.Loop() {
		for seed, script := range games {
			s := begin(b, game.Setup{League: "silver", Seed: seed})
			for _, answers := range script {
				s.Requests()
				s.Apply(answers)
			}
			turns += len(script)
		}
	}
	b.ReportMetric(float64(b.Elapsed().Nanoseconds())/float64(turns), "ns/turn")
}
