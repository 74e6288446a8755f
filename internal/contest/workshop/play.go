package workshop

import (
	"context"
	"slices"

	"github.com/botarena/botarena/internal/contest"
	"github.com/botarena/botarena/internal/contest/matches"
	"github.com/botarena/botarena/internal/problem"
	"github.com/botarena/botarena/internal/store"
)

// KeptPlays is how many of a user's matches from the workshop are kept. Older ones are deleted.
const KeptPlays = 200

// Setup returns how the actor last chose to play the bot, with the division filled in.
func (d *Desk) Setup(ctx context.Context) (contest.PlaySetup, error) {
	setup, err := d.with.DB.PlaySetup(ctx, d.Bot.ID, d.actor.ID)
	if err != nil {
		return setup, err
	}
	division, err := d.division(setup.Division)
	if err != nil { // the game has dropped it
		setup = contest.PlaySetup{}
		division, err = d.division("")
	}
	setup.Division = division.Name
	return setup, err
}

// Choose keeps a setup for the next plays, wherever they are asked for. The bot must exist.
func (d *Desk) Choose(ctx context.Context, setup contest.PlaySetup) (err error) {
	defer problem.Doing(&err, "keep the setup of bot %d", d.Bot.ID)
	if d.Bot.ID == 0 {
		return errNotSaved
	}
	division, err := d.division(setup.Division)
	if err != nil {
		return err
	}
	if division.Name == d.Bot.Division {
		setup.Division = "" // so that it follows the bot through its promotions
	}
	return d.with.DB.SetPlaySetup(ctx, d.Bot.ID, d.actor.ID, setup)
}

// Play queues an unrated match of the working copy as it was last saved, and returns the match's id.
// It calls off the actor's earlier ones that are not over, whose code is out of date.
func (d *Desk) Play(ctx context.Context, setup contest.PlaySetup) (_ int64, err error) {
	defer problem.Doing(&err, "play the working copy of bot %d", d.Bot.ID)
	if err := d.plays.Take(d.client(ctx)); err != nil {
		return 0, err
	}
	row, err := d.saved(ctx)
	if err != nil {
		return 0, err
	}
	division, err := d.division(setup.Division)
	if err != nil {
		return 0, err
	}
	lineup, err := d.with.Matches.Lineup(ctx, d.Contest, division, setup.Opponents, setup.Seat)
	if err != nil {
		return 0, err
	}
	draft, err := d.draft(ctx, row, division)
	if err != nil {
		return 0, err
	}
	if err := d.callOffEarlier(ctx, draft); err != nil {
		return 0, err
	}
	// From here on a reader who leaves must not strand a match that is never trimmed.
	ctx = context.WithoutCancel(ctx)
	request := matches.TryRequest{Seats: lineup.With(draft), League: division.League, Seed: setup.Seed, Fresh: draft}
	id, err := d.with.Matches.Try(ctx, d.actor, d.Contest, request)
	if err != nil {
		return 0, err
	}
	return id, d.with.DB.InTx(ctx, func(tx *store.Tx) error {
		play := store.WorkshopPlay{MatchID: id, BotID: d.Bot.ID, UserID: d.actor.ID, Revision: row.Revision, Seat: lineup.Seat}
		if err := tx.AddPlay(ctx, play); err != nil {
			return err
		}
		if err := tx.TrimPlays(ctx, d.actor.ID, KeptPlays); err != nil {
			return err
		}
		return tx.Notify(ctx, d.Topic())
	})
}

func (d *Desk) callOffEarlier(ctx context.Context, draft int64) error {
	earlier, err := d.with.DB.UnplayedPlays(ctx, d.Bot.ID, d.actor.ID)
	if err != nil || len(earlier) == 0 {
		return err
	}
	var ids, seated []int64
	for _, m := range earlier {
		ids, seated = append(ids, m.ID), append(seated, m.Seats...)
	}
	if err := d.with.DB.CancelMatches(ctx, ids); err != nil {
		return err
	}
	return d.abandon(ctx, slices.DeleteFunc(seated, func(id int64) bool { return id == draft }))
}

// LastMatch is the id of the actor's latest play of the bot, or 0.
func (d *Desk) LastMatch(ctx context.Context) (int64, error) {
	plays, err := d.with.DB.Plays(ctx, d.Bot.ID, d.actor.ID, 1)
	if len(plays) == 0 {
		return 0, err
	}
	return plays[0].MatchID, err
}

// Played is a match, and the seat of the bot that is being edited.
type Played struct {
	contest.Match
	Seat int
}

// Recent lists those of the actor's last few plays of the bot that have a result, newest first.
func (d *Desk) Recent(ctx context.Context, count int) (recent []Played, err error) {
	defer problem.Doing(&err, "list the plays of bot %d", d.Bot.ID)
	plays, err := d.with.DB.Plays(ctx, d.Bot.ID, d.actor.ID, count)
	if err != nil {
		return nil, err
	}
	var ids []int64
	seats := map[int64]int{}
	for _, play := range plays {
		ids, seats[play.MatchID] = append(ids, play.MatchID), play.Seat
	}
	rows, err := d.with.DB.MatchesByID(ctx, ids)
	if err != nil {
		return nil, err
	}
	seen, err := matches.Views(ctx, d.with.DB.Queries, rows...)
	for _, m := range slices.Backward(seen) {
		if m.Players != nil {
			recent = append(recent, Played{Match: m, Seat: seats[m.ID]})
		}
	}
	return recent, err
}
