// Package runs has the record of a contest's leaderboards: the list of its runs, their cross tables and their exports.
package runs

import (
	"net/http"
	"slices"

	"github.com/go-chi/chi/v5"

	"github.com/botarena/botarena/internal/contest"
	"github.com/botarena/botarena/internal/contest/services"
	"github.com/botarena/botarena/internal/contest/standings"
	"github.com/botarena/botarena/internal/export"
	"github.com/botarena/botarena/web/parts"
	"github.com/botarena/botarena/web/ui"
)

const (
	styles = "css/runs.css"
	// A page of a cross table is this many bots high and wide.
	tableSide = 15
)

type pages struct{ contests *services.Services }

// Routes adds the pages to a router.
func Routes(router chi.Router, contests *services.Services) {
	p := pages{contests}
	ui.Routes{
		"GET /contests/{slug}/runs":                               p.list,
		"GET /contests/{slug}/runs/{run}":                         ui.Heavy(p.crossTable),
		"GET /contests/{slug}/runs/{run}/bracket":                 ui.Heavy(p.bracket),
		"GET /contests/{slug}/runs/{run}/matches.csv":             p.exportMatches(export.CSV),
		"GET /contests/{slug}/runs/{run}/matches.json":            p.exportMatches(export.JSON),
		"GET /contests/{slug}/leaderboard/{division}/export.csv":  ui.Heavy(p.exportStandings(export.CSV)),
		"GET /contests/{slug}/leaderboard/{division}/export.json": ui.Heavy(p.exportStandings(export.JSON)),
	}.AddTo(router)
}

func (p pages) contest(r *http.Request) (contest.Contest, error) {
	return p.contests.Catalog.Contest(r.Context(), ui.PathText(r, "slug"))
}

// run finds one of a contest's runs that the reader may see.
func (p pages) run(r *http.Request, c contest.Contest, id int64) (contest.Run, error) {
	run, err := p.contests.Standings.Run(r.Context(), ui.User(r.Context()), id)
	if err == nil && (run.ContestID != c.ID || len(c.DivisionsOf(run.League)) == 0) {
		err = ui.NoSuchPage()
	}
	return run, err
}

func (p pages) list(w http.ResponseWriter, r *http.Request) error {
	c, err := p.contest(r)
	if err != nil {
		return err
	}
	runs, err := p.contests.Standings.Runs(r.Context(), ui.User(r.Context()), c)
	if err != nil {
		return err
	}
	byState := map[contest.RunState][]contest.Run{}
	for _, run := range runs {
		byState[run.State] = append(byState[run.State], run)
	}
	leagues := c.Game.Leagues()
	slices.SortFunc(byState[contest.RunCurrent], func(a, b contest.Run) int {
		return slices.Index(leagues, a.League) - slices.Index(leagues, b.League)
	})
	return ui.Render(w, r, listPage(c, byState))
}

// tableView is one page of a run's cross table.
type tableView struct {
	standings.CrossTable
	contest contest.Contest
	run     contest.Run
	window  standings.Window
}

// crossTable begins at the places ?row= and ?column=, which count from 1.
func (p pages) crossTable(w http.ResponseWriter, r *http.Request) (err error) {
	skipped := func(name string) int {
		const beyondAnyTable = 1_000_000
		return int(min(max(ui.FormID(r, name), 1), beyondAnyTable)) - 1
	}
	v := tableView{window: standings.Window{Top: skipped("row"), Left: skipped("column"), Height: tableSide, Width: tableSide}}
	v.contest, err = p.contest(r)
	if err != nil {
		return err
	}
	v.run, err = p.run(r, v.contest, ui.PathID(r, "run"))
	if err != nil {
		return err
	}
	v.CrossTable, err = p.contests.Standings.CrossTable(r.Context(), v.contest, contest.Board{Run: v.run}, v.window)
	if err != nil {
		return err
	}
	return ui.Render(w, r, tablePage(v))
}

func (v tableView) matchesPath(own, opponent contest.Row) string {
	return parts.Query(parts.BotPath(own.BotID)+"/matches",
		"submission", parts.ID(own.SubmissionID), "against", parts.ID(opponent.SubmissionID), "run", parts.ID(v.run.ID))
}

// cellTone is the tone of a cell, whose figures say the same.
func cellTone(cell contest.Pairing) ui.Tone {
	switch {
	case cell.Wins > cell.Losses:
		return ui.Good
	case cell.Wins < cell.Losses:
		return ui.Bad
	}
	return ui.Plain
}
