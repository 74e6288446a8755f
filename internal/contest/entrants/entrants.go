// Package entrants works out who takes part in a rerun, who is left out and why, and what must first be waited for.
// A plan and the rerun itself both ask it, so they agree.
package entrants

import (
	"context"
	"slices"
	"time"

	"github.com/botarena/botarena/internal/contest"
	"github.com/botarena/botarena/internal/game"
	"github.com/botarena/botarena/internal/problem"
	"github.com/botarena/botarena/internal/store"
)

// Field is a rerun's entrants by league, and the bots that are not among them.
type Field struct {
	Leagues   []League
	Omissions []contest.Omission
}

// League is one run of a rerun.
type League struct {
	Name           string
	Entrants       []contest.Entrant
	Deals, Matches int64
	// Lineup is a knockout's entrants in the order of their seeds, each with a submission for each role.
	Lineup [][]int64
}

// Find returns the field as it stood at a time. Disqualifications, suspensions and teams count as they are now.
// If that time is the deadline or later, an owner who has an extension is taken as of its end.
func Find(ctx context.Context, q store.Queries, c contest.Contest, request contest.RerunRequest, asOf time.Time) (field Field, err error) {
	defer problem.Doing(&err, "find the entrants of %s", c.Slug)
	var all []string
	for _, division := range c.Game.Divisions {
		all = append(all, division.Name)
	}
	candidates, err := q.Candidates(ctx, c.ID, all, asOf)
	if err != nil {
		return field, err
	}
	var entrants []contest.Entrant
	for _, candidate := range candidates {
		if candidate.House && request.WithoutHouse {
			continue
		}
		if request.Everyone && !candidate.House {
			candidate.Division = divisionInFinal(c, request, candidate.Division)
		}
		chosen := slices.Contains(request.Divisions, candidate.Division)
		cause := causeOfOmission(candidate, chosen)
		switch {
		case cause == "":
			entrants = append(entrants, candidate.Entrant)
		case chosen || !candidate.House:
			field.Omissions = append(field.Omissions, contest.Omission{
				BotID: candidate.BotID, Bot: candidate.Bot, Owner: candidate.Owner, Division: candidate.Division, Cause: cause,
			})
		}
	}
	for _, league := range c.Game.Leagues() {
		if divisions := c.DivisionNames(league); slices.Contains(request.Divisions, divisions[0]) {
			field.Leagues = append(field.Leagues, newLeague(c, request, league, entrants))
		}
	}
	if request.Format == contest.Knockout {
		err = field.seed(ctx, q, c, request)
	}
	return field, err
}

// divisionInFinal is the division of the same role in a final for everyone.
func divisionInFinal(c contest.Contest, request contest.RerunRequest, own string) string {
	from, _ := c.Game.Division(own) // a bot whose division is gone has no role here, and stays out
	for _, division := range c.Game.Divisions {
		if division.Role == from.Role && slices.Contains(request.Divisions, division.Name) {
			return division.Name
		}
	}
	return own
}

// causeOfOmission is empty for an entrant.
func causeOfOmission(bot store.Candidate, divisionChosen bool) contest.OmissionCause {
	switch {
	case bot.Deleted:
		return contest.OmittedDeleted
	case bot.Disqualified:
		return contest.OmittedDisqualified
	case bot.Suspended:
		return contest.OmittedSuspended
	case bot.JoinedTeam:
		return contest.OmittedJoinedTeam
	case bot.EmptyTeam:
		return contest.OmittedEmptyTeam
	case bot.SubmissionID != 0 && divisionChosen:
		return ""
	case bot.SubmissionID != 0:
		return contest.OmittedOtherLeague
	case bot.Pending:
		return contest.OmittedPending
	case bot.Withdrawn:
		return contest.OmittedWithdrawn
	case bot.Submitted:
		return contest.OmittedFailed
	case bot.EverSubmitted:
		return contest.OmittedLate
	}
	return contest.OmittedDraftsOnly
}

func newLeague(c contest.Contest, request contest.RerunRequest, name string, entrants []contest.Entrant) League {
	league, divisions := League{Name: name}, c.DivisionNames(name)
	var first int64
	for _, entrant := range entrants {
		if slices.Contains(divisions, entrant.Division) {
			league.Entrants = append(league.Entrants, entrant)
		}
		if entrant.Division == divisions[0] {
			first++
		}
	}
	all := int64(len(league.Entrants))
	pairs := first * (all - first)
	if c.Game.Symmetric() {
		pairs = all * (all - 1) / 2
	}
	league.Deals = pairs * int64(request.SeedsPerPair)
	if request.Format == contest.Finals && pairs > 0 {
		league.Deals = int64(request.Budget) / c.MatchesPerDeal()
	}
	league.Matches = league.Deals * c.MatchesPerDeal()
	return league
}

// InFlight is what came by a rerun's cut-off, and has yet to pass or fail.
type InFlight struct {
	// Arrivals counts the requests that are not yet submissions.
	Arrivals int
	Pending  []store.Submission
	// Extensions have yet to end, so more may come.
	Extensions []contest.Extension
}

// Count is 0 once the entrants can be fixed.
func (f InFlight) Count() int { return f.Arrivals + len(f.Pending) + len(f.Extensions) }

// InFlightBy leaves out the submissions that could not take part even if they passed.
func InFlightBy(ctx context.Context, q store.Queries, c contest.Contest, request contest.RerunRequest, asOf time.Time) (InFlight, error) {
	extensions, lastCutOff, err := runningExtensions(ctx, q, c, asOf)
	if err != nil {
		return InFlight{}, err
	}
	// An arrival is removed after its submission is stored, so in this order one of the two queries sees it.
	arrivals, err := q.CountArrivals(ctx, c.ID, lastCutOff)
	if err != nil {
		return InFlight{}, err
	}
	chosen := slices.DeleteFunc(slices.Clone(c.Game.Divisions), func(d game.Division) bool { return !slices.Contains(request.Divisions, d.Name) })
	var roles []string
	for _, division := range chosen {
		roles = append(roles, division.Role)
	}
	pending, err := q.PendingEntrants(ctx, c.ID, roles, asOf)
	return InFlight{Arrivals: arrivals, Pending: pending, Extensions: extensions}, err
}

// runningExtensions also returns the latest cut-off of any owner.
func runningExtensions(ctx context.Context, q store.Queries, c contest.Contest, asOf time.Time) ([]contest.Extension, time.Time, error) {
	extensions, err := q.ExtensionsBeyond(ctx, c.ID, asOf)
	if err != nil || len(extensions) == 0 {
		return nil, asOf, err
	}
	lastCutOff := extensions[0].Until
	now, err := q.Now(ctx)
	return slices.DeleteFunc(extensions, func(e contest.Extension) bool { return now.Sub(e.Until) >= contest.RecordingTime }), lastCutOff, err
}

// LastSeeds returns the key of the seeds of a league's last rerun, or nil unless that had the same entrants.
func LastSeeds(ctx context.Context, q store.Queries, contestID int64, league League) ([]byte, error) {
	runs, err := q.RunsOf(ctx, contestID)
	last := slices.IndexFunc(runs, func(run store.Run) bool { return run.League == league.Name && run.RerunID != 0 })
	if err != nil || last < 0 {
		return nil, err
	}
	earlier, err := q.EntrantsOf(ctx, runs[last].ID)
	if err != nil || !slices.EqualFunc(earlier, league.Entrants, func(a, b contest.Entrant) bool { return a.SubmissionID == b.SubmissionID }) {
		return nil, err
	}
	return runs[last].SeedKey, nil
}
