package contest_test

import (
	"errors"
	"testing"

	"github.com/botarena/botarena/internal/store"
)

// The states are made in transactions that are rolled back, since the scheduler would end each of them at once.
func TestOnlyANewcomerWhomARefreshWouldHelpEndsARest(t *testing.T) {
	a := start(t, "nim", true)
	id := a.NimPlayer("ada", 5).ID
	a.Settle()
	run := a.table("open", 0).Run.ID
	const (
		unranked  = `UPDATE submissions SET status = 'playing' WHERE id = $1`
		unplayed  = `DELETE FROM match_seats WHERE submission_id = $1`
		voided    = `UPDATE match_seats SET voided_at = now() WHERE submission_id = $1`
		unentered = `DELETE FROM entries WHERE submission_id = $1`
	)
	undo := errors.New("undo")
	for name, state := range map[string]struct {
		changes  []string
		division string
		want     bool
	}{
		"ranked":                  {nil, "open", false},
		"not yet entered":         {[]string{unranked, unplayed, unentered}, "open", true},
		"waiting for its match":   {[]string{unranked, unplayed}, "open", false},
		"with a result":           {[]string{unranked}, "open", true},
		"with void results alone": {[]string{unranked, voided}, "open", false},
		"in another division":     {[]string{unranked, unplayed, unentered}, "other", false},
	} {
		err := a.Store.InTx(t.Context(), func(tx *store.Tx) error {
			must(tx.Pgx.Exec(t.Context(), `SET LOCAL session_replication_role = replica`))
			for _, change := range state.changes {
				must(tx.Pgx.Exec(t.Context(), change, id))
			}
			if got := must(tx.NewcomerAwaitsRefresh(t.Context(), run, []string{state.division})); got != state.want {
				t.Errorf("a version that is %s: got %t", name, got)
			}
			return undo
		})
		if !errors.Is(err, undo) {
			t.Fatal(err)
		}
	}
}
