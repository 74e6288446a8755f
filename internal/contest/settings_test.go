package contest_test

import (
	"fmt"
	"slices"
	"sync"
	"testing"
	"time"

	"github.com/botarena/botarena/internal/contest"
	"github.com/botarena/botarena/internal/problem"
)

func (a *arena) tryConfigure(edit func(*contest.AllSettings)) error {
	return a.Contests.Settings.Update(a.t.Context(), a.Admin, a.c, func(s contest.AllSettings) (contest.AllSettings, error) {
		edit(&s)
		return s, nil
	})
}

func TestSettings(t *testing.T) {
	a := start(t, "pacman", false)

	t.Run("changes at the same time are both kept", func(t *testing.T) {
		for round := 1; round <= 20; round++ {
			var both sync.WaitGroup
			both.Go(func() { a.Configure("pacman", func(s *contest.AllSettings) { s.Title = fmt.Sprint(round) }) })
			both.Go(func() { a.Configure("pacman", func(s *contest.AllSettings) { s.BotsPerUser = round }) })
			both.Wait()
			if c := a.Contest("pacman"); c.Title != fmt.Sprint(round) || c.BotsPerUser != round {
				t.Fatalf("round %d left the title %q and the limit %d", round, c.Title, c.BotsPerUser)
			}
		}
	})

	t.Run("a stale form is refused", func(*testing.T) {
		stale := must(a.Contests.Settings.All(t.Context(), a.Admin, a.c))
		a.configure(func(s *contest.AllSettings) { s.Deadline = new(time.Now().Add(time.Hour)) })
		a.refused(a.tryConfigure(func(s *contest.AllSettings) { *s = stale }), problem.Conflict, "changed after you opened")
		a.refused(a.tryConfigure(func(s *contest.AllSettings) { s.Seats = 4 }), problem.Invalid, "open a new contest")
	})

	t.Run("dates that some zone cannot write are refused", func(*testing.T) {
		last := time.Date(9999, 12, 31, 23, 0, 0, 0, time.FixedZone("", -5*3600))
		a.refused(a.tryConfigure(func(s *contest.AllSettings) { s.Deadline = &last }), problem.Invalid, "1970 to 9998")
		a.refused(a.tryConfigure(func(s *contest.AllSettings) { s.OpensAt = &time.Time{} }), problem.Invalid, "1970 to 9998")
	})

	t.Run("a language may go by any of its names", func(t *testing.T) {
		a.configure(func(s *contest.AllSettings) { s.Languages = []string{"C++", "cpp", "Python"} })
		if want := []string{"cpp", "python"}; !slices.Equal(a.c.Languages, want) {
			t.Errorf("the contest allows %q, want %q", a.c.Languages, want)
		}
		a.Exec(`UPDATE contests SET languages = '{C++}'`) // as the first release stored it
		a.Restart(nil)
		must(a.submit(a.User("ada"), paste("bot", "silver", a.Starter("pacman", "cpp"))))
	})

	t.Run("guessing the invite code is limited", func(*testing.T) {
		a.configure(func(s *contest.AllSettings) { s.InviteCode = "sesame" })
		guesser := a.User("guesser")
		for guess := range 5 {
			a.refused(a.Contests.Settings.Join(t.Context(), guesser, a.c, fmt.Sprint(guess)), problem.Forbidden, "invite code")
			request := paste("bot", "silver", pacman())
			request.InviteCode = fmt.Sprint(guess)
			_, err := a.submit(guesser, request)
			a.refused(err, problem.Forbidden, "invite code")
		}
		a.refused(a.Contests.Settings.Join(t.Context(), guesser, a.c, "sesame"), problem.RateLimited, "too many")
		a.check(a.Contests.Settings.Join(t.Context(), a.User("invited"), a.c, "sesame"))
	})
}
