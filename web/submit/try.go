package submit

import (
	"cmp"
	"context"
	"net/http"
	"slices"
	"strconv"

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
	opponents := opponentIDs(c, r.Form["opponent"])
	division, err := p.draftDivision(ctx, c, request.Divisions, opponents[0])
	if err != nil {
		return "", err
	}
	seat, err := draftSeat(c, division, r.Form.Get("seat"), len(opponents)+1)
	if err != nil {
		return "", err
	}
	if err := p.fillWithHouseBot(ctx, c, division, opponents); err != nil {
		return "", err
	}
	request.Draft, request.Divisions = true, []string{division.Name}
	ids, err := p.contests.Submissions.Submit(ctx, ui.User(ctx), arrival, request)
	if err != nil {
		return "", err
	}
	id, err := p.contests.Matches.Try(ctx, ui.User(ctx), c, matches.TryRequest{
		Seats: slices.Insert(opponents, seat, ids[0]), League: cmp.Or(r.Form.Get("league"), division.League), Seed: seed,
	})
	return parts.MatchPath(id), err
}

// opponentIDs reads the fields "opponent", which are in the order of their seats. It returns as many as the game
// can seat, with 0 for the house bot. With no such field, it fills the table of a rated match.
func opponentIDs(c contest.Contest, typed []string) []int64 {
	seats := c.Seats
	if len(typed) > 0 {
		seats = min(max(len(typed)+1, slices.Min(c.Game.SeatCounts)), slices.Max(c.Game.SeatCounts))
	}
	ids := make([]int64, seats-1)
	for i := range min(len(ids), len(typed)) {
		ids[i] = ui.ParseID(typed[i])
	}
	return ids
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

// draftSeat is the seat of the draft's role, or the chosen one where seats are alike. The form counts them from 1.
func draftSeat(c contest.Contest, division game.Division, typed string, seats int) (int, error) {
	if typed == "" || !c.Game.Symmetric() {
		const draft = 1
		return slices.Index(c.Seating(division.Role, draft, 0), draft), nil
	}
	number := ui.ParseID(typed)
	if number < 1 || number > int64(seats) {
		return 0, problem.New(problem.Invalid, "choose a seat from 1 to %d", seats)
	}
	return int(number) - 1, nil
}

// fillWithHouseBot replaces each 0 among some opponents by the division's anchor.
func (p pages) fillWithHouseBot(ctx context.Context, c contest.Contest, division game.Division, opponents []int64) error {
	if !slices.Contains(opponents, 0) {
		return nil
	}
	house, err := p.contests.Matches.HouseOpponents(ctx, c, division)
	if err != nil {
		return err
	}
	if len(house) == 0 || house[0] == 0 {
		return problem.New(problem.Conflict, "the house bots are still being built; try again in a moment")
	}
	for i, id := range opponents {
		opponents[i] = cmp.Or(id, house[0])
	}
	return nil
}

func seatChoices(ctx context.Context, seats int) []ui.Choice {
	choices := make([]ui.Choice, seats)
	for i := range choices {
		choices[i] = ui.Choice{Value: strconv.Itoa(i + 1), Label: ui.Tr(ctx, "Player %d", i+1)}
	}
	return choices
}

func rulesChoices(ctx context.Context, c contest.Contest) []ui.Choice {
	choices := []ui.Choice{{Label: ui.Tr(ctx, "The league chosen above")}}
	for _, league := range c.Game.Leagues() {
		choices = append(choices, ui.Choice{Value: league, Label: parts.LeagueTitle(ctx, c, league)})
	}
	return choices
}
