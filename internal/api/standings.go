package api

import (
	"fmt"
	"io"

	"github.com/botarena/botarena/internal/api/wire"
	"github.com/botarena/botarena/internal/contest"
	"github.com/botarena/botarena/internal/contest/standings"
	"github.com/botarena/botarena/internal/export"
)

// Board names a division in one run. It is exported because huma sets only exported embedded fields.
type Board struct {
	Slug     string `path:"slug"`
	Division string `path:"division"`
	Run      int64  `query:"run" doc:"A past run, or for admins a rerun's. Left out, the present one."`
}

type (
	leaderboardInput struct {
		Board
		Search   string `query:"search" doc:"Part of a bot's or its owner's name."`
		Language string `query:"language"`
		Owner    string `query:"owner"`
		Paging
	}
	changesInput struct {
		Board
		Paging
	}
	exportInput struct {
		Board
		Format string `query:"format" enum:"csv,json" default:"csv"`
	}
	crossTableInput struct {
		Board
		Top  int `query:"top" minimum:"0" doc:"The rows to skip."`
		Left int `query:"left" minimum:"0" doc:"The columns to skip."`
		Size int `query:"size" minimum:"1" maximum:"50" default:"25"`
	}
	recordsInput struct {
		ID  int64 `path:"id"`
		Run int64 `query:"run" doc:"Left out, the run in which it last played."`
		Paging
	}
)

func (s *server) addStandings() {
	const board = "GET /contests/{slug}/divisions/{division}"
	answer(s, route{id: "get-leaderboard", pattern: board + "/leaderboard", summary: "A leaderboard"}, s.getLeaderboard)
	answer(s, route{id: "list-rank-changes", pattern: board + "/changes", summary: "A rerun's ranks beside those that it replaces"}, s.listRankChanges)
	answer(s, route{id: "get-cross-table", pattern: board + "/cross-table", summary: "Who beat whom", weight: heavyView}, s.getCrossTable)
	download(s, route{id: "export-standings", pattern: board + "/leaderboard/export", summary: "A whole leaderboard as CSV or JSON", weight: heavyView},
		s.exportStandings, "text/csv", "application/json")
	download(s, route{id: "export-matches", pattern: board + "/matches/export", access: organisers, summary: "All matches that it counts, as CSV or JSON"},
		s.exportMatches, "text/csv", "application/json")
	answer(s, route{id: "list-runs", pattern: "GET /contests/{slug}/runs", summary: "A contest's present and past runs"}, s.listRuns)
	answer(s, route{id: "list-records", pattern: "GET /submissions/{id}/records", summary: "Its record against each opponent"}, s.listRecords)
}

func (s *server) findBoard(c caller, named Board) (contest.Contest, contest.Board, error) {
	found, err := s.Contests.Catalog.Contest(c, named.Slug)
	if err != nil {
		return found, contest.Board{}, err
	}
	board, err := s.Contests.Standings.Board(c, c.user, found, named.Division, named.Run)
	return found, board, err
}

func (s *server) getLeaderboard(c caller, in *leaderboardInput) (wire.Leaderboard, error) {
	found, board, err := s.findBoard(c, in.Board)
	if err != nil {
		return wire.Leaderboard{}, err
	}
	filter := contest.RowFilter{Search: in.Search, Language: in.Language, Offset: in.offset(), Limit: in.probe()}
	if in.Owner != "" {
		owner, err := s.Accounts.Profile(c, in.Owner)
		if err != nil {
			return wire.Leaderboard{}, err
		}
		filter.OwnerID = owner.ID
	}
	table, err := s.Contests.Standings.Leaderboard(c, board, filter)
	rows, page := pageAt(in.Paging, table.Rows)
	return wire.Leaderboard{
		Contest: found.Slug, Division: c.division(found, board.Division), Run: c.run(found, board.Run),
		Total: table.Total, Rows: each(rows, rowOf), Page: page,
	}, err
}

func (s *server) listRankChanges(c caller, in *changesInput) (wire.RankChanges, error) {
	_, board, err := s.findBoard(c, in.Board)
	if err != nil {
		return wire.RankChanges{}, err
	}
	changes, err := s.Contests.Standings.RankChanges(c, board, in.offset(), in.probe())
	changes, page := pageAt(in.Paging, changes)
	return wire.RankChanges{Page: page, Rows: each(changes, func(change contest.RankChange) wire.RankChange {
		return wire.RankChange{Row: rowOf(change.Row), OldRank: change.OldRank, OldRating: change.OldRating}
	})}, err
}

func (s *server) getCrossTable(c caller, in *crossTableInput) (wire.CrossTable, error) {
	found, board, err := s.findBoard(c, in.Board)
	if err != nil {
		return wire.CrossTable{}, err
	}
	table, err := s.Contests.Standings.CrossTable(c, found, board, standings.Window{Top: in.Top, Left: in.Left, Height: in.Size, Width: in.Size})
	return wire.CrossTable{
		Rows: each(table.Rows.Rows, rowOf), Columns: each(table.Columns.Rows, rowOf), TotalRows: table.Rows.Total, TotalColumns: table.Columns.Total,
		Cells: each(table.Cells, func(row []contest.Pairing) []wire.Cell {
			return each(row, func(p contest.Pairing) wire.Cell { return wire.Cell{Wins: p.Wins, Draws: p.Draws, Losses: p.Losses} })
		}),
	}, err
}

func (s *server) exportStandings(c caller, in *exportInput) (file, error) {
	_, board, err := s.findBoard(c, in.Board)
	return in.file("standings", func(w io.Writer) error {
		return export.Standings(c, w, s.Contests, board, export.Format(in.Format))
	}), err
}

func (s *server) exportMatches(c caller, in *exportInput) (file, error) {
	found, board, err := s.findBoard(c, in.Board)
	return in.file("matches", func(w io.Writer) error {
		return export.Matches(c, w, s.Contests, c.user, found, board.Run, export.Format(in.Format))
	}), err
}

func (in *exportInput) file(subject string, write func(io.Writer) error) file {
	return file{fmt.Sprintf("%s-%s-%s.%s", in.Slug, in.Division, subject, in.Format), export.Format(in.Format).ContentType(), write}
}

func (s *server) listRuns(c caller, in *contestListInput) (wire.Runs, error) {
	found, err := s.Contests.Catalog.Contest(c, in.Slug)
	if err != nil {
		return wire.Runs{}, err
	}
	runs, err := s.Contests.Standings.Runs(c, c.user, found)
	runs, page := pageOf(in.Paging, runs)
	return wire.Runs{Runs: c.runs(found, runs), Page: page}, err
}

func (s *server) listRecords(c caller, in *recordsInput) (wire.Records, error) {
	version, err := s.Contests.Submissions.Brief(c, c.user, in.ID)
	if err != nil {
		return wire.Records{}, err
	}
	records, err := s.Contests.Standings.Records(c, c.user, version.ID, in.Run, in.reach())
	records, page := pageOf(in.Paging, records)
	return wire.Records{Page: page, Records: each(records, func(r contest.Record) wire.Record {
		return wire.Record{BotID: r.BotID, Bot: r.Bot, Owner: r.Owner, Wins: r.Wins, Draws: r.Draws, Losses: r.Losses}
	})}, err
}

// standingOf returns nil for a submission that has played no rated game.
func (s *server) standingOf(c caller, submissionID int64) (*wire.Row, error) {
	row, err := s.Contests.Standings.LatestRow(c, submissionID)
	if row == nil {
		return nil, err
	}
	return new(rowOf(*row)), nil
}

func rowOf(r contest.Row) wire.Row {
	return wire.Row{
		Rank: r.Rank, BestRank: r.BestRank, WorstRank: r.WorstRank, Bot: r.Bot, Owner: r.Owner, Rating: r.Rating, Low: r.Low, High: r.High,
		Games: r.Games, MeanPlace: r.MeanPlace, Wins: r.Wins, Draws: r.Draws, Losses: r.Losses, Faults: r.Faults, Provisional: r.Provisional(),
		House: r.IsHouse(), Division: r.Division, Language: r.Language, BotID: r.BotID, SubmissionID: r.SubmissionID, Version: r.Version, PublishSource: r.Public,
	}
}

func (c caller) run(found contest.Contest, r contest.Run) wire.Run {
	return wire.Run{
		ID: r.ID, Divisions: found.DivisionNames(r.League), State: string(r.State), Format: string(r.Format), RerunID: r.RerunID,
		GameVersionID: r.GameVersionID, BaseID: r.BaseID, SealedAt: r.SealedAt, Final: r.Final, Revision: r.Revision, Reason: c.say(r.Reason),
		FrozenAt: r.FrozenAt, ByWins: r.ByWins, Played: r.Played, FittedAt: r.FittedAt, CreatedAt: r.CreatedAt,
	}
}

func (c caller) runs(found contest.Contest, runs []contest.Run) []wire.Run {
	return each(runs, func(run contest.Run) wire.Run { return c.run(found, run) })
}
