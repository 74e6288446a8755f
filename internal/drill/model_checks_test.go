//go:build linux

package drill

import (
	"fmt"
	"maps"
	"slices"

	"github.com/botarena/botarena/internal/api/wire"
)

// board reads a run's table as a visitor. Run 0 is the present one.
func (s *sequence) board(run int64) wire.Leaderboard {
	s.t.Helper()
	board := get[wire.Leaderboard](s.t, s.as("visitor"), "%s/divisions/%s/leaderboard?run=%d", s.contest, modelDivision, run)
	for _, row := range board.Rows {
		if slices.ContainsFunc(s.bots, func(b *modelBot) bool { return b.deleted && (row.Bot == b.name || row.Owner == b.owner) }) {
			s.t.Fatalf("run %d names a deleted account: %+v", board.Run.ID, row)
		}
	}
	return board
}

func contestantsOf(board wire.Leaderboard) (ids []int64) {
	for _, row := range board.Rows {
		if !row.House {
			ids = append(ids, row.SubmissionID)
		}
	}
	slices.Sort(ids)
	return ids
}

// awaitVerdict waits until a submission has passed its trial or failed, and reports which.
func (s *sequence) awaitVerdict(id int64) (passed bool) {
	s.t.Helper()
	s.needWorker()
	var status string
	awaitSeeing(s.t, fmt.Sprint("the verdict on submission ", id), func() (string, bool) {
		o := get[outcome](s.t, s.as("admin"), "/submissions/%d", id)
		status = o.Status
		return fmt.Sprint(o), slices.Contains([]string{wire.StatusPlaying, wire.StatusRanked, wire.StatusFailed}, status)
	})
	return status != wire.StatusFailed
}

// settle lets the server catch up, and then compares it with the model.
func (s *sequence) settle() {
	s.tell("the server catches up")
	s.needWorker()
	for v, id := range s.versions {
		if passed := s.awaitVerdict(id); passed != (v.variant < soundSources) {
			s.t.Fatalf("source %d ended as %v", v.variant, get[outcome](s.t, s.as("admin"), "/submissions/%d", id))
		}
	}
	for _, b := range s.bots {
		if b.id == 0 {
			continue
		}
		if got, want := get[wire.Bot](s.t, s.as("admin"), "/bots/%d", b.id).ActiveID, b.playing(s.now); got != want {
			s.t.Fatalf("%s plays with submission %d, want %d", b.name, got, want)
		}
	}
	want := s.leaderboard()
	var board wire.Leaderboard
	awaitSeeing(s.t, fmt.Sprint("a leaderboard of the submissions ", want), func() (string, bool) {
		board = s.board(0)
		return fmt.Sprintf("%v in %+v", contestantsOf(board), board.Run), slices.Equal(contestantsOf(board), want)
	})
	final := len(s.published) > 0 && s.published[len(s.published)-1].final
	if board.Run.Final != final {
		s.t.Fatalf("the leaderboard is %+v; want a final: %t", board.Run, final)
	}
	if final {
		s.checkRoundRobin(board, want)
	}
}

// checkEntrants compares the open rerun's entrants with the model's, and reports false if they are not fixed yet.
func (s *sequence) checkEntrants() (fixed bool) {
	r := s.rerun
	if r.entrants != nil {
		return true
	}
	if len(get[wire.Rerun](s.t, s.as("admin"), "/reruns/%d", r.id).Runs) == 0 {
		return false
	}
	field := get[wire.RerunField](s.t, s.as("admin"), "/reruns/%d/entrants", r.id)
	r.entrants = s.field(r.asOf)
	for _, b := range s.bots {
		var got int64
		if i := slices.IndexFunc(field.Entrants, func(e wire.Entrant) bool { return e.BotID == b.id }); i >= 0 {
			got = field.Entrants[i].SubmissionID
		}
		if r.inDoubt[b] && (got == 0 || got == b.playing(r.asOf)) {
			r.entrants[b] = got
		}
		if got != r.entrants[b] {
			s.t.Fatalf("%s enters rerun %d with submission %d, want %d; the field is %+v", b.name, r.id, got, r.entrants[b], field)
		}
		named := slices.ContainsFunc(field.LeftOut, func(o wire.Omission) bool { return o.BotID == b.id })
		if got == 0 && !named && slices.ContainsFunc(b.choices, func(c choice) bool { return c.submission != 0 && c.at <= r.asOf }) {
			s.t.Fatalf("%s is left out of rerun %d without a word: %+v", b.name, r.id, field)
		}
	}
	maps.DeleteFunc(r.entrants, func(_ *modelBot, id int64) bool { return id == 0 })
	return true
}

// checkRoundRobin checks a published table: who is on it, that all have met from both seats, and the order by wins and then draws.
func (s *sequence) checkRoundRobin(board wire.Leaderboard, want []int64) {
	s.t.Helper()
	if got := contestantsOf(board); !slices.Equal(got, want) {
		s.t.Fatalf("run %d has the submissions %v, want %v", board.Run.ID, got, want)
	}
	for _, row := range board.Rows {
		rank := 1
		for _, other := range board.Rows {
			if other.Wins > row.Wins || other.Wins == row.Wins && other.Draws > row.Draws {
				rank++
			}
		}
		if games := 2 * (len(board.Rows) - 1); row.Games != games || row.Rank != rank {
			s.t.Fatalf("in run %d, want the rank %d and %d games for %+v", board.Run.ID, rank, games, row)
		}
	}
}

// checkSealedTables checks that no table has changed since it was published or revised.
func (s *sequence) checkSealedTables() {
	for _, run := range get[wire.Runs](s.t, s.as("visitor"), "%s/runs", s.contest).Runs {
		if _, known := s.sealed[run.ID]; !known && (run.Final || run.RerunID != 0 && run.State != "dropped") {
			s.sealed[run.ID] = s.results(run.ID)
		}
	}
	for run, want := range s.sealed {
		if got := s.results(run); !slices.Equal(got, want) {
			s.t.Fatalf("the table of run %d was\n%+v\nand is\n%+v", run, want, got)
		}
	}
}

// results is a table without its names, which go when an account is deleted.
func (s *sequence) results(run int64) []wire.Row {
	rows := s.board(run).Rows
	for i := range rows {
		rows[i].Bot, rows[i].Owner = "", ""
	}
	return rows
}
