package schedule

import (
	"cmp"
	"context"
	"math"
	"slices"

	"github.com/botarena/botarena/internal/contest"
	"github.com/botarena/botarena/internal/rating"
	"github.com/botarena/botarena/internal/store"
)

// refresh fits a run and stores its standings. It returns nil for a run that is no longer live, which stays as it was.
func refresh(ctx context.Context, contests *contest.Service, runID int64) (*board, error) {
	db := contests.Store
	run, err := db.RunByID(ctx, runID)
	if err != nil || run.State != store.RunCurrent && run.State != store.RunUnpublished {
		return nil, err
	}
	c, err := contests.ContestByID(ctx, run.ContestID)
	if err != nil {
		return nil, err
	}
	if run.State == store.RunCurrent {
		if err := db.AddActiveEntries(ctx, run, c.DivisionNames(run.League)); err != nil {
			return nil, err
		}
	}
	b, err := loadBoard(ctx, db.Queries, c, run)
	if err != nil {
		return nil, err
	}
	if err := db.InTx(ctx, func(tx *store.Tx) error { return b.save(ctx, tx) }); err != nil {
		return nil, err
	}
	if run.State != store.RunCurrent {
		return b, nil
	}
	if err := b.announceRanks(ctx, db); err != nil {
		return nil, err
	}
	b.setTargets()
	return b, b.promote(ctx, db)
}

func (b *board) save(ctx context.Context, tx *store.Tx) error {
	standings := make([]store.Standing, len(b.players))
	for i, p := range b.players {
		standings[i] = p.standing
	}
	// Standings are derived, and every start derives them again.
	if err := tx.CommitWithoutWaiting(ctx); err != nil {
		return err
	}
	if err := tx.SaveStandings(ctx, b.run, standings); err != nil {
		return err
	}
	topics := []string{store.StandingsChanged.Of(b.run.ID)}
	if b.run.State == store.RunUnpublished {
		topics = append(topics, store.RerunChanged.Of(b.run.RerunID))
	}
	return tx.Notify(ctx, topics...)
}

// rank fills in the standings, each division by itself.
func (b *board) rank() {
	shown := make([][]int, len(b.divisions))
	for _, number := range b.chooseShown() {
		shown[b.players[number].seat] = append(shown[b.players[number].seat], number)
	}
	for number := range b.players {
		if standing := &b.players[number].standing; standing.Games() > 0 {
			estimate := b.ratings.Of(number)
			standing.Rating, standing.Low, standing.High = tenths(estimate.Rating), tenths(estimate.Low), tenths(estimate.High)
		}
	}
	for _, numbers := range shown {
		places := b.ratings.Rank(numbers)
		if b.run.ByWins {
			b.orderByWins(places)
		}
		for _, place := range places {
			standing := &b.players[place.Player].standing
			standing.Shown, standing.Rank = true, place.Rank
			standing.BestRank, standing.WorstRank = min(place.Best, place.Rank), max(place.Worst, place.Rank)
		}
	}
}

// tenths is finer than any page shows, and coarse enough that a refresh leaves distant rows unwritten.
func tenths(rating float64) float64 { return math.Round(rating*10) / 10 }

// chooseShown picks the version that stands for each bot. Until a new one has played, that is the one before.
func (b *board) chooseShown() []int {
	byBot := map[int64]int{}
	for number, p := range b.players {
		eligible := p.Present && (p.Active || p.Shown)
		if b.run.State == store.RunUnpublished {
			eligible = p.Frozen
		}
		if _, taken := byBot[p.BotID]; eligible && !p.Disqualified && p.standing.Games() > 0 && (p.Active || !taken) {
			byBot[p.BotID] = number
		}
	}
	shown := make([]int, 0, len(byBot))
	for _, number := range byBot {
		shown = append(shown, number)
	}
	return shown
}

// orderByWins ranks by games won and then drawn. Equal records share a rank.
func (b *board) orderByWins(places []rating.Place) {
	better := func(x, y rating.Place) int {
		first, second := b.players[x.Player].standing, b.players[y.Player].standing
		return cmp.Or(cmp.Compare(second.Wins, first.Wins), cmp.Compare(second.Draws, first.Draws))
	}
	slices.SortStableFunc(places, better)
	for i := range places {
		if places[i].Rank = i + 1; i > 0 && better(places[i-1], places[i]) == 0 {
			places[i].Rank = places[i-1].Rank
		}
	}
}

// announceRanks tells the submissions that have played their first rated games.
func (b *board) announceRanks(ctx context.Context, db *store.Store) error {
	for _, p := range b.players {
		if p.Status != store.Playing || p.standing.Games() == 0 {
			continue
		}
		step := store.Note("First rank: %d, rated %.0f. It is provisional, and firms up as games are played",
			"最初の順位は %d 位、レーティングは %.0f です。暫定値で、対戦が進むと確かになります", p.standing.Rank, p.standing.Rating)
		if !p.standing.Shown {
			step = store.Note("Rated %.0f. It is not on this leaderboard, since its bot has moved on",
				"レーティングは %.0f です。ボットの状態が変わったため、この順位表には載りません", p.standing.Rating)
		}
		err := db.InTx(ctx, func(tx *store.Tx) error {
			submission, err := tx.LockSubmission(ctx, p.SubmissionID)
			if err != nil || submission.Status != store.Playing {
				return err
			}
			submission.Status = store.Ranked
			return tx.SaveSubmission(ctx, submission, step)
		})
		if err != nil {
			return err
		}
	}
	return nil
}
