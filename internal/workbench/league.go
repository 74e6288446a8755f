package workbench

import (
	"context"
	"fmt"
	"math"
	"slices"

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
	// pairings are by seat. In a symmetric game each pair appears in both orders.
	pairings [][2]int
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
	field := rating.Field{Players: len(l.bots), Anchor: -1, AnchorRating: leagueMean}
	if !b.Game.Symmetric() {
		field.Role = l.roles
	}
	records := make([]record, len(l.bots))
	fixtureAt := func(index int) fixture {
		pair := l.pairings[index%len(l.pairings)]
		return fixture{round: index / len(l.pairings), seats: []*bot{l.bots[pair[0]], l.bots[pair[1]]}}
	}
	err = b.playAll(ctx, seeds*len(l.pairings), fixtureAt, func(result played) (bool, error) {
		pair := l.pairings[len(field.Games)%len(l.pairings)]
		field.Games = append(field.Games, rating.Game{A: int32(pair[0]), B: int32(pair[1]), Score: float32(result.score(0)), Seed: result.replay.Setup.Seed})
		for seat, player := range pair {
			records[player].add(result.replay.Players, seat)
			if fault := result.replay.Players[seat].Fault; fault != nil && records[player].Faults == 1 {
				b.console.Notef("%s first faulted on seed %d, in seat %d against %s: %s",
					result.seats[seat].name, result.replay.Setup.Seed, seat, result.seats[1-seat].name, describeFault(fault))
			}
		}
		return false, nil
	})
	if err != nil {
		return err
	}
	if !b.JSON {
		b.console.Printf("%s, %d games", heading(b.Game, b.Setup, seeds), len(field.Games))
	}
	ratings := rating.Fit(field)
	for role := range b.Game.Roles {
		if err := b.printStandings(role, b.standings(l, role, ratings, records)); err != nil {
			return err
		}
	}
	return nil
}

func (b *Bench) drawLeague(names []string) (league, error) {
	var l league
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
				l.pairings = append(l.pairings, [2]int{first, second})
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
