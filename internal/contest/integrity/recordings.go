package integrity

import (
	"context"
	"slices"
	"strings"

	"github.com/botarena/botarena/internal/contest"
	"github.com/botarena/botarena/internal/game"
	"github.com/botarena/botarena/internal/identity"
	"github.com/botarena/botarena/internal/match"
	"github.com/botarena/botarena/internal/problem"
)

// A check asks each bot the start of a few matches.
const (
	recordedMatches  = 8
	recordedRequests = 60
	recordedBytes    = 256 << 10
	// matchesSearched is how many of a league's latest matches are looked at.
	matchesSearched = 100
)

// record returns, by role, the requests that one seat received in each of some recent matches.
func (s *Service) record(ctx context.Context, actor *identity.User, c contest.Contest) (map[string][][]game.Request, error) {
	candidates, err := s.recentMatches(ctx, actor, c)
	if err != nil {
		return nil, err
	}
	recordings, taken := map[string][][]game.Request{}, 0
	for _, m := range candidates {
		replay, rules, err := s.matches.Replay(ctx, m)
		if problem.Is(err, problem.NotFound) {
			continue // it was deleted to make room
		}
		if err != nil {
			return nil, err
		}
		transcript, err := replay.Transcript(rules)
		if err != nil {
			return nil, err
		}
		for seat, role := range c.Game.Roles {
			if c.Game.Symmetric() {
				seat = taken % len(m.Seated)
			}
			recordings[role.Name] = append(recordings[role.Name], requestsOf(transcript, seat))
		}
		taken++
		if taken == recordedMatches {
			break
		}
	}
	if taken == 0 {
		return nil, problem.New(problem.Conflict, "the check takes its inputs from rated matches, and none has been played yet")
	}
	return recordings, nil
}

// recentMatches takes in turn from each league that has contestants, a match for each seed. Those with a fault come last, as they are short.
func (s *Service) recentMatches(ctx context.Context, actor *identity.User, c contest.Contest) ([]contest.Match, error) {
	inUse, err := s.db.DivisionsInUse(ctx, c.ID, identity.HouseID)
	if err != nil {
		return nil, err
	}
	var all []contest.Match
	turns, seeds := map[int64]int{}, map[int64]bool{}
	for _, league := range c.Game.Leagues() {
		if !slices.ContainsFunc(c.DivisionNames(league), func(name string) bool { return slices.Contains(inUse, name) }) {
			continue
		}
		run, err := s.db.CurrentRun(ctx, c.ID, league)
		if err != nil {
			return nil, err
		}
		played, err := s.matches.List(ctx, actor, contest.MatchFilter{RunID: run.ID, Limit: matchesSearched})
		if err != nil {
			return nil, err
		}
		for turn, m := range played {
			if slices.ContainsFunc(m.Players, contest.SeatResult.Faulted) {
				turn += matchesSearched
			}
			all, turns[m.ID] = append(all, m), turn
		}
	}
	slices.SortStableFunc(all, func(x, y contest.Match) int { return turns[x.ID] - turns[y.ID] })
	// A round robin has few seeds, so its other matches follow.
	var distinct, repeats []contest.Match
	for _, m := range all {
		if seeds[*m.Seed] {
			repeats = append(repeats, m)
		} else {
			distinct = append(distinct, m)
		}
		seeds[*m.Seed] = true
	}
	return append(distinct, repeats...), nil
}

func requestsOf(transcript *match.Transcript, seat int) (requests []game.Request) {
	size := 0
	for _, exchange := range slices.Concat(transcript.Steps...) {
		if exchange.Request.Seat != seat {
			continue
		}
		if len(requests) == recordedRequests || size > recordedBytes {
			break
		}
		// A replay does not say how many lines were asked for, but it has those that were given.
		request := exchange.Request
		request.Lines, request.Hints = strings.Count(exchange.Reply.Line, "\n")+1, nil
		requests, size = append(requests, request), size+len(request.Input)
	}
	return requests
}
