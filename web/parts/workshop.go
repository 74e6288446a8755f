package parts

import (
	"context"
	"strconv"

	"github.com/botarena/botarena/internal/contest"
	"github.com/botarena/botarena/web/ui"
)

// WorkshopPath is the way to a contest's workshop for this reader, with fields as for Query: bot, from or match
// choose what is opened by its id, and division, opponent, seat and seed how it is played.
func WorkshopPath(ctx context.Context, c contest.Contest, fields ...string) string {
	return byWayOfRegistering(ctx, Query(ContestPath(c.Slug)+"/workshop", fields...))
}

// ParseOpponents reads the fields "opponent", which are in the order of their seats, as contest.FitOpponents returns them.
func ParseOpponents(c contest.Contest, typed []string) []int64 {
	var ids []int64
	for _, text := range typed {
		if text == ID(contest.Itself) {
			ids = append(ids, contest.Itself)
		} else {
			ids = append(ids, ui.ParseID(text))
		}
	}
	return c.FitOpponents(ids)
}

// ParseSeat reads one of SeatChoices. An empty field gives 0, and anything else that is no seat -1.
func ParseSeat(typed string) int {
	if typed == "" {
		return 0
	}
	seat, err := strconv.Atoi(typed)
	if err != nil || seat < 1 {
		return -1
	}
	return seat
}

// SeatChoices count from 1.
func SeatChoices(ctx context.Context, seats int) []ui.Choice {
	choices := make([]ui.Choice, seats)
	for i := range choices {
		choices[i] = ui.Choice{Value: strconv.Itoa(i + 1), Label: ui.Tr(ctx, "Player %d", i+1)}
	}
	return choices
}

// SubmissionsPath is the page to go to after submitting to one or two divisions.
func SubmissionsPath(ids []int64) string {
	if len(ids) > 1 {
		return Query(SubmissionPath(ids[0]), "with", ID(ids[1]))
	}
	return SubmissionPath(ids[0])
}
