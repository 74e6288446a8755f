package contest

import (
	"cmp"
	"context"
	"slices"
	"time"

	"github.com/botarena/botarena/internal/problem"
	"github.com/botarena/botarena/internal/rating"
	"github.com/botarena/botarena/internal/store"
)

// A user's quota of comparisons: one at a time, of at most ComparisonSeeds seeds with two games each.
const (
	ComparisonsPerDay = 10
	ComparisonSeeds   = 500
)

// Compare starts a sequential test between two of the actor's versions, at the lowest priority, and returns its id.
func (s *Service) Compare(ctx context.Context, actor *store.User, newID, oldID int64) (id int64, err error) {
	var versions [2]Submission
	for i, id := range []int64{newID, oldID} {
		if versions[i], err = s.Submission(ctx, actor, id); err != nil {
			return 0, invalid(err)
		}
		if err := requireManager(actor, versions[i].OwnerID); err != nil {
			return 0, err
		}
		if !versions[i].Status.Passed() && versions[i].Status != store.Built {
			return 0, problem.New(problem.Invalid, "only versions that have passed their trial can be compared", "比較できるのは、試験対戦に合格したバージョンだけです")
		}
	}
	newer, older := versions[0], versions[1]
	if newer.ID == older.ID || newer.ContestID != older.ContestID || newer.Role != older.Role {
		return 0, problem.New(problem.Invalid, "choose two different versions that play the same role in one contest",
			"同じコンテストで同じ役割を持つ、異なる 2 つのバージョンを選んでください")
	}
	err = s.Store.InTx(ctx, func(tx *store.Tx) error {
		if err := checkComparisonQuota(ctx, tx, actor); err != nil {
			return err
		}
		bot, err := tx.BotByID(ctx, newer.BotID)
		if err != nil {
			return err
		}
		comparison := store.Comparison{OwnerID: actor.ID, NewID: newer.ID, OldID: older.ID, Division: bot.Division, Budget: ComparisonSeeds}
		if comparison.ID, err = tx.CreateComparison(ctx, comparison); err != nil {
			return err
		}
		id, comparison.Result = comparison.ID, rating.Compare(nil, ComparisonSeeds)
		return tx.SaveComparison(ctx, comparison)
	})
	return id, err
}

func checkComparisonQuota(ctx context.Context, tx *store.Tx, actor *store.User) error {
	if err := tx.LockOwner(ctx, actor.ID); err != nil {
		return err
	}
	latest, err := tx.ComparisonsOf(ctx, actor.ID, ComparisonsPerDay)
	switch {
	case err != nil:
		return err
	case len(latest) > 0 && !latest[0].Done:
		return problem.New(problem.RateLimited, "you have a comparison running; let it end, or stop it", "実行中の比較があります。終わるのを待つか、停止してください")
	case len(latest) == ComparisonsPerDay && time.Since(latest[len(latest)-1].CreatedAt) < 24*time.Hour:
		return problem.New(problem.RateLimited, "the limit is %d comparisons a day; `botarena compare` on your own machine has none",
			"比較は 1 日 %d 回までです。手元の `botarena compare` には制限がありません", ComparisonsPerDay)
	}
	return nil
}

// Comparison finds one of the actor's comparisons. store.ComparisonChanged tells when it has moved on.
func (s *Service) Comparison(ctx context.Context, actor *store.User, id int64) (store.Comparison, error) {
	comparison, err := s.Store.ComparisonByID(ctx, id)
	if err == nil {
		err = requireManager(actor, comparison.OwnerID)
	}
	if err != nil {
		return store.Comparison{}, err
	}
	return comparison, nil
}

// Setbacks lists the games of a comparison in which the new version faulted, then those that it lost worst.
func (s *Service) Setbacks(ctx context.Context, comparison store.Comparison, limit int) ([]Match, error) {
	matches, err := s.Store.ComparisonMatches(ctx, comparison.ID)
	if err != nil {
		return nil, err
	}
	sides := func(m store.Match) (own, other store.SeatResult) {
		seat := slices.Index(m.Seats, comparison.NewID)
		return m.Players[seat], m.Players[1-seat]
	}
	matches = slices.DeleteFunc(matches, func(m store.Match) bool {
		if m.Status != store.MatchDone || !slices.Contains(m.Seats, comparison.NewID) {
			return true
		}
		own, other := sides(m)
		return !own.Faulted() && own.Rank <= other.Rank
	})
	lead := func(m store.Match) int {
		own, other := sides(m)
		if own.Faulted() {
			return -1 << 30
		}
		return own.Score - other.Score
	}
	slices.SortStableFunc(matches, func(a, b store.Match) int { return cmp.Compare(lead(a), lead(b)) })
	return s.seat(ctx, matches[:min(limit, len(matches))]...)
}

// StopComparison ends a comparison with the evidence that it has.
func (s *Service) StopComparison(ctx context.Context, actor *store.User, id int64) error {
	if _, err := s.Comparison(ctx, actor, id); err != nil {
		return err
	}
	return s.Store.InTx(ctx, func(tx *store.Tx) error { return Weigh(ctx, tx, id, true) })
}

// Weigh brings a comparison up to date with its matches, and ends it if it has a verdict or is to stop.
func Weigh(ctx context.Context, tx *store.Tx, id int64, stop bool) error {
	comparison, err := tx.LockComparison(ctx, id)
	if err != nil || comparison.Done {
		return err
	}
	matches, err := tx.ComparisonMatches(ctx, id)
	if err != nil {
		return err
	}
	var pairs []rating.Pair
	var unplayed []int64
	for games := range slices.Chunk(matches, 2) {
		// Only seeds that follow on without a gap count, or quick games would count sooner than slow ones.
		if games[0].Status.Unplayed() || games[1].Status.Unplayed() {
			unplayed = append(unplayed, games[0].ID, games[1].ID)
		} else if len(unplayed) == 0 && games[0].Status == store.MatchDone && games[1].Status == store.MatchDone {
			pairs = append(pairs, rating.Pair{New: meanScore(games, comparison.NewID), Old: meanScore(games, comparison.OldID)})
		}
	}
	comparison.Result = rating.Compare(pairs, comparison.Budget)
	spent := comparison.Planned >= comparison.Budget && len(unplayed) == 0
	if !comparison.Result.Done() && (stop || spent) {
		comparison.Result.Verdict = rating.Undecided
	}
	if comparison.Done = comparison.Result.Done(); comparison.Done {
		if err := tx.CancelMatches(ctx, unplayed); err != nil {
			return err
		}
	}
	return tx.SaveComparison(ctx, comparison)
}

// meanScore is what a version earned, from 0 to 1, in those of the games that it played.
func meanScore(games []store.Match, version int64) float64 {
	halfPoints, played := 0, 0
	for _, m := range games {
		if seat := slices.Index(m.Seats, version); seat >= 0 {
			first := store.HalfPoints(m.Players)
			halfPoints, played = halfPoints+[]int{first, 2 - first}[seat], played+1
		}
	}
	return float64(halfPoints) / float64(2*played)
}
