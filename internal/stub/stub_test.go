package stub_test

import (
	"math/rand/v2"
	"strings"
	"testing"

	"github.com/botarena/botarena/internal/problem"
	"github.com/botarena/botarena/internal/stub"
	"github.com/botarena/botarena/internal/stub/stubtest"
	"github.com/botarena/botarena/internal/toolchain/toolchaintest"
)

func TestStartersBuildAndRun(t *testing.T) {
	for _, language := range toolchaintest.Tested(t) {
		t.Run(language.Name, func(t *testing.T) {
			t.Parallel()
			stubtest.Check(t, language.Name)
		})
	}
}

func starter(t *testing.T, language, text string) string {
	t.Helper()
	parsed, err := stub.Parse([]byte(text))
	if err != nil {
		t.Fatal(err)
	}
	_, source, err := parsed.Starter(language)
	if err != nil {
		t.Fatal(err)
	}
	return string(source)
}

const example = `read myID:int
gameloop
read unitCount:int
loop unitCount read type:word(9) x:int
loop 2
  read x:int
write WAIT

STATEMENT
Win.

INPUT
x: the column: from 0
unknown: ignored

OUTPUT
WAIT or MOVE
`

func TestAStarterReadsWell(t *testing.T) {
	want := `# Win.

my_id = int(read_fields()[0])

while True:
    unit_count = int(read_fields()[0])
    for i in range(unit_count):
        fields = read_fields()
        type_value = fields[0]
        x = int(fields[1])  # the column: from 0

    for i in range(2):
        x = int(read_fields()[0])  # the column: from 0

    # WAIT or MOVE
    print("WAIT", flush=True)
`
	if got := starter(t, "python", example); !strings.HasSuffix(got, want) {
		t.Errorf("got\n%s\nwant it to end in\n%s", got, want)
	}
}

func TestHowAStubWasSavedChangesNothing(t *testing.T) {
	utf16 := "\xff\xfe" + strings.Join(strings.Split(example, ""), "\x00") + "\x00"
	for name, text := range map[string]string{
		"CRLF and a byte order mark": "\xef\xbb\xbf" + strings.ReplaceAll(example, "\n", "\r\n"),
		"CR":                         strings.ReplaceAll(example, "\n", "\r"),
		"UTF-16":                     utf16,
		"spaces round lines":         strings.ReplaceAll(example, "\n", " \t\n\u00a0"),
		"no last line end":           strings.TrimSpace(example),
		"a ready-made starter":       "CODE-START-Clojure\n(ns Player)\n\nread\nCODE-END-Clojure\n" + example,
		"a help block":               "HELP\nsome advice\n\n" + example,
	} {
		if got, want := starter(t, "python", text), starter(t, "python", example); got != want {
			t.Errorf("%s: got\n%s\nwant\n%s", name, got, want)
		}
	}
}

func TestAMistakeNamesItsLine(t *testing.T) {
	for text, want := range map[string]string{
		"":                                    "stub.txt has no command",
		"read a:int\n\nreed b:int":            `line 3: "reed" is not a command`,
		"read a:integer":                      `line 1: "integer" is not a type`,
		"read a: int":                         `line 1: "a:" is not a variable`,
		"read 1a:int":                         `line 1: "1a" is not a name`,
		"read a:word":                         "line 1: a:word needs a maximum length, such as a:word(20)",
		"read a:int(3)":                       "line 1: int takes no length",
		"read a:int b:string(9)":              "line 1: b is a string",
		"read":                                "line 1: expected variables",
		"loopline 2 a:string(9)":              "line 1: a string is a whole line",
		"read a:int\nloop b read c:int":       `line 2: no variable "b"`,
		"read a:float\nloop a read c:int":     "line 2: a is a float",
		"loop -1 read c:int":                  `line 1: expected a whole number or a variable, but found "-1"`,
		"loop 2 read a:int\nwrite join(a)":    "line 2: a is read inside a loop",
		"loop 2\n":                            "line 1: the loop has no command",
		"loop 2\ngameloop":                    `line 2: a loop repeats one read`,
		"gameloop\nread a:int\ngameloop":      "line 3: there is already a gameloop",
		"read a:int\ngameloop\n":              "line 2: gameloop has no command",
		"write":                               "line 1: write needs a text",
		`write join("a"`:                      "line 1: join takes quoted texts",
		`write join("a") b`:                   "line 1: only a // comment",
		"CODE-START-C\nint main;":             "line 1: CODE-START-C has no CODE-END-C",
		strings.Repeat("loop 2 ", 9):          "line 1: loops are nested more than 8 deep",
		strings.Repeat("read a:int\n", 7_000): "larger than 64 KiB",
	} {
		_, err := stub.Parse([]byte(text))
		refusal := problem.From(err)
		if refusal == nil || !strings.Contains(refusal.Message.EN, want) || strings.Contains(refusal.Message.JA, "%!") {
			t.Errorf("%.40q: got %v, want a problem with %q", text, err, want)
		}
	}
}

func TestAnyStubIsRefusedOrWrittenInEveryLanguage(t *testing.T) {
	pieces := []string{"read n:int\n", "read a:word(n) n:long\n", "read s:string(3)\n", "loop n ", "loop 2\n", "loopline n b:bool c_:float\n",
		"write x\n", "write join(n, 'a', 3)\n", "gameloop\n", "\n", "INPUT\n", "OUTPUT\n", "n: text\n", "join(", ":"}
	random, written := rand.New(rand.NewPCG(1, 2)), 0
	for range 300 {
		var text strings.Builder
		for range 1 + random.IntN(6) {
			text.WriteString(pieces[random.IntN(len(pieces))])
		}
		parsed, err := stub.Parse([]byte(text.String()))
		if problem.Is(err, problem.Invalid) {
			continue
		}
		for _, language := range stub.Languages() {
			if _, _, err := parsed.Starter(language); err != nil {
				t.Fatalf("%q: %v", text.String(), err)
			}
		}
		written++
	}
	if written < 20 {
		t.Errorf("only %d of the stubs were valid", written)
	}
}

func TestAnUnknownLanguageListsTheKnownOnes(t *testing.T) {
	parsed, err := stub.Parse([]byte(example))
	if err != nil {
		t.Fatal(err)
	}
	_, _, err = parsed.Starter("../cobol")
	if refusal := problem.From(err); refusal == nil || len(refusal.Choices) < 10 {
		t.Errorf("got %v, want a problem that lists the languages", err)
	}
}
