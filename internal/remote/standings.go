package remote

import (
	"cmp"
	"context"
	"fmt"
	"math"
	"net/http"
	"net/url"
	"strings"

	"github.com/botarena/botarena/internal/api/client"
	"github.com/botarena/botarena/internal/api/wire"
	"github.com/botarena/botarena/internal/terminal"
)

// Status lists the user's bots.
func (s *Session) Status(ctx context.Context) error {
	me, err := s.me(ctx)
	if err != nil {
		return err
	}
	bots, err := s.api.Bots(ctx, me.Name)
	if err != nil {
		return err
	}
	s.console.Notef("%s on %s", me.Name, s.Server)
	if s.JSON {
		return terminal.JSONLines(s.console, bots)
	}
	if len(bots) == 0 {
		s.console.Printf("You have no bot yet. `botarena init GAME` writes one, and `botarena submit` sends it.")
		return s.console.Err()
	}
	table := terminal.NewTable("CONTEST", "DIVISION", "BOT", ">RANK", ">RATING", "95% INTERVAL", ">GAMES", "NEWEST SUBMISSION")
	for _, bot := range bots {
		cells := []any{bot.Contest, bot.Division, bot.Name, "-", "-", "-", "-"}
		if row := bot.Standing; row != nil && row.Rank > 0 && row.Division == bot.Division {
			copy(cells[3:], []any{row.Rank, math.Round(row.Rating), interval(*row), row.Games})
		}
		table.Add(append(cells, describeLatest(bot))...)
	}
	s.console.Table(table)
	return s.console.Err()
}

func describeLatest(bot wire.Bot) string {
	if bot.Latest == nil {
		return "-"
	}
	text := fmt.Sprintf("%d (version %d) %s", bot.Latest.ID, bot.Latest.Version, bot.Latest.Status)
	switch {
	case bot.Disqualification != "":
		return text + "; disqualified: " + bot.Disqualification
	case bot.ActiveID == 0 && bot.Latest.Status == wire.StatusRanked:
		return text + "; withdrawn"
	}
	return text
}

func interval(row wire.Row) string { return fmt.Sprintf("%.0f to %.0f", row.Low, row.High) }

// ShowSubmission prints a submission's state and log.
func (s *Session) ShowSubmission(ctx context.Context, id int64) error {
	submission, err := s.api.Submission(ctx, id)
	if err != nil {
		return s.advise(err)
	}
	if s.JSON {
		return s.console.JSON(submission)
	}
	s.console.Styledf(terminal.Bold, "%s", describeSubmission(submission))
	for _, step := range submission.Steps {
		s.console.Printf("%s", describeStep(step))
	}
	if log := strings.TrimSpace(submission.BuildLog + "\n" + submission.Traceback); log != "" {
		s.console.Printf("\n%s", log)
	}
	return s.console.Err()
}

// Board chooses rows of leaderboards. With no Division it is all of the contest's, and with no Contest all contests'.
type Board struct {
	Contest, Division string
	Search, Language  string
	// Top bounds each leaderboard's rows, unless it is 0.
	Top int
}

// boardRow is a line of the leaderboard's --json.
type boardRow struct {
	Contest string `json:"contest"`
	wire.Row
}

// Leaderboard prints leaderboards.
func (s *Session) Leaderboard(ctx context.Context, board Board) error {
	reader := s.api // a private contest needs the login
	contests, err := reader.Contests(ctx, board.Contest)
	if client.Status(err) == http.StatusUnauthorized {
		reader = client.New(s.Server, "") // a stale token is no obstacle to the public ones
		contests, err = reader.Contests(ctx, board.Contest)
	}
	if err != nil {
		return err
	}
	if board.Contest != "" {
		contest, err := chooseContest(contests, board.Contest)
		if err != nil {
			return err
		}
		if board.Division != "" {
			division, err := chooseDivision(contest, board.Division)
			if err != nil {
				return err
			}
			contest.Divisions = []wire.Division{division}
		}
		contests = []wire.Contest{contest}
	}
	filters := url.Values{"search": {board.Search}, "language": {board.Language}}
	separator := ""
	for _, contest := range contests {
		for _, division := range contest.Divisions {
			page, err := reader.Leaderboard(ctx, contest.Slug, division.Name, filters, cmp.Or(board.Top, math.MaxInt))
			if err != nil {
				return err
			}
			if s.JSON {
				for _, row := range page.Rows {
					_ = s.console.JSON(boardRow{contest.Slug, row}) // Err has any failure
				}
				continue
			}
			s.console.Printf("%s%s, %s: %d of %d bots", separator, terminal.Line(contest.Name), division.Title, len(page.Rows), page.Total)
			s.printRows(division, page.Rows)
			separator = "\n"
		}
	}
	return s.console.Err()
}

func (s *Session) printRows(division wire.Division, rows []wire.Row) {
	if len(rows) == 0 {
		return
	}
	table := terminal.NewTable(">RANK", "RANGE", "BOT", "OWNER", ">RATING", "95% INTERVAL", ">GAMES", ">WON", ">DRAWN", ">LOST", ">FAULTS", "LANGUAGE", "")
	for _, row := range rows {
		var remarks []string
		if row.House && row.Bot == division.Boss {
			remarks = append(remarks, "boss")
		}
		if row.Provisional {
			remarks = append(remarks, "provisional")
		}
		table.Add(row.Rank, fmt.Sprintf("%d-%d", row.BestRank, row.WorstRank), row.Bot, row.Owner, math.Round(row.Rating), interval(row),
			row.Games, row.Wins, row.Draws, row.Losses, row.Faults, row.Language, strings.Join(remarks, ", "))
	}
	s.console.Table(table)
}
