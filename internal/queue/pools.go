package queue

import (
	"crypto/sha256"
	"encoding/hex"
	"math/rand/v2"
	"regexp"
	"slices"
	"strings"

	"github.com/botarena/botarena/internal/contest"
)

// fetchQueue is common to all workers.
const fetchQueue = "fetch"

// unrouted holds the jobs that no live worker could run, until one adopts them.
const unrouted = "unrouted"

// poolName names the workers that have exactly these languages.
func poolName(languages []string) string {
	const longest = 56 // River allows 64 characters in a queue's name
	name := strings.Join(slices.Sorted(slices.Values(languages)), "_")
	if len(name) <= longest && regexp.MustCompile(`^[a-z0-9]+(_[a-z0-9]+)*$`).MatchString(name) {
		return name
	}
	sum := sha256.Sum256([]byte(name))
	return "languages_" + hex.EncodeToString(sum[:8])
}

// route picks a pool that has the languages, with a chance in proportion to its slots.
func route(workers []contest.Worker, languages []string) string {
	pool, slots := unrouted, 0
	for _, worker := range workers {
		if !worker.CanRun(languages...) {
			continue
		}
		slots += worker.Slots
		if rand.IntN(slots) < worker.Slots {
			pool = worker.Pool
		}
	}
	return pool
}
