package submit

import (
	"cmp"
	"context"
	"net/http"
	"slices"

	"github.com/botarena/botarena/internal/contest"
	"github.com/botarena/botarena/internal/contest/matches"
	"github.com/botarena/botarena/internal/contest/submissions"
	"github.com/botarena/botarena/internal/game"
	"github.com/botarena/botarena/internal/problem"
	"github.com/botarena/botarena/web/parts"
	"github.com/botarena/botarena/web/ui"
)

// try builds the source as a draft, and has it play one match against the chosen opponents.
func (p pages) try(r *http.Request, c contest.Contest, arrival *submissions.Arrival, request submissions.Request) (next string, err error) {
	ctx := r.Context()
	seed, err := parts.ParseSeed(r.Form.Get("seed"))
	if err != nil {
		return "", err
	}
	opponents := parts.ParseOpponents(c, r.Form["opponent"])
	division, err := p.draftDivision(ctx, c, request.Divisions, opponents[0])
	if err != nil {
		return "", err
	}
	lineup, err := p.contests.Matches.Lineup(ctx, c, division, opponents, parts.ParseSeat(r.Form.Get("seat")))
	if err != nil {
		return "", err
	}
	request.Draft, request.Divisions = true, []string{division.Name}
	ids, err := p.contests.Submissions.Submit(ctx, ui.User(ctx), arrival, request)
	if err != nil {
		return "", err
	}
	id, err := p.contests.Matches.Try(ctx, ui.User(ctx), c, matches.TryRequest{
		Seats: lineup.With(ids[0]), Fresh: ids[0], League: cmp.Or(r.Form.Get("league"), division.League), Seed: seed,
	})
	return parts.MatchPath(id), err
}

// draftDivision picks the first of the ticked divisions that can meet an opponent.
func (p pages) draftDivision(ctx context.Context, c contest.Contest, ticked []string, opponentID int64) (game.Division, error) {
	var takenRole string
	if opponentID != 0 {
		opponent, err := p.contests.Submissions.Brief(ctx, ui.User(ctx), opponentID)
		if err != nil {
			return game.Division{}, err
		}
		takenRole = opponent.Role
	}
	for _, division := range c.Game.Divisions {
		if slices.Contains(ticked, division.Name) && (c.Game.Symmetric() || division.Role != takenRole) {
			return division, nil
		}
	}
	return game.Division{}, problem.New(problem.Invalid, "choose a division for your bot, and an opponent from the other side")
}

func rulesChoices(ctx context.Context, c contest.Contest) []ui.Choice {
	choices := []ui.Choice{{Label: ui.Tr(ctx, "The league chosen above")}}
	for _, league := range c.Game.Leagues() {
		choices = append(choices, ui.Choice{Value: league, Label: parts.LeagueTitle(ctx, c, league)})
	}
	return choices
}
