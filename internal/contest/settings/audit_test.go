package settings

import (
	"testing"
	"time"

	"github.com/botarena/botarena/internal/contest"
)

func TestChangesAreToldInWords(t *testing.T) {
	deadline := time.Date(2027, 1, 2, 9, 0, 0, 5, time.FixedZone("JST", 9*3600))
	old := contest.Settings{Title: "Cup", LadderGames: 100, DirectEntry: true}
	changed := contest.Settings{Title: "Cup", ContactURL: "mailto:a@example.org", LadderGames: 60, Deadline: &deadline}
	got := changes(describe(contest.AllSettings{Settings: old}), describe(contest.AllSettings{Settings: changed}))
	want := "contact url: none → mailto:a@example.org; ladder games: 100 → 60; direct entry: true → false; deadline: none → 2027-01-02 00:00:00 UTC"
	if got != want {
		t.Errorf("got %q, want %q", got, want)
	}
}
