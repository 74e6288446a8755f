package reruns

import (
	"cmp"
	"context"
	"slices"
	"time"

	"github.com/botarena/botarena/internal/bracket"
	"github.com/botarena/botarena/internal/contest"
	"github.com/botarena/botarena/internal/contest/entrants"
	"github.com/botarena/botarena/internal/identity"
	"github.com/botarena/botarena/internal/locale"
	"github.com/botarena/botarena/internal/problem"
)

// Bounds on a rerun's size.
const (
	MaxSeedsPerPair = 10_000
	MaxFinalsBudget = 100_000_000
)

// Plan is what a rerun would do if it started now.
type Plan struct {
	entrants.Field
	Matches int64
	// ReferenceGames are those against the reference bots, which come on top.
	ReferenceGames int64
	// Estimate is 0 when there is no live worker.
	Estimate time.Duration
	// Pending counts the submissions that it would first wait for, and which may add entrants.
	Pending int
	Awaited []contest.Awaited
}

// Plan checks a request, and says what it would cost.
func (s *Service) Plan(ctx context.Context, actor *identity.User, c contest.Contest, request contest.RerunRequest) (plan Plan, err error) {
	defer problem.Doing(&err, "plan a rerun of %s", c.Slug)
	if err := identity.RequireOrganiser(actor, c.ID); err != nil {
		return plan, err
	}
	request, err = checkRequest(c, request)
	if err != nil {
		return plan, err
	}
	asOf, err := s.db.Now(ctx)
	if err != nil {
		return plan, err
	}
	if request.AsOf != nil {
		if request.AsOf.After(asOf) {
			return plan, problem.New(problem.Invalid, "the time for the entrants has not come yet")
		}
		asOf = *request.AsOf
	}
	inFlight, err := entrants.InFlightBy(ctx, s.db.Queries, c, request, asOf)
	if err != nil {
		return plan, err
	}
	plan.Pending = inFlight.Arrivals + len(inFlight.Pending)
	plan.Awaited, err = s.explainInFlight(ctx, c, inFlight)
	if err != nil {
		return plan, err
	}
	plan.Field, err = entrants.Find(ctx, s.db.Queries, c, request, asOf)
	if err != nil {
		return plan, err
	}
	for _, league := range plan.Leagues {
		plan.Matches += league.Matches
		if err := s.checkLeague(ctx, c, request, league, plan.Pending); err != nil {
			return plan, err
		}
	}
	references, err := s.db.ReferenceBots(ctx, c.ID)
	if err != nil {
		return plan, err
	}
	for _, league := range plan.Leagues {
		plan.ReferenceGames += league.ReferenceGames(c, references)
	}
	plan.Estimate, err = s.estimatePlan(ctx, c, plan, references)
	return plan, err
}

// checkRequest returns the request with all divisions of its leagues, in the game's order.
func checkRequest(c contest.Contest, request contest.RerunRequest) (contest.RerunRequest, error) {
	if err := c.CheckPlayable(); err != nil {
		return request, err
	}
	if err := contest.CheckTime(locale.New("time for the entrants"), request.AsOf); err != nil {
		return request, err
	}
	var leagues []string
	for _, name := range request.Divisions {
		division, err := c.Game.Division(name)
		if err != nil {
			return request, problem.AsInvalid(err)
		}
		leagues = append(leagues, division.League)
	}
	leagues = slices.Compact(slices.Sorted(slices.Values(leagues)))
	request.Divisions = nil
	for _, division := range c.Game.Divisions {
		if slices.Contains(leagues, division.League) {
			request.Divisions = append(request.Divisions, division.Name)
		}
	}
	switch {
	case len(leagues) == 0:
		return request, problem.New(problem.Invalid, "choose at least one division")
	case request.Everyone && len(leagues) > 1:
		return request, problem.New(problem.Invalid, "a final for everyone is played by the rules of one league: choose only that one")
	case request.Format == contest.Knockout:
		return checkKnockout(c, request)
	case request.DoubleElimination || request.SeededFrom != 0:
		return request, problem.New(problem.Invalid, "double elimination and seeding are for a knockout, and the format is %q", request.Format)
	case request.Format == contest.RoundRobin && c.Seats > 2:
		return request, problem.New(problem.Invalid, "a round robin is for matches of two, and this contest's have %d: choose finals", c.Seats)
	case request.Format == contest.RoundRobin:
		request.Budget = 0
		return request, contest.CheckRange(locale.New("number of seeds a pair"), int64(request.SeedsPerPair), 1, MaxSeedsPerPair)
	case request.Format == contest.Finals:
		request.SeedsPerPair = 0
		return request, contest.CheckRange(locale.New("budget of matches"), int64(request.Budget), int64(c.Seats), MaxFinalsBudget)
	}
	return request, problem.New(problem.Invalid, "the format is round_robin, finals or knockout, not %q", request.Format)
}

func checkKnockout(c contest.Contest, request contest.RerunRequest) (contest.RerunRequest, error) {
	if request.DoubleElimination && c.Seats > 2 {
		return request, problem.New(problem.Invalid, "double elimination is for matches of two, and this contest's have %d", c.Seats)
	}
	request.Budget, request.SeedsPerPair = 0, cmp.Or(request.SeedsPerPair, contest.DefaultTieSeeds)
	return request, contest.CheckRange(locale.New("number of seeds a tie"), int64(request.SeedsPerPair), 1, bracket.MaxSeeds)
}

func (s *Service) checkLeague(ctx context.Context, c contest.Contest, request contest.RerunRequest, league entrants.League, pending int) error {
	title := c.DivisionsOf(league.Name)[0].Title
	if count := int64(len(league.Entrants)); request.Format == contest.Finals && league.Deals > 0 && league.Deals < count {
		return problem.New(problem.Invalid, "%s has %d entrants, so its finals need a budget of at least %d matches",
			title, count, count*c.MatchesPerDeal())
	}
	if !request.ReuseSeeds {
		return nil
	}
	key, err := entrants.LastSeeds(ctx, s.db.Queries, c.ID, league)
	if err == nil && (key == nil || pending > 0) {
		return problem.New(problem.Conflict,
			"the last rerun's seeds serve only its own entrants, since newer bots could have learnt them, and %s has others now: choose fresh seeds",
			title)
	}
	return err
}
