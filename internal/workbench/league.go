package workbench

import (
	"context"
	"fmt"
	"math"
	"math/rand/v2"
	"slices"
	"strings"

	"github.com/botarena/botarena/internal/rating"
	"github.com/botarena/botarena/internal/terminal"
)

// leagueMean is the mean rating of a local league, which has no house bot to anchor it.
const leagueMean = 1500

// standing is a row of a league's table, and a line of its --json.
type standing struct {
	Role      string  `json:"role"`
	Rank      int     `json:"rank"`
	BestRank  int     `json:"best_rank"`
	WorstRank int     `json:"worst_rank"`
	Bot       string  `json:"bot"`
	Rating    float64 `json:"rating"`
	Low       float64 `json:"low"`
	High      float64 `json:"high"`
	record
}

// league is a round robin. Its players are indexes of bots.
type league struct {
	bots  []*bot
	roles []int
	seats int
	// pairings are by seat. In a symmetric game each pair appears in both orders.
	pairings [][]int
}

// gamesASeed is every pairing or, at larger tables, a game for each bot.
func (l league) gamesASeed() int {
	if l.seats == 2 {
		return len(l.pairings)
	}
	return len(l.bots)
}

// table returns the players of a game by seat. With more than two seats, all tables would be too many, so for each
// seed the bots stand in a new circle, and each starts one table. Everyone then has every seat once.
func (l league) table(index int) []int {
	round, number := index/l.gamesASeed(), index%l.gamesASeed()
	if l.seats == 2 {
		return l.pairings[number]
	}
	circle := rand.New(rand.NewPCG(uint64(round), 0)).Perm(len(l.bots))
	players := make([]int, l.seats)
	for seat := range players {
		players[seat] = circle[(number+seat)%len(circle)]
	}
	return players
}

// League plays every pair of bots on the same seeds, and prints a rated table for each role.
func (b *Bench) League(ctx context.Context, names []string, seeds int) error {
	l, err := b.drawLeague(names)
	if err != nil {
		return err
	}
	if err := b.build(ctx, l.bots); err != nil {
		return err
	}
	field := rating.Field{Players: len(l.bots), Anchor: -1, AnchorRating: leagueMean, Seats: l.seats}
	if !b.Game.Symmetric() {
		field.Role = l.roles
	}
	records := make([]record, len(l.bots))
	fixtureAt := func(index int) fixture {
		f := fixture{round: index / l.gamesASeed()}
		for _, player := range l.table(index) {
			f.seats = append(f.seats, l.bots[player])
		}
		return f
	}
	games := 0
	err = b.playAll(ctx, seeds*l.gamesASeed(), fixtureAt, func(result played) (bool, error) {
		players := l.table(games)
		games++
		var ranks []int
		for seat, player := range players {
			ranks = append(ranks, result.replay.Players[seat].Rank)
			records[player].add(result.replay.Players, seat)
			if fault := result.replay.Players[seat].Fault; fault != nil && records[player].Faults == 1 {
				b.console.Notef("%s first faulted on seed %d, in seat %d against %s: %s",
					result.seats[seat].name, result.replay.Setup.Seed, seat, result.opponentsOf(seat), describeFault(fault))
			}
		}
		field.Games = rating.AppendMatch(field.Games, players, ranks, result.replay.Setup.Seed)
		return false, nil
	})
	if err != nil {
		return err
	}
	if !b.JSON {
		b.console.Printf("%s, %d games", heading(b.Game, b.Setup, seeds), games)
	}
	// At a table with more seats than there are bots, a bot also meets itself.
	field.Games = slices.DeleteFunc(field.Games, func(g rating.Duel) bool { return g.A == g.B })
	ratings := rating.Fit(field)
	for role := range b.Game.Roles {
		if err := b.printStandings(role, b.standings(l, role, ratings, records)); err != nil {
			return err
		}
	}
	return nil
}

func (f fixture) opponentsOf(seat int) string {
	var names []string
	for other, seated := range f.seats {
		if other != seat {
			names = append(names, seated.name)
		}
	}
	return strings.Join(names, ", ")
}

func (b *Bench) drawLeague(names []string) (league, error) {
	l := league{seats: b.Setup.Seats}
	entrants, err := b.enter(names)
	if err != nil {
		return l, err
	}
	for role := range b.Game.Roles {
		for _, e := range entrants {
			if e[role] != nil {
				l.bots, l.roles = append(l.bots, e[role]), append(l.roles, role)
			}
		}
	}
	for first := range l.bots {
		for second := range l.bots {
			if first != second && (b.Game.Symmetric() || l.roles[first] < l.roles[second]) {
				l.pairings = append(l.pairings, []int{first, second})
			}
		}
	}
	if len(l.pairings) == 0 {
		return l, b.errNoGame()
	}
	return l, nil
}

func (b *Bench) standings(l league, role int, ratings *rating.Ratings, records []record) []standing {
	var shown []int
	for player := slices.Index(l.roles, role); player < len(l.roles) && l.roles[player] == role; player++ {
		shown = append(shown, player)
	}
	var rows []standing
	for _, place := range ratings.Rank(shown) {
		estimate := ratings.Of(place.Player)
		rows = append(rows, standing{
			Role: b.Game.Roles[role].Name, Rank: place.Rank, BestRank: place.Best, WorstRank: place.Worst, Bot: l.bots[place.Player].name,
			Rating: math.Round(estimate.Rating), Low: math.Round(estimate.Low), High: math.Round(estimate.High), record: records[place.Player],
		})
	}
	return rows
}

func (b *Bench) printStandings(role int, rows []standing) error {
	if b.JSON {
		return terminal.JSONLines(b.console, rows)
	}
	if !b.Game.Symmetric() {
		b.console.Printf("\n%s", b.Game.Roles[role].Title)
	}
	table := terminal.NewTable(">RANK", "RANGE", "BOT", ">RATING", "95% INTERVAL", ">WON", ">DRAWN", ">LOST", ">FAULTS")
	for _, row := range rows {
		table.Add(row.Rank, fmt.Sprintf("%d-%d", row.BestRank, row.WorstRank), row.Bot, row.Rating,
			fmt.Sprintf("%.0f to %.0f", row.Low, row.High), row.Wins, row.Draws, row.Losses, row.Faults)
	}
	b.console.Table(table)
	return b.console.Err()
}
