package match

import (
	"context"
	_ "embed"
	"errors"
	"fmt"
	"os"
	"path/filepath"
	"slices"
	"testing"
	"time"

	"github.com/botarena/botarena/internal/game"
	"github.com/botarena/botarena/internal/locale"
	"github.com/botarena/botarena/sandbox"
)

//go:embed testdata/puppet.c
var puppetSource []byte

var (
	box    *sandbox.Sandbox
	puppet sandbox.Program
	// contest has a contest's usual times. roomy has times that no busy machine can reach.
	contest = game.Limits{FirstAnswer: time.Second, Answer: 50 * time.Millisecond, Grace: 50 * time.Millisecond, MemoryBytes: 32 << 20}
	roomy   = game.Limits{FirstAnswer: time.Minute, Answer: time.Minute, MemoryBytes: 32 << 20}
)

func TestMain(m *testing.M) {
	if err := runTests(m); err != nil {
		fmt.Fprintln(os.Stderr, err)
		os.Exit(1)
	}
}

func runTests(m *testing.M) (err error) {
	box, err = sandbox.New()
	if err != nil {
		return err
	}
	folder, err := os.MkdirTemp("", "puppet")
	if err != nil {
		return err
	}
	defer os.RemoveAll(folder)
	if err := os.WriteFile(filepath.Join(folder, "puppet.c"), puppetSource, 0o644); err != nil {
		return err
	}
	result, err := box.Run(context.Background(), sandbox.Program{
		Args: []string{"/bin/sh", "-c", "gcc -pthread -o puppet puppet.c && chmod 755 . puppet"}, Env: []string{"PATH=/usr/bin"},
		Dir: "/build", Mounts: []sandbox.Mount{{Host: folder, Inside: "/build", Writable: true}},
	}, sandbox.Limits{})
	if err != nil || result.ExitCode != 0 {
		return fmt.Errorf("build the puppet: %s: %w", result.Output, err)
	}
	puppet = sandbox.Program{Args: []string{"/bot/puppet"}, Mounts: []sandbox.Mount{{Host: folder, Inside: "/bot"}}, OutOfMemory: "heap is full"}
	m.Run()
	return nil
}

// show is a game that sends each seat the lines of its part, and ends at the first fault.
// The answer "bad" is illegal.
type show struct {
	parts [][]string
	turn  int
	out   []bool
}

func (s *show) Requests() (requests []game.Request) {
	if s.turn == len(s.parts[0]) || slices.Contains(s.out, true) {
		return nil
	}
	for seat, part := range s.parts {
		requests = append(requests, game.Request{Seat: seat, Turn: s.turn + 1, Input: []byte(part[s.turn%len(part)] + "\n")})
	}
	return requests
}

func (s *show) Apply(answers []game.Answer) (violations []game.Violation) {
	for seat, answer := range answers {
		s.out[seat] = answer.Missing || answer.Line == "bad"
		if answer.Line == "bad" {
			violations = append(violations, game.Violation{Seat: seat, Reason: locale.Verbatim("that is no move")})
		}
	}
	s.turn++
	return violations
}

func (s *show) Outcomes() []game.Outcome {
	outcomes := make([]game.Outcome, len(s.out))
	for seat, out := range s.out {
		outcomes[seat].Rank = map[bool]int{false: 1, true: 2}[out]
	}
	return outcomes
}

func (*show) Scene() any           { return nil }
func (*show) Frame(int) game.Frame { return game.Frame{} }

// showOf lasts as long as the first part. Shorter parts repeat.
func showOf(parts ...[]string) *game.Game {
	return &game.Game{
		Description: game.Description{Name: "show", RulesVersion: 1, SeatCounts: []int{len(parts)}, Divisions: []game.Division{{}}},
		Start:       func(game.Setup) (game.State, error) { return &show{parts: parts, out: make([]bool, len(parts))}, nil },
	}
}

// perform plays a show. As a worker does, it plays again if the host stalled.
func perform(t testing.TB, l game.Limits, parts ...[]string) (*Replay, []Log) {
	t.Helper()
	for attempt := 1; ; attempt++ {
		replay, logs, err := NewRunner(box, 1).Run(t.Context(), showOf(parts...), game.Setup{}, l, slices.Repeat([]sandbox.Program{puppet}, len(parts)))
		if err == nil {
			return replay, logs
		}
		if !errors.Is(err, ErrStalled) || attempt == 3 {
			t.Fatal(err)
		}
	}
}

func part(lines ...string) []string { return lines }
