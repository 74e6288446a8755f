package diagnostic

import (
	"fmt"
	"slices"
	"strings"
	"testing"
)

var files = Files{"a.cs", "a.go", "a.java", "a.js", "a.php", "a.rb", "a.rs", "a.py", "a.cpp", "lib/探索 2.h", "lib/random.py", "x/util.py", "y/util.py"}

func describe(marks []Mark) (lines []string) {
	for _, m := range marks {
		lines = append(lines, fmt.Sprintf("%s %d:%d %s %s", m.Path, m.Line, m.Column, m.Severity, m.Message))
	}
	return lines
}

func TestBuildLogs(t *testing.T) {
	for log, want := range map[string][]string{
		"a.cs(5,20): error CS0103: The name 'b' does not exist":                     {"a.cs 5:20 error error CS0103: The name 'b' does not exist"},
		"a.go:6:2: declared and not used: a\na.go:7:14: undefined: b":               {"a.go 6:2 error declared and not used: a", "a.go 7:14 error undefined: b"},
		"a.java:3: error: cannot find symbol\n  return b[3];\n  symbol: variable b": {"a.java 3:0 error error: cannot find symbol"},
		"a.js:2\nlet = = 3;\n      ^\n\nSyntaxError: Unexpected token '='":          {"a.js 2:0 error SyntaxError: Unexpected token '='"},
		"error[E0425]: cannot find value `w`\n --> a.rs:4:17\n  |":                  {"a.rs 4:17 error error[E0425]: cannot find value `w`"},
		"  File \"y/util.py\", line 3\n    print(error\n         ^\nSyntaxError: '(' was never closed": {
			"y/util.py 3:0 error SyntaxError: '(' was never closed",
		},
		"In file included from a.cpp:2:\nlib/探索 2.h:7:3: warning: no return statement\n/usr/include/c++/12/a.cpp:9:1: error: no\n" +
			"a.cpp:12:9:   required from here\nextra.cpp:1:1: error: not ours": {
			"lib/探索 2.h 7:3 warning warning: no return statement", "a.cpp 12:9 info required from here",
		},
		"util.py:3: error: which of the two?": nil,
		"a.cpp:99999999999999999999: error":   nil,
	} {
		if got := describe(files.InBuildLog(log)); !slices.Equal(got, want) {
			t.Errorf("in\n%s\nfound %q, want %q", log, got, want)
		}
	}
}

func TestStackTraces(t *testing.T) {
	for trace, want := range map[string][]string{
		"error count: 0 at a.py:1\nTraceback (most recent call last):\n  File \"a.py\", line 9, in <module>\n    go()\n" +
			"  File \"x/util.py\", line 2, in go\n    random.choice([])\n  File \"/usr/lib/python3.11/random.py\", line 373, in choice\nIndexError: empty\n": {
			"x/util.py 2:0 error IndexError: empty", "a.py 9:0 info IndexError: empty",
		},
		"Unhandled exception. System.IndexOutOfRangeException: Index\n   at P.Main() in a.cs:line 3": {
			"a.cs 3:0 error Unhandled exception. System.IndexOutOfRangeException: Index",
		},
		"position error: 0.2\npanic: index out of range\n\ngoroutine 1 [running]:\nmain.main()\n\t/botarena/src/a.go:7 +0x5d": {
			"a.go 7:0 error panic: index out of range",
		},
		"Exception in thread \"main\" java.lang.Error: 3\n\tat Player.f(a.java:3)\n\tat Player.f(a.java:3)\n\tat Player.main(a.java:6)": {
			`a.java 3:0 error Exception in thread "main" java.lang.Error: 3`, `a.java 6:0 info Exception in thread "main" java.lang.Error: 3`,
		},
		"/tmp/bot/submission/a.js:2\nf(a)\n ^\n\nTypeError: no\n    at f (/tmp/bot/submission/a.js:2:27)\n    at Object.<anonymous> (/tmp/bot/start.js:77:10)": {
			"a.js 2:27 error TypeError: no",
		},
		"Fatal error: Uncaught Error: nope() in /tmp/bot/submission/a.php:3\nStack trace:\n#0 /tmp/bot/submission/a.php(4): f()": {
			"a.php 3:0 error Fatal error: Uncaught Error: nope() in /tmp/bot/submission/a.php:3",
			"a.php 4:0 info Fatal error: Uncaught Error: nope() in /tmp/bot/submission/a.php:3",
		},
		"/tmp/bot/submission/a.rb:3:in `f': undefined method (NoMethodError)": {
			"a.rb 3:0 error /tmp/bot/submission/a.rb:3:in `f': undefined method (NoMethodError)",
		},
		"\nthread 'main' (2) panicked at a.rs:4:18:\nindex out of bounds\nnote: run with `RUST_BACKTRACE=1`": {"a.rs 4:18 error index out of bounds"},
		"bot: a.cpp:14: int main(): Assertion `n < 0' failed.":                                               {"a.cpp 14:0 error bot: a.cpp:14: int main(): Assertion `n < 0' failed."},
		"thinking\n": nil,
	} {
		if got := describe(files.InTrace(trace)); !slices.Equal(got, want) {
			t.Errorf("in\n%s\nfound %q, want %q", trace, got, want)
		}
	}
}

func TestACascadeIsCutOff(t *testing.T) {
	var log strings.Builder
	for line := range 10_000 {
		fmt.Fprintf(&log, "a.cpp:%d:1: error: %s\n", line+1, strings.Repeat("長", 500))
	}
	marks := files.InBuildLog(log.String())
	if len(marks) != MaxMarks || len([]rune(marks[0].Message)) != maxMessageRunes+1 {
		t.Errorf("%d marks, the first of which says %q", len(marks), marks[0].Message)
	}
}
