package matches

import (
	"context"
	"fmt"
	"net/http"
	"strconv"

	"github.com/botarena/botarena/internal/contest"
	"github.com/botarena/botarena/internal/locale"
	"github.com/botarena/botarena/internal/problem"
	"github.com/botarena/botarena/web/parts"
	"github.com/botarena/botarena/web/ui"
)

// continueMatch goes on from a turn with the working copy of the bot in one of the reader's seats.
func (p pages) continueMatch(w http.ResponseWriter, r *http.Request) error {
	ctx, actor := r.Context(), ui.User(r.Context())
	from := contest.Continuation{MatchID: ui.PathID(r, "id"), Seat: int(ui.FormID(r, "seat")) - 1}
	original, err := p.contests.Matches.Continuable(ctx, actor, from.MatchID, from.Seat)
	if err != nil {
		return err
	}
	from.Turn, err = strconv.Atoi(r.PostForm.Get("turn"))
	if err != nil {
		return problem.New(problem.Invalid, "give the turn as a whole number")
	}
	draft, err := p.contests.Workshop.Draft(ctx, actor, original.Seated[from.Seat].BotID)
	if err != nil {
		return err
	}
	id, err := p.contests.Matches.Continue(ctx, actor, from, draft)
	if err != nil {
		return err
	}
	return ui.Redirect(w, r, turnPath(id, from.Turn), locale.Text{})
}

func turnPath(matchID int64, turn int) string {
	return fmt.Sprint(parts.MatchPath(matchID), "#turn=", turn)
}

// continuableSeats lists the reader's seats, if the match can be continued.
func (v view) continuableSeats(ctx context.Context) []ui.Choice {
	if v.HasPerson() || !v.contest.Playable() || v.checkReplayable() != nil || v.GameVersionID != v.contest.GameVersionID {
		return nil
	}
	var seats []ui.Choice
	for seat, seated := range v.Seated {
		if ui.Owns(ctx, seated.OwnerID) {
			seats = append(seats, ui.Choice{Value: strconv.Itoa(seat + 1), Label: fmt.Sprintf("%d: %s", seat+1, seated.Name())})
		}
	}
	return seats
}
