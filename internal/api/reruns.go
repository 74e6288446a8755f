package api

import (
	"cmp"
	"context"
	"net/http"

	"github.com/botarena/botarena/internal/api/wire"
	"github.com/botarena/botarena/internal/contest"
	"github.com/botarena/botarena/internal/identity"
)

func (s *server) addReruns() {
	answer(s, route{id: "plan-rerun", pattern: "POST /contests/{slug}/reruns/plan", access: organisers, summary: "What a rerun would play, and for how long"}, s.planRerun)
	answer(s, route{
		id: "start-rerun", pattern: "POST /contests/{slug}/reruns", access: organisers,
		summary: "Start a rerun; the same request again gives the same one", status: http.StatusAccepted,
	}, s.startRerun)
	answer(s, route{id: "list-reruns", pattern: "GET /contests/{slug}/reruns", access: organisers, summary: "A contest's reruns"}, s.listReruns)
	answer(s, route{id: "get-rerun", pattern: "GET /reruns/{id}", access: organisers, summary: "A rerun and its progress"},
		func(c caller, in *byID) (wire.Rerun, error) { return s.describeRerun(c, in.ID) })

	closing := func(verb, summary string, act func(context.Context, *identity.User, int64) error) {
		perform(s, route{id: verb + "-rerun", pattern: "POST /reruns/{id}/" + verb, access: organisers, summary: summary},
			func(c caller, in *byID) error { return act(c, c.user, in.ID) })
	}
	closing("cancel", "Stop a rerun", s.Contests.Reruns.Cancel)
	closing("discard", "Close a finished rerun without publishing it", s.Contests.Reruns.Discard)
	closing("roll-back", "Bring back the leaderboards that it replaced", s.Contests.Reruns.RollBack)
	perform(s, route{id: "publish-rerun", pattern: "POST /reruns/{id}/publish", access: organisers, summary: "Make its runs the leaderboards"}, s.publishRerun)
	answer(s, route{id: "get-rerun-field", pattern: "GET /reruns/{id}/entrants", access: organisers, summary: "Who takes part, who does not, and why"}, s.getField)
}

type publishInput struct {
	ID    int64  `path:"id"`
	Final string `query:"final" enum:"true,false" doc:"Whether it takes no more matches. Left out, it is a final once the deadline has passed."`
}

func (s *server) publishRerun(c caller, in *publishInput) error {
	var final *bool
	if in.Final != "" {
		final = new(in.Final == "true")
	}
	return s.Contests.Reruns.Publish(c, c.user, in.ID, final)
}

func (s *server) getField(c caller, in *byID) (wire.RerunField, error) {
	progress, err := s.Contests.Reruns.Progress(c, c.user, in.ID)
	if err != nil {
		return wire.RerunField{}, err
	}
	entrants, omissions, err := s.Contests.Reruns.Field(c, progress)
	return wire.RerunField{Entrants: each(entrants, entrantOf), LeftOut: each(omissions, c.omission)}, err
}

func entrantOf(e contest.Entrant) wire.Entrant {
	return wire.Entrant{
		SubmissionID: e.SubmissionID, Division: e.Division, BotID: e.BotID, Bot: e.Bot, Owner: e.Owner, Language: e.Language, PinnedLate: e.PinnedLate,
	}
}

func (c caller) omission(o contest.Omission) wire.Omission {
	return wire.Omission{BotID: o.BotID, Bot: o.Bot, Owner: o.Owner, Division: o.Division, Cause: string(o.Cause), Reason: c.say(o.Cause.Text())}
}

func (c caller) awaited(a contest.Awaited) wire.Awaited {
	s := cmp.Or(a.Submission, &contest.Summary{})
	return wire.Awaited{SubmissionID: s.ID, BotID: s.BotID, Bot: s.Bot, Owner: s.Owner, Reason: c.say(a.Why)}
}

func (s *server) planRerun(c caller, in *bySlugWith[wire.RerunRequest]) (wire.RerunPlan, error) {
	found, err := s.Contests.Catalog.Contest(c, in.Slug)
	if err != nil {
		return wire.RerunPlan{}, err
	}
	plan, err := s.Contests.Reruns.Plan(c, c.user, found, rerunRequestFrom(in.Body))
	var entrants []contest.Entrant
	for _, league := range plan.Leagues {
		entrants = append(entrants, league.Entrants...)
	}
	return wire.RerunPlan{
		Matches: plan.Matches, ReferenceGames: plan.ReferenceGames, EstimatedSeconds: int64(plan.Estimate.Seconds()), Pending: plan.Pending,
		Entrants: each(entrants, entrantOf), LeftOut: each(plan.Omissions, c.omission), Awaited: each(plan.Awaited, c.awaited),
	}, err
}

func (s *server) startRerun(c caller, in *bySlugWith[wire.RerunRequest]) (wire.Created, error) {
	found, err := s.Contests.Catalog.Contest(c, in.Slug)
	if err != nil {
		return wire.Created{}, err
	}
	rerun, err := s.Contests.Reruns.Start(c, c.user, found, rerunRequestFrom(in.Body))
	return created(rerun.ID, err)
}

func (s *server) listReruns(c caller, in *contestListInput) (list wire.Reruns, err error) {
	found, err := s.Contests.Catalog.Contest(c, in.Slug)
	if err != nil {
		return list, err
	}
	reruns, err := s.Contests.Reruns.List(c, c.user, found)
	if err != nil {
		return list, err
	}
	reruns, list.Page = pageOf(in.Paging, reruns)
	list.Reruns, err = eachOrError(c, each(reruns, func(r contest.Rerun) int64 { return r.ID }), s.describeRerun)
	return list, err
}

func (s *server) describeRerun(c caller, id int64) (wire.Rerun, error) {
	rerun, err := s.Contests.Reruns.Progress(c, c.user, id)
	if err != nil {
		return wire.Rerun{}, err
	}
	r := rerun.Request
	var houseBots *bool
	if r.WithoutHouse {
		houseBots = new(false)
	}
	return wire.Rerun{
		ID: rerun.ID, Contest: rerun.Contest.Slug, Status: string(rerun.Status), Runs: c.runs(rerun.Contest, rerun.Runs),
		Request: wire.RerunRequest{
			Divisions: r.Divisions, AsOf: r.AsOf, Format: string(r.Format), SeedsPerPair: r.SeedsPerPair, Budget: r.Budget,
			ReuseSeeds: r.ReuseSeeds, Rebuild: r.Rebuild, Everyone: r.Everyone, HouseBots: houseBots,
			DoubleElimination: r.DoubleElimination, SeededFrom: r.SeededFrom,
		},
		Played: rerun.Played, Total: rerun.Total, RemainingSeconds: seconds(rerun.Remaining), Waiting: rerun.Waiting, Awaited: each(rerun.Awaited, c.awaited),
		EntrantsAsOf: rerun.EntrantsAsOf, CreatedAt: rerun.CreatedAt, ClosedAt: rerun.ClosedAt,
	}, nil
}

func rerunRequestFrom(r wire.RerunRequest) contest.RerunRequest {
	return contest.RerunRequest{
		Divisions: r.Divisions, AsOf: r.AsOf, Format: contest.Format(r.Format), SeedsPerPair: r.SeedsPerPair, Budget: r.Budget,
		ReuseSeeds: r.ReuseSeeds, Rebuild: r.Rebuild, Everyone: r.Everyone, WithoutHouse: r.HouseBots != nil && !*r.HouseBots,
		DoubleElimination: r.DoubleElimination, SeededFrom: r.SeededFrom,
	}
}
