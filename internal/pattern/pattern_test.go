package pattern

import (
	"regexp"
	"slices"
	"strings"
	"testing"

	"pgregory.net/rapid"
)

func expressions(depth int) *rapid.Generator[string] {
	atoms := rapid.SampledFrom([]string{"a", "b", " ", `\n`, ".", `(?s:.)`, `[a-z_]`, `\s`, `[^a]`, `\pL`, "é", `(?i:k)`, `\b`, `\B`, "^", "$", `\A`, `\z`})
	if depth == 0 {
		return atoms
	}
	part := expressions(depth - 1)
	forms := rapid.SampledFrom([]string{"X", "XY", "XY", "(?:X|Y)", "(X)Y", "(?:X)*Y", "(?:X)+", "(?:X)*?Y", "(?:X)?Y", "(?:X){2,3}"})
	return rapid.Custom(func(t *rapid.T) string {
		return strings.NewReplacer("X", part.Draw(t, "x"), "Y", part.Draw(t, "y")).Replace(forms.Draw(t, "form"))
	})
}

func TestAgreesWithPackageRegexp(t *testing.T) {
	anyExpression := expressions(3)
	texts := rapid.StringOfN(rapid.SampledFrom([]rune("aab \nKké語_")), 0, 12, -1)
	for seed := range 1500 {
		expression := anyExpression.Example(seed)
		ours, theirs := New(expression), regexp.MustCompile("(?m)"+expression)
		for i := range 8 {
			text := []byte(texts.Example(8*seed + i))
			if got := ours.Match(text); got != theirs.Match(text) {
				t.Fatalf("%s on %q: Match is %t", expression, text, got)
			}
			var spans [][2]int
			var captures [][]string
			for _, span := range theirs.FindAllIndex(text, -1) {
				if span[0] < span[1] {
					spans = append(spans, [2]int(span))
				}
			}
			for _, groups := range theirs.FindAllStringSubmatch(string(text), -1) {
				if groups[0] != "" {
					captures = append(captures, slices.DeleteFunc(groups[1:], func(group string) bool { return group == "" }))
				}
			}
			if got := ours.Spans(text); !slices.Equal(got, spans) {
				t.Fatalf("%s on %q: the spans are %v, want %v", expression, text, got, spans)
			}
			hasTextAnchor := strings.Contains(expression, `\A`) || strings.Contains(expression, `\z`)
			if got := ours.Captures(text); !hasTextAnchor && !slices.EqualFunc(got, captures, slices.Equal) {
				t.Fatalf("%s on %q: the groups are %q, want %q", expression, text, got, captures)
			}
		}
	}
}

func TestNamesMayBeInAnyAlphabet(t *testing.T) {
	if got := New(`import ([A-Za-z_]\w*)`).Captures([]byte("import réglages, x\nimport 設定2")); len(got) != 2 || got[0][0] != "réglages" || got[1][0] != "設定2" {
		t.Errorf("got %q", got)
	}
}

func TestGroupsAtTheStartOfAText(t *testing.T) {
	if got := New(`\A#!(\S+)`).Captures([]byte("#!/bin/sh\n#!no")); len(got) != 1 || got[0][0] != "/bin/sh" {
		t.Errorf("got %q", got)
	}
}

func TestCommentsThatNeverCloseAreNotReadAgainAndAgain(t *testing.T) {
	text := []byte(strings.Repeat("/* ", 20_000))
	m := New(`/\*(?s:.*?)\*/`).In(text)
	before := m.patience
	for at := range text {
		m.EndOfMatchAt(at)
	}
	if read := before - m.patience; read > (maxRereads+shortSight)*len(text) {
		t.Errorf("%d bytes were read in a text of %d", read, len(text))
	}
}

func TestAPatternWithTooManyStatesStillMatches(t *testing.T) {
	p := New(`a[ab]{12}c`)
	noise := rapid.StringOfN(rapid.SampledFrom([]rune("ab")), 20_000, 20_000, -1).Example(1)
	if p.Match([]byte(noise)) || !p.Match([]byte(noise+"abbbbbbbbbbbbc")) {
		t.Error("wrong answer")
	}
	if states := len(p.usable().anywhere.states); states != maxStates {
		t.Errorf("it has %d states, want it to stop at %d", states, maxStates)
	}
}
