package api

import (
	"fmt"
	"net/http"
	"strconv"
	"strings"

	"github.com/botarena/botarena/internal/api/wire"
	"github.com/botarena/botarena/internal/contest"
	"github.com/botarena/botarena/internal/contest/games"
	"github.com/botarena/botarena/internal/gamefolder"
)

// gameBodyBytes holds the largest game in base64, with its names.
const gameBodyBytes = gamefolder.MaxBytes * 3 / 2

type moveInput struct {
	Slug string `path:"slug"`
	ID   int64  `path:"id" doc:"The game version to move to."`
}

type confirmInput struct {
	ID   int64 `path:"id"`
	Body wire.GameConfirmation
}

func (s *server) addInstalledGames() {
	answer(s, route{
		id: "install-game", pattern: "POST /games", access: admins, summary: "Install a game, or a new version of one",
		status: http.StatusAccepted, bodyBytes: gameBodyBytes,
	}, func(c caller, in *withBody[wire.InstallRequest]) (wire.Created, error) {
		return created(s.Contests.Games.Install(c, c.user, games.Request{Files: in.Body.Files, URL: in.Body.URL, Shipped: in.Body.Shipped}))
	})
	answer(s, route{id: "list-game-versions", pattern: "GET /game-versions", access: admins, summary: "The versions of installed games"},
		func(c caller, in *Paging) (wire.GameVersions, error) {
			all, err := s.Contests.Games.Versions(c, c.user)
			all, page := pageOf(*in, all)
			return wire.GameVersions{GameVersions: each(all, c.gameVersion), Page: page}, err
		})
	answer(s, route{id: "get-game-version", pattern: "GET /game-versions/{id}", access: admins, summary: "An installation's status and log"},
		func(c caller, in *byID) (wire.GameVersion, error) {
			found, err := s.Contests.Games.Version(c, c.user, in.ID)
			return c.gameVersion(found), err
		})
	perform(s, route{
		id: "confirm-game-version", pattern: "POST /game-versions/{id}/confirm", access: admins, summary: "Accept an SDK game's licences, and choose its levels",
		bodyBytes: gameBodyBytes,
	}, func(c caller, in *confirmInput) error {
		return s.Contests.Games.Confirm(c, c.user, in.ID, games.Confirmation{
			AcceptLicences: in.Body.AcceptLicences, SDKChoices: contest.SDKChoices(in.Body.GameChoices), Files: in.Body.Files,
		})
	})
	perform(s, route{id: "decline-game-version", pattern: "POST /game-versions/{id}/decline", access: admins, summary: "Do not install an SDK game"},
		func(c caller, in *byID) error { return s.Contests.Games.Decline(c, c.user, in.ID) })
	answer(s, route{id: "list-referee-failures", pattern: "GET /game-versions/{id}/failures", access: admins, summary: "Its referee's latest failures"},
		s.listRefereeFailures)
	perform(s, route{id: "resume-game-version", pattern: "POST /game-versions/{id}/resume", access: admins, summary: "Let a paused version be played again"},
		func(c caller, in *byID) error { return s.Contests.Games.Resume(c, c.user, in.ID) })
	answer(s, route{
		id: "plan-game-move", pattern: "GET /contests/{slug}/game-versions/{id}", access: organisers, summary: "What moving to that version would change",
	}, s.planGameMove)
	perform(s, route{
		id: "move-to-game-version", pattern: "POST /contests/{slug}/game-versions/{id}", access: organisers, summary: "Move to that version, and start a new run",
	}, s.moveToGameVersion)
}

func (c caller) gameVersion(found contest.Installation) wire.GameVersion {
	described := wire.GameVersion{
		ID: found.ID, Game: found.Game, Number: found.Number, Status: string(found.Status), URL: found.URL,
		Paused: found.PausedAt != nil, CreatedAt: found.CreatedAt,
		Steps: each(found.Log, func(step contest.InstallStep) wire.InstallStep {
			return wire.InstallStep{Level: string(step.Level), Text: c.say(step.Text), Detail: step.Detail}
		}),
	}
	if found.Status == contest.InstallAsking {
		described.Offer = &wire.GameOffer{
			SDK: found.Offer.SDK, Licences: each(found.Offer.Licences, c.say), Proposal: wire.GameChoices(found.Proposal()),
			Levels: each(found.Offer.Levels, func(level contest.SDKLevel) int { return level.Number }),
		}
	}
	var log strings.Builder
	for _, step := range described.Steps {
		fmt.Fprintln(&log, strings.TrimSpace(step.Level+": "+step.Text+"\n"+step.Detail))
	}
	described.Log = log.String()
	return described
}

func (s *server) listRefereeFailures(c caller, in *byID) (wire.RefereeFailures, error) {
	if _, err := s.Contests.Games.Version(c, c.user, in.ID); err != nil {
		return wire.RefereeFailures{}, err
	}
	failures, err := s.Contests.Games.Failures(c, c.user, in.ID)
	return c.failures(failures), err
}

func (c caller) failures(failures []contest.RefereeFailure) wire.RefereeFailures {
	return wire.RefereeFailures{Failures: each(failures, func(f contest.RefereeFailure) wire.RefereeFailure {
		return wire.RefereeFailure{MatchID: f.MatchID, Seed: strconv.FormatInt(f.Seed, 10), Reason: c.say(f.Reason), Stderr: f.Stderr, At: f.At}
	})}
}

func (s *server) planGameMove(c caller, in *moveInput) (wire.GameMove, error) {
	found, err := s.Contests.Catalog.Contest(c, in.Slug)
	if err != nil {
		return wire.GameMove{}, err
	}
	move, err := s.Contests.Settings.PlanMove(c, c.user, found, in.ID)
	return wire.GameMove{Changes: each(move.Changes, c.say), Obstacle: c.say(move.Obstacle)}, err
}

func (s *server) moveToGameVersion(c caller, in *moveInput) error {
	found, err := s.Contests.Catalog.Contest(c, in.Slug)
	if err != nil {
		return err
	}
	return s.Contests.Settings.Move(c, c.user, found, in.ID)
}
