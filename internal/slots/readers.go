package slots

import (
	"math"
	"sync"
	"time"
)

const (
	// readersMemory is how soon a request is forgotten.
	readersMemory = time.Second
	// longestRequest is the most that one counts for. Beyond that it is probably waiting, for its reader or for a change.
	longestRequest = 20 * time.Millisecond
	// headroom is the cores that requests need for each one that they fill, if they are not to queue.
	headroom = 2
)

// Readers is the load of a site that shares its process with a worker. The zero value is a site that nobody reads.
// It is safe for concurrent use.
type Readers struct {
	mu sync.Mutex
	// filled is the cores that requests have lately filled, as of filledAt.
	filled   float64
	filledAt time.Time
}

// Served notes a request that has just been answered.
func (r *Readers) Served(took time.Duration) {
	r.add(min(took, longestRequest).Seconds() / readersMemory.Seconds())
}

// Cores is how many the site needs to itself. It is more than there are while requests queue.
func (r *Readers) Cores() int { return int(math.Round(headroom * r.add(0))) }

func (r *Readers) add(filled float64) (total float64) {
	r.mu.Lock()
	defer r.mu.Unlock()
	now := time.Now()
	r.filled = r.filled*math.Exp(-now.Sub(r.filledAt).Seconds()/readersMemory.Seconds()) + filled
	r.filledAt = now
	return r.filled
}
