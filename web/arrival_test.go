package web_test

import (
	"sync"
	"testing"
	"time"

	"github.com/botarena/botarena/internal/server/servertest"
	"github.com/botarena/botarena/internal/store"
)

func TestAFormCountsFromWhenItArrived(t *testing.T) {
	t.Parallel()
	s := servertest.Start(t, servertest.Options{Games: []string{"pacman"}, Catalog: smallPacman(1), NoWorker: true})
	user := s.User("ada")
	c, admin, starter := newClient(t, s, user), newClient(t, s, s.Admin), s.Starter("pacman", "python")
	const plan, inFlight = pacmanReruns + "/plan?league=wood2&format=round_robin&seeds_per_pair=1", "arrived in time and are still being read: 1"

	// The owner's lock holds the request up after it has arrived.
	var sent answer
	var sending sync.WaitGroup
	var stillWaiting time.Time
	check(t, s.Store.InTx(t.Context(), func(tx *store.Tx) error {
		if err := tx.LockOwner(t.Context(), user.ID); err != nil {
			return err
		}
		sending.Go(func() { sent = c.upload(submitPath, "source", starter, "bot", "ada") })
		admin.awaitText(s, plan, inFlight)
		stillWaiting = must(s.Store.Now(t.Context()))(t)
		return nil
	}))
	sending.Wait()
	accepted := must(s.Contests.Submissions.Brief(t.Context(), user, idIn(t, sent.is(303).location)))(t).AcceptedAt
	if !accepted.Before(stillWaiting) {
		t.Errorf("it counts from %s, though it was already waiting at %s", accepted, stillWaiting)
	}

	c.upload(submitPath, "source", " ", "bot", "ada").is(422)
	s.Await("no arrival is left to hold a rerun up", func() (any, bool) {
		var left int
		check(t, s.Store.Pool.QueryRow(t.Context(), `SELECT count(*) FROM arrivals`).Scan(&left))
		return left, left == 0
	})
}
