package live_test

import (
	"context"
	"os"
	"sync"
	"testing"

	"github.com/botarena/botarena/internal/live"
	"github.com/botarena/botarena/internal/store"
	"github.com/botarena/botarena/internal/store/storetest"
)

func TestMain(m *testing.M) { os.Exit(storetest.Main(m)) }

// listening returns a hub once it is connected.
func listening(t *testing.T) (*live.Hub, *store.Store) {
	t.Parallel()
	db := storetest.New(t)
	hub := live.New(db)
	connected, cancel := hub.Subscribe()
	defer cancel()
	ctx, stop := context.WithCancel(t.Context())
	var running sync.WaitGroup
	running.Go(func() { hub.Run(ctx) })
	t.Cleanup(func() { stop(); running.Wait() })
	<-connected
	return hub, db
}

func TestOnlyATopicsSubscribersHearItAndOnce(t *testing.T) {
	hub, db := listening(t)
	interested, _ := hub.Subscribe("a", "b")
	other, _ := hub.Subscribe("c")
	gone, cancel := hub.Subscribe("a")
	cancel()
	last, _ := hub.Subscribe("last")

	if err := db.Notify(t.Context(), "a", "b", "last"); err != nil {
		t.Fatal(err)
	}
	<-last
	if len(interested) != 1 || len(other) != 0 || len(gone) != 0 {
		t.Errorf("the interested heard %d, another topic's subscriber %d, and one who left %d", len(interested), len(other), len(gone))
	}
	hub.Subscribe("b")
	if a, both := hub.Audience("a"), hub.Audience("a", "b"); a != 1 || both != 2 {
		t.Errorf("the audiences are %d and %d, want 1 and 2", a, both)
	}
}

func TestEveryoneIsWokenAfterTheConnectionWasLost(t *testing.T) {
	hub, db := listening(t)
	changes, _ := hub.Subscribe("a")
	topics := make(chan string, 2)
	hub.Observe(func(topic string) { topics <- topic })

	_, err := db.Pool.Exec(t.Context(), `SELECT pg_terminate_backend(pid) FROM pg_stat_activity
		WHERE application_name = 'botarena listener' AND datname = current_database()`)
	if err != nil {
		t.Fatal(err)
	}
	<-changes
	if err := db.Notify(t.Context(), "a"); err != nil {
		t.Fatal(err)
	}
	if first, second := <-topics, <-topics; first != live.Everything || second != "a" {
		t.Errorf("heard %q and then %q", first, second)
	}
}
