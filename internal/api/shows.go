package api

import (
	"cmp"
	"encoding/json"
	"fmt"
	"io"
	"slices"

	"github.com/botarena/botarena/internal/api/wire"
	"github.com/botarena/botarena/internal/bracket"
	"github.com/botarena/botarena/internal/contest"
)

type showReplayInput struct {
	Slug string `path:"slug"`
	Step int    `query:"step" doc:"The step that the show is at."`
}

func (s *server) addShows() {
	answer(s, route{id: "get-bracket", pattern: "GET /contests/{slug}/divisions/{division}/bracket", summary: "A knockout's bracket"}, s.getBracket)

	answer(s, route{id: "get-show", pattern: "GET /contests/{slug}/show", summary: "What the show has revealed"},
		func(c caller, in *bySlug) (wire.Scene, error) { return s.sceneAfter(c, in.Slug, nil) })
	download(s, route{id: "get-show-replay", pattern: "GET /contests/{slug}/show/replay", summary: "Its present game, once that has been shown to its end", weight: heavyView},
		s.getShowReplay, "application/json")
	answer(s, route{id: "start-show", pattern: "POST /contests/{slug}/show", access: organisers, summary: "Start revealing a rerun, from step 0"}, s.startShow)
	answer(s, route{id: "move-show", pattern: "POST /contests/{slug}/show/move", access: organisers, summary: "Go to another step"}, s.moveShow)
	perform(s, route{id: "end-show", pattern: "DELETE /contests/{slug}/show", access: organisers, summary: "Take it off the screen"}, s.endShow)

	answer(s, route{id: "get-freeze", pattern: "GET /contests/{slug}/freeze", summary: "When the leaderboards freeze"}, s.getFreeze)
	perform(s, route{id: "freeze", pattern: "POST /contests/{slug}/freeze", access: organisers, summary: "Freeze them, now or later"}, s.freeze)
	perform(s, route{id: "unfreeze", pattern: "DELETE /contests/{slug}/freeze", access: organisers, summary: "Bring them up to date"}, s.unfreeze)
}

func (s *server) getBracket(c caller, in *Board) (wire.Bracket, error) {
	_, board, err := s.findBoard(c, *in)
	if err != nil {
		return wire.Bracket{}, err
	}
	whole, err := s.Contests.Standings.Bracket(c, board.Run)
	return bracketOf(whole), err
}

// sceneAfter answers with a contest's scene, after a change to its show unless that is nil.
func (s *server) sceneAfter(c caller, slug string, change func(contest.Contest) error) (wire.Scene, error) {
	found, err := s.Contests.Catalog.Contest(c, slug)
	if err == nil && change != nil {
		err = change(found)
	}
	if err != nil {
		return wire.Scene{}, err
	}
	scene, err := s.Contests.Shows.Scene(c, found)
	return sceneOf(scene), err
}

func (s *server) startShow(c caller, in *bySlugWith[wire.ShowRequest]) (wire.Scene, error) {
	return s.sceneAfter(c, in.Slug, func(found contest.Contest) error {
		return s.Contests.Shows.Start(c, c.user, found, in.Body.RerunID, cmp.Or(in.Body.Top, contest.DefaultShowTop))
	})
}

func (s *server) moveShow(c caller, in *bySlugWith[wire.ShowMove]) (wire.Scene, error) {
	return s.sceneAfter(c, in.Slug, func(found contest.Contest) error {
		return s.Contests.Shows.Move(c, c.user, found, in.Body.From, in.Body.To)
	})
}

func (s *server) endShow(c caller, in *bySlug) error {
	return s.within(c, in.Slug, func(found contest.Contest) error { return s.Contests.Shows.End(c, c.user, found) })
}

func (s *server) getShowReplay(c caller, in *showReplayInput) (file, error) {
	found, err := s.Contests.Catalog.Contest(c, in.Slug)
	if err != nil {
		return file{}, err
	}
	screening, err := s.Contests.Shows.Screening(c, found, in.Step)
	if err != nil {
		return file{}, err
	}
	replay, err := s.Contests.Shows.Replay(c, c.user, screening)
	return file{fmt.Sprintf("%s-step-%d.json", found.Slug, in.Step), "application/json", func(w io.Writer) error { return json.NewEncoder(w).Encode(replay) }}, err
}

func (s *server) getFreeze(c caller, in *bySlug) (wire.Freeze, error) {
	found, err := s.Contests.Catalog.Contest(c, in.Slug)
	if err != nil {
		return wire.Freeze{}, err
	}
	at, err := s.Contests.Shows.FreezeTime(c, found)
	return wire.Freeze{At: at}, err
}

func (s *server) freeze(c caller, in *bySlugWith[wire.Freeze]) error {
	return s.within(c, in.Slug, func(found contest.Contest) error { return s.Contests.Shows.Freeze(c, c.user, found, in.Body.At) })
}

func (s *server) unfreeze(c caller, in *bySlug) error {
	return s.within(c, in.Slug, func(found contest.Contest) error { return s.Contests.Shows.Unfreeze(c, c.user, found) })
}

func sceneOf(scene contest.Scene) wire.Scene {
	shown := wire.Scene{
		Kind: string(scene.Kind), Step: scene.Step, Last: scene.Last, Divisions: scene.Divisions,
		Placings: each(scene.Placings, placingOf), Hidden: scene.Hidden, Podium: each(scene.Podium.Places, placingOf),
	}
	if scene.Bracket != nil {
		shown.Bracket = new(bracketOf(*scene.Bracket))
	}
	if scene.Tie != contest.NoTie {
		shown.Tie = &scene.Tie
	}
	return shown
}

func placingOf(placing contest.Placing) wire.Placing {
	shown := wire.Placing{Rank: placing.Rank, Contender: contenderOf(placing.Contender)}
	if placing.Standing != nil {
		shown.Rating = &placing.Standing.Rating
	}
	return shown
}

func contenderOf(c contest.Contender) wire.Contender {
	return wire.Contender{
		Name: c.Name(), Owner: c.Owner(), House: c.IsHouse(), Disqualified: c.Disqualified,
		BotIDs:        each(c.Versions, func(v contest.Occupant) int64 { return v.BotID }),
		SubmissionIDs: each(c.Versions, func(v contest.Occupant) int64 { return v.SubmissionID }),
	}
}

func bracketOf(b contest.Bracket) wire.Bracket {
	return wire.Bracket{DoubleElimination: b.Rules.Double, SeedsPerTie: b.Rules.Seeds, Entrants: each(b.Contenders, contenderOf), Ties: each(b.Ties, tieOf)}
}

func tieOf(tie bracket.Tie) wire.Tie {
	shown := wire.Tie{Stage: string(tie.Stage), Round: tie.Round, Decision: string(tie.Decision), MatchIDs: tie.CountedMatches()}
	for i, entrant := range tie.Entrants {
		shown.Sides = append(shown.Sides, wire.TieSide{
			Seed: entrant + 1, Points: float64(tie.HalfPoints[i]) / 2, Place: slices.Index(tie.Order, entrant) + 1, Won: tie.Won(entrant),
		})
	}
	return shown
}
