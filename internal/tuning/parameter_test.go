package tuning

import (
	"math"
	"strings"
	"testing"
)

func mustParse(t *testing.T, text string) Parameter {
	t.Helper()
	p, err := ParseRange("X", text)
	if err != nil {
		t.Fatal(err)
	}
	return p
}

func TestRangesAreReadAsWritten(t *testing.T) {
	for text, want := range map[string]Parameter{
		"0..10":      {"X", 0, 10, 5, true},
		"-9..-3":     {"X", -9, -3, -6, true},
		"0..1.0":     {"X", 0, 1, 0.5, false},
		"-.5..0.25":  {"X", -0.5, 0.25, -0.125, false},
		"1e-6..3e-6": {"X", 1e-6, 3e-6, 2e-6, false},
	} {
		if got := mustParse(t, text); got != want {
			t.Errorf("%s is read as %+v, want %+v", text, got, want)
		}
	}
	for text, want := range map[string]string{
		"5": "not a range", "1..": "not a range", "0...5": "not a range", "a..b": "not a range", "1..2..3": "not a range",
		"3..3": "less than", "4..1": "less than", "0..inf": "bounds", "nan..1": "bounds", "0..1e300": "bounds",
	} {
		if _, err := ParseRange("X", text); err == nil || !strings.Contains(err.Error(), want) {
			t.Errorf("%s gives %v, want %q", text, err, want)
		}
	}
}

func TestProposalsStayInRangeWhateverTheResults(t *testing.T) {
	parameters := []Parameter{mustParse(t, "0..1"), mustParse(t, "-3..4"), mustParse(t, "0.1..0.1000001"), mustParse(t, "-1e15..1e15")}
	for name, score := range map[string]func([]float64) float64{
		"all lost":  func([]float64) float64 { return 0 },
		"all won":   func([]float64) float64 { return 1 },
		"all drawn": func([]float64) float64 { return 0.5 },
		"a switch":  func(values []float64) float64 { return values[0] },
	} {
		search := NewSearch(parameters, 1)
		for range 15 {
			round := search.Propose(100)
			var scores []float64
			for _, values := range round {
				scores = append(scores, score(values))
			}
			search.Learn(scores)
			for _, values := range append(round, search.Best()) {
				for i, p := range parameters {
					if !(values[i] >= p.Low && values[i] <= p.High) || p.Whole && values[i] != math.Trunc(values[i]) {
						t.Fatalf("%s: %v is no value of %+v", name, values[i], p)
					}
				}
			}
		}
		if name == "a switch" && search.Best()[0] != 1 {
			t.Errorf("the switch that wins every game was left off: %v", search.Best())
		}
	}
}
