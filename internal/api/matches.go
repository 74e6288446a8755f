package api

import (
	"encoding/json"
	"fmt"
	"io"
	"net/http"
	"slices"
	"strconv"

	"github.com/botarena/botarena/internal/api/wire"
	"github.com/botarena/botarena/internal/contest"
	"github.com/botarena/botarena/internal/contest/matches"
	"github.com/botarena/botarena/internal/game"
	"github.com/botarena/botarena/internal/match"
	"github.com/botarena/botarena/internal/player"
	"github.com/botarena/botarena/internal/problem"
)

type (
	matchesInput struct {
		Contest string `query:"contest"`
		Run     int64  `query:"run" doc:"All matches of a run, and not only the ladder's."`
		Paging
	}
	liveMatchInput struct {
		ID   int64 `path:"id"`
		Take int64 `query:"take" doc:"The take of the frames that you have."`
		From int   `query:"from" minimum:"0" doc:"How many frames of that take you have. They are left out."`
	}
	submissionMatchesInput struct {
		ID                 int64  `path:"id"`
		Run                int64  `query:"run"`
		Kind               string `query:"kind" enum:"ladder,rerun,trial,try,compare,human"`
		Result             string `query:"result" enum:"win,draw,loss"`
		OpponentBot        int64  `query:"opponent_bot"`
		OpponentSubmission int64  `query:"opponent_submission"`
		Faults             bool   `query:"faults" doc:"Only those in which it faulted."`
		Paging
	}
)

func (s *server) addMatches() {
	answer(s, route{id: "list-matches", pattern: "GET /matches", summary: "Recent ladder matches"}, s.listMatches)
	answer(s, route{id: "list-submission-matches", pattern: "GET /submissions/{id}/matches", summary: "A submission's played matches"}, s.listSubmissionMatches)
	answer(s, route{
		id: "try", pattern: "POST /contests/{slug}/matches", access: users, summary: "Play an unrated match", status: http.StatusAccepted,
	}, s.try)
	answer(s, route{id: "get-match", pattern: "GET /matches/{id}", summary: "A match and its result"}, s.getMatch)
	answer(s, route{id: "get-live-match", pattern: "GET /matches/{id}/live", summary: "The turns so far of a try-out that is being played"}, s.getLiveMatch)
	download(s, route{id: "get-replay", pattern: "GET /matches/{id}/replay", summary: "Its replay, in the format of botarena play --replay", weight: heavyView},
		s.getReplay, "application/json")
	download(s, route{id: "get-replay-page", pattern: "GET /matches/{id}/replay.html", summary: "Its replay in the viewer, as one offline page", weight: heavyView},
		s.getReplayPage, "text/html")
	answer(s, route{id: "get-exchanges", pattern: "GET /matches/{id}/exchanges", summary: "Each input, answer and time, and your bots' stderr", weight: heavyView},
		s.getExchanges)
	perform(s, route{id: "void-match", pattern: "POST /matches/{id}/void", access: organisers, summary: "Stop a match from counting"},
		func(c caller, in *byIDWith[wire.ReasonRequest]) error {
			return s.Contests.Rulings.Void(c, c.user, in.ID, in.Body.Reason)
		})
	answer(s, route{
		id: "play-again", pattern: "POST /matches/{id}/play-again", access: organisers,
		summary: "Void a match and play it again on its seed", status: http.StatusAccepted,
	}, func(c caller, in *byIDWith[wire.ReasonRequest]) (wire.Created, error) {
		return created(s.Contests.Rulings.PlayAgain(c, c.user, in.ID, in.Body.Reason))
	})
}

func created(id int64, err error) (wire.Created, error) { return wire.Created{ID: id}, err }

func (s *server) listMatches(c caller, in *matchesInput) (wire.Matches, error) {
	filter := contest.MatchFilter{RunID: in.Run}
	if in.Contest != "" {
		found, err := s.Contests.Catalog.Contest(c, in.Contest)
		if err != nil {
			return wire.Matches{}, err
		}
		filter.ContestID = found.ID
	}
	return s.pageOfMatches(c, in.Paging, filter)
}

func (s *server) listSubmissionMatches(c caller, in *submissionMatchesInput) (wire.Matches, error) {
	version, err := s.Contests.Submissions.Brief(c, c.user, in.ID)
	if err != nil {
		return wire.Matches{}, err
	}
	return s.pageOfMatches(c, in.Paging, contest.MatchFilter{
		SubmissionID: version.ID, RunID: in.Run, Kind: contest.MatchKind(in.Kind), Outcome: in.Result,
		OpponentBotID: in.OpponentBot, OpponentSubmissionID: in.OpponentSubmission, FaultsOnly: in.Faults,
	})
}

func (s *server) pageOfMatches(c caller, paging Paging, filter contest.MatchFilter) (list wire.Matches, err error) {
	filter.Before, filter.Limit = paging.Cursor, paging.probe()
	played, err := s.Contests.Matches.List(c, c.user, filter)
	if err != nil {
		return list, err
	}
	played, list.Page = pageBefore(paging, played, func(m contest.Match) int64 { return m.ID })
	list.Matches, err = s.describeMatches(c, played)
	return list, err
}

func (s *server) try(c caller, in *bySlugWith[wire.MatchRequest]) (wire.Created, error) {
	found, err := s.Contests.Catalog.Contest(c, in.Slug)
	if err != nil {
		return wire.Created{}, err
	}
	request := matches.TryRequest{Seats: in.Body.Seats, League: in.Body.League}
	if in.Body.Seed != "" {
		seed, err := strconv.ParseInt(in.Body.Seed, 10, 64)
		if err != nil {
			return wire.Created{}, problem.New(problem.Invalid, "a seed is a 64-bit integer, unlike %.40q", in.Body.Seed)
		}
		request.Seed = &seed
	}
	return created(s.Contests.Matches.Try(c, c.user, found, request))
}

func (s *server) findMatch(c caller, id int64) (contest.Contest, contest.Match, error) {
	m, err := s.Contests.Matches.Match(c, c.user, id)
	if err != nil {
		return contest.Contest{}, m, err
	}
	found, err := s.Contests.Catalog.ContestByID(c, m.ContestID)
	return found, m, err
}

func (s *server) getMatch(c caller, in *byID) (wire.Match, error) {
	found, m, err := s.findMatch(c, in.ID)
	return c.match(found, m), err
}

func (s *server) getLiveMatch(c caller, in *liveMatchInput) (wire.LiveMatch, error) {
	m, err := s.Contests.Matches.Match(c, c.user, in.ID)
	if err != nil {
		return wire.LiveMatch{}, err
	}
	live, err := s.Contests.Matches.Live(c, m, in.Take, in.From)
	described := wire.LiveMatch{
		Status: string(m.Status), Take: live.Take, First: live.First, Frames: each(live.Frames, func(frame json.RawMessage) any { return frame }),
	}
	if err != nil || m.Status != contest.MatchPending || len(live.Frames) > 0 {
		return described, err
	}
	waits, err := s.Contests.Operations.Waits(c)
	described.WaitSeconds = seconds(waits.Tries[m.ID])
	return described, err
}

func (s *server) getReplay(c caller, in *byID) (file, error) {
	m, err := s.Contests.Matches.Match(c, c.user, in.ID)
	if err != nil {
		return file{}, err
	}
	replay, _, err := s.Contests.Matches.Replay(c, m)
	return file{fmt.Sprintf("match-%d.json", m.ID), "application/json", func(w io.Writer) error { return json.NewEncoder(w).Encode(replay) }}, err
}

// recording is a played match with the stderr that the caller may see.
type recording struct {
	rules  *game.Game
	replay *match.Replay
	stderr []match.Log
}

func (s *server) findRecording(c caller, id int64) (r recording, err error) {
	m, err := s.Contests.Matches.Match(c, c.user, id)
	if err != nil {
		return r, err
	}
	r.replay, r.rules, err = s.Contests.Matches.Replay(c, m)
	if err != nil {
		return r, err
	}
	r.stderr, err = s.Contests.Matches.Stderr(c, c.user, m)
	return r, err
}

func (s *server) getReplayPage(c caller, in *byID) (file, error) {
	r, err := s.findRecording(c, in.ID)
	return file{fmt.Sprintf("match-%d.html", in.ID), "text/html; charset=utf-8", func(w io.Writer) error {
		return player.WriteHTML(w, r.rules, r.replay, r.stderr, c.language)
	}}, err
}

func (s *server) getExchanges(c caller, in *byID) (wire.Exchanges, error) {
	r, err := s.findRecording(c, in.ID)
	if err != nil {
		return wire.Exchanges{}, err
	}
	document, err := player.Document(r.rules, r.replay, r.stderr)
	if err != nil {
		return wire.Exchanges{}, err
	}
	return wire.Exchanges{Exchanges: each(slices.Concat(document.Steps...), func(e player.Exchange) wire.Exchange {
		return wire.Exchange{Seat: e.Seat, Turn: e.Turn, Input: e.Input, Answer: e.Answer, Millis: e.Millis, Stderr: e.Stderr}
	})}, nil
}

func (s *server) describeMatches(c caller, listed []contest.Match) ([]wire.Match, error) {
	byID := map[int64]contest.Contest{}
	for _, m := range listed {
		if _, known := byID[m.ContestID]; known {
			continue
		}
		found, err := s.Contests.Catalog.ContestByID(c, m.ContestID)
		if err != nil && !problem.Is(err, problem.NotFound) { // nothing is known of its game
			return nil, err
		}
		byID[m.ContestID] = found
	}
	return each(listed, func(m contest.Match) wire.Match { return c.match(byID[m.ContestID], m) }), nil
}

func (c caller) match(found contest.Contest, m contest.Match) wire.Match {
	described := wire.Match{
		ID: m.ID, Contest: found.Slug, Game: gameName(found), Kind: string(m.Kind), Status: string(m.Status), RunID: m.RunID,
		League: m.League, Options: m.Options, CreatedAt: m.CreatedAt, FinishedAt: m.FinishedAt,
		Players: each(m.Seated, func(s contest.Occupant) wire.Player {
			return wire.Player{SubmissionID: s.SubmissionID, BotID: s.BotID, Bot: s.Bot, Owner: s.Owner, Version: s.Version, Language: s.Language}
		}),
	}
	for seat, result := range m.Players {
		described.Seed = strconv.FormatInt(*m.Seed, 10)
		p := &described.Players[seat]
		p.Score, p.Rank, p.Status, p.MeanMicros, p.MaxMicros = result.Score, result.Rank, result.Status, result.MeanMicros, result.MaxMicros
		if result.Faulted() {
			p.Fault = &wire.Fault{Turn: result.FaultTurn, Reason: c.say(result.Fault)}
		}
	}
	return described
}

// gameName is empty for a contest of whose game nothing is known.
func gameName(c contest.Contest) string {
	if c.Game == nil {
		return ""
	}
	return c.Game.Name
}
