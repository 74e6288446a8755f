package workbench

import (
	"context"
	"errors"
	"fmt"
	"path/filepath"
	"slices"
	"strings"

	"github.com/botarena/botarena/internal/gamecheck"
	"github.com/botarena/botarena/internal/match"
	"github.com/botarena/botarena/internal/terminal"
)

// Series is a number of games between the same bots in the same seats.
type Series struct {
	Bots  []string
	Games int
	// ReplayFile gets the replay. With several games, each one's seed is added to the name.
	ReplayFile string
	ShowStderr bool
}

// Play plays a series and prints its results in seed order.
func (b *Bench) Play(ctx context.Context, series Series) error {
	if series.ReplayFile != "" {
		if err := checkReplayPath(series.ReplayFile); err != nil {
			return err
		}
	}
	withHuman := slices.Contains(series.Bots, humanName)
	if withHuman && series.Games > 1 {
		return errors.New("human plays one game at a time: leave out --games")
	}
	seats, err := b.seat(ctx, series.Bots)
	if err != nil {
		return err
	}

	records := make([]record, len(seats))
	visit := func(result played) (bool, error) {
		for seat := range records {
			records[seat].add(result.replay.Players, seat)
		}
		return false, b.report(series, result)
	}
	if withHuman {
		result, err := b.playWithHuman(ctx, fixture{seats: seats})
		if err != nil {
			return err
		}
		return b.report(series, result)
	}
	if err := b.playAll(ctx, series.Games, func(round int) fixture { return fixture{round, seats} }, visit); err != nil {
		return err
	}
	if !b.JSON && series.Games > 1 {
		b.printTotals(seats, records)
	}
	return b.console.Err()
}

// seat builds the bots of one game.
func (b *Bench) seat(ctx context.Context, names []string) ([]*bot, error) {
	arguments, err := b.read(names)
	if err != nil {
		return nil, err
	}
	seats := make([]*bot, len(arguments))
	for seat, arg := range arguments {
		if arg.name == humanName {
			seats[seat], err = b.castHuman()
		} else {
			seats[seat], err = b.cast(arg, seat)
		}
		if err != nil {
			return nil, err
		}
	}
	return seats, b.build(ctx, seats)
}

func (b *Bench) report(series Series, result played) error {
	if result.round == 0 && result.replay.Recorded() {
		if mistake := gamecheck.FrameMistake(result.replay); !mistake.IsZero() {
			b.console.Notef("Warning: the player cannot draw %s", terminal.Line(mistake.EN))
		}
	}
	if series.ShowStderr {
		if err := b.printStderr(result); err != nil {
			return err
		}
	}
	switch {
	case b.JSON:
		if err := b.console.JSON(resultOf(result.replay)); err != nil {
			return err
		}
	case series.Games > 1:
		printBrief(b.console, result.replay)
	default:
		printSummary(b.console, b.Game, result.replay)
		if !series.ShowStderr && slices.ContainsFunc(result.replay.Players, func(p match.Player) bool { return p.Status == match.Crash }) {
			b.console.Notef("To see what the bots wrote, play again with --seed=%d --stderr.", result.replay.Setup.Seed)
		}
	}
	path := series.ReplayFile
	if path == "" {
		return b.console.Err()
	}
	if extension := filepath.Ext(path); series.Games > 1 {
		path = fmt.Sprintf("%s_%d%s", strings.TrimSuffix(path, extension), result.replay.Setup.Seed, extension)
	}
	return writeReplay(path, b.Game, result.replay, result.stderr)
}

// printStderr shows what each bot wrote, under the turn that it was answering.
func (b *Bench) printStderr(result played) error {
	transcript, err := result.replay.Transcript(b.Game)
	if err != nil {
		return err
	}
	for seat, log := range result.stderr {
		answered := transcript.Answered(seat)
		for reply, written := range log {
			if len(written) > 0 && reply < len(answered) {
				b.console.Notef("--- seed %d, seat %d (%s), turn %d\n%s", result.replay.Setup.Seed, seat, result.seats[seat].name,
					answered[reply].Request.Turn, strings.TrimSuffix(string(written), "\n"))
			}
		}
	}
	return nil
}

func (b *Bench) printTotals(seats []*bot, records []record) {
	table := terminal.NewTable(">SEAT", "BOT", ">WON", ">DRAWN", ">LOST", ">FAULTS", ">MEAN SCORE")
	for seat, r := range records {
		table.Add(seat, seatName(b.Game, seat, seats[seat].name), r.Wins, r.Draws, r.Losses, r.Faults, fmt.Sprintf("%.1f", float64(r.points)/float64(r.Games)))
	}
	b.console.Printf("\n%s", heading(b.Game, b.Setup, records[0].Games))
	b.console.Table(table)
}
