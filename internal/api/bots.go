package api

import (
	"slices"

	"github.com/botarena/botarena/internal/api/wire"
	"github.com/botarena/botarena/internal/contest"
)

type (
	userListInput struct {
		Name string `path:"name"`
		Paging
	}
	listInput struct {
		ID int64 `path:"id"`
		Paging
	}
)

func (s *server) addBots() {
	answer(s, route{id: "list-user-bots", pattern: "GET /users/{name}/bots", summary: "A user's bots"}, s.listUserBots)
	answer(s, route{id: "get-bot", pattern: "GET /bots/{id}", summary: "A bot, with its standing and newest version"}, s.getBot)
	answer(s, route{id: "list-versions", pattern: "GET /bots/{id}/submissions", summary: "Its versions"}, s.listVersions)
	answer(s, route{id: "get-history", pattern: "GET /bots/{id}/history", summary: "Its rating over time"}, s.getHistory)
	perform(s, route{id: "withdraw", pattern: "POST /bots/{id}/withdraw", access: users, summary: "Take your bot off its leaderboard"},
		func(c caller, in *byID) error { return s.Contests.Submissions.Withdraw(c, c.user, in.ID) })
	perform(s, route{id: "disqualify", pattern: "POST /bots/{id}/disqualify", access: organisers, summary: "Disqualify a bot; the reason is public"},
		func(c caller, in *byIDWith[wire.ReasonRequest]) error {
			return s.Contests.Rulings.Disqualify(c, c.user, in.ID, in.Body.Reason)
		})
	perform(s, route{id: "reinstate", pattern: "POST /bots/{id}/reinstate", access: organisers, summary: "Undo a disqualification"},
		func(c caller, in *byIDWith[wire.ReasonRequest]) error {
			return s.Contests.Rulings.Reinstate(c, c.user, in.ID, in.Body.Reason)
		})
	answer(s, route{id: "list-disqualified", pattern: "GET /contests/{slug}/disqualified", summary: "A contest's disqualified bots"}, s.listDisqualified)
}

func (s *server) listUserBots(c caller, in *userListInput) (wire.Bots, error) {
	user, err := s.Accounts.Profile(c, in.Name)
	if err != nil {
		return wire.Bots{}, err
	}
	bots, err := s.Contests.Submissions.BotsOf(c, user.ID)
	if err != nil {
		return wire.Bots{}, err
	}
	return s.pageOfBots(c, in.Paging, bots)
}

func (s *server) listDisqualified(c caller, in *contestListInput) (wire.Bots, error) {
	found, err := s.Contests.Catalog.Contest(c, in.Slug)
	if err != nil {
		return wire.Bots{}, err
	}
	bots, err := s.Contests.Rulings.Disqualified(c, found)
	if err != nil {
		return wire.Bots{}, err
	}
	return s.pageOfBots(c, in.Paging, bots)
}

func (s *server) pageOfBots(c caller, paging Paging, bots []contest.Bot) (list wire.Bots, err error) {
	bots, list.Page = pageOf(paging, bots)
	list.Bots, err = eachOrError(c, bots, s.describeBot)
	return list, err
}

func (s *server) getBot(c caller, in *byID) (wire.Bot, error) {
	bot, err := s.Contests.Submissions.Bot(c, in.ID)
	if err != nil {
		return wire.Bot{}, err
	}
	return s.describeBot(c, bot)
}

func (s *server) describeBot(c caller, bot contest.Bot) (wire.Bot, error) {
	described := wire.Bot{
		ID: bot.ID, Name: bot.Name, Owner: bot.Owner, Contest: bot.ContestSlug, Role: bot.Role, Division: bot.Division,
		ActiveID: bot.ActiveID, Disqualification: bot.Disqualification, CreatedAt: bot.CreatedAt,
	}
	versions, err := s.Contests.Submissions.Versions(c, c.user, bot.ID)
	if err != nil || len(versions) == 0 {
		return described, err
	}
	described.Latest = new(c.version(versions[0]))
	described.Standing, err = s.standingOf(c, bot.ActiveID)
	return described, err
}

func (s *server) listVersions(c caller, in *listInput) (wire.Versions, error) {
	if _, err := s.Contests.Submissions.Bot(c, in.ID); err != nil {
		return wire.Versions{}, err
	}
	versions, err := s.Contests.Submissions.Versions(c, c.user, in.ID)
	versions, page := pageOf(in.Paging, versions)
	return wire.Versions{Submissions: each(versions, c.version), Page: page}, err
}

func (s *server) getHistory(c caller, in *listInput) (wire.History, error) {
	if _, err := s.Contests.Submissions.Bot(c, in.ID); err != nil {
		return wire.History{}, err
	}
	points, err := s.Contests.Standings.History(c, in.ID, in.reach())
	slices.Reverse(points)
	points, page := pageOf(in.Paging, points)
	return wire.History{Page: page, Points: each(points, func(p contest.RatingPoint) wire.RatingPoint {
		return wire.RatingPoint{Version: p.Version, League: p.League, Games: p.Games, Rating: p.Rating, Low: p.Low, High: p.High, At: p.At}
	})}, err
}
