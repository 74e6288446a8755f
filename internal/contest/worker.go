package contest

import (
	"slices"
	"time"
)

// Runtime is a language as one worker has it.
type Runtime struct {
	Name    string `json:"name"`
	Title   string `json:"title"`
	Version string `json:"version"`
	Flags   string `json:"flags"`
}

// Worker is a process that builds and plays. Only admins see it.
type Worker struct {
	ID           string
	Host         string
	Architecture string
	// Pool names the workers that have the same languages, and so share queues.
	Pool      string
	Languages []Runtime
	Slots     int
	// GitHubCredential names the GitHubBudget that its fetches spend from.
	GitHubCredential string
	// DiskIsLow is about the disk of its cache.
	DiskIsLow bool
	StartedAt time.Time
	SeenAt    time.Time
}

// CanRun reports whether the worker has all the languages.
func (w Worker) CanRun(languages ...string) bool {
	return !slices.ContainsFunc(languages, func(language string) bool {
		return !slices.ContainsFunc(w.Languages, func(r Runtime) bool { return r.Name == language })
	})
}

// AnyCanRun reports whether one of the workers has all the languages.
func AnyCanRun(workers []Worker, languages ...string) bool {
	return slices.ContainsFunc(workers, func(w Worker) bool { return w.CanRun(languages...) })
}

// TotalSlots counts the matches that the workers play at once.
func TotalSlots(workers []Worker) (slots int) {
	for _, worker := range workers {
		slots += worker.Slots
	}
	return slots
}

// ParkedJob is a job that kept failing, and waits for an admin.
type ParkedJob struct {
	ID        int64
	Kind      string
	Args      string
	Attempt   int
	LastError string
	ParkedAt  time.Time
}

// JobCount is the number of jobs of one kind in one state.
type JobCount struct {
	Kind  string
	State string
	Count int
}
