package contest

import (
	"context"
	"encoding/json"
	"fmt"
	"slices"
	"time"

	"github.com/botarena/botarena/internal/account"
	"github.com/botarena/botarena/internal/locale"
	"github.com/botarena/botarena/internal/problem"
	"github.com/botarena/botarena/internal/store"
)

// Bounds on a rerun's size.
const (
	MaxSeedsPerPair = 10_000
	MaxFinalsBudget = 100_000_000
)

// assumedMatchTime stands in for a league that has had no match yet.
const assumedMatchTime = time.Second

// RerunPlan is what a rerun would do if it started now.
type RerunPlan struct {
	Leagues []LeaguePlan
	Matches int64
	// Estimate is 0 when there is no live worker.
	Estimate time.Duration
	// Pending counts the submissions that it would first wait for, and which may add entrants.
	Pending int
}

// LeaguePlan is one run of a RerunPlan.
type LeaguePlan struct {
	League         string
	Entrants       []store.Entrant
	Deals, Matches int64
}

// MatchesPerDeal is two where seats are alike, since each seed is then played from both.
func (c Contest) MatchesPerDeal() int64 {
	if c.Rules.Symmetric() {
		return 2
	}
	return 1
}

// PlanLeagues finds the entrants of a rerun as they stood at a time, and counts its matches.
func (c Contest) PlanLeagues(ctx context.Context, q store.Queries, request store.RerunRequest, asOf time.Time) ([]LeaguePlan, error) {
	var plans []LeaguePlan
	for _, league := range c.Rules.Leagues() {
		divisions := c.DivisionNames(league)
		if !slices.Contains(request.Divisions, divisions[0]) {
			continue
		}
		entrants, err := q.Entrants(ctx, c.ID, divisions, asOf)
		if err != nil {
			return nil, err
		}
		plan := LeaguePlan{League: league, Entrants: entrants}
		all, first := int64(len(entrants)), int64(0)
		for _, entrant := range entrants {
			if entrant.Division == divisions[0] {
				first++
			}
		}
		pairs := first * (all - first)
		if c.Rules.Symmetric() {
			pairs = all * (all - 1) / 2
		}
		plan.Deals = pairs * int64(request.SeedsPerPair)
		if request.Format == store.Finals && pairs > 0 {
			plan.Deals = int64(request.Budget) / c.MatchesPerDeal()
		}
		plan.Matches = plan.Deals * c.MatchesPerDeal()
		plans = append(plans, plan)
	}
	return plans, nil
}

// PlanRerun checks a request, and says what it would cost.
func (s *Service) PlanRerun(ctx context.Context, actor *store.User, c Contest, request store.RerunRequest) (RerunPlan, error) {
	if err := account.RequireAdmin(actor); err != nil {
		return RerunPlan{}, err
	}
	request, err := c.checkRerun(request)
	if err != nil {
		return RerunPlan{}, err
	}
	asOf, err := s.Store.Now(ctx)
	if err != nil {
		return RerunPlan{}, err
	}
	if request.AsOf != nil && request.AsOf.After(asOf) {
		return RerunPlan{}, problem.New(problem.Invalid, "the time for the entrants has not come yet", "参加者を確定する時刻がまだ来ていません")
	} else if request.AsOf != nil {
		asOf = *request.AsOf
	}
	var plan RerunPlan
	if plan.Pending, err = s.Store.CountPendingBefore(ctx, c.ID, asOf); err != nil {
		return plan, err
	}
	if plan.Leagues, err = c.PlanLeagues(ctx, s.Store.Queries, request, asOf); err != nil {
		return plan, err
	}
	for _, league := range plan.Leagues {
		plan.Matches += league.Matches
		if err := s.checkLeague(ctx, c, request, league, plan.Pending); err != nil {
			return plan, err
		}
	}
	plan.Estimate, err = s.estimate(ctx, c, plan.Leagues)
	return plan, err
}

// checkRerun returns the request with all divisions of its leagues, in the game's order.
func (c Contest) checkRerun(request store.RerunRequest) (store.RerunRequest, error) {
	var leagues []string
	for _, name := range request.Divisions {
		division, err := c.Rules.Division(name)
		if err != nil {
			return request, invalid(err)
		}
		leagues = append(leagues, division.League)
	}
	request.Divisions = nil
	for _, division := range c.Rules.Divisions {
		if slices.Contains(leagues, division.League) {
			request.Divisions = append(request.Divisions, division.Name)
		}
	}
	switch {
	case len(leagues) == 0:
		return request, problem.New(problem.Invalid, "choose at least one division", "部門を 1 つ以上選んでください")
	case request.Format == store.RoundRobin:
		request.Budget = 0
		return request, checkRange(locale.New("number of seeds a pair", "1 組あたりのシード数"), int64(request.SeedsPerPair), 1, MaxSeedsPerPair)
	case request.Format == store.Finals:
		request.SeedsPerPair = 0
		return request, checkRange(locale.New("budget of matches", "対戦数の上限"), int64(request.Budget), 2, MaxFinalsBudget)
	}
	return request, problem.New(problem.Invalid, "the format is round_robin or finals, not %q", "形式には round_robin か finals を指定してください（%q は使えません）", request.Format)
}

func (s *Service) checkLeague(ctx context.Context, c Contest, request store.RerunRequest, league LeaguePlan, pending int) error {
	title := c.DivisionsOf(league.League)[0].Title
	if entrants := int64(len(league.Entrants)); request.Format == store.Finals && league.Deals > 0 && league.Deals < entrants {
		return problem.New(problem.Invalid, "%s has %d entrants, so its finals need a budget of at least %d matches",
			"%s の参加者は %d 体なので、決勝には %d 対戦以上が必要です", title, entrants, entrants*c.MatchesPerDeal())
	}
	if !request.ReuseSeeds {
		return nil
	}
	key, err := LastSeeds(ctx, s.Store.Queries, c.ID, league)
	if err == nil && (key == nil || pending > 0) {
		return problem.New(problem.Conflict,
			"the last rerun's seeds serve only its own entrants, since newer bots could have learnt them, and %s has others now: choose fresh seeds",
			"前回のシードは、参加者がまったく同じ場合にだけ使えます（新しいボットが覚えている可能性があるため）。%s の参加者は異なるので、新しいシードを選んでください", title)
	}
	return err
}

// LastSeeds returns the key of the seeds of a league's last rerun, or nil unless that had the same entrants.
func LastSeeds(ctx context.Context, q store.Queries, contestID int64, league LeaguePlan) ([]byte, error) {
	runs, err := q.RunsOf(ctx, contestID)
	last := slices.IndexFunc(runs, func(run store.Run) bool { return run.League == league.League && run.RerunID != 0 })
	if err != nil || last < 0 {
		return nil, err
	}
	frozen, err := q.FrozenIDs(ctx, runs[last].ID)
	if err != nil || !slices.EqualFunc(frozen, league.Entrants, func(id int64, e store.Entrant) bool { return id == e.SubmissionID }) {
		return nil, err
	}
	return runs[last].SeedKey, nil
}

// estimate goes by the leagues' latest matches and the live workers' slots.
func (s *Service) estimate(ctx context.Context, c Contest, leagues []LeaguePlan) (time.Duration, error) {
	workers, err := s.Store.LiveWorkers(ctx)
	if err != nil || len(workers) == 0 {
		return 0, err
	}
	slots, seconds := 0, 0.0
	for _, worker := range workers {
		slots += worker.Slots
	}
	for _, league := range leagues {
		run, err := s.Store.CurrentRun(ctx, c.ID, league.League)
		if err != nil {
			return 0, err
		}
		millis, err := s.Store.MeanMatchMillis(ctx, run.ID)
		if err != nil {
			return 0, err
		}
		if millis == 0 {
			millis = float64(assumedMatchTime.Milliseconds())
		}
		seconds += float64(league.Matches) * millis / 1000
	}
	const century = 100 * 365 * 24 * 3600 // a Duration holds under three
	return time.Duration(min(1+seconds/float64(slots), century)) * time.Second, nil
}

// StartRerun answers at once; the scheduler does the rest. While the same request is open, that rerun is returned.
func (s *Service) StartRerun(ctx context.Context, actor *store.User, c Contest, request store.RerunRequest) (rerun store.Rerun, err error) {
	if err := account.RequireAdmin(actor); err != nil {
		return rerun, err
	}
	if request, err = c.checkRerun(request); err != nil {
		return rerun, err
	}
	// The plan's refusal counts only if this is not the second of a double click.
	_, refusal := s.PlanRerun(ctx, actor, c, request)
	asked, err := json.Marshal(request)
	if err != nil {
		return rerun, err
	}
	err = s.Store.InTx(ctx, func(tx *store.Tx) error {
		if err := tx.LockContest(ctx, c.ID); err != nil {
			return err
		}
		earlier, err := tx.RerunsOf(ctx, c.ID)
		if err != nil {
			return err
		}
		if len(earlier) > 0 && earlier[0].ClosedAt == nil {
			if rerun = earlier[0]; sameJSON(rerun.Request, asked) {
				return nil
			}
			return problem.New(problem.Conflict, "rerun %d is still open: publish, discard or cancel it first",
				"再実行 %d がまだ終わっていません。先に公開、破棄、中止のいずれかをしてください", rerun.ID)
		}
		if refusal != nil {
			return refusal
		}
		if rerun, err = tx.CreateRerun(ctx, c.ID, request); err != nil {
			return err
		}
		if err := tx.Audit(ctx, actor.ID, "rerun.start", rerunSubject(rerun), changedFields(nil, request)); err != nil {
			return err
		}
		return tx.Notify(ctx, store.RerunChanged.Of(rerun.ID))
	})
	return rerun, err
}

func sameJSON(value any, want []byte) bool {
	got, err := json.Marshal(value)
	return err == nil && slices.Equal(got, want)
}

func rerunSubject(rerun store.Rerun) string { return fmt.Sprint("rerun ", rerun.ID) }
