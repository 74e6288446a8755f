package gamecheck_test

import (
	"fmt"
	"strings"
	"testing"

	"github.com/botarena/botarena/internal/gamecheck"
	"github.com/botarena/botarena/internal/gamefolder"
	"github.com/botarena/botarena/internal/source"
	"github.com/botarena/botarena/internal/toolchain/toolchaintest"
)

// sound is a game in which each seat names a digit three times, and the highest sum wins.
var sound = map[string]string{
	"game.toml": `name = "digits"
seats = [2, 3]
referee = "referee.py"
many_matches = true
house = [{name = "five", path = "five.c"}]
limits = {first_answer_ms = 5000, answer_ms = 5000}`,
	"referee.py": `import json, os, sys

def send(**message):
    print(json.dumps(message), flush=True)

for line in sys.stdin:
    start = json.loads(line)
    scores = [0] * start["seats"]
    for turn in range(3):
        send(type="frame", shapes=[{"type": "circle", "x": 1, "y": 1, "radius": 1}])
        send(type="ask", requests=[{"seat": seat, "input": "1\n"} for seat in range(len(scores))])
        for answer in json.loads(input())["answers"]:
            seat = answer["seat"]
            if answer["status"] != "ok":
                scores[seat] = -1
            elif answer["lines"][0] in list("0123456789"):
                scores[seat] += int(answer["lines"][0])
            else:
                send(type="violation", seat=seat, reason="name a digit")
                scores[seat] = -1
    send(type="end", scores=scores)
`,
	"five.c":       "#include <stdio.h>\nint main(void) { for (int n; scanf(\"%d\", &n) == 1; fflush(stdout)) puts(\"5\"); }\n",
	"rules.md":     "Name a digit.",
	"starters/a.c": "#include <stdio.h>\nint main(void) { for (int n; scanf(\"%d\", &n) == 1; fflush(stdout)) puts(\"1\"); }\n",
}

func TestFindings(t *testing.T) {
	for name, c := range map[string]struct {
		file, old, replacement string
		// want is the one finding that is not a pass, by its level and some of its words.
		level gamecheck.Level
		says  string
	}{
		"a sound game":         {},
		"a broken referee":     {"referee.py", "def send", "def", gamecheck.Failed, "SyntaxError"},
		"a broken house bot":   {"five.c", "puts(", "puts((", gamecheck.Failed, "house bot five does not build"},
		"a broken starter":     {"starters/a.c", "puts(", "puts((", gamecheck.Warning, "starter in c does not build"},
		"an illegal house bot": {"five.c", `"5"`, `"five"`, gamecheck.Warning, "name a digit"},
		"only two seats":       {"referee.py", `start["seats"]`, "2", gamecheck.Failed, "In a match of 3 seats"},
		"small seeds only":     {"referee.py", "    scores = [0]", "    int(start['seed']).to_bytes(4, 'big'); scores = [0]", gamecheck.Failed, "--seed=9223372036854775807"},
		"unseeded chance":      {"referee.py", `"1\n"`, `f"{os.urandom(3).hex().encode().hex()[:9]}\n"`, gamecheck.Warning, "seat 0 is sent other input"},
		"one match only":       {"referee.py", "scores=scores)", "scores=scores); break", gamecheck.Warning, "says many_matches"},
		"a bad shape":          {"referee.py", `, "radius": 1`, "", gamecheck.Warning, `"radius"`},
		"no thought of faults": {"referee.py", `answer["status"] != "ok"`, "False", gamecheck.Failed, "IndexError"},
		"crashing pays":        {"referee.py", "scores[seat] = -1\n            elif", "scores[seat] += 9 * (answer['status'] == 'crash') - 1\n            elif", gamecheck.Warning, "a bot that crashes"},
		"trust in isdigit":     {"referee.py", ` in list("0123456789")`, ".isdigit()", gamecheck.Warning, `After the answer "²"`},
	} {
		t.Run(name, func(t *testing.T) {
			files := source.Files{}
			for path, text := range sound {
				if path == c.file {
					text = strings.Replace(text, c.old, c.replacement, 1)
				}
				files[path] = []byte(text)
			}
			tools := gamecheck.Tools{Box: toolchaintest.Sandbox(t), Languages: toolchaintest.Languages(t), Builder: toolchaintest.Builder(t)}
			g, err := gamefolder.Load(files, tools.Languages)
			if err != nil {
				t.Fatal(err)
			}
			var findings []gamecheck.Finding
			fit, err := gamecheck.Run(t.Context(), tools, g, func(found gamecheck.Finding) {
				if found.Level != gamecheck.Passed {
					findings = append(findings, found)
				}
			})
			if err != nil || fit != (c.level != gamecheck.Failed) {
				t.Fatalf("fit is %v, with %v and %+v", fit, err, findings)
			}
			if c.level == "" && len(findings) == 0 {
				return
			}
			if len(findings) != 1 || findings[0].Level != c.level || !strings.Contains(fmt.Sprint(findings[0]), c.says) {
				t.Errorf("got %+v, want one %s that says %q", findings, c.level, c.says)
			}
		})
	}
}
