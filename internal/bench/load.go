package main

import (
	"context"
	"fmt"
	"math/rand/v2"
	"slices"
	"sync"
	"time"

	"golang.org/x/sync/errgroup"
)

const (
	openStreams = 1000
	// rowsPerPage is the length of a leaderboard's page.
	rowsPerPage = 50
)

// page is a kind of request. Its path is another each time.
type page struct {
	name string
	path func(size) string
}

// pages are the four that readers ask for most.
var pages = []page{
	{"leaderboard", func(z size) string { return leaderboardPath(1 + rand.IntN(z.bots/rowsPerPage)) }},
	{"bot", func(z size) string { return fmt.Sprint("/bots/", anyBot(z)) }},
	{"match list", func(z size) string { return fmt.Sprintf("/bots/%d/matches", anyBot(z)) }},
	{"replay", func(z size) string { return fmt.Sprint("/matches/", anyReplay(z)) }},
}

func leaderboardPath(number int) string {
	return fmt.Sprintf("/contests/pacman/leaderboard/%s?page=%d", rerunLeague, number)
}

func anyBot(z size) int { return generatedIDs + 1 + rand.IntN(z.bots) }

// anyReplay is one of the matches that have a replay.
func anyReplay(z size) int { return generatedIDs + 100*(1+rand.IntN(z.matches/100)) }

// traffic asks for some pages in turn, at a number of requests a second.
type traffic struct {
	rate   int
	size   size
	pages  []page
	reader func() reader
}

// send goes on until it is over, whether or not earlier requests have been answered. Each is timed from when it was due.
func (t traffic) send(ctx context.Context, over func() bool, took *timings) error {
	requests, ctx := errgroup.WithContext(ctx)
	began := time.Now()
	for i := 0; !over() && ctx.Err() == nil; i++ {
		due, wanted := began.Add(time.Duration(i)*time.Second/time.Duration(t.rate)), t.pages[i%len(t.pages)]
		time.Sleep(time.Until(due))
		requests.Go(func() error {
			defer took.add(wanted.name, due)
			return t.reader().fetch(ctx, wanted.path(t.size), nil)
		})
	}
	return requests.Wait()
}

// after returns a function that reports whether some time has passed.
func after(d time.Duration) func() bool {
	end := time.Now().Add(d)
	return func() bool { return time.Now().After(end) }
}

// timings are those of requests, by kind. The zero value is ready, for any number of goroutines.
type timings struct {
	mutex  sync.Mutex
	byKind map[string][]time.Duration
}

// add notes that a request has just been answered.
func (t *timings) add(kind string, due time.Time) {
	took := time.Since(due)
	t.mutex.Lock()
	defer t.mutex.Unlock()
	if t.byKind == nil {
		t.byKind = map[string][]time.Duration{}
	}
	t.byKind[kind] = append(t.byKind[kind], took)
}

// everyKind picks all requests.
const everyKind = ""

// millis is a quantile of the times of one kind, or of everyKind.
func (t *timings) millis(quantile float64, kind string) float64 {
	t.mutex.Lock()
	defer t.mutex.Unlock()
	var picked []time.Duration
	for name, times := range t.byKind {
		if kind == name || kind == everyKind {
			picked = append(picked, times...)
		}
	}
	slices.Sort(picked)
	return picked[int(quantile*float64(len(picked)-1))].Seconds() * 1000
}

// millisOf is the median of that over some rounds.
func millisOf(rounds []*timings, quantile float64, kind string) float64 {
	return medianOf(rounds, func(t *timings) float64 { return t.millis(quantile, kind) })
}

// medianOf is the median of one figure of some rounds.
func medianOf[Round any](rounds []Round, figure func(Round) float64) float64 {
	figures := make([]float64, len(rounds))
	for i, round := range rounds {
		figures[i] = figure(round)
	}
	return median(figures)
}
