package workbench

import (
	"context"
	"errors"
	"fmt"
	"slices"
	"strings"

	"github.com/botarena/botarena/internal/rating"
	"github.com/botarena/botarena/internal/terminal"
	"github.com/botarena/botarena/internal/tuning"
)

const (
	// LeastTuningGames leaves both the search and its test a few seeds.
	LeastTuningGames = 20
	// One seed in testShare is kept for the final test.
	testShare = 5
	// progressReports is how many times the best values so far are printed.
	progressReports = 10
)

// Tuning asks for better values of a bot's parameters.
type Tuning struct {
	Bot        string
	Parameters []tuning.Parameter
	// Against lists the opponents. Without any, the bot meets itself with its starting values in a
	// symmetric game, and the house bots in another.
	Against []string
	// Games is the budget for the search and the final test together.
	Games int
	// Restart drops what the same tuning had played before it was stopped.
	Restart bool
}

// tuner is a tuning in progress. Its games are numbered from 0, and each two share a seed.
type tuner struct {
	*Bench
	Tuning
	// In the matchups, the older version is the bot with its starting values, and the newer one is given others.
	matchups []matchup
	saved    *savedTuning
	// searchSeeds come first, and testSeeds follow them.
	searchSeeds, testSeeds int
	toldOfFault            bool
}

// Tune searches for the values that win most, and then tests them against the starting ones on seeds that the search never saw.
func (b *Bench) Tune(ctx context.Context, request Tuning) error {
	t := &tuner{Bench: b, Tuning: request, testSeeds: request.Games / 2 / testShare}
	t.searchSeeds = request.Games/2 - t.testSeeds
	if err := t.prepare(ctx); err != nil {
		return err
	}
	found, test, err := t.run(ctx)
	if err != nil {
		return errors.Join(err, t.stop())
	}
	if err := t.print(found, test); err != nil {
		return errors.Join(err, t.stop())
	}
	return t.saved.remove()
}

func (t *tuner) prepare(ctx context.Context) error {
	entrants, err := t.enterTrial(Trial{New: t.Bot, Old: t.Bot, Against: t.Against})
	if err != nil {
		return err
	}
	for role, each := range entrants[1] {
		if each == nil {
			continue
		}
		for _, p := range t.Parameters {
			if _, fixed := each.parameters[p.Name]; fixed {
				return fmt.Errorf("%s has both a range and a fixed value: to start from a value, give --start %s=VALUE", p.Name, p.Name)
			}
		}
		entrants[1][role] = each.withParameters(t.named(t.start()))
	}
	t.matchups, err = t.matchUp(entrants)
	if err != nil {
		return err
	}
	if err := t.build(ctx, botsOf(t.matchups)); err != nil {
		return err
	}
	t.saved, err = t.openSaved()
	if err != nil {
		return err
	}
	t.Setup.Seed = t.saved.FirstSeed
	t.introduce()
	return t.checkSeeds(t.searchSeeds + t.testSeeds - 1)
}

func (t *tuner) introduce() {
	for _, p := range t.Parameters {
		kind := "any number"
		if p.Whole {
			kind = "whole numbers"
		}
		note := fmt.Sprintf("%s: %s from %s to %s, starting at %s", p.Name, kind, tuning.Format(p.Low), tuning.Format(p.High), tuning.Format(p.Start))
		if p.Whole && p.High-p.Low <= 2 {
			note += fmt.Sprintf(" (for fractions, write %.1f..%.1f)", p.Low, p.High)
		}
		t.console.Notef("%s", note)
	}
	if played := len(t.saved.Scores); played > 0 {
		t.console.Notef("Resuming after %d of %d games. --restart would begin again.", played, t.games())
	}
}

func (t *tuner) games() int { return 2 * (t.searchSeeds + t.testSeeds) }

func (t *tuner) start() []float64 {
	var values []float64
	for _, p := range t.Parameters {
		values = append(values, p.Start)
	}
	return values
}

func (t *tuner) named(values []float64) Parameters {
	parameters := Parameters{}
	for i, p := range t.Parameters {
		parameters[p.Name] = tuning.Format(values[i])
	}
	return parameters
}

func (t *tuner) run(ctx context.Context) (found []float64, test rating.Comparison, err error) {
	defer t.console.StartProgress(t.games() - len(t.saved.Scores))()
	found, err = t.search(ctx)
	if err != nil {
		return nil, test, err
	}
	t.console.Notef("Testing these against the starting values, in %d games on fresh seeds.", 2*t.testSeeds)
	test, err = t.test(ctx, found)
	return found, test, err
}

func (t *tuner) search(ctx context.Context) ([]float64, error) {
	var lineUps []lineUp
	for _, m := range t.matchups {
		lineUps = append(lineUps, slices.DeleteFunc(m[:], func(l lineUp) bool { return len(l.newer) == 0 })...)
	}
	search, total := tuning.NewSearch(t.Parameters, t.Setup.Seed), 2*t.searchSeeds
	resumedAt := len(t.saved.Scores)
	for first := 0; first < total; {
		round := search.Propose((total - first) / 2)
		scores, err := t.scores(ctx, first, len(round), func(number int) lineUp {
			return lineUps[number/2%len(lineUps)].giving(t.named(round[number-first]))
		})
		if err != nil {
			return nil, err
		}
		search.Learn(scores)
		next := first + len(round)
		if next >= resumedAt && next*progressReports/total > first*progressReports/total {
			t.console.Notef("After %d of %d games: %s", next, t.games(), strings.Join(t.named(search.Best()).settings(), " "))
		}
		first = next
	}
	return search.Best(), nil
}

func (t *tuner) test(ctx context.Context, found []float64) (rating.Comparison, error) {
	lineUpOf := func(number int) lineUp { return t.matchups[number/2%len(t.matchups)][number%2].giving(t.named(found)) }
	first := 2 * t.searchSeeds
	scores, err := t.scores(ctx, first, 2*t.testSeeds, lineUpOf)
	if err != nil {
		return rating.Comparison{}, err
	}
	var pairs []rating.Pair
	for games := range slices.Chunk(scores, 2) {
		pair := rating.Pair{New: games[0], Old: games[1]}
		if metEachOther := len(t.matchups[0][0].older) > 0; metEachOther {
			pair.New = (games[0] + games[1]) / 2
			pair.Old = 1 - pair.New
		}
		pairs = append(pairs, pair)
	}
	return rating.Measure(pairs), nil
}

// giving returns the line-up with parameters for the newer version.
func (l lineUp) giving(parameters Parameters) lineUp {
	l.seats = slices.Clone(l.seats)
	for _, seat := range l.newer {
		l.seats[seat] = l.seats[seat].withParameters(parameters)
	}
	return l
}

// scores plays those of some games that are not saved, and returns the scores of all. A score is the newer
// version's, or the older one's in a game without the newer.
func (t *tuner) scores(ctx context.Context, first, count int, lineUpOf func(number int) lineUp) ([]float64, error) {
	next := max(first, len(t.saved.Scores))
	fixtureAt := func(index int) fixture {
		return fixture{round: (next + index) / 2, seats: lineUpOf(next + index).seats}
	}
	err := t.playEach(ctx, first+count-next, fixtureAt, func(result played) (bool, error) {
		l := lineUpOf(len(t.saved.Scores))
		own := l.newer
		if len(own) == 0 {
			own = l.older
		}
		t.noteFault(result, own)
		return false, t.saved.add(share(result.replay.Players, own))
	})
	if err != nil {
		return nil, err
	}
	return t.saved.Scores[first : first+count], nil
}

// noteFault counts a game in which the tuned bot faulted, and describes the first.
func (t *tuner) noteFault(result played, own []int) {
	for _, seat := range own {
		fault := result.replay.Players[seat].Fault
		if fault == nil {
			continue
		}
		t.saved.Faults++
		if !t.toldOfFault {
			t.console.Notef("The bot faulted on seed %d, in seat %d against %s, with %s: %s", result.replay.Setup.Seed, seat,
				result.opponentsOf(seat), terminal.Line(strings.Join(result.seats[seat].parameters.settings(), " ")), describeFault(fault))
		}
		t.toldOfFault = true
		return
	}
}

// stop saves the games so far.
func (t *tuner) stop() error {
	if len(t.saved.Scores) == 0 {
		return nil
	}
	if err := t.saved.save(); err != nil {
		t.console.Notef("The games so far could not be saved: %v", err)
		return err
	}
	t.console.Notef("Stopped after %d of %d games. The same command goes on from there.", len(t.saved.Scores), t.games())
	return nil
}
