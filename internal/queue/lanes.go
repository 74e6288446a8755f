package queue

import (
	"context"
	"strings"
	"time"

	"github.com/riverqueue/river"
	"github.com/riverqueue/river/rivertype"
)

// Lane is a kind of work with its own queue in every pool, so that a worker has the next job of each kind in hand.
type Lane string

// The lanes.
const (
	BuildLane Lane = "build"
	// TryLane has the try-outs, and WatchLane those that have proved slow and found no room.
	TryLane   Lane = "try"
	WatchLane Lane = "watch"
	// TrialLane has trials and first rated deals. SlowLane has those that have proved slow and found no room, and the finals.
	TrialLane Lane = "trial"
	SlowLane  Lane = "slow"
	// MatchLane has the ladder, other reruns and comparisons.
	MatchLane   Lane = "match"
	RematchLane Lane = "rematch"
	HumanLane   Lane = "human"
)

// QuickMatch is how long a match of TryLane or TrialLane plays before it counts as slow. Nobody knows beforehand.
const QuickMatch = 1500 * time.Millisecond

// Slower is where a lane's jobs belong once they have proved slow, which for most is the lane itself.
func (l Lane) Slower() Lane {
	switch l {
	case TryLane:
		return WatchLane
	case TrialLane:
		return SlowLane
	default:
		return l
	}
}

// in names the lane's queue in a pool.
func (l Lane) in(pool string) string { return string(l) + "-" + pool }

// TooSlowError moves a job to the end of its Slower lane, without counting as a failure.
type TooSlowError struct{}

func (*TooSlowError) Error() string { return "it is too slow for its lane" }

// Job is what a handler that needs a match slot is told of its job.
type Job struct {
	Lane Lane
	// Draining ends when the worker is told to stop, which is some time before the job's own context does.
	Draining context.Context
}

func jobOf(draining context.Context, row *rivertype.JobRow) Job {
	lane, _, _ := strings.Cut(row.Queue, "-")
	return Job{Lane: Lane(lane), Draining: draining}
}

// quietPoll spares an idle server. A new job announces itself, and polling finds only those that are tried again.
const quietPoll = 3 * time.Second

// queuesOf says how many jobs of each lane a worker takes in hand. Its slots decide which of them play.
func queuesOf(pool string, slots int) map[string]river.QueueConfig {
	return map[string]river.QueueConfig{
		fetchQueue: {MaxWorkers: fetchesAtOnce, FetchPollInterval: quietPoll},
		// With one more than there are slots, one user's long builds leave the others as many as an idle worker would.
		BuildLane.in(pool): {MaxWorkers: slots + 1, FetchPollInterval: quietPoll},
		// Up to a job a slot stays in these lanes after it has proved slow, and try-outs also wait for their builds.
		TryLane.in(pool):   {MaxWorkers: 3 * slots},
		TrialLane.in(pool): {MaxWorkers: 2 * slots, FetchPollInterval: quietPoll},
		// One more than can play keeps the slots busy while results are stored.
		SlowLane.in(pool):    {MaxWorkers: slots + 1, FetchPollInterval: quietPoll},
		MatchLane.in(pool):   {MaxWorkers: slots + 1},
		WatchLane.in(pool):   {MaxWorkers: slots, FetchPollInterval: quietPoll},
		RematchLane.in(pool): {MaxWorkers: slots, FetchPollInterval: quietPoll},
		HumanLane.in(pool):   {MaxWorkers: GamesAtOnce, FetchPollInterval: quietPoll},
	}
}
