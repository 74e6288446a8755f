package contest_test

import (
	"fmt"
	"math"
	"os"
	"slices"
	"strings"
	"testing"

	"github.com/botarena/botarena/internal/contest"
	"github.com/botarena/botarena/internal/contest/schedule"
	"github.com/botarena/botarena/internal/problem"
	"github.com/botarena/botarena/internal/rating"
	"github.com/botarena/botarena/internal/server/servertest"
	"github.com/botarena/botarena/internal/source"
	"github.com/botarena/botarena/internal/store"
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
	t.Parallel()
	s := servertest.Start(t, servertest.Options{Games: []string{game}, NoWorker: true})
	if withWorker {
		s.AddWorker()
	}
	return &arena{Server: s, t: t, c: s.Contest(game)}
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

func (a *arena) configure(change func(*store.Settings)) {
	a.t.Helper()
	settings := a.c.Settings
	change(&settings)
	a.check(a.Contests.UpdateContest(a.t.Context(), a.Admin, a.c, settings))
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

func paste(bot, division, text string) contest.SubmitRequest {
	return contest.SubmitRequest{Bot: bot, Divisions: []string{division}, Files: must(source.FromPaste([]byte(text)))}
}

func (a *arena) submit(user *store.User, request contest.SubmitRequest) (int64, error) {
	ids, err := a.Contests.Submit(a.t.Context(), user, a.c, request)
	if err != nil {
		return 0, err
	}
	return ids[0], nil
}

func (a *arena) bot(submissionID int64) store.Bot {
	return must(a.Store.BotByID(a.t.Context(), must(a.Store.SubmissionByID(a.t.Context(), submissionID)).BotID))
}

func (a *arena) rows(division string) []store.Row {
	return must(a.Contests.Leaderboard(a.t.Context(), a.c, division, store.RowFilter{Limit: 100})).Rows
}

func (a *arena) shows(division string, submissionID int64) bool {
	return slices.ContainsFunc(a.rows(division), func(row store.Row) bool { return row.SubmissionID == submissionID })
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
	a.Until("the leaderboard of "+division+" equals a fresh fit", func() bool {
		board := must(a.Contests.Leaderboard(a.t.Context(), a.c, division, store.RowFilter{Limit: 100}))
		ratings, numbers, games := a.freshFit(board.Run)
		return len(board.Rows) > 0 && !slices.ContainsFunc(board.Rows, func(row store.Row) bool {
			want := ratings.Of(numbers[row.SubmissionID])
			return row.Games() != games[row.SubmissionID] || math.Abs(row.Rating-want.Rating) > 0.06 || math.Abs(row.Low-want.Low) > 0.06
		})
	})
}

func (a *arena) freshFit(run store.Run) (ratings *rating.Ratings, numbers map[int64]int, games map[int64]int) {
	field := rating.Field{AnchorRating: schedule.AnchorRating}
	numbers, games = map[int64]int{}, map[int64]int{}
	anchor := a.c.DivisionsOf(run.League)[0]
	for number, entry := range must(a.Store.Entries(a.t.Context(), run.ID)) {
		numbers[entry.SubmissionID] = number
		field.Players++
		if entry.Bot == anchor.HouseBots[0] && entry.Division == anchor.Name {
			field.Anchor = number
		}
		if !a.c.Rules.Symmetric() {
			field.Role = append(field.Role, slices.Index(a.c.DivisionNames(run.League), entry.Division))
		}
	}
	for _, m := range must(a.Store.Matches(a.t.Context(), store.MatchFilter{RunID: run.ID, Limit: 10000})) {
		if a.bot(m.Seats[0]).Disqualification == "" && a.bot(m.Seats[1]).Disqualification == "" {
			games[m.Seats[0]]++
			games[m.Seats[1]]++
			field.Games = append(field.Games, rating.Game{
				A: int32(numbers[m.Seats[0]]), B: int32(numbers[m.Seats[1]]), Score: float32(store.HalfPoints(m.Players)) / 2, Seed: m.Seed,
			})
		}
	}
	return rating.Fit(field), numbers, games
}
