package contest_test

import (
	"strings"
	"testing"

	"github.com/botarena/botarena/internal/contest"
	"github.com/botarena/botarena/internal/store"
)

func TestASubmissionMakesOnlyTheMovesOfItsLife(t *testing.T) {
	a := start(t, "pacman", false)
	id := a.Submit(a.User("ada"), "pacman", "silver", "bot", pacman())
	advance := func(from, to contest.SubmissionStatus) error {
		return a.Store.InTx(t.Context(), func(tx *store.Tx) error {
			submission := must(tx.LockSubmission(t.Context(), id))
			submission.Status = from
			return tx.AdvanceSubmission(t.Context(), submission, to)
		})
	}
	if err := advance(contest.Queued, contest.Ranked); err == nil || !strings.Contains(err.Error(), "cannot go from queued to ranked") {
		t.Errorf("skipping the trial gave %v", err)
	}
	if err := advance(contest.OnTrial, contest.Playing); err == nil || !strings.Contains(err.Error(), "no longer trial") {
		t.Errorf("a move from a stale status gave %v", err)
	}
	a.check(advance(contest.Queued, contest.Building))
	if err := advance(contest.Building, contest.Built); err == nil || !strings.Contains(err.Error(), "query AdvanceSubmission") {
		t.Errorf("ending a version as a draft gave %v, want the schema's refusal under the query's name", err)
	}
}
