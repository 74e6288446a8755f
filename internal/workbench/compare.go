package workbench

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"slices"

	"github.com/botarena/botarena/internal/rating"
	"github.com/botarena/botarena/internal/terminal"
)

// listedGames bounds each list of games worth a look.
const listedGames = 5

// Trial sets a new version of a bot against an old one.
type Trial struct {
	New, Old string
	// Against lists opponents that both versions meet. Without any, the versions meet each other
	// in a symmetric game, and the house bots in another.
	Against []string
	// Games is the budget. A seed takes two.
	Games  int
	Margin float64
}

// matchup is the two games of a seed: the new version's, and the old one's in the same seat.
type matchup struct {
	seat  int
	games [2][]*bot
}

// setback is a game of the new version that is worth a look.
type setback struct {
	gameResult
	Seat     int    `json:"seat"`
	Opponent string `json:"opponent"`
	// deficit orders setbacks: how much worse the seed went for the new version, then by how many points.
	deficit [2]float64
	summary string
}

// findings are a comparison's result, and its --json.
type findings struct {
	rating.Comparison
	FirstSeed int64     `json:"first_seed,string"`
	New       record    `json:"new"`
	Old       record    `json:"old"`
	Worst     []setback `json:"worst"`
	Faults    []setback `json:"faults"`
}

// Compare plays pairs of games until a sequential test can say whether the new version is better.
func (b *Bench) Compare(ctx context.Context, trial Trial) error {
	matchups, headToHead, err := b.drawMatchups(trial)
	if err != nil {
		return err
	}
	var bots []*bot
	for _, m := range matchups {
		bots = slices.Concat(bots, m.games[0], m.games[1])
	}
	if err := b.build(ctx, bots); err != nil {
		return err
	}

	test := rating.NewSequence(trial.Margin, trial.Games/2)
	found := findings{FirstSeed: b.Setup.Seed, Worst: []setback{}, Faults: []setback{}}
	fixtureAt := func(index int) fixture {
		return fixture{round: index / 2, seats: matchups[index/2%len(matchups)].games[index%2]}
	}
	var games []played
	err = b.playAll(ctx, 2*test.Budget, fixtureAt, func(result played) (bool, error) {
		if games = append(games, result); len(games) == 2 {
			test.Add(found.add(games, matchups[result.round%len(matchups)].seat, headToHead))
			b.console.Describe("%+.0f Elo (%+.0f to %+.0f)", test.Elo, test.Low, test.High)
			games = nil
		}
		return test.Done(), nil
	})
	if err != nil {
		return err
	}
	found.Comparison = test.Comparison
	if b.JSON {
		return b.console.JSON(found)
	}
	b.printFindings(trial, found)
	return b.console.Err()
}

// drawMatchups returns what successive seeds play, in rotation.
func (b *Bench) drawMatchups(trial Trial) (matchups []matchup, headToHead bool, err error) {
	against := trial.Against
	if len(against) == 0 && !b.Game.Symmetric() {
		for _, house := range b.Game.HouseBots {
			against = append(against, house.Role+"="+housePrefix+house.Name)
		}
	}
	entrants, err := b.enter(append([]string{trial.New, trial.Old}, against...))
	if err != nil {
		return nil, false, err
	}
	newer, older := entrants[0], entrants[1]
	if len(against) == 0 {
		return []matchup{{games: [2][]*bot{{newer[0], older[0]}, {older[0], newer[0]}}}}, true, nil
	}
	for _, opponent := range entrants[2:] {
		for seat := range 2 {
			if newer.in(seat) == nil || older.in(seat) == nil || opponent.in(1-seat) == nil {
				continue
			}
			m := matchup{seat: seat}
			for i, version := range []entrant{newer, older} {
				m.games[i] = slices.Insert([]*bot{opponent.in(1 - seat)}, seat, version.in(seat))
			}
			matchups = append(matchups, m)
		}
	}
	if len(matchups) == 0 {
		return nil, false, errors.New("the two versions must play the same role, and an opponent the other")
	}
	return matchups, false, nil
}

// add counts the two games of a seed, and returns each version's mean score on it.
func (f *findings) add(games []played, seat int, headToHead bool) rating.Pair {
	type appearance struct {
		played
		seat int
	}
	newer, older := []appearance{{games[0], seat}}, []appearance{{games[1], seat}}
	if headToHead {
		newer, older = append(newer, appearance{games[1], 1 - seat}), append(older, appearance{games[0], 1 - seat})
	}
	var pair rating.Pair
	for i := range newer {
		pair.New += newer[i].score(newer[i].seat) / float64(len(newer))
		pair.Old += older[i].score(older[i].seat) / float64(len(older))
		f.New.add(newer[i].replay.Players, newer[i].seat)
		f.Old.add(older[i].replay.Players, older[i].seat)
	}

	var losses []setback
	for _, a := range newer {
		own, other := a.replay.Players[a.seat], a.replay.Players[1-a.seat]
		s := setback{
			gameResult: resultOf(a.replay), Seat: a.seat, Opponent: other.Name,
			deficit: [2]float64{pair.Old - pair.New, float64(other.Score - own.Score)}, summary: fmt.Sprintf("lost %d to %d", own.Score, other.Score),
		}
		if own.Fault != nil && len(f.Faults) < listedGames {
			s.summary = describeFault(own.Fault)
			f.Faults = append(f.Faults, s)
		} else if own.Fault == nil && own.Rank > other.Rank {
			losses = append(losses, s)
		}
	}
	f.keepWorst(losses)
	return pair
}

// keepWorst lists the worst of one seed's losses, if it is among the worst so far.
func (f *findings) keepWorst(losses []setback) {
	if len(losses) == 0 {
		return
	}
	worseFirst := func(a, b setback) int {
		return cmp.Or(cmp.Compare(b.deficit[0], a.deficit[0]), cmp.Compare(b.deficit[1], a.deficit[1]))
	}
	f.Worst = append(f.Worst, slices.MinFunc(losses, worseFirst))
	slices.SortStableFunc(f.Worst, worseFirst)
	f.Worst = f.Worst[:min(len(f.Worst), listedGames)]
}

func (b *Bench) printFindings(trial Trial, f findings) {
	console := b.console
	console.Printf("%s, %d games", heading(b.Game, b.Setup, f.Pairs), 2*f.Pairs)
	table := terminal.NewTable("VERSION", "BOT", ">WON", ">DRAWN", ">LOST", ">FAULTS")
	table.Add("new", trial.New, f.New.Wins, f.New.Draws, f.New.Losses, f.New.Faults)
	table.Add("old", trial.Old, f.Old.Wins, f.Old.Draws, f.Old.Losses, f.Old.Faults)
	console.Table(table)
	b.printSetbacks("Where the new version faulted:", f.Faults)
	b.printSetbacks("Where the new version lost worst:", f.Worst)

	console.Printf("\nDifference: %+.0f Elo (95%% interval %+.0f to %+.0f)", f.Elo, f.Low, f.High)
	switch f.Verdict {
	case rating.Better:
		console.Styledf(terminal.Green, "Verdict: the new version is better.")
	case rating.Worse:
		console.Styledf(terminal.Red, "Verdict: the new version is worse.")
	case rating.Similar:
		console.Styledf(terminal.Bold, "Verdict: any difference is smaller than %g Elo. A smaller --margin looks closer.", f.Margin)
	default:
		console.Styledf(terminal.Yellow, "Verdict: cannot tell from %d games. A larger --games may settle it.", 2*f.Pairs)
	}
}

func (b *Bench) printSetbacks(title string, setbacks []setback) {
	if len(setbacks) > 0 {
		b.console.Printf("\n%s", title)
	}
	for _, s := range setbacks {
		b.console.Printf("  seed %d, in seat %d against %s: %s", s.Seed, s.Seat, s.Opponent, s.summary)
	}
}
