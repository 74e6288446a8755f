package workbench

import (
	"fmt"
	"maps"
	"slices"
	"strings"
	"time"

	"github.com/botarena/botarena/internal/game"
	"github.com/botarena/botarena/internal/match"
	"github.com/botarena/botarena/internal/terminal"
)

// gameResult is the line that --json prints for a game. Scripts depend on its names.
type gameResult struct {
	Seed    int64          `json:"seed,string"`
	Players []playerResult `json:"players"`
}

type playerResult struct {
	Score   int          `json:"score"`
	Rank    int          `json:"rank"`
	Status  match.Status `json:"status"`
	Fault   *faultResult `json:"fault,omitempty"`
	Warning string       `json:"warning,omitempty"`
}

type faultResult struct {
	Turn   int    `json:"turn"`
	Reason string `json:"reason"`
}

func resultOf(replay *match.Replay) gameResult {
	result := gameResult{Seed: replay.Setup.Seed}
	for _, player := range replay.Players {
		line := playerResult{Score: player.Score, Rank: player.Rank, Status: player.Status, Warning: player.Warning.EN}
		if player.Fault != nil {
			line.Fault = &faultResult{Turn: player.Fault.Turn, Reason: player.Fault.Reason.EN}
		}
		result.Players = append(result.Players, line)
	}
	return result
}

// record counts a bot's games. Sharing the first rank is a draw.
type record struct {
	Games  int `json:"games"`
	Wins   int `json:"wins"`
	Draws  int `json:"draws"`
	Losses int `json:"losses"`
	Faults int `json:"faults"`
	points int
}

func (r *record) add(players []match.Player, seat int) {
	r.Games++
	r.points += players[seat].Score
	switch {
	case players[seat].Rank > 1:
		r.Losses++
	case len(winners(players)) > 1:
		r.Draws++
	default:
		r.Wins++
	}
	if players[seat].Status != match.OK {
		r.Faults++
	}
}

func winners(players []match.Player) (seats []int) {
	for seat, player := range players {
		if player.Rank == 1 {
			seats = append(seats, seat)
		}
	}
	return seats
}

// heading names the rules and the seeds of some games, from the setup of the first.
func heading(g *game.Game, first game.Setup, seeds int) string {
	parts := []string{g.Title.EN}
	if g.Referee.SDK != "" {
		parts = append(parts, "league "+first.League)
	} else if first.League != "" {
		parts = append(parts, first.League+" league")
	}
	for _, name := range slices.Sorted(maps.Keys(first.Options)) {
		parts = append(parts, name+"="+first.Options[name])
	}
	if seeds == 1 {
		return fmt.Sprintf("%s, seed %d", strings.Join(parts, ", "), first.Seed)
	}
	return fmt.Sprintf("%s, seeds %d to %d", strings.Join(parts, ", "), first.Seed, first.Seed+int64(seeds-1))
}

func seatName(g *game.Game, seat int, name string) string {
	if g.Symmetric() {
		return name
	}
	return fmt.Sprintf("%s (%s)", name, g.RoleOf(seat).Title)
}

func printSummary(console *terminal.Console, g *game.Game, replay *match.Replay) {
	console.Printf("%s", heading(g, replay.Setup, 1))
	table := terminal.NewTable(">SEAT", "BOT", ">RANK", ">SCORE", "STATUS", ">FIRST ANSWER", ">SLOWEST AFTER")
	for seat, player := range replay.Players {
		var first, slowest time.Duration
		for i, reply := range replay.Replies[seat] {
			if i == 0 {
				first = reply.Time
			} else {
				slowest = max(slowest, reply.Time)
			}
		}
		table.Add(seat, seatName(g, seat, player.Name), player.Rank, player.Score, player.Status, milliseconds(first), milliseconds(slowest))
	}
	console.Table(table)
	printFaults(console, replay, "")
	console.Styledf(terminal.Bold, "Result: %s", verdict(replay))
}

// printBrief is a game's one line in a series.
func printBrief(console *terminal.Console, replay *match.Replay) {
	console.Printf("seed %d: %s, %s", replay.Setup.Seed, scoreLine(replay), verdict(replay))
	printFaults(console, replay, "  ")
}

func printFaults(console *terminal.Console, replay *match.Replay, indent string) {
	for seat, player := range replay.Players {
		if player.Fault != nil {
			console.Styledf(terminal.Red, "%sseat %d (%s): %s", indent, seat, terminal.Line(player.Name), describeFault(player.Fault))
		}
		if !player.Warning.IsZero() {
			console.Printf("%sseat %d (%s): warning: %s", indent, seat, terminal.Line(player.Name), player.Warning.EN)
		}
	}
}

func describeFault(fault *match.Fault) string {
	return terminal.Line(fmt.Sprintf("%s on turn %d: %s", fault.Status, fault.Turn, fault.Reason))
}

func scoreLine(replay *match.Replay) string {
	var scores []string
	for _, player := range replay.Players {
		scores = append(scores, fmt.Sprint(player.Score))
	}
	return strings.Join(scores, " - ")
}

func verdict(replay *match.Replay) string {
	seats := winners(replay.Players)
	if len(seats) != 1 {
		return "a draw"
	}
	return fmt.Sprintf("seat %d (%s) wins", seats[0], terminal.Line(replay.Players[seats[0]].Name))
}

func milliseconds(d time.Duration) string { return fmt.Sprintf("%.1f ms", d.Seconds()*1000) }
