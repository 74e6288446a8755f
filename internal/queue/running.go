package queue

import (
	"maps"
	"slices"
	"sync"
	"time"
)

// storingTime is how long River gets to store that a job has ended. It does so in batches, after the
// handler has returned, and until then the job looks like one that its worker has lost.
const storingTime = 12 * time.Second

// running is the jobs that this worker has in hand, or has only just ended.
type running struct {
	mu sync.Mutex
	// A job is in hand twice if it was taken for lost and came back to the same worker.
	inHand  []int64
	endedAt map[int64]time.Time
}

func (r *running) start(id int64) {
	r.mu.Lock()
	defer r.mu.Unlock()
	r.inHand = append(r.inHand, id)
}

func (r *running) end(id int64, now time.Time) {
	r.mu.Lock()
	defer r.mu.Unlock()
	i := slices.Index(r.inHand, id)
	r.inHand = slices.Delete(r.inHand, i, i+1)
	if r.endedAt == nil {
		r.endedAt = map[int64]time.Time{}
	}
	r.endedAt[id] = now
}

func (r *running) list(now time.Time) []int64 {
	r.mu.Lock()
	defer r.mu.Unlock()
	maps.DeleteFunc(r.endedAt, func(_ int64, ended time.Time) bool { return now.Sub(ended) > storingTime })
	return slices.AppendSeq(slices.Clone(r.inHand), maps.Keys(r.endedAt))
}
