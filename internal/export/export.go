// Package export writes standings and matches as files, for the site and the API alike.
// Scripts read them, so a column may be added at the end, and never renamed. It knows no HTTP.
package export

import (
	"context"
	"io"
	"math"
	"strconv"
	"time"

	"github.com/botarena/botarena/internal/account"
	"github.com/botarena/botarena/internal/contest"
	"github.com/botarena/botarena/internal/store"
)

// batch is how many matches are in memory at once.
const batch = 2000

// Standings writes all of a division's leaderboard in a run, which contest.Service.Run lets the reader see.
func Standings(ctx context.Context, w io.Writer, contests *contest.Service, c contest.Contest, run store.Run, division string, format Format) error {
	board, err := contests.Standings(ctx, c, run, division, store.RowFilter{Limit: math.MaxInt32})
	if err != nil {
		return err
	}
	table := format.table(w, "rank", "best_rank", "worst_rank", "bot", "owner", "rating", "low", "high",
		"games", "wins", "draws", "losses", "faults", "provisional", "language", "version", "bot_id", "submission_id")
	tenths := func(x float64) float64 { return math.Round(10*x) / 10 }
	for _, r := range board.Rows {
		table.add(r.Rank, r.BestRank, r.WorstRank, r.Bot, r.Owner, tenths(r.Rating), tenths(r.Low), tenths(r.High),
			r.Games(), r.Wins, r.Draws, r.Losses, r.Faults, r.Provisional(), r.Language, r.Version, r.BotID, r.SubmissionID)
	}
	return table.close()
}

// Matches writes, for an admin, the played matches of a run that are not void, newest first.
func Matches(ctx context.Context, w io.Writer, contests *contest.Service, actor *store.User, run store.Run, format Format) error {
	if err := account.RequireAdmin(actor); err != nil {
		return err
	}
	columns := []string{"id", "kind", "league", "seed", "finished_at"}
	for _, seat := range []string{"first_", "second_"} {
		for _, name := range []string{"bot", "owner", "submission_id", "score", "rank", "status"} {
			columns = append(columns, seat+name)
		}
	}
	table := format.table(w, columns...)
	for filter := (store.MatchFilter{RunID: run.ID, Unpublished: true, Limit: batch}); ; {
		matches, err := contests.Matches(ctx, actor, filter)
		if err != nil {
			return err
		}
		for _, m := range matches {
			row := []any{m.ID, string(m.Kind), m.League, digits(strconv.FormatInt(m.Seed, 10)), m.FinishedAt.UTC().Format(time.RFC3339)}
			for seat, seated := range m.Seated {
				result := m.Players[seat]
				row = append(row, seated.Bot, seated.Owner, seated.SubmissionID, result.Score, result.Rank, result.Status)
			}
			table.add(row...)
			filter.Before = m.ID
		}
		if len(matches) < batch {
			return table.close()
		}
	}
}
