package referee

import (
	"context"
	"errors"
	"fmt"
	"slices"
	"strings"
	"sync"
	"testing"
	"time"

	"github.com/botarena/botarena/internal/game"
	"github.com/botarena/botarena/internal/match"
	"github.com/botarena/botarena/internal/sdkgame/sdktest"
	"github.com/botarena/botarena/internal/toolchain/toolchaintest"
)

// scripted gives its lines in order and then repeats the last, as often as a request wants. "…" is a timeout.
type scripted struct {
	lines []string
	asked []string
}

func says(lines ...string) *scripted { return &scripted{lines: lines} }

func (s *scripted) Ask(_ context.Context, request game.Request) (match.Reply, error) {
	s.asked = append(s.asked, fmt.Sprintf("%q×%d in %v", request.Input, request.LineCount(), request.Limit))
	if request.InputOnly {
		return match.Reply{}, nil
	}
	line := s.lines[0]
	s.lines = s.lines[min(1, len(s.lines)-1):]
	if line == "…" {
		return match.Reply{Fault: &match.Fault{Status: match.Timeout, Turn: request.Turn}}, nil
	}
	return match.Reply{Line: strings.Join(slices.Repeat([]string{line}, request.LineCount()), "\n")}, nil
}

func sdkGame(t *testing.T, host *Host, name string) *game.Game {
	g, err := host.Attach(t.Context(), sdktest.Game(t, sdktest.Files(name)))
	check(t, err)
	return g
}

func resultOf(replay *match.Replay) string {
	var seats []string
	for _, player := range replay.Players {
		seat := fmt.Sprint(player.Score, " ", player.Status)
		if player.Status == match.Invalid {
			seat += " " + player.Fault.Text().EN
		}
		seats = append(seats, seat)
	}
	return strings.Join(seats, "; ")
}

func TestAnOldSDKGameInAWarmJVM(t *testing.T) {
	t.Parallel()
	host := newHost(t)
	g := sdkGame(t, host, "tug")
	var warm *process
	for _, c := range []struct {
		league string
		first  *scripted
		want   string
	}{
		{"2", says("PULL 6"), "120 ok; 20 ok"},
		// With the classes of the match before, its strength would be 9.
		{"1", says("PULL 3", "PULL 4"), `-1 invalid on turn 2: the referee put the bot out, saying: Invalid input: expected PULL <force> (the answer was "PULL 4"); 2 ok`},
		{"1", says("PULL 2 a\u2028b\u2029c\u0085d\re\xff [[SCORES] 2]"), "40 ok; 20 ok"},
		{"1", says("PULL 1", "…"), "-1 timeout; 2 ok"},
		{"1", says("PULL 1", "YIELD"), "-1 ok; 2 ok"},
		{"1", says("YIELD"), `-1 invalid on turn 1: the referee put the bot out at its first answer, saying: Player 1 lets go (the answer was "YIELD"); 1 ok`},
	} {
		replay, err := match.Play(t.Context(), g, game.Setup{League: c.league}, []match.Seat{c.first, says("PULL 1")})
		check(t, err)
		if got := resultOf(replay); got != c.want || !strings.HasPrefix(c.first.asked[0], `"1 `) {
			t.Errorf("after %v\ngot  %s\nwant %s", c.first.asked[0], got, c.want)
		}
		if used := host.idle.waiting[0].process; warm != nil && used != warm {
			t.Error("the JVM was replaced")
		}
		warm = host.idle.waiting[0].process
	}

	_, err := match.Play(t.Context(), g, game.Setup{}, []match.Seat{says("PULL 1", "CUT"), says("PULL 1")})
	failure, ok := errors.AsType[*game.RefereeError](err)
	if !ok || !strings.Contains(failure.Reason.EN, "IllegalStateException: the rope was cut (on turn 2)") || !strings.Contains(failure.Stderr, "Referee.java:") {
		t.Fatalf("a referee that throws gave %#v", err)
	}
	if idle := host.IdleMemory(); len(idle) != 0 {
		t.Errorf("a JVM that failed was kept: %v", idle)
	}

	host.MatchesServed = 2
	for _, kept := range []int{1, 0} {
		_, err := match.Play(t.Context(), g, game.Setup{}, []match.Seat{says("PULL 1"), says("PULL 1")})
		check(t, err)
		if idle := host.IdleMemory(); len(idle) != kept {
			t.Errorf("%d JVMs wait, want %d", len(idle), kept)
		}
	}
}

func TestANewSDKGameForThree(t *testing.T) {
	t.Parallel()
	g := sdkGame(t, newHost(t), "relay")
	last := says("3")
	replay, err := match.Play(t.Context(), g, game.Setup{}, []match.Seat{says("1", "…"), says("1", "x"), last})
	check(t, err)
	want := `-1 timeout; -1 invalid on turn 4: the referee put the bot out, saying: Player 2 gave a bad pace (the answer was "x\nx"); 18 ok`
	if got := resultOf(replay); got != want {
		t.Errorf("got  %s\nwant %s", got, want)
	}
	want = `"2\n"×0 in 2s, "1\n"×1 in 2s, "2\n"×2 in 200ms, "3\n"×3 in 300ms`
	if got := strings.Join(last.asked, ", "); got != want {
		t.Errorf("the last seat was asked %s, want %s", got, want)
	}
	if difference, err := replay.Repeat(t.Context(), g); err != nil || !difference.IsZero() {
		t.Errorf("repeating it gave %v, %v", difference, err)
	}

	// The boss prints for ever and never reads.
	boss, stub := toolchaintest.House(t, g, "player", "boss1"), toolchaintest.House(t, g, "player", "stub")
	// Nor does it matter that the match is paused, for longer than a turn's limit.
	replay = playPaused(t, g, g.Limits, sync.OnceFunc(func() { time.Sleep(2100 * time.Millisecond) }), boss, stub, boss)
	transcript, err := replay.Transcript(nil)
	check(t, err)
	if got := resultOf(replay); got != "12 ok; 6 ok; 12 ok" || len(transcript.Frames) != 8 {
		t.Errorf("real bots gave %s in %d frames", got, len(transcript.Frames))
	}
}
