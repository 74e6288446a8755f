package api

import (
	"net/http"

	"github.com/botarena/botarena/internal/api/wire"
	"github.com/botarena/botarena/internal/contest"
)

type (
	newTeamInput struct {
		InContest
		Body wire.TeamRequest
	}
	teamInput struct {
		InContest
		ID int64 `path:"id"`
	}
)

func (s *server) addTeams() {
	answer(s, route{id: "list-teams", pattern: "GET /contests/{slug}/teams", summary: "Its teams, and your invitations"}, inContest(s, s.listTeams))
	answer(s, route{id: "create-team", pattern: "POST /contests/{slug}/teams", access: users, summary: "Found a team", status: http.StatusCreated},
		inContest(s, func(c caller, found contest.Contest, in newTeamInput) (wire.Created, error) {
			return created(s.Contests.Teams.Create(c, c.user, found, in.Body.Name))
		}))
	perform(s, route{id: "invite-to-team", pattern: "PUT /contests/{slug}/team/invitations/{name}", access: users, summary: "Invite someone to your team"},
		doInContest(s, func(c caller, found contest.Contest, in personInput) error {
			return s.Contests.Teams.Invite(c, c.user, found, in.Name)
		}))
	perform(s, route{id: "uninvite-from-team", pattern: "DELETE /contests/{slug}/team/invitations/{name}", access: users, summary: "Take your team's invitation back"},
		doInContest(s, func(c caller, found contest.Contest, in personInput) error {
			return s.Contests.Teams.Uninvite(c, c.user, found, in.Name)
		}))
	perform(s, route{id: "join-team", pattern: "POST /contests/{slug}/teams/{id}/accept", access: users, summary: "Join a team that has invited you"},
		doInContest(s, func(c caller, found contest.Contest, in teamInput) error {
			return s.Contests.Teams.Accept(c, c.user, found, in.ID)
		}))
	perform(s, route{id: "decline-team", pattern: "POST /contests/{slug}/teams/{id}/decline", access: users, summary: "Decline a team's invitation"},
		doInContest(s, func(c caller, found contest.Contest, in teamInput) error {
			return s.Contests.Teams.Decline(c, c.user, found, in.ID)
		}))
	perform(s, route{id: "leave-team", pattern: "POST /contests/{slug}/team/leave", access: users, summary: "Leave your team, which keeps its bots"},
		doInContest(s, func(c caller, found contest.Contest, _ InContest) error {
			return s.Contests.Teams.Leave(c, c.user, found)
		}))
}

func (s *server) listTeams(c caller, found contest.Contest, _ InContest) (wire.Teams, error) {
	teamOf := func(team contest.Team) wire.Team { return wire.Team(team) }
	overview, err := s.Contests.Teams.Overview(c, c.user, found)
	all := wire.Teams{Teams: each(overview.Teams, teamOf), Invited: overview.Invited, Invitations: each(overview.Invitations, teamOf)}
	if overview.Own != nil {
		all.Own = new(teamOf(*overview.Own))
	}
	return all, err
}
