package account

import (
	"context"
	"fmt"
	"net/netip"
	"sync"
	"time"

	"github.com/botarena/botarena/internal/problem"
)

type addressKey struct{}

// WithClientAddress tells the rate limits where a request comes from.
// An IPv6 client counts as its /64, all of which is usually one subscriber's.
func WithClientAddress(ctx context.Context, address netip.Addr) context.Context {
	if address = address.Unmap(); address.Is6() {
		address = netip.PrefixFrom(address, 64).Masked().Addr()
	}
	return context.WithValue(ctx, addressKey{}, address.String())
}

func clientAddress(ctx context.Context) string {
	address, _ := ctx.Value(addressKey{}).(string)
	return address
}

// limits are generous by address, since a whole school may share one, and tight by account.
// They are kept in memory, by each web process.
type limits struct {
	registrations *limiter
	logins        *limiter
	// Guesses are attempts since the last success. The tighter limit counts each address apart,
	// so that one stranger cannot lock the owner out.
	guessesFromAddress *limiter
	guesses            *limiter
}

func newLimits() limits {
	return limits{
		registrations:      &limiter{allowed: 200, period: time.Hour},
		logins:             &limiter{allowed: 600, period: 5 * time.Minute},
		guessesFromAddress: &limiter{allowed: 20, period: 5 * time.Minute},
		guesses:            &limiter{allowed: 100, period: 5 * time.Minute},
	}
}

// attemptLogin counts an attempt before the password is checked, so that parallel guesses count too.
// userID is 0 for an unknown name.
func (l limits) attemptLogin(address string, userID int64) (forgive func(), err error) {
	if err := l.logins.take(address); err != nil {
		return nil, err
	}
	user, pair := fmt.Sprint(userID), fmt.Sprint(userID, " ", address)
	if err := l.guessesFromAddress.take(pair); err != nil {
		return nil, err
	}
	return func() {
		l.guessesFromAddress.forget(pair)
		l.guesses.forget(user)
	}, l.guesses.take(user)
}

// limiter allows each key a number of attempts in a period. All counts end together, which bounds memory.
type limiter struct {
	allowed int
	period  time.Duration

	mutex  sync.Mutex
	ends   time.Time
	counts map[string]int
}

func (l *limiter) take(key string) error {
	l.mutex.Lock()
	defer l.mutex.Unlock()
	now := time.Now()
	if !now.Before(l.ends) {
		l.ends, l.counts = now.Add(l.period), map[string]int{}
	}
	if l.counts[key] >= l.allowed {
		minutes := (l.ends.Sub(now) + time.Minute - 1) / time.Minute
		return problem.New(problem.RateLimited, "too many attempts; try again in %d min", "試行回数が多すぎます。%d 分後にもう一度お試しください", int(minutes))
	}
	l.counts[key]++
	return nil
}

func (l *limiter) forget(key string) {
	l.mutex.Lock()
	defer l.mutex.Unlock()
	delete(l.counts, key)
}
