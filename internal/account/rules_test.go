package account

import (
	"net/netip"
	"strings"
	"testing"
	"testing/synctest"
	"time"

	"github.com/botarena/botarena/internal/limit"
	"github.com/botarena/botarena/internal/problem"
)

func TestCleanName(t *testing.T) {
	for raw, want := range map[string]string{
		"ann": "ann", "  two\twords ": "two words", "Ｆｕｌｌ": "Full", "ﾊﾟｯｸ": "パック", "Zoe\u0308": "Zoë", "<b>&'\"": "<b>&'\"", "🤖 9": "🤖 9",
		strings.Repeat("字", MaxNameLength): strings.Repeat("字", MaxNameLength),
		// An empty result is a refusal.
		"": "", "..": "", "a/b": "", "a\x00": "", "a\xff": "", "a\u202eb": "", "a\u200bb": "", "\u3164": "", "a\x1b[31m": "",
		"x\u0301\u0302\u0303\u0304": "", strings.Repeat("字", MaxNameLength+1): "",
	} {
		got, err := CleanName(raw)
		if got != want || problem.Is(err, problem.Invalid) != (want == "") {
			t.Errorf("CleanName(%+q) = %q, %v; want %q", raw, got, err, want)
		}
	}
}

// Keys and hashes are stored, so a later release must still arrive at the same ones.
func TestStoredFormsDoNotChange(t *testing.T) {
	for name, want := range map[string]string{"Alice": "alice", "B0b1": "bobl", "Mika": "rnika", "たなか": "たなか", "Straße": "strasse"} {
		if got := NameKey(name); got != want {
			t.Errorf("NameKey(%q) = %q, want %q", name, got, want)
		}
	}
	// Its cost is not the present one: a hash records its own.
	const hash = "$argon2id$v=19$m=256,t=2,p=1$c29tZXNhbHQ$nf65EOgLrQMR/uIPnA4rEsF5h7TKyQwu9U1bMCHGi/4"
	for guess, want := range map[string]bool{"password": true, "Password": false} {
		if got, err := newHasher().matches(t.Context(), hash, guess); got != want || err != nil {
			t.Errorf("%q matches: %v, %v", guess, got, err)
		}
	}
}

func TestAClassroomIsNotLimitedButAGuesserIs(t *testing.T) {
	synctest.Test(t, func(t *testing.T) {
		l := newLimits()
		const school, stranger, victim = "192.0.2.1", "192.0.2.2", 1
		for pupil := range int64(100) {
			if err := l.registrations.Take(school); err != nil {
				t.Fatalf("pupil %d cannot register: %v", pupil, err)
			}
			for range 3 {
				if _, err := l.attemptLogin(school, 100+pupil); err != nil {
					t.Fatalf("pupil %d cannot log in: %v", pupil, err)
				}
			}
		}
		guesses := 0
		for range 1000 {
			if _, err := l.attemptLogin(stranger, victim); err == nil {
				guesses++
			}
		}
		if guesses != 20 {
			t.Errorf("the stranger had %d guesses", guesses)
		}
		if _, err := l.attemptLogin(school, victim); err != nil {
			t.Errorf("the stranger locked the owner out: %v", err)
		}
		time.Sleep(5 * time.Minute)
		if _, err := l.attemptLogin(stranger, victim); err != nil {
			t.Errorf("the limit never ends: %v", err)
		}
	})
}

func TestLimitsApplyToRegisteringAndLoggingIn(t *testing.T) {
	f := start(t)
	f.limits.registrations, f.limits.guessesFromAddress = limit.NewRate(1, time.Hour), limit.NewRate(1, time.Hour)
	from := func(address string) { f.ctx = limit.WithAddress(t.Context(), netip.MustParseAddr(address)) }
	from("2001:db8::1")
	f.user("ann")
	from("2001:db8::2")
	f.refused("registering from the same /64", problem.RateLimited, second(f.Register(f.ctx, "bob", password)))
	f.allowed("a right password, which is not counted", second(f.Authenticate(f.ctx, "ann", password)))
	f.refused("a guess", problem.Unauthorized, second(f.Authenticate(f.ctx, "ann", "a guess")))
	f.refused("the next attempt", problem.RateLimited, second(f.Authenticate(f.ctx, "ann", password)))
	from("2001:db8:1::1")
	f.allowed("the owner, from elsewhere", second(f.Authenticate(f.ctx, "ann", password)))
}
