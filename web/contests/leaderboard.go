package contests

import (
	"context"
	"fmt"
	"math"
	"net/http"
	"net/url"
	"slices"
	"strconv"
	"strings"
	"time"

	"github.com/a-h/templ"
	"golang.org/x/text/unicode/norm"

	"github.com/botarena/botarena/internal/contest"
	"github.com/botarena/botarena/internal/identity"
	"github.com/botarena/botarena/internal/locale"
	"github.com/botarena/botarena/web/cache"
	"github.com/botarena/botarena/web/parts"
	"github.com/botarena/botarena/web/ui"
)

const rowsPerPage = 50

// leaderboard is one page of a board.
type leaderboard struct {
	contest.Contest
	board cache.Board
	form  ui.Form
	// revisions are those of a final, newest first, with the table as first published.
	revisions []contest.Run
	// shown is this page of the rows that pass the filter, and matching counts those on all pages.
	shown          []contest.Row
	page, matching int
	boss           *contest.Row
	// low and high are the ends of the scale on which intervals are drawn.
	low, high float64
}

// namedBoard finds the standings that a request names: the present ones, or those of ?run=.
func (p pages) namedBoard(r *http.Request) (contest.Contest, contest.Board, error) {
	c, err := p.contest(r)
	if err != nil {
		return c, contest.Board{}, err
	}
	named, err := p.contests.Standings.Board(r.Context(), ui.User(r.Context()), c, ui.PathText(r, "division"), parts.ChosenRun(r))
	return c, named, err
}

// board is namedBoard with its rows.
func (p pages) board(r *http.Request) (contest.Contest, cache.Board, error) {
	c, named, err := p.namedBoard(r)
	if err != nil {
		return c, cache.Board{}, err
	}
	board, err := p.cache.Board(r.Context(), named)
	return c, board, err
}

func (p pages) leaderboard(r *http.Request) (templ.Component, error) {
	c, named, err := p.namedBoard(r)
	if err != nil {
		return nil, err
	}
	read := p.cache.RecentBoard
	if ui.IsRefresh(r) {
		read = p.cache.Board // nothing would follow to put it right
	}
	board, err := read(r.Context(), named)
	if err != nil {
		return nil, err
	}
	l, err := p.pageOf(r.Context(), c, board, r.Form, ui.PageNumber(r))
	if err != nil {
		return nil, err
	}
	preview(r.Context(), c, board)
	return p.leaderboardPage(l), nil
}

// pageOf cuts a page from the rows that pass a query's filter.
func (p pages) pageOf(ctx context.Context, c contest.Contest, board cache.Board, query url.Values, page int) (l leaderboard, err error) {
	l = leaderboard{Contest: c, board: board, form: ui.Form{Values: query}, page: page}
	l.revisions, err = p.contests.Standings.Revisions(ctx, c, board.Run)
	if err != nil {
		return l, err
	}
	rows := filterRows(board.Rows, query.Get("q"), query.Get("language"))
	start := min((l.page-1)*rowsPerPage, len(rows))
	l.shown, l.matching = rows[start:min(start+rowsPerPage, len(rows))], len(rows)
	if board.Boss >= 0 {
		l.boss = &board.Rows[board.Boss]
	}
	l.low, l.high = math.Inf(1), math.Inf(-1)
	for _, row := range l.shown {
		l.low, l.high = min(l.low, row.Low), max(l.high, row.High)
	}
	return l, nil
}

func filterRows(rows []contest.Row, search, language string) []contest.Row {
	// Names are stored in NFKC, and a Japanese keyboard may type a search in full width.
	search = strings.ToLower(strings.TrimSpace(norm.NFKC.String(search)))
	if search == "" && language == "" {
		return rows
	}
	var passed []contest.Row
	for _, row := range rows {
		if language != "" && row.Language != language {
			continue
		}
		if strings.Contains(strings.ToLower(row.Bot), search) || strings.Contains(strings.ToLower(row.Owner), search) {
			passed = append(passed, row)
		}
	}
	return passed
}

// across places a rating on the page's scale, as a percentage.
func (l leaderboard) across(rating float64) string {
	return strconv.Itoa(int(math.Round(100*(rating-l.low)/max(1, l.high-l.low)))) + "%"
}

// pastRun is the value of ?run= that leads to these standings, or "" for the present ones.
func (l leaderboard) pastRun() string {
	if l.board.Run.State == contest.RunCurrent {
		return ""
	}
	return parts.ID(l.board.Run.ID)
}

// sealed reports whether these standings can never change.
func (l leaderboard) sealed() bool { return !l.board.Run.Open() }

// promotes reports whether a bot can still move up from these standings.
func (l leaderboard) promotes() bool {
	return l.boss != nil && l.pastRun() == "" && !l.board.Run.Final && l.board.Run.FrozenAt == nil && !l.Closed(time.Now())
}

func (l leaderboard) headings(ctx context.Context) []string {
	headings := []string{ui.Tr(ctx, "#Rank"), ui.Tr(ctx, "Bot"), ui.Tr(ctx, "#Rating"), ui.Tr(ctx, "95%% interval")}
	if l.Seats > 2 {
		// On a phone the mean place takes the interval's room.
		headings[3] = "~" + headings[3]
		headings = append(headings, ui.Tr(ctx, "#Mean place"))
	}
	return append(headings, ui.Tr(ctx, "~#Rank range"), ui.Tr(ctx, "~#Games"),
		ui.Tr(ctx, "~#Won–drawn–lost"), ui.Tr(ctx, "~#Faults"), ui.Tr(ctx, "~Language"))
}

func (p pages) languageChoices(ctx context.Context, board cache.Board) []ui.Choice {
	choices := []ui.Choice{{Label: ui.Tr(ctx, "All languages")}}
	for _, name := range board.Languages {
		choices = append(choices, ui.Choice{Value: name, Label: parts.LanguageTitle(p.contests.Languages, name)})
	}
	return choices
}

func botCount(ctx context.Context, count int) string {
	if count == 1 {
		return ui.Tr(ctx, "1 bot")
	}
	return ui.Tr(ctx, "%s bots", ui.Number(count))
}

func ownRow(rows []contest.Row, ownerID int64) int {
	return slices.IndexFunc(rows, func(row contest.Row) bool { return row.OwnerID == ownerID })
}

// chooseLeaderboard leads to the highest division in which the reader is ranked, or else to the first of topBoards.
func (p pages) chooseLeaderboard(w http.ResponseWriter, r *http.Request) error {
	c, err := p.contest(r)
	if err != nil {
		return err
	}
	boards, err := p.cache.Boards(r.Context(), c)
	if err != nil {
		return err
	}
	division := c.Game.Divisions[0]
	if topBoards := (showcase{boards: boards}).topBoards(); len(topBoards) > 0 {
		division = topBoards[0].Division
	}
	inFinal := false
	for _, board := range boards {
		if ownRow(board.Rows, ui.UserID(r.Context())) >= 0 && (board.Run.Final || !inFinal) {
			division, inFinal = board.Division, board.Run.Final
		}
	}
	return ui.Redirect(w, r, parts.LeaderboardPath(c.Slug, division.Name), locale.Text{})
}

// findMe leads to the reader's best row: in this division, or else in any other of the contest.
func (p pages) findMe(w http.ResponseWriter, r *http.Request) error {
	user := ui.User(r.Context())
	if err := identity.RequireUser(user); err != nil {
		return err
	}
	c, here, err := p.board(r)
	if err != nil {
		return err
	}
	boards, run := []cache.Board{here}, r.Form.Get("run")
	if run == "" {
		others, err := p.cache.Boards(r.Context(), c)
		if err != nil {
			return err
		}
		boards = append(boards, others...)
	}
	for _, board := range boards {
		if i := ownRow(board.Rows, identity.OwnerIn(user, c.ID)); i >= 0 {
			path := parts.Query(parts.LeaderboardPath(c.Slug, board.Division.Name), "run", run, "page", strconv.Itoa(i/rowsPerPage+1))
			return ui.Redirect(w, r, fmt.Sprint(path, "#bot-", board.Rows[i].BotID), locale.Text{})
		}
	}
	notice := locale.New("You have no ranked bot here.")
	if parts.InvitesSubmissions(r.Context(), c) {
		notice = locale.New("You have no ranked bot here yet. Submit one to get a place.")
	}
	return ui.Redirect(w, r, parts.Query(parts.LeaderboardPath(c.Slug, here.Division.Name), "run", run), notice)
}
