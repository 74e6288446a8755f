// Package export writes standings and matches as files, for the site and the API alike.
// Scripts read them, so a column may be added at the end, and never renamed. It knows no HTTP.
package export

import (
	"context"
	"io"
	"math"
	"strconv"
	"time"

	"github.com/botarena/botarena/internal/contest"
	"github.com/botarena/botarena/internal/contest/services"
	"github.com/botarena/botarena/internal/identity"
)

// batch is how many matches are in memory at once.
const batch = 2000

// seatNames begin the columns of each seat.
var seatNames = []string{"first_", "second_", "third_", "fourth_", "fifth_", "sixth_", "seventh_", "eighth_"}

// Standings writes all of a board.
func Standings(ctx context.Context, w io.Writer, contests *services.Services, board contest.Board, format Format) error {
	all, err := contests.Standings.Leaderboard(ctx, board, contest.RowFilter{Limit: math.MaxInt32})
	if err != nil {
		return err
	}
	table := format.Table(w, "rank", "best_rank", "worst_rank", "bot", "owner", "rating", "low", "high",
		"games", "wins", "draws", "losses", "faults", "provisional", "language", "version", "bot_id", "submission_id", "mean_place")
	for _, r := range all.Rows {
		table.Add(r.Rank, r.BestRank, r.WorstRank, r.Bot, r.Owner, r.Rating, r.Low, r.High,
			r.Games, r.Wins, r.Draws, r.Losses, r.Faults, r.Provisional(), r.Language, r.Version, r.BotID, r.SubmissionID, r.MeanPlace)
	}
	return table.Close()
}

// Matches writes, for an organiser, exactly the matches that a run's table counts, newest first.
func Matches(ctx context.Context, w io.Writer, contests *services.Services, actor *identity.User, c contest.Contest, run contest.Run, format Format) error {
	if err := identity.RequireOrganiser(actor, c.ID); err != nil {
		return err
	}
	columns := []string{"id", "kind", "league", "seed", "finished_at"}
	for _, seat := range seatNames[:c.Seats] {
		for _, name := range []string{"bot", "owner", "submission_id", "score", "rank", "status"} {
			columns = append(columns, seat+name)
		}
	}
	table := format.Table(w, columns...)
	for filter := (contest.MatchFilter{RunID: run.ID, Counted: true, Limit: batch}); ; {
		matches, err := contests.Matches.List(ctx, actor, filter)
		if err != nil {
			return err
		}
		for _, m := range matches {
			row := []any{m.ID, string(m.Kind), m.League, digits(strconv.FormatInt(*m.Seed, 10)), m.FinishedAt.UTC().Format(time.RFC3339)}
			for seat, seated := range m.Seated {
				result := m.Players[seat]
				row = append(row, seated.Bot, seated.Owner, seated.SubmissionID, result.Score, result.Rank, result.Status)
			}
			table.Add(row...)
			filter.Before = m.ID
		}
		if len(matches) < batch {
			return table.Close()
		}
	}
}
