package workbench

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"slices"

	"github.com/botarena/botarena/internal/match"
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

// matchup is the two games of a seed. In the second, each version has the seats that the other had.
type matchup [2]lineUp

// lineUp is one game's bots by seat, and the seats that each version has.
type lineUp struct {
	seats        []*bot
	newer, older []int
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
	entrants, err := b.enterTrial(trial)
	if err != nil {
		return err
	}
	matchups, err := b.matchUp(entrants)
	if err != nil {
		return err
	}
	if err := b.build(ctx, botsOf(matchups)); err != nil {
		return err
	}

	test := rating.NewSequence(trial.Margin, trial.Games/2)
	found := findings{FirstSeed: b.Setup.Seed, Worst: []setback{}, Faults: []setback{}}
	fixtureAt := func(index int) fixture {
		return fixture{round: index / 2, seats: matchups[index/2%len(matchups)][index%2].seats}
	}
	var games []played
	err = b.playAll(ctx, 2*test.Budget, fixtureAt, func(result played) (bool, error) {
		games = append(games, result)
		if len(games) == 2 {
			test.Add(found.add(games, matchups[result.round%len(matchups)]))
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

func botsOf(matchups []matchup) []*bot {
	var bots []*bot
	for _, m := range matchups {
		bots = slices.Concat(bots, m[0].seats, m[1].seats)
	}
	return bots
}

// enterTrial returns the new version, the old one, and then their opponents.
func (b *Bench) enterTrial(trial Trial) ([]entrant, error) {
	against := trial.Against
	if len(against) == 0 && !b.Game.Symmetric() {
		for _, house := range b.Game.HouseBots {
			against = append(against, house.Role+"="+housePrefix+house.Name)
		}
		if len(against) == 0 {
			return nil, fmt.Errorf("%s has no house bots for the two versions to meet: name an opponent with --against", b.Game.Name)
		}
	}
	return b.enter(append([]string{trial.New, trial.Old}, against...))
}

// matchUp returns what successive seeds play, in rotation.
func (b *Bench) matchUp(entrants []entrant) ([]matchup, error) {
	newer, older, opponents := entrants[0], entrants[1], entrants[2:]
	if len(opponents) == 0 {
		return []matchup{headToHead(newer[0], older[0], b.Setup.Seats)}, nil
	}
	var matchups []matchup
	for first := range opponents {
		for seat := range b.Setup.Seats {
			m := matchup{
				{seats: seatAmong(newer, seat, opponents, first, b.Setup.Seats), newer: []int{seat}},
				{seats: seatAmong(older, seat, opponents, first, b.Setup.Seats), older: []int{seat}},
			}
			if !slices.Contains(m[0].seats, nil) && !slices.Contains(m[1].seats, nil) {
				matchups = append(matchups, m)
			}
		}
	}
	if len(matchups) == 0 {
		return nil, errors.New("the two versions must play the same role, and an opponent the other")
	}
	return matchups, nil
}

// headToHead gives the versions alternate seats.
func headToHead(newer, older *bot, seats int) matchup {
	var m matchup
	for i := range m {
		for seat := range seats {
			if seat%2 == i {
				m[i].seats, m[i].newer = append(m[i].seats, newer), append(m[i].newer, seat)
			} else {
				m[i].seats, m[i].older = append(m[i].seats, older), append(m[i].older, seat)
			}
		}
	}
	return m
}

// seatAmong seats a version among opponents, who are taken in turn from the first. A seat is nil if
// its bot cannot play that role.
func seatAmong(version entrant, own int, opponents []entrant, first, size int) []*bot {
	seats := make([]*bot, size)
	seats[own] = version.in(own)
	for i := range size - 1 {
		seat := (own + 1 + i) % size
		seats[seat] = opponents[(first+i)%len(opponents)].in(seat)
	}
	return seats
}

// share is the mean result of some seats against all the others: 1 for finishing ahead, 0.5 for level, 0 for behind.
func share(players []match.Player, seats []int) float64 {
	halves, pairs := 0, 0
	for _, seat := range seats {
		for other, opponent := range players {
			if !slices.Contains(seats, other) {
				halves += 1 + cmp.Compare(opponent.Rank, players[seat].Rank)
				pairs++
			}
		}
	}
	return float64(halves) / float64(2*pairs)
}

// add counts the two games of a seed, and returns each version's mean score on it.
func (f *findings) add(games []played, m matchup) rating.Pair {
	var pair rating.Pair
	gamesEach := 0.0
	for i, result := range games {
		players := result.replay.Players
		if len(m[i].newer) > 0 {
			pair.New += share(players, m[i].newer)
			gamesEach++
		}
		if len(m[i].older) > 0 {
			pair.Old += share(players, m[i].older)
		}
		for _, seat := range m[i].newer {
			f.New.add(players, seat)
		}
		for _, seat := range m[i].older {
			f.Old.add(players, seat)
		}
	}
	pair.New /= gamesEach
	pair.Old /= gamesEach

	var losses []setback
	for i, result := range games {
		for _, seat := range m[i].newer {
			own, other := result.replay.Players[seat], bestOutside(result.replay.Players, m[i].newer)
			s := setback{
				gameResult: resultOf(result.replay), Seat: seat, Opponent: other.Name,
				deficit: [2]float64{pair.Old - pair.New, float64(other.Score - own.Score)}, summary: fmt.Sprintf("lost %d to %d", own.Score, other.Score),
			}
			if own.Fault != nil && len(f.Faults) < listedGames {
				s.summary = describeFault(own.Fault)
				f.Faults = append(f.Faults, s)
			} else if own.Fault == nil && own.Rank > other.Rank {
				losses = append(losses, s)
			}
		}
	}
	f.keepWorst(losses)
	return pair
}

// bestOutside returns the best player in any other seat.
func bestOutside(players []match.Player, seats []int) match.Player {
	var others []match.Player
	for seat, player := range players {
		if !slices.Contains(seats, seat) {
			others = append(others, player)
		}
	}
	return slices.MinFunc(others, func(a, b match.Player) int { return cmp.Compare(a.Rank, b.Rank) })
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
