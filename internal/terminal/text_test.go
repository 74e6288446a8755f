package terminal

import (
	"slices"
	"testing"
)

func TestTextCannotSteerATerminal(t *testing.T) {
	const hostile = "a\r\n\tb\r\x1b[2J\u009b\u202e\xff猫"
	if got, want := Text(hostile), "a\n\tb"+`\x0d\x1b[2J\u009b\u202e\xff猫`; got != want {
		t.Errorf("Text gives %q, want %q", got, want)
	}
	if got, want := Line("a\nb"), `a\x0ab`; got != want {
		t.Errorf("Line gives %q, want %q", got, want)
	}
}

func TestWordsSurviveAShell(t *testing.T) {
	for word, want := range map[string]string{"src/猫.py": "src/猫.py", "": "''", "it's $(me)": `'it'\''s $(me)'`} {
		if got := Word(word); got != want {
			t.Errorf("Word(%q) is %s, want %s", word, got, want)
		}
	}
}

func TestTablesLineUpWideCharacters(t *testing.T) {
	table := NewTable("BOT", ">RATING")
	table.Add("ねこ", 1500)
	table.Add("x", 7)
	if got, want := table.lines(), []string{"BOT   RATING", "ねこ    1500", "x          7"}; !slices.Equal(got, want) {
		t.Errorf("got %q, want %q", got, want)
	}
}
