package api

import (
	"net/http"

	"github.com/botarena/botarena/internal/api/wire"
	"github.com/botarena/botarena/internal/contest"
	"github.com/botarena/botarena/internal/game"
	"github.com/botarena/botarena/internal/locale"
	"github.com/botarena/botarena/internal/problem"
)

type (
	rulesInput struct {
		Game   string `path:"game"`
		League string `query:"league" doc:"For a game whose leagues have their own rules. The default is the game's usual league"`
	}
	starterInput struct {
		Game     string `path:"game"`
		Language string `path:"language"`
		League   string `query:"league" doc:"For a game whose leagues have their own starters. The default is the game's usual league"`
	}
	contestListInput struct {
		Slug string `path:"slug"`
		Paging
	}
)

func (s *server) addContests() {
	answer(s, route{id: "list-games", pattern: "GET /games", summary: "The games"},
		func(c caller, _ *nothing) (wire.Games, error) {
			games, err := s.Contests.Catalog.Games(c)
			return wire.Games{Games: each(games, c.game)}, err
		})
	answer(s, route{id: "get-rules", pattern: "GET /games/{game}/rules", summary: "A game's rules and protocol, by `?league=` if they differ"}, s.getRules)
	answer(s, route{id: "get-starter", pattern: "GET /games/{game}/starters/{language}", summary: "A starter bot, by `?league=` if they differ"}, s.getStarter)

	answer(s, route{id: "list-contests", pattern: "GET /contests", summary: "The contests"}, s.listContests)
	answer(s, route{id: "get-contest", pattern: "GET /contests/{slug}", summary: "A contest, with its divisions and languages"}, s.getContest)
	answer(s, route{id: "create-contest", pattern: "POST /contests", access: admins, summary: "Create a contest", status: http.StatusCreated}, s.createContest)
	answer(s, route{id: "update-contest", pattern: "PATCH /contests/{slug}", access: organisers, summary: "Change some of a contest's settings"}, s.updateContest)
	perform(s, route{id: "join-contest", pattern: "POST /contests/{slug}/members", access: users, summary: "Join with an invite code"}, s.join)

	answer(s, route{id: "list-announcements", pattern: "GET /contests/{slug}/announcements", summary: "The announcements"}, s.listAnnouncements)
	perform(s, route{id: "announce", pattern: "POST /contests/{slug}/announcements", access: organisers, summary: "Post an announcement"}, s.announce)
	perform(s, route{id: "edit-announcement", pattern: "PUT /contests/{slug}/announcements/{id}", access: organisers, summary: "Replace an announcement's text"},
		func(c caller, in *bySlugAndIDWith[wire.AnnouncementRequest]) error {
			return s.within(c, in.Slug, func(found contest.Contest) error {
				return s.Contests.Settings.EditAnnouncement(c, c.user, found, in.ID, in.Body.Body)
			})
		})
	perform(s, route{
		id: "delete-announcement", pattern: "DELETE /contests/{slug}/announcements/{id}", access: organisers, summary: "Take an announcement down",
	}, s.deleteAnnouncement)
}

func (s *server) getRules(c caller, in *rulesInput) (wire.Rules, error) {
	g, err := s.Contests.Catalog.WithLeagueFiles(c, in.Game, in.League)
	if err != nil {
		return wire.Rules{}, err
	}
	text, err := locale.ReadMarkdown(g.Files, "rules", c.language)
	return wire.Rules{Markdown: string(text)}, err
}

func (s *server) getStarter(c caller, in *starterInput) (wire.Starter, error) {
	starter, err := s.Contests.Catalog.Starter(c, in.Game, in.League, in.Language)
	return wire.Starter{Language: starter.Language, Extension: starter.Extension, Source: string(starter.Source)}, err
}

func (s *server) listContests(c caller, in *Paging) (list wire.Contests, err error) {
	all, err := s.Contests.Catalog.Contests(c)
	if err != nil {
		return list, err
	}
	all, list.Page = pageOf(*in, all)
	list.Contests, err = eachOrError(c, all, s.describeContest)
	return list, err
}

func (s *server) getContest(c caller, in *bySlug) (wire.Contest, error) {
	found, err := s.Contests.Catalog.Contest(c, in.Slug)
	if err != nil {
		return wire.Contest{}, err
	}
	return s.describeContest(c, found)
}

func (s *server) createContest(c caller, in *withBody[partial[wire.ContestRequest]]) (wire.Contest, error) {
	g, _, err := s.Contests.Catalog.Game(c, in.Body.value.Game)
	if err != nil {
		return wire.Contest{}, problem.AsInvalid(err)
	}
	settings, err := patch(contest.DefaultSettings(g), in.Body.text)
	if err != nil {
		return wire.Contest{}, err
	}
	created, err := s.Contests.Settings.Create(c, c.user, in.Body.value.Slug, g.Name, settings)
	if err != nil {
		return wire.Contest{}, err
	}
	return s.describeContest(c, created)
}

func (s *server) updateContest(c caller, in *bySlugWith[partial[wire.Settings]]) (wire.Contest, error) {
	found, err := s.Contests.Catalog.Contest(c, in.Slug)
	if err != nil {
		return wire.Contest{}, err
	}
	err = s.Contests.Settings.Update(c, c.user, found, func(present contest.AllSettings) (contest.AllSettings, error) {
		return patch(present, in.Body.text)
	})
	if err != nil {
		return wire.Contest{}, err
	}
	return s.getContest(c, &bySlug{in.Slug})
}

func (s *server) join(c caller, in *bySlugWith[wire.JoinRequest]) error {
	found, err := s.Contests.Catalog.Contest(c, in.Slug)
	if err != nil {
		return err
	}
	return s.Contests.Settings.Join(c, c.user, found, in.Body.InviteCode)
}

func (s *server) listAnnouncements(c caller, in *contestListInput) (wire.Announcements, error) {
	found, err := s.Contests.Catalog.Contest(c, in.Slug)
	if err != nil {
		return wire.Announcements{}, err
	}
	all, err := s.Contests.Settings.Announcements(c, found)
	all, page := pageOf(in.Paging, all)
	return wire.Announcements{Page: page, Announcements: each(all, func(a contest.Announcement) wire.Announcement {
		return wire.Announcement{ID: a.ID, Body: a.Body, CreatedAt: a.CreatedAt, EditedAt: a.EditedAt}
	})}, err
}

func (s *server) announce(c caller, in *bySlugWith[wire.AnnouncementRequest]) error {
	found, err := s.Contests.Catalog.Contest(c, in.Slug)
	if err != nil {
		return err
	}
	return s.Contests.Settings.Announce(c, c.user, found, in.Body.Body)
}

func (s *server) deleteAnnouncement(c caller, in *bySlugAndID) error {
	found, err := s.Contests.Catalog.Contest(c, in.Slug)
	if err != nil {
		return err
	}
	return s.Contests.Settings.DeleteAnnouncement(c, c.user, found, in.ID)
}

func (c caller) game(g *game.Game) wire.Game {
	return wire.Game{
		Name: g.Name, Title: c.say(g.Title), Summary: c.say(g.Summary), SeatCounts: g.SeatCounts,
		Roles: each(g.Roles, func(role game.Role) string { return role.Name }),
		Options: each(g.Options, func(o game.Option) wire.Option {
			return wire.Option{Name: o.Name, Title: c.say(o.Title), Values: o.Values}
		}),
	}
}

func (s *server) describeContest(c caller, found contest.Contest) (wire.Contest, error) {
	settings, err := s.Contests.Settings.Visible(c, c.user, found)
	if err != nil {
		return wire.Contest{}, err
	}
	described := wire.Contest{
		Slug: found.Slug, Game: found.Game.Name, GameVersionID: found.GameVersionID, GameMissing: found.GameMissing, GamePaused: found.GamePaused,
		Name: c.say(found.Name()), Settings: settingsOf(settings), CreatedAt: found.CreatedAt, ArchivedAt: found.ArchivedAt,
		Divisions: each(found.Game.Divisions, func(d game.Division) wire.Division { return c.division(found, d) }),
	}
	runtimes, err := s.Contests.Submissions.Runtimes(c, found)
	if err != nil {
		return described, err
	}
	described.Runtimes = each(runtimes, runtimeOf)
	described.NeedsInvite, err = s.Contests.Settings.NeedsInvite(c, c.user, found)
	return described, err
}

func (c caller) division(found contest.Contest, d game.Division) wire.Division {
	return wire.Division{Name: d.Name, Title: c.say(d.Title), Role: d.Role, Boss: d.Boss, Open: found.OpenToEntry(d)}
}

func runtimeOf(r contest.Runtime) wire.Runtime {
	return wire.Runtime{Name: r.Name, Title: r.Title, Version: r.Version, Flags: r.Flags}
}
