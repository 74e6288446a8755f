package workbench

import (
	"encoding/json"
	"slices"
	"strings"

	"github.com/botarena/botarena/internal/rating"
	"github.com/botarena/botarena/internal/terminal"
	"github.com/botarena/botarena/internal/tuning"
)

// tuningResult is the line that `tune --json` prints. Scripts depend on its names.
type tuningResult struct {
	// Best is Found, unless the test showed that to be worse than Start.
	Best      map[string]json.Number `json:"best"`
	Found     map[string]json.Number `json:"found"`
	Start     map[string]json.Number `json:"start"`
	Verdict   rating.Verdict         `json:"verdict"`
	Elo       float64                `json:"elo"`
	Low       float64                `json:"low"`
	High      float64                `json:"high"`
	Games     int                    `json:"games"`
	TestGames int                    `json:"test_games"`
	Faults    int                    `json:"faults"`
	FirstSeed int64                  `json:"first_seed,string"`
}

func (t *tuner) numbers(values []float64) map[string]json.Number {
	numbers := map[string]json.Number{}
	for name, value := range t.named(values) {
		numbers[name] = json.Number(value)
	}
	return numbers
}

func (t *tuner) print(found []float64, test rating.Comparison) error {
	console, best := t.console, found
	if searched := t.saved.Scores[:2*t.searchSeeds]; slices.Min(searched) == slices.Max(searched) {
		console.Notef("Every game of the search had the same result, so it learnt nothing. " +
			"Check that the bot reads its parameters, and choose an opponent of about its strength.")
	}
	if test.Verdict == rating.Worse {
		best = t.start()
	}
	if t.JSON {
		return console.JSON(tuningResult{
			Best: t.numbers(best), Found: t.numbers(found), Start: t.numbers(t.start()),
			Verdict: test.Verdict, Elo: test.Elo, Low: test.Low, High: test.High,
			Games: t.games(), TestGames: 2 * t.testSeeds, Faults: t.saved.Faults, FirstSeed: t.Setup.Seed,
		})
	}

	console.Printf("%s, %d games", heading(t.Game, t.Setup, t.games()/2), t.games())
	table := terminal.NewTable("PARAMETER", "RANGE", ">START", ">FOUND")
	for i, p := range t.Parameters {
		table.Add(p.Name, tuning.Format(p.Low)+".."+tuning.Format(p.High), tuning.Format(p.Start), tuning.Format(found[i]))
	}
	console.Table(table)
	if t.saved.Faults > 0 {
		console.Styledf(terminal.Red, "The bot faulted in %d games.", t.saved.Faults)
	}
	console.Printf("\nOn %d fresh seeds: %+.0f Elo over the start (95%% interval %+.0f to %+.0f)", test.Pairs, test.Elo, test.Low, test.High)
	switch test.Verdict {
	case rating.Better:
		console.Styledf(terminal.Green, "Verdict: the values found are better.")
	case rating.Worse:
		console.Styledf(terminal.Red, "Verdict: the values found are worse. Keep the starting ones.")
	default:
		console.Styledf(terminal.Yellow, "Verdict: no gain is proven, so the values found may be luck. A larger --games may settle it.")
	}
	console.Printf("Best: %s", strings.Join(t.named(best).settings(), ","))
	return console.Err()
}
