package limit

import (
	"sync"
	"time"

	"github.com/botarena/botarena/internal/problem"
)

// Rate allows each key a number of attempts in a period. All counts end together, which bounds memory.
type Rate struct {
	allowed int
	period  time.Duration

	mutex  sync.Mutex
	ends   time.Time
	counts map[string]int
}

// NewRate returns a Rate whose first period begins at the first attempt.
func NewRate(allowed int, period time.Duration) *Rate {
	return &Rate{allowed: allowed, period: period}
}

// Take counts an attempt, or refuses it and says how long to wait.
// Call it before checking a secret, so that parallel guesses count too.
func (r *Rate) Take(key string) error {
	r.mutex.Lock()
	defer r.mutex.Unlock()
	now := time.Now()
	if !now.Before(r.ends) {
		r.ends, r.counts = now.Add(r.period), map[string]int{}
	}
	if r.counts[key] >= r.allowed {
		minutes := (r.ends.Sub(now) + time.Minute - 1) / time.Minute
		return problem.New(problem.RateLimited, "too many attempts; try again in %d min", int(minutes))
	}
	r.counts[key]++
	return nil
}

// Forget gives a key all its attempts back, as after a success.
func (r *Rate) Forget(key string) {
	r.mutex.Lock()
	defer r.mutex.Unlock()
	delete(r.counts, key)
}
