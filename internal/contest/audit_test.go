package contest

import (
	"testing"
	"time"

	"github.com/botarena/botarena/internal/store"
)

func TestChangesAreToldInWords(t *testing.T) {
	deadline := time.Date(2027, 1, 2, 9, 0, 0, 5, time.FixedZone("JST", 9*3600))
	old := store.Settings{Title: "Cup", LadderGames: 100, DirectEntry: true}
	changed := store.Settings{Title: "Cup", ContactURL: "mailto:a@example.org", LadderGames: 60, Deadline: &deadline}
	rerun := store.RerunRequest{Divisions: []string{"mrx", "police"}, Format: "finals", Budget: 500}
	for got, want := range map[string]string{
		changedFields(&old, changed): "contact url: none → mailto:a@example.org; ladder games: 100 → 60; direct entry: true → false; " +
			"deadline: none → 2027-01-02 00:00:00 UTC",
		changedFields(nil, rerun): "divisions: mrx, police; format: finals; budget: 500",
	} {
		if got != want {
			t.Errorf("got %q, want %q", got, want)
		}
	}
}
