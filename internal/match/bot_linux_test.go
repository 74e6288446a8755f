package match

import (
	"context"
	"errors"
	"slices"
	"strconv"
	"strings"
	"sync/atomic"
	"testing"
	"time"

	"golang.org/x/sync/errgroup"

	"github.com/botarena/botarena/internal/game"
	"github.com/botarena/botarena/sandbox"
)

func linesOf(replies []Reply) (lines []string) {
	for _, reply := range replies {
		lines = append(lines, reply.Line)
	}
	return lines
}

func TestVerdictsCostOnlyTheirOwnGame(t *testing.T) {
	for deed, c := range map[string]struct {
		limits game.Limits
		status Status
		says   string
	}{
		"exit 0":          {roomy, Crash, "code 0"},
		"exit 3":          {roomy, Crash, "code 3"},
		"abort":           {roomy, Crash, "SIGABRT"},
		"fault 8":         {roomy, Crash, "SIGSEGV"},
		"say-and-exit ok": {roomy, Crash, "code 0"},
		"say badN":        {roomy, Invalid, `that is no move (the answer was "bad")`},
		"take 48":         {roomy, Memory, "32 MiB"},
		"give-up 1":       {roomy, Memory, "32 MiB"},
		"give-up 0":       {roomy, Crash, "code 0"},
		"files 5000":      {roomy, Memory, "too many files"},
		"babble":          {roomy, Timeout, "without a line end"},
		"think 5000":      {contest, Timeout, "CPU time"},
		"threads 30 4":    {contest, Timeout, "all threads together"},
		"threads 5000 63": {contest, Timeout, "all threads together"},
		"flood -1":        {contest, Timeout, "CPU time"},
		"sleep 60000":     {contest, Timeout, "asleep"},
		"say ok":          {contest, Timeout, "ends its answer with a newline"},
		"close":           {contest, Timeout, "no answer"},
		"stop":            {contest, Timeout, "asleep"},
	} {
		t.Run(deed, func(t *testing.T) {
			t.Parallel()
			replay, _ := perform(t, c.limits, part("pass", "pass", deed, "pass"), part("pass"))
			fault := replay.Players[0].Fault
			if fault == nil || fault.Status != c.status || replay.Players[0].Status != c.status {
				t.Fatalf("got %+v, want %s", fault, c.status)
			}
			if text := fault.Text(); !strings.HasPrefix(text.EN, "on turn 3: ") || !strings.Contains(text.EN, c.says) || !strings.HasPrefix(text.JA, "ターン3：") {
				t.Errorf("the verdict is %q and %q, want turn 3 and %q", text.EN, text.JA, c.says)
			}
			opponent := replay.Players[1]
			opponent.SlowestTurn, opponent.WallTime = 0, 0 // a matter of microseconds
			if opponent != (Player{Rank: 1, Status: OK}) || !slices.Equal(linesOf(replay.Replies[1]), part("ok", "ok", "ok")) {
				t.Errorf("the opponent has %+v after %+v", opponent, replay.Replies[1])
			}
		})
	}
}

func TestAnswers(t *testing.T) {
	unread := strings.Repeat("x", 100_000)
	for name, c := range map[string]struct{ part, want []string }{
		"CR LF":                  {part("say aRN", "say RN", "say bRN"), part("a", "", "b")},
		"CR, and its LF later":   {part("say aR", "say NbR", "say cN"), part("a", "b", "c")},
		"lines ahead of time":    {part("say-and-exit aNbNcN", "pass", "pass"), part("a", "b", "c")},
		"a bot that never reads": {part("deaf", unread, unread, unread), part("ok", "ok", "ok", "ok")},
		"no child":               {part("fork", "pass"), part("ok", "ok")},
		"not UTF-8":              {part("say \xff\x1bN"), part("\xff\x1b")},
	} {
		replay, _ := perform(t, roomy, c.part, part("pass"))
		if got := linesOf(replay.Replies[0]); !slices.Equal(got, c.want) || replay.Players[0].Status != OK {
			t.Errorf("%s: got %q and %+v, want %q", name, got, replay.Players[0].Fault, c.want)
		}
	}
}

func TestExtraLinesEarnAWarning(t *testing.T) {
	for name, c := range map[string]struct {
		part []string
		want string
	}{
		"one line a turn":           {part("pass", "say aRN", "say bR", "say NcN"), ""},
		"two lines at once":         {part("pass", "say aNN", "pass"), "on turn 3 "},
		"a line after a long pause": {part("pass", "twice 100", "pass"), "on turn 3 "},
	} {
		replay, _ := perform(t, roomy, c.part, part("pass"))
		got := replay.Players[0].Warning
		if got.IsZero() != (c.want == "") || !strings.Contains(got.EN, c.want) || replay.Players[0].Status != OK || !replay.Players[1].Warning.IsZero() {
			t.Errorf("%s: got %+v, want a warning %q for the first alone", name, replay.Players, c.want)
		}
	}
}

func TestStderrIsKeptByTurn(t *testing.T) {
	_, logs := perform(t, roomy, part("log first", "pass", "flood 40", "abort"), part("log mine"))
	if len(logs[0]) != 4 || string(logs[0][0]) != "first\n" || len(logs[0][1]) != 0 || string(logs[0][3]) != "last words\n" {
		t.Fatalf("got %.40q", logs[0])
	}
	if flood := string(logs[0][2]); len(flood) > TurnLogBytes || !strings.Contains(flood, "aaa"+cutMark+"nnn") {
		t.Errorf("of a flood, %d bytes are kept, want its start and its end within %d", len(flood), TurnLogBytes)
	}
	if got := string(slices.Concat(logs[1]...)); got != strings.Repeat("mine\n", 4) {
		t.Errorf("the opponent's stderr is %q", got)
	}
}

func TestTimeIsTheBotsOwn(t *testing.T) {
	replay, _ := perform(t, roomy, part("think 20", "threads 10 3", "sleep 300"), part("think 100"))
	for turn, least := range []time.Duration{20 * time.Millisecond, 30 * time.Millisecond, 0} {
		if got := replay.Replies[0][turn].Time; got < least || got >= least+100*time.Millisecond {
			t.Errorf("turn %d was charged %v, want %v and none of its sleep or the opponent's time", turn+1, got, least)
		}
	}
}

func TestPonderingGainsNothing(t *testing.T) {
	// The ponderer counts its milliseconds.
	replay, _ := perform(t, roomy, part("pass", "pass", "ponder", "pondered", "pondered", "pondered"),
		part("pass", "pass", "pass", "think 100", "think 100", "pass"))
	var charged time.Duration
	for _, reply := range replay.Replies[0] {
		charged += reply.Time
	}
	pondered, err := strconv.Atoi(replay.Replies[0][5].Line)
	if got := time.Duration(pondered) * time.Millisecond; err != nil || got > charged || got > 100*time.Millisecond {
		t.Errorf("beside 200 ms of the opponent's, the bot thought for %v (%v) and was charged %v", got, err, charged)
	}
}

func TestBotIsPausedBetweenRequests(t *testing.T) {
	bot, err := StartBot(t.Context(), box, puppet, roomy)
	check(t, err)
	defer bot.Close()
	for _, deed := range part("pass", "pass", "ponder") {
		_, err := bot.Ask(t.Context(), game.Request{Input: []byte(deed + "\n")})
		check(t, err)
	}
	// A thread that ponders never sleeps, unless it is stopped.
	for began := time.Now(); !bot.process.Asleep(); time.Sleep(time.Millisecond) {
		if time.Since(began) > time.Minute {
			t.Fatal("the bot runs on while a person thinks")
		}
	}
}

func TestPlatformFaultsVoidTheMatch(t *testing.T) {
	g, runner := showOf(part("sleep 60000"), part("pass")), NewRunner(box, 1)
	lost := puppet
	lost.Dir = "/nowhere"
	for says, programs := range map[string][]sandbox.Program{
		"/no/bot":  {puppet, {Args: []string{"/no/bot"}}},
		"/nowhere": {lost, puppet},
		"not 1":    {puppet},
	} {
		if replay, _, err := runner.Run(t.Context(), g, game.Setup{}, roomy, programs); replay != nil || err == nil || !strings.Contains(err.Error(), says) {
			t.Errorf("got %+v and %v, want an error that says %q", replay, err, says)
		}
	}
	ctx, cancel := context.WithTimeout(t.Context(), 100*time.Millisecond)
	defer cancel()
	if replay, _, err := runner.Run(ctx, g, game.Setup{}, roomy, []sandbox.Program{puppet, puppet}); replay != nil || !errors.Is(err, context.DeadlineExceeded) {
		t.Errorf("a cancelled match gave %+v and %v", replay, err)
	}
}

func TestRunawayIsAMemoryFaultHoweverSlowThePages(t *testing.T) {
	hurried := game.Limits{FirstAnswer: ms, Answer: ms, MemoryBytes: 64 << 20}
	for deed, want := range map[string]Status{"take 65": Memory, "take 48": Timeout} {
		if replay, _ := perform(t, hurried, part(deed)); replay.Players[0].Status != want {
			t.Errorf("%s: got %+v, want %s", deed, replay.Players[0].Fault, want)
		}
	}
}

// watched is a match that reports its end.
type watched struct {
	game.State
	ended func()
}

func (w watched) Outcomes() []game.Outcome {
	w.ended()
	return w.State.Outcomes()
}

func TestRunnerPlaysOneMatchInASlot(t *testing.T) {
	g, runner := showOf(part("sleep 30")), NewRunner(box, 1)
	var playing atomic.Int32
	start := g.Start
	g.Start = func(setup game.Setup) (game.State, error) {
		if n := playing.Add(1); n > 1 {
			t.Errorf("%d matches are played at once", n)
		}
		state, err := start(setup)
		return watched{state, func() { playing.Add(-1) }}, err
	}
	var calls errgroup.Group
	for range 4 {
		calls.Go(func() error {
			_, _, err := runner.Run(t.Context(), g, game.Setup{}, roomy, []sandbox.Program{puppet})
			return err
		})
	}
	check(t, calls.Wait())
}
