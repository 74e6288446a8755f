package work

import (
	"context"
	"maps"
	"slices"
	"time"

	"github.com/botarena/botarena/internal/store"
	"github.com/botarena/botarena/internal/topic"
)

// quickBuild is how long after a version was sent its match keeps its place and listens for the build. A job that is
// put off comes back over a second later, which is longer than most builds take.
const quickBuild = 4 * time.Second

// readSeats reads the submissions of some seats, once those that were sent just now are built.
func (w *Executor) readSeats(ctx context.Context, ids []int64) (map[int64]store.Submission, error) {
	seated, err := w.DB.SubmissionsByID(ctx, ids)
	if err != nil || worthWaiting(seated) <= 0 {
		return seated, err
	}
	var topics []string
	for _, id := range ids {
		topics = append(topics, topic.Submission.Of(id))
	}
	changes, cancel := w.Live.Subscribe(topics...)
	defer cancel()
	timeout := time.After(min(worthWaiting(seated), quickBuild)) // the database's clock may be ahead
	for {
		seated, err = w.DB.SubmissionsByID(ctx, ids)
		if err != nil || !slices.ContainsFunc(slices.Collect(maps.Values(seated)), isUnbuilt) {
			return seated, err
		}
		select {
		case <-changes:
		case <-timeout:
			return seated, nil
		case <-ctx.Done():
			return nil, ctx.Err()
		}
	}
}

func isUnbuilt(s store.Submission) bool { return s.ArtifactKey == "" && s.Status.Pending() }

func worthWaiting(seated map[int64]store.Submission) (longest time.Duration) {
	for _, s := range seated {
		if isUnbuilt(s) {
			longest = max(longest, time.Until(s.AcceptedAt.Add(quickBuild)))
		}
	}
	return longest
}
