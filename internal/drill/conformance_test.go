//go:build linux

package drill

import (
	"cmp"
	"compress/gzip"
	"encoding/json"
	"fmt"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"testing"
)

// officialGame is a Pac-Man game as the official referee played it.
type officialGame struct {
	Name, League, Seed string
	Players            [2]officialSeat
	Scores             [2]int
	Winner             *int
}

type officialSeat struct {
	Init  []string
	Turns []struct {
		In  []string
		Out *string
	}
}

// script returns the instructions for testdata/recorded-bot.sh, and all the lines that it must be sent.
func (s officialSeat) script() (instructions string, input []string) {
	var text strings.Builder
	unread := s.Init
	for _, turn := range s.Turns {
		unread = slices.Concat(unread, turn.In)
		fmt.Fprintln(&text, len(unread))
		input, unread = append(input, unread...), nil
		if turn.Out != nil {
			fmt.Fprintln(&text, *turn.Out)
		}
	}
	return text.String(), input
}

// The rules have the same check in their own package. This one adds the command, the pipes and the result.
func TestPlayConformsToTheOfficialReferee(t *testing.T) {
	t.Parallel()
	folder := cmp.Or(os.Getenv("BOTARENA_PACMAN_RECORDINGS"), filepath.Join(checkout, "internal/game/pacman/testdata"))
	file := must(os.Open(filepath.Join(folder, "traces.jsonl.gz")))(t)
	defer file.Close()
	played := 0
	for decoder := json.NewDecoder(must(gzip.NewReader(file))(t)); decoder.More(); played++ {
		var game officialGame
		check(t, decoder.Decode(&game))
		t.Run(game.Name, game.play)
	}
	if played == 0 {
		t.Errorf("%s has no games", file.Name())
	}
}

func (g officialGame) play(t *testing.T) {
	folder := t.TempDir()
	args := []string{"play", "pacman", "--league", g.League, "--seed=" + g.Seed, "--json", "--unsafe-no-sandbox", "--time=1s"}
	check(t, os.WriteFile(filepath.Join(folder, "bot.sh"), must(os.ReadFile("testdata/recorded-bot.sh"))(t), 0o600))
	var inputs [2][]string
	for seat, player := range g.Players {
		var instructions string
		instructions, inputs[seat] = player.script()
		check(t, os.WriteFile(filepath.Join(folder, fmt.Sprint("script", seat)), []byte(instructions), 0o600))
		args = append(args, fmt.Sprintf("exec:sh bot.sh script%d heard%[1]d", seat))
	}
	cmd := botarena(t, args...)
	cmd.Dir = folder
	result := decode[struct{ Players [2]struct{ Score, Rank int } }](t, succeed(t, cmd))

	for seat, got := range result.Players {
		rank := 1
		if g.Winner != nil && *g.Winner != seat {
			rank = 2
		}
		if got.Score != g.Scores[seat] || got.Rank != rank {
			t.Errorf("seat %d ends with %+v, want the score %d and the rank %d", seat, got, g.Scores[seat], rank)
		}
		heard := string(must(os.ReadFile(filepath.Join(folder, fmt.Sprint("heard", seat))))(t))
		if want := strings.Join(inputs[seat], "\n") + "\n"; heard != want {
			t.Errorf("seat %d was sent %d bytes that end with\n%s\nwant %d that end with\n%s", seat, len(heard), lastLines(heard), len(want), lastLines(want))
		}
	}
}
