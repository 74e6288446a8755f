package contests

import (
	"cmp"
	"context"
	"encoding/json"
	"fmt"
	"net/http"
	"slices"

	"github.com/a-h/templ"

	"github.com/botarena/botarena/internal/contest"
	"github.com/botarena/botarena/internal/excitement"
	"github.com/botarena/botarena/internal/problem"
	"github.com/botarena/botarena/web/cache"
	"github.com/botarena/botarena/web/parts"
	"github.com/botarena/botarena/web/ui"
)

const (
	channelRows = 10
	// Of the most recent matches, those between the best bots are judged, and the most exciting of those are shown.
	recentMatches = 200
	judgedMatches = 24
	shownMatches  = 12
)

// channel is a contest with the leaderboards beside its matches: one league's, which share a run.
type channel struct {
	showcase
	shown []cache.Board
}

// findChannel follows ?division=, and otherwise the top boards.
func (p pages) findChannel(r *http.Request) (ch channel, err error) {
	ch.Contest, err = p.contest(r)
	if err != nil {
		return ch, err
	}
	ch.boards, err = p.cache.Boards(r.Context(), ch.Contest)
	if err != nil {
		return ch, err
	}
	choices := ch.topBoards()
	if name := r.FormValue("division"); name != "" {
		choices = slices.DeleteFunc(slices.Clone(ch.boards), func(board cache.Board) bool { return board.Division.Name != name })
	}
	if len(choices) == 0 {
		return ch, ui.NoSuchPage()
	}
	ch.shown = slices.DeleteFunc(slices.Clone(ch.boards), func(board cache.Board) bool { return board.Run.ID != choices[0].Run.ID })
	return ch, nil
}

func (p pages) channel(r *http.Request) (templ.Component, error) {
	ch, err := p.findChannel(r)
	if err != nil {
		return nil, err
	}
	preview(r.Context(), ch.Contest, ch.shown[0])
	return channelPage(ch), nil
}

// feature is a match as js/channel.js is told of it.
type feature struct {
	Frames string `json:"frames"`
	// Bots and Ranks are by seat. A rank is 0 for a bot that is on no leaderboard now.
	Bots  []int64 `json:"bots"`
	Ranks []int   `json:"ranks"`

	match      contest.Match
	excitement float64
}

// programme answers with the matches to show, the best first.
func (p pages) programme(w http.ResponseWriter, r *http.Request) error {
	ch, err := p.findChannel(r)
	if err != nil {
		return err
	}
	body, err := p.programmes.Get(r.Context(), ch.shown[0].Run.ID, func(ctx context.Context) ([]byte, error) {
		features, err := p.chooseFeatures(ctx, ch)
		if err != nil {
			return nil, fmt.Errorf("choose the matches of %s's channel: %w", ch.Slug, err)
		}
		return json.Marshal(features)
	})
	if err != nil {
		return err
	}
	w.Header().Set("Content-Type", "application/json")
	_, _ = w.Write(body) // A reader who has left needs no error page.
	return nil
}

// chooseFeatures lists for no user in particular, so that a room's screen shows nothing that only its organiser may see.
func (p pages) chooseFeatures(ctx context.Context, ch channel) ([]feature, error) {
	features := []feature{}
	if ch.GameMissing {
		return features, nil
	}
	filter := contest.MatchFilter{ContestID: ch.ID, RunID: ch.shown[0].Run.ID, Counted: true, Limit: recentMatches}
	recent, err := p.contests.Matches.List(ctx, nil, filter)
	if err != nil {
		return nil, err
	}
	for _, candidate := range shortlist(recent, ch.shown) {
		candidate.excitement, err = p.excitementOf(ctx, candidate.match)
		if problem.From(err) != nil {
			continue // Its replay has been deleted.
		}
		if err != nil {
			return nil, err
		}
		features = append(features, candidate)
	}
	slices.SortStableFunc(features, func(a, b feature) int { return cmp.Compare(b.excitement, a.excitement) })
	return features[:min(len(features), shownMatches)], nil
}

// shortlist picks the matches whose weakest bot is ranked best, the newest first among equals.
// Matches with a fault are left out, unless there are no others.
func shortlist(recent []contest.Match, boards []cache.Board) []feature {
	hasFault := func(m contest.Match) bool { return slices.ContainsFunc(m.Players, contest.SeatResult.Faulted) }
	if clean := slices.DeleteFunc(slices.Clone(recent), hasFault); len(clean) > 0 {
		recent = clean
	}
	ranks := map[int64]int{}
	for _, board := range boards {
		for _, row := range board.Rows {
			ranks[row.BotID] = row.Rank
		}
	}
	features := make([]feature, len(recent))
	for i, m := range recent {
		features[i] = feature{Frames: parts.SpectatorFrames(m.ID), match: m}
		for _, seat := range m.Seated {
			features[i].Bots, features[i].Ranks = append(features[i].Bots, seat.BotID), append(features[i].Ranks, ranks[seat.BotID])
		}
	}
	weakest := func(f feature) int {
		if slices.Contains(f.Ranks, 0) {
			return len(ranks) + 1
		}
		// All of the top ten are alike, or the channel would only ever show the first two.
		return max(channelRows, slices.Max(f.Ranks))
	}
	slices.SortStableFunc(features, func(a, b feature) int { return weakest(a) - weakest(b) })
	return features[:min(len(features), judgedMatches)]
}

func (p pages) excitementOf(ctx context.Context, m contest.Match) (float64, error) {
	return p.excitements.Get(ctx, m.ID, func(ctx context.Context) (float64, error) {
		replay, rules, err := p.contests.Matches.Replay(ctx, m)
		if err != nil {
			return 0, err
		}
		score, err := excitement.Of(rules, replay)
		return score.Value, err
	})
}
