package referee

import (
	"context"
	_ "embed"
	"encoding/json"
	"errors"
	"fmt"
	"strings"
	"testing"
	"time"

	"github.com/botarena/botarena/internal/game"
	"github.com/botarena/botarena/internal/gamefolder"
	"github.com/botarena/botarena/internal/match"
	"github.com/botarena/botarena/internal/source"
	"github.com/botarena/botarena/internal/toolchain/toolchaintest"
	"github.com/botarena/botarena/sandbox"
)

//go:embed testdata/actor.py
var actor []byte

func check(t *testing.T, err error) {
	t.Helper()
	if err != nil {
		t.Fatal(err)
	}
}

func newHost(t *testing.T) *Host {
	host := NewHost(toolchaintest.Sandbox(t), toolchaintest.Languages(t), toolchaintest.Builder(t))
	t.Cleanup(func() { check(t, host.Close()) })
	return host
}

func load(t *testing.T, name string, referee []byte) *game.Game {
	manifest := fmt.Sprintf("name = 'act'\nseats = [2, 3]\nreferee = '%s'\nmany_matches = true\n", name)
	g, err := gamefolder.Load(source.Files{"game.toml": []byte(manifest), name: referee}, toolchaintest.Languages(t))
	check(t, err)
	return g
}

// acting returns a game whose referee runs a script for each match.
func acting(t *testing.T, host *Host, script string) *game.Game {
	g, err := host.Attach(t.Context(), load(t, "actor.py", actor))
	check(t, err)
	g.Options = []game.Option{{Name: "script", Values: []string{script}}}
	return g
}

type saying string

func (s saying) Ask(context.Context, game.Request) (match.Reply, error) {
	return match.Reply{Line: string(s), Time: 1500 * time.Microsecond}, nil
}

func act(t *testing.T, host *Host, script string) (*match.Replay, error) {
	return match.Play(t.Context(), acting(t, host, script), game.Setup{Seed: -7}, []match.Seat{saying("a\xff<\u0085"), saying("b")})
}

func TestTheExchangeIsAsDocumented(t *testing.T) {
	host := newHost(t)
	var sent []string
	host.Trace = func(direction, line string) {
		if direction == ">" {
			sent = append(sent, line)
		}
	}
	const script = `ask({'seat': 1, 'input': 'hi', 'lines': 0, 'new': 1}, {'seat': 0, 'input': ''}); print(end='\r\n'); ` +
		`say(type='violation', seat=1, reason='too\nlate'); ask({'seat': 1, 'input': ''}); say(type='end', scores=[-1, 4.0], ranks=[1, 2], text=5)`
	replay, err := act(t, host, script)
	check(t, err)
	quoted, _ := json.Marshal(script)
	want := `{"type":"start","protocol":1,"seed":"-7","seats":2,"league":"","options":{"script":` + string(quoted) + `}}
{"type":"answers","answers":[{"seat":1,"status":"ok","lines":[],"time_ms":0},{"seat":0,"status":"ok","lines":["a\ufffd<\u0085"],"time_ms":1.5}]}
{"type":"answers","answers":[{"seat":1,"status":"invalid","lines":[],"time_ms":0}]}`
	if got := strings.Join(sent, "\n"); got != want {
		t.Errorf("the referee was sent\n%s\nwant\n%s", got, want)
	}
	if first, second := replay.Players[0], replay.Players[1]; first.Score != -1 || first.Rank != 1 || second.Score != 4 || second.Fault.Reason.EN != "too late" {
		t.Errorf("the result is %+v", replay.Players)
	}
}

func TestRanks(t *testing.T) {
	for _, c := range []struct {
		scores, ranks []int
		want          string
	}{
		{[]int{5, 9, 5}, nil, "[{5 2} {9 1} {5 2}]"},
		{[]int{0, 0, 9}, []int{1, 1, 2}, "[{0 1} {0 1} {9 3}]"},
	} {
		if got := fmt.Sprint(outcomes(c.scores, c.ranks)); got != c.want {
			t.Errorf("%+v: got %s", c, got)
		}
	}
}

func TestMistakenMessagesSayWhatWasExpected(t *testing.T) {
	for line, says := range map[string]string{
		`turn 3`:                       "debug text belongs on stderr",
		"{\"type\":\"\xff\"}":          "not UTF-8",
		`{'type':'end'}`:               "at byte 2",
		`{"type":"end"}{"type":"end"}`: "not one JSON object",
		`{"type":"finish"}`:            `not "finish"`,
		`{"type":"ask","requests":[]}`: "one or more",
		`{"type":"ask","requests":[{"seat":"0","input":""}]}`:            `in "seat", a whole number was expected, and it sent a JSON string`,
		`{"type":"ask","requests":[{"seat":0}]}`:                         `lacks "input"`,
		`{"type":"ask","requests":[{"input":""}]}`:                       `lacks "seat"`,
		`{"type":"ask","requests":[{"seat":0,"input":"","limit_ms":0}]}`: `"limit_ms" must be more than 0`,
		`{"type":"violation","seat":2}`:                                  "the seats are 0 to 1",
		`{"type":"violation","seat":0,"reason":5}`:                       "a text must be a string",
		`{"type":"frame","scores":[1]}`:                                  "one for each of the 2 seats",
		`{"type":"frame","views":{"0":{}}}`:                              `in "views", a list was expected`,
		`{"type":"frame","events":[{"seat":4}]}`:                         "an event is for seat 4",
		`{"type":"end","scores":[1,0.5]}`:                                "a whole number for each",
		`{"type":"end","scores":[1,null]}`:                               "a whole number for each",
		`{"type":"end","scores":[1,1e99]}`:                               "a whole number for each",
		`{"type":"end","scores":[1,0],"ranks":[0,1]}`:                    "from 1 to 2",
	} {
		_, err := newJSONDialect(game.Setup{Seats: 2}).read([]byte(line), &game.Step{})
		if _, ok := errors.AsType[*game.RefereeError](err); !ok || !strings.Contains(err.Error(), says) {
			t.Errorf("%s: got %v, want a failure that says %s", line, err, says)
		}
	}
}

func TestBadRefereesAreEnded(t *testing.T) {
	roomy := Limits{Step: time.Minute, Match: time.Minute, MemoryBytes: 64 << 20}
	hurried := Limits{Step: time.Second, Match: time.Minute, MemoryBytes: 64 << 20}
	brief := Limits{Step: time.Minute, Match: time.Second, MemoryBytes: 64 << 20}
	for _, c := range []struct {
		script, says string
		limits       Limits
	}{
		{"input()", "was silent for 1s", hurried},
		{"while True: pass", "ran for 1s", hurried},
		{"while True: say(type='frame'); time.sleep(0.05)", "for 1s", hurried},
		{"while True: sys.stderr.write('last words' * 999)", "for 1s", hurried},
		{"while True: ask({'seat': 0, 'input': ''}); time.sleep(0.1)", "more than 1s in one match", brief},
		{"while True: os.write(1, b'x' * 65536)", "a line of more than 4 MiB", roomy},
		{"while True: os.write(1, b' ' * 65535 + b'\\n')", "more than 32 MiB", roomy},
		{"hoard = [b'x' * 2**20 for _ in range(999)]", "its 64 MiB of memory", roomy},
		{"sys.exit(0)", `exited with code 0 before it sent "end"`, roomy},
		{"os.abort()", "SIGABRT", roomy},
		{"say(type='frame'); ask({'seat': 5, 'input': ''})", `asked seat 5, and the seats are 0 to 1 (its last message was number 2: {"type": "ask"`, roomy},
		{"ask({'seat': 0, 'input': ''}); 1 / 0", "ZeroDivisionError", roomy},
	} {
		host := newHost(t)
		host.Limits = c.limits
		_, err := act(t, host, c.script)
		failure, ok := errors.AsType[*game.RefereeError](err)
		if !ok || failure.Seed != -7 || !strings.Contains(failure.Error()+failure.Stderr, c.says) || len(failure.Stderr) > StderrBytes {
			t.Errorf("%s: got %v, want a failure that says %s", c.script, err, c.says)
		}
		if len(host.idle.waiting) > 0 {
			t.Errorf("%s: the referee is kept for another match", c.script)
		}
	}
}

func TestRefereeCannotReadTheHost(t *testing.T) {
	replay, err := act(t, newHost(t), fmt.Sprintf("say(type='end', scores=[int(os.path.exists(%q)), int(os.path.exists('/usr'))])", t.TempDir()))
	check(t, err)
	if replay.Players[0].Score != 0 || replay.Players[1].Score != 1 {
		t.Errorf("got %+v, want it to see /usr and not the test's folder", replay.Players)
	}
}

func TestRefereeServesManyMatchesUntilItMisbehaves(t *testing.T) {
	host := newHost(t)
	const count = "say(type='end', scores=[matches, 0])"
	for i, c := range []struct {
		script string
		want   int
	}{
		{count, 1}, {count, 2},
		{`os.write(1, b'{"type":"end","scores":[3,0]}\nmore\n')`, 3}, {count, 1},
		{count + "; sys.exit()", 2}, {count, 1},
		{`os.write(1, b'{"type":"end","scores":[9,0]}'); sys.exit()`, 9}, {count, 1},
	} {
		replay, err := act(t, host, c.script)
		check(t, err)
		if got := replay.Players[0].Score; got != c.want {
			t.Errorf("match %d scored %d, want %d", i+1, got, c.want)
		}
	}
	host.idle.expire(host.idle.waiting[0])
	if replay, err := act(t, host, count); err != nil || replay.Players[0].Score != 1 {
		t.Errorf("after it expired: %+v, %v", replay, err)
	}
}

func TestCancellingIsNoFailureOfTheReferee(t *testing.T) {
	g := acting(t, newHost(t), "input()")
	ctx, cancel := context.WithTimeout(t.Context(), 100*time.Millisecond)
	defer cancel()
	if _, err := match.Play(ctx, g, game.Setup{}, []match.Seat{saying("a"), saying("b")}); !errors.Is(err, context.DeadlineExceeded) {
		t.Errorf("got %v", err)
	}
}

func TestRefereeThatDoesNotBuild(t *testing.T) {
	_, err := newHost(t).Attach(t.Context(), load(t, "referee.c", []byte("int main() { return nothing; }\n")))
	if failure, ok := errors.AsType[*game.RefereeError](err); !ok || !failure.Unbuilt || !strings.Contains(failure.Stderr, "nothing") {
		t.Errorf("got %v", err)
	}
}

func TestRealBotsFollowEachRequestsLinesAndLimit(t *testing.T) {
	const script = `
ask(*[{'seat': s, 'input': '2\n', 'lines': 0} for s in range(3)])
a = ask({'seat': 0, 'input': '0\n', 'lines': 2}, {'seat': 1, 'input': '0.3\n', 'lines': 2, 'limit_ms': 100}, {'seat': 2, 'input': '0\n', 'lines': 3, 'limit_ms': 500})
say(type='frame', text=json.dumps([[x['status'], x['lines']] for x in a]))
say(type='end', scores=[0, 0, 0])`
	g := acting(t, newHost(t), script)
	bot := toolchaintest.File(t, g, "player", "bot.py", `import time
lines, think = int(input()), float(input())
while time.process_time() < think:
    pass
for i in range(lines):
    print(i)
input()
`)
	limits := game.Limits{FirstAnswer: time.Minute, Answer: time.Minute, MemoryBytes: 64 << 20}
	replay, _, err := match.NewRunner(toolchaintest.Sandbox(t), 1).Run(t.Context(), g, game.Setup{}, limits, []sandbox.Program{bot, bot, bot})
	check(t, err)
	transcript, err := replay.Transcript(nil)
	check(t, err)
	var frame struct{ Text string }
	check(t, json.Unmarshal(transcript.Frames[1], &frame))
	if want := `[["ok", ["0", "1"]], ["timeout", []], ["timeout", []]]`; frame.Text != want {
		t.Errorf("the referee heard %s, want %s", frame.Text, want)
	}
	if reason := replay.Players[2].Fault.Reason.EN; !strings.Contains(reason, "2 of the 3 lines") {
		t.Errorf("the bot that printed too few lines is told %q", reason)
	}
}
