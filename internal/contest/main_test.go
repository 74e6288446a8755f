package contest_test

import (
	"cmp"
	"fmt"
	"math"
	"os"
	"slices"
	"strings"
	"testing"

	"github.com/jackc/pgx/v5"

	"github.com/botarena/botarena/internal/contest"
	"github.com/botarena/botarena/internal/contest/ranking"
	"github.com/botarena/botarena/internal/contest/submissions"
	"github.com/botarena/botarena/internal/identity"
	"github.com/botarena/botarena/internal/problem"
	"github.com/botarena/botarena/internal/rating"
	"github.com/botarena/botarena/internal/server/servertest"
	"github.com/botarena/botarena/internal/source"
	"github.com/botarena/botarena/internal/store/storetest"
)

func TestMain(m *testing.M) { os.Exit(storetest.Main(m)) }

// arena is a server with one contest.
type arena struct {
	*servertest.Server
	t *testing.T
	c contest.Contest
}

func start(t *testing.T, game string, withWorker bool) *arena {
	t.Helper()
	return startWith(t, servertest.Options{Games: []string{game}, NoWorker: !withWorker})
}

func startWith(t *testing.T, options servertest.Options) *arena {
	t.Helper()
	t.Parallel()
	s := servertest.Start(t, options)
	return &arena{Server: s, t: t, c: s.Contest(options.Games[0])}
}

func must[T any](value T, err error) T {
	if err != nil {
		panic(err)
	}
	return value
}

func (a *arena) check(err error) {
	a.t.Helper()
	servertest.Check(a.t, err)
}

func (a *arena) refused(err error, kind problem.Kind, words string) {
	a.t.Helper()
	if !problem.Is(err, kind) || !strings.Contains(err.Error(), words) {
		a.t.Errorf("got %v, want a refusal of kind %d with %q", err, kind, words)
	}
}

func (a *arena) configure(change func(*contest.AllSettings)) {
	a.t.Helper()
	a.Configure(a.c.Slug, change)
	a.c = a.Contest(a.c.Slug)
}

// pacman returns a C bot, which is quick to build and to run, with some of its behaviour switched by macros.
func pacman(macros ...string) string {
	text := string(must(os.ReadFile("testdata/pacman.c")))
	for _, macro := range macros {
		text = "#define " + macro + "\n" + text
	}
	return text
}

func paste(bot, division, text string) submissions.Request {
	return submissions.Request{Bot: bot, Divisions: []string{division}, Files: must(source.FromPaste([]byte(text)))}
}

func (a *arena) submit(user *identity.User, request submissions.Request) (int64, error) {
	ids, err := a.Send(user, a.c.Slug, request)
	if err != nil {
		return 0, err
	}
	return ids[0], nil
}

func (a *arena) bot(submissionID int64) contest.Bot {
	return must(a.Store.BotByID(a.t.Context(), must(a.Store.SubmissionByID(a.t.Context(), submissionID)).BotID))
}

// table is a division's leaderboard in a run, or with 0 in its present one, as an admin sees it.
func (a *arena) table(division string, runID int64) contest.Leaderboard {
	board := must(a.Contests.Standings.Board(a.t.Context(), a.Admin, a.c, division, runID))
	return must(a.Contests.Standings.Leaderboard(a.t.Context(), board, contest.RowFilter{Limit: 1000}))
}

func (a *arena) rows(division string) []contest.Row { return a.table(division, 0).Rows }

func (a *arena) matches(reader *identity.User, filter contest.MatchFilter) []contest.Match {
	filter.Limit = cmp.Or(filter.Limit, 10_000)
	return must(a.Contests.Matches.List(a.t.Context(), reader, filter))
}

func seatsOf(m contest.Match) (ids []int64) {
	for _, seat := range m.Seated {
		ids = append(ids, seat.SubmissionID)
	}
	return ids
}

func (a *arena) shows(division string, submissionID int64) bool {
	return slices.ContainsFunc(a.rows(division), func(row contest.Row) bool { return row.SubmissionID == submissionID })
}

func (a *arena) log(submissionID int64) string {
	var log strings.Builder
	for _, step := range must(a.Store.Steps(a.t.Context(), submissionID)) {
		fmt.Fprintf(&log, "%s %s: %s\n", step.Status, step.Level, step.Text)
	}
	return log.String()
}

func (a *arena) count(query string, args ...any) (count int) {
	a.t.Helper()
	a.check(a.Store.Pool.QueryRow(a.t.Context(), "SELECT count(*) FROM "+query, args...).Scan(&count))
	return count
}

// requireFreshFit waits until a leaderboard is what a fit of the matches that count gives, computed here from scratch.
func (a *arena) requireFreshFit(division string) {
	a.t.Helper()
	a.Settle()
	a.Await("the leaderboard of "+division+" equals a fresh fit", func() (any, bool) {
		table := a.table(division, 0)
		ratings, numbers, games := a.freshFit(table.Run)
		for _, row := range table.Rows {
			want := ratings.Of(numbers[row.SubmissionID])
			if row.Games != games[row.SubmissionID] || math.Abs(row.Rating-want.Rating) > 0.06 || math.Abs(row.Low-want.Low) > 0.06 {
				return fmt.Sprintf("%+v, where the fit has %d games and %+v", row, games[row.SubmissionID], want), false
			}
		}
		return "no row", len(table.Rows) > 0
	})
}

func (a *arena) freshFit(run contest.Run) (ratings *rating.Ratings, numbers map[int64]int, games map[int64]int) {
	field := rating.Field{Seats: a.c.Seats, AnchorRating: ranking.AnchorRating}
	numbers, games = map[int64]int{}, map[int64]int{}
	anchor := a.c.DivisionsOf(run.League)[0]
	for number, entry := range must(a.Store.Entries(a.t.Context(), run.ID)) {
		numbers[entry.SubmissionID] = number
		field.Players++
		if entry.Bot == anchor.HouseBots[0] && entry.Division == anchor.Name {
			field.Anchor = number
		}
		if !a.c.Game.Symmetric() {
			field.Role = append(field.Role, slices.Index(a.c.DivisionNames(run.League), entry.Division))
		}
	}
	rows := must(a.Store.Pool.Query(a.t.Context(), `SELECT m.id FROM matches m WHERE run_id IN ($1, $2) AND status = 'done' AND NOT EXISTS (
		SELECT FROM submissions s JOIN bots b ON b.id = s.bot_id WHERE s.id = ANY(m.seats) AND b.disqualification <> '')`, run.ID, run.BaseID))
	for _, m := range must(a.Store.MatchesByID(a.t.Context(), must(pgx.CollectRows(rows, pgx.RowTo[int64])))) {
		var seated, ranks []int
		for seat, id := range m.Seats {
			games[id]++
			seated, ranks = append(seated, numbers[id]), append(ranks, m.Players[seat].Rank)
		}
		field.Games = rating.AppendMatch(field.Games, seated, ranks, m.Seed)
	}
	return rating.Fit(field), numbers, games
}
