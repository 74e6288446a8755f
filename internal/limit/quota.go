package limit

import (
	"sync"

	"github.com/botarena/botarena/internal/problem"
)

// Quota bounds how many of something are held at once, by each client and by all together. Nobody waits for it.
type Quota struct {
	each, total int

	mutex sync.Mutex
	sum   int
	held  map[string]int
}

// NewQuota returns a Quota of which nothing is held.
func NewQuota(each, total int) *Quota {
	return &Quota{each: each, total: total, held: map[string]int{}}
}

// Take gives a client one more, or refuses.
func (q *Quota) Take(client string) error {
	q.mutex.Lock()
	defer q.mutex.Unlock()
	if q.held[client] >= q.each {
		return tooMuchAtOnce()
	}
	if q.sum >= q.total {
		return problem.New(problem.Unavailable, "the server is busy with other requests like this one; try again in a minute")
	}
	q.held[client]++
	q.sum++
	return nil
}

// Return gives back some that a client took.
func (q *Quota) Return(client string, count int) {
	q.mutex.Lock()
	defer q.mutex.Unlock()
	q.held[client] -= count
	q.sum -= count
	if q.held[client] == 0 {
		delete(q.held, client)
	}
}

func tooMuchAtOnce() error {
	return problem.New(problem.RateLimited, "you have too many requests under way; let some end, then try again")
}
