package api

import (
	"context"
	"net/http"

	"github.com/botarena/botarena/internal/api/wire"
	"github.com/botarena/botarena/internal/store"
)

func (s *server) addReruns() {
	answer(s, route{id: "plan-rerun", pattern: "POST /contests/{slug}/reruns/plan", access: admins, summary: "What a rerun would play, and for how long"}, s.planRerun)
	answer(s, route{
		id: "start-rerun", pattern: "POST /contests/{slug}/reruns", access: admins,
		summary: "Start a rerun; the same request again gives the same one", status: http.StatusAccepted,
	}, s.startRerun)
	answer(s, route{id: "list-reruns", pattern: "GET /contests/{slug}/reruns", access: admins, summary: "A contest's reruns"}, s.listReruns)
	answer(s, route{id: "get-rerun", pattern: "GET /reruns/{id}", access: admins, summary: "A rerun and its progress"},
		func(c caller, in *byID) (wire.Rerun, error) { return s.describeRerun(c, in.ID) })

	closing := func(verb, summary string, act func(context.Context, *store.User, int64) error) {
		perform(s, route{id: verb + "-rerun", pattern: "POST /reruns/{id}/" + verb, access: admins, summary: summary},
			func(c caller, in *byID) error { return act(c, c.user, in.ID) })
	}
	closing("cancel", "Stop a rerun", s.Contests.CancelRerun)
	closing("discard", "Close a finished rerun without publishing it", s.Contests.DiscardRerun)
	closing("publish", "Make its runs the leaderboards", s.Contests.PublishRerun)
	closing("roll-back", "Bring back the leaderboards that it replaced", s.Contests.RollBackRerun)
}

func (s *server) planRerun(c caller, in *bySlugWith[wire.RerunRequest]) (wire.RerunPlan, error) {
	found, err := s.Contests.Contest(c, in.Slug)
	if err != nil {
		return wire.RerunPlan{}, err
	}
	plan, err := s.Contests.PlanRerun(c, c.user, found, rerunRequestFrom(in.Body))
	var entrants []store.Entrant
	for _, league := range plan.Leagues {
		entrants = append(entrants, league.Entrants...)
	}
	return wire.RerunPlan{
		Matches: plan.Matches, EstimatedSeconds: int64(plan.Estimate.Seconds()), Pending: plan.Pending,
		Entrants: each(entrants, func(e store.Entrant) wire.Entrant {
			return wire.Entrant{
				SubmissionID: e.SubmissionID, Division: e.Division, BotID: e.BotID, Bot: e.Bot, Owner: e.Owner, Language: e.Language, PinnedLate: e.PinnedLate,
			}
		}),
	}, err
}

func (s *server) startRerun(c caller, in *bySlugWith[wire.RerunRequest]) (wire.Created, error) {
	found, err := s.Contests.Contest(c, in.Slug)
	if err != nil {
		return wire.Created{}, err
	}
	rerun, err := s.Contests.StartRerun(c, c.user, found, rerunRequestFrom(in.Body))
	return created(rerun.ID, err)
}

func (s *server) listReruns(c caller, in *contestListInput) (list wire.Reruns, err error) {
	found, err := s.Contests.Contest(c, in.Slug)
	if err != nil {
		return list, err
	}
	reruns, err := s.Contests.Store.RerunsOf(c, found.ID)
	if err != nil {
		return list, err
	}
	reruns, list.Page = pageOf(in.Paging, reruns)
	list.Reruns, err = eachOrError(c, each(reruns, func(r store.Rerun) int64 { return r.ID }), s.describeRerun)
	return list, err
}

func (s *server) describeRerun(c caller, id int64) (wire.Rerun, error) {
	rerun, err := s.Contests.Rerun(c, c.user, id)
	if err != nil {
		return wire.Rerun{}, err
	}
	r := rerun.Request
	return wire.Rerun{
		ID: rerun.ID, Contest: rerun.Contest.Slug, Status: string(rerun.Status), Runs: runsOf(rerun.Contest, rerun.Runs),
		Request: wire.RerunRequest{
			Divisions: r.Divisions, AsOf: r.AsOf, Format: string(r.Format), SeedsPerPair: r.SeedsPerPair, Budget: r.Budget,
			ReuseSeeds: r.ReuseSeeds, Rebuild: r.Rebuild,
		},
		Played: rerun.Played, Total: rerun.Total, Waiting: rerun.Waiting,
		EntrantsAsOf: rerun.EntrantsAsOf, CreatedAt: rerun.CreatedAt, ClosedAt: rerun.ClosedAt,
	}, nil
}

func rerunRequestFrom(r wire.RerunRequest) store.RerunRequest {
	return store.RerunRequest{
		Divisions: r.Divisions, AsOf: r.AsOf, Format: store.Format(r.Format), SeedsPerPair: r.SeedsPerPair, Budget: r.Budget,
		ReuseSeeds: r.ReuseSeeds, Rebuild: r.Rebuild,
	}
}
