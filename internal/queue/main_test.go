package queue_test

import (
	"os"
	"testing"

	"github.com/botarena/botarena/internal/queue"
	"github.com/botarena/botarena/internal/store"
	"github.com/botarena/botarena/internal/store/storetest"
)

func TestMain(m *testing.M) {
	queue.NewTestStore = func(t testing.TB) *store.Store { return store.New(storetest.Connect(t, storetest.URL(t))) }
	os.Exit(storetest.Main(m))
}
