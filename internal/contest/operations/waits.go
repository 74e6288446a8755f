package operations

import (
	"cmp"
	"context"
	"maps"
	"slices"
	"time"

	"github.com/botarena/botarena/internal/contest"
	"github.com/botarena/botarena/internal/problem"
	"github.com/botarena/botarena/internal/queue"
	"github.com/botarena/botarena/internal/slots"
	"github.com/botarena/botarena/internal/store"
)

// What is assumed while there is nothing to go by.
const (
	assumedBuild     = 2 * time.Second
	assumedSlowMatch = 10 * time.Second
	// quickRank is from the build of a quick bot to its first rank.
	quickRank = 2 * time.Second
)

// Waits says about how long people will wait. What no live worker can do, or waits for an organiser, has no entry.
type Waits struct {
	// Submissions is until each has its first rank or, as a draft, is built. A bot that has never played is taken to be quick.
	Submissions map[int64]time.Duration
	// Tries is, by match, until a slow try-out that has found no room starts.
	Tries map[int64]time.Duration
}

// Waits works them out for all contests, so look up only what the reader may see.
func (s *Service) Waits(ctx context.Context) (_ Waits, err error) {
	defer problem.Doing(&err, "estimate the waits")
	workers, err := s.db.LiveWorkers(ctx)
	if err != nil || len(workers) == 0 {
		return Waits{}, err
	}
	pending, err := s.db.ExpectedSubmissions(ctx)
	if err != nil {
		return Waits{}, err
	}
	parked, err := s.jobs.ParkedSubmissions(ctx)
	if err != nil {
		return Waits{}, err
	}
	pending = slices.DeleteFunc(pending, func(p store.ExpectedSubmission) bool {
		return slices.Contains(parked, p.ID) || p.Language != "" && !contest.AnyCanRun(workers, p.Language)
	})
	deals, err := s.placedDeals(ctx, workers)
	return forecast(contest.TotalSlots(workers), pending, deals), err
}

// placedDeal is a deal that somebody may be waiting for.
type placedDeal struct {
	store.ExpectedDeal
	place queue.Place
}

// placedDeals lists the deals that go before the background, in the order in which they are served.
func (s *Service) placedDeals(ctx context.Context, workers []contest.Worker) (deals []placedDeal, err error) {
	expected, err := s.db.ExpectedDeals(ctx, queue.QuickMatch.Milliseconds())
	if err != nil {
		return nil, err
	}
	byJob := map[int64]store.ExpectedDeal{}
	for _, deal := range expected {
		byJob[deal.JobID] = deal
	}
	places, err := s.jobs.Places(ctx, slices.Collect(maps.Keys(byJob)))
	for _, lane := range []queue.Lane{queue.WatchLane, queue.SlowLane} {
		var fresh []placedDeal
		for _, place := range places {
			deal := placedDeal{byJob[place.JobID], place}
			isServed := slices.ContainsFunc(workers, func(w contest.Worker) bool { return w.Pool == place.Pool })
			isOvertaken := deal.Kind == contest.RerunMatch && place.InHand == 0
			switch {
			case place.Lane.Slower() != lane || !isServed || isOvertaken:
			case deal.hasProvedSlow():
				deals = append(deals, deal)
			default:
				fresh = append(fresh, deal)
			}
		}
		deals = append(deals, fresh...)
	}
	return deals, err
}

func (d placedDeal) hasProvedSlow() bool {
	return d.place.Lane == d.place.Lane.Slower() || d.place.InHand > 2*queue.QuickMatch
}

// work is how long it will still hold a slot, or 0 if it is expected to be quick.
func (d placedDeal) work() time.Duration {
	each := millis(d.Millis)
	if each < queue.QuickMatch && d.Kind != contest.RerunMatch {
		if !d.hasProvedSlow() {
			return 0
		}
		each = cmp.Or(millis(d.SlowMillis), assumedSlowMatch)
	}
	whole := each * time.Duration(d.Matches)
	if d.Kind == contest.TrialMatch {
		whole = each // it ends at its first sound match
	}
	// One that has outlasted what was expected will probably go on for a while.
	return max(whole-d.place.InHand, whole/4, d.place.InHand/2)
}

func millis(count int) time.Duration { return time.Duration(count) * time.Millisecond }

// forecast plays the queue through: first the builds, which pause slow matches, and then those matches.
func forecast(slotCount int, pending []store.ExpectedSubmission, deals []placedDeal) Waits {
	waits := Waits{Submissions: map[int64]time.Duration{}, Tries: map[int64]time.Duration{}}
	built, building := forecastBuilds(slotCount, pending)
	playing := line(slices.Repeat([]time.Duration{building / time.Duration(slotCount)}, slotCount))
	for _, deal := range deals {
		start, end := time.Duration(0), quickRank
		if work := deal.work(); work > 0 {
			start, end = playing.serve(0, besideBackground(work))
		}
		if deal.SubjectID != 0 {
			waits.Submissions[deal.SubjectID] = end
		}
		if deal.place.Lane == queue.WatchLane && deal.place.InHand == 0 {
			waits.Tries[deal.FirstMatchID] = max(start, time.Second)
		}
	}
	slices.SortStableFunc(pending, func(a, b store.ExpectedSubmission) int { return cmp.Compare(built[a.ID], built[b.ID]) })
	for _, p := range pending {
		_, hasDeal := waits.Submissions[p.ID]
		switch {
		case hasDeal:
		case p.Draft:
			waits.Submissions[p.ID] = max(built[p.ID], time.Second)
		case millis(p.MatchMillis) < queue.QuickMatch:
			waits.Submissions[p.ID] = built[p.ID] + quickRank
		default:
			_, waits.Submissions[p.ID] = playing.serve(built[p.ID], besideBackground(millis(p.MatchMillis)))
		}
	}
	return waits
}

func besideBackground(work time.Duration) time.Duration {
	return time.Duration(float64(work) / (1 - slots.BackgroundShare))
}

// forecastBuilds says when each submission is built, with owners taking turns, and how long all builds take together.
func forecastBuilds(slotCount int, pending []store.ExpectedSubmission) (built map[int64]time.Duration, total time.Duration) {
	unbuilt := slices.DeleteFunc(slices.Clone(pending), func(p store.ExpectedSubmission) bool { return p.Status == contest.OnTrial })
	inTurns(unbuilt, func(p store.ExpectedSubmission) (int64, int64) { return p.ID, p.OwnerID })
	built, ownerFree := map[int64]time.Duration{}, map[int64]time.Duration{}
	builders := make(line, slotCount)
	for _, p := range unbuilt {
		work := cmp.Or(millis(p.BuildMillis), assumedBuild)
		_, built[p.ID] = builders.serve(ownerFree[p.OwnerID], work)
		ownerFree[p.OwnerID] = built[p.ID]
		total += work
	}
	return built, total
}

// inTurns sorts submissions that are in the order of their age, so that everyone's first comes before anyone's second.
func inTurns[T any](submissions []T, identify func(T) (id, ownerID int64)) {
	round, count := map[int64]int{}, map[int64]int{}
	for _, submission := range submissions {
		id, owner := identify(submission)
		round[id] = count[owner]
		count[owner]++
	}
	slices.SortStableFunc(submissions, func(a, b T) int {
		first, _ := identify(a)
		second, _ := identify(b)
		return cmp.Compare(round[first], round[second])
	})
}

// line holds, for each slot, the time from now at which it is free.
type line []time.Duration

// serve gives work that is ready at some time the slot that is free first.
func (l line) serve(ready, work time.Duration) (start, end time.Duration) {
	slot := slices.Index(l, slices.Min(l))
	start = max(ready, l[slot])
	l[slot] = start + work
	return start, l[slot]
}
