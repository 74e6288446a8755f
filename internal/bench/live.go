package main

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"log"
	"math"
	"math/rand/v2"
	"net/http"
	"slices"
	"sync/atomic"
	"time"

	"golang.org/x/sync/errgroup"
)

const (
	liveRate = 200
	// liveTime is the least that a load lasts. It goes on until its newcomer is ranked, and leastRefreshes have been made.
	liveTime       = 30 * time.Second
	leastRefreshes = 3
	// The followers arrive evenly over arrivalTime, and the newcomer comes when they are all there.
	arrivalTime = 10 * time.Second
	// slowestMillis bounds p99.
	slowestMillis = 100
	// The search for the highest rate tries each for stepTime, which takes in at least one refresh.
	rateStep, highestRate = 100, 2000
	stepTime              = 8 * time.Second
)

// livePages adds the frames, which a replay's page fetches.
var livePages = append(slices.Clone(pages),
	page{"replay's frames", func(z size) string { return fmt.Sprintf("/matches/%d/frames", anyReplay(z)) }})

// liveRound is what was measured on one server, from its start.
type liveRound struct {
	took     *timings
	newcomer time.Duration
	// played is the ladder's matches a second, and fewestUpdates is of the follower who got the standings least often.
	played, megabytes        float64
	refreshes, fewestUpdates int64
}

func measureLive(ctx context.Context, b *bench) ([]row, error) {
	b = b.withFewLanguages()
	var rates []int
	rounds, err := b.liveRounds(ctx, largeContest, func(ctx context.Context, c *crowd) error {
		from := liveRate + 2*rateStep
		if len(rates) > 0 {
			from = max(rateStep, rates[len(rates)-1])
		}
		rate, err := c.highestRate(ctx, from)
		rates = append(rates, rate)
		return err
	})
	if err != nil {
		return nil, err
	}
	loads := loadsOf(rounds)
	rows := []row{atMost(fmt.Sprintf("a live site at %d requests a second, p99 of all", liveRate), millisOf(loads, 0.99, everyKind), slowestMillis, " ms")}
	kinds := []string{arrivalKind, refetchKind}
	for _, page := range livePages {
		kinds = append(kinds, page.name)
	}
	for _, kind := range kinds {
		rows = append(rows, row{what: "  " + kind, measured: fmt.Sprintf("%.1f ms at the median, %.0f ms at p99", millisOf(loads, 0.5, kind), millisOf(loads, 0.99, kind))})
	}
	count := func(what string, figure func(liveRound) float64) row {
		return row{what: what, measured: fmt.Sprintf("%.0f", medianOf(rounds, figure))}
	}
	return append(rows,
		atMost("  a pasted C++ bot to its first rank", medianOf(rounds, liveRound.newcomerSeconds), 10, " s"),
		atMost("  the server's peak memory", medianOf(rounds, liveRound.peakMegabytes), 500, " MB"),
		count("  ladder matches a second", func(r liveRound) float64 { return r.played }),
		count("  ratings refreshes", func(r liveRound) float64 { return float64(r.refreshes) }),
		count(fmt.Sprintf("  fewest updates that one of %d followers got", openStreams), func(r liveRound) float64 { return float64(r.fewestUpdates) }),
		row{what: fmt.Sprintf("  the highest rate with p99 within %d ms", slowestMillis), measured: fmt.Sprintf("%d a second, of %v", median(rates), rates)},
	), nil
}

func (r liveRound) newcomerSeconds() float64 { return r.newcomer.Seconds() }
func (r liveRound) peakMegabytes() float64   { return r.megabytes }

func loadsOf(rounds []liveRound) (loads []*timings) {
	for _, round := range rounds {
		loads = append(loads, round.took)
	}
	return loads
}

// liveRounds starts a server for each round, so that each begins with nothing cached. Afterwards, unless it is nil,
// then has the server while the followers are still there.
func (b *bench) liveRounds(ctx context.Context, z size, then func(context.Context, *crowd) error) ([]liveRound, error) {
	name, err := b.generated(ctx, z, endlessLadder)
	if err != nil {
		return nil, err
	}
	rounds := make([]liveRound, b.rounds)
	for i := range rounds {
		err := b.with(ctx, name, b.cores, func(s *site) error {
			c := newCrowd(s, z)
			return c.whileFollowing(ctx, func(ctx context.Context) (err error) {
				rounds[i], err = b.liveRound(ctx, c)
				if err != nil || then == nil {
					return err
				}
				return then(ctx, c)
			})
		})
		if err != nil {
			return nil, err
		}
	}
	return rounds, nil
}

func (b *bench) liveRound(ctx context.Context, c *crowd) (round liveRound, err error) {
	round.took = c.took.Load()
	began, timeIsUp := time.Now(), after(liveTime)
	var ranked atomic.Bool
	var refreshes atomic.Int64
	over := func() bool { return timeIsUp() && ranked.Load() && refreshes.Load() >= leastRefreshes }

	all, running := errgroup.WithContext(ctx)
	all.Go(func() error { return c.traffic(liveRate).send(running, over, round.took) })
	all.Go(func() error { return c.site.countRefreshes(running, over, &refreshes) })
	all.Go(func() (err error) {
		defer ranked.Store(true)
		time.Sleep(arrivalTime)
		name := fmt.Sprint("newcomer ", began.Unix()) // which also makes it a source that was never built
		round.newcomer, err = b.paste(running, c.site, rerunLeague, name, name)
		return err
	})
	if err := all.Wait(); err != nil {
		return round, err
	}
	c.took.Store(&timings{})

	round.refreshes, round.fewestUpdates = refreshes.Load(), c.fewestUpdates()
	err = c.site.db.QueryRow(ctx, `SELECT count(*) / $3::float8 FROM matches WHERE id > $1 AND kind = 'ladder' AND status = 'done' AND finished_at > $2`,
		generatedIDs+c.size.matches, began, time.Since(began).Seconds()).Scan(&round.played)
	if err != nil {
		return round, fmt.Errorf("count the ladder's matches: %w", err)
	}
	if round.played < 1 || round.fewestUpdates < 2 {
		return round, fmt.Errorf("the site was not live: %.1f matches a second, and a follower with %d updates", round.played, round.fewestUpdates)
	}
	log.Printf("p99 %.0f ms, and a first rank in %.1f s", round.took.millis(0.99, everyKind), round.newcomer.Seconds())
	round.megabytes, err = c.site.megabytes("VmHWM")
	return round, err
}

// countRefreshes counts those of the generated run since the server began.
func (s *site) countRefreshes(ctx context.Context, over func() bool, count *atomic.Int64) error {
	const patience = 10 * time.Minute
	for last := s.began; !over(); time.Sleep(250 * time.Millisecond) {
		var fitted time.Time
		if err := s.db.QueryRow(ctx, `SELECT max(fitted_at) FROM runs WHERE `+generatedRun).Scan(&fitted); err != nil {
			return fmt.Errorf("find the last refresh: %w", err)
		}
		if fitted.After(last) {
			last = fitted
			count.Add(1)
		}
		if time.Since(last) > patience {
			return fmt.Errorf("the ratings were last refreshed at %s", last)
		}
	}
	return nil
}

// crowd is the readers of a site.
type crowd struct {
	site      *site
	size      size
	browser   *http.Client
	followers []*follower
	took      atomic.Pointer[timings]
}

// newCrowd has half of its followers on the leaderboard's first page, a tenth on the contest's front page, and the rest on any page of the leaderboard.
func newCrowd(s *site, z size) *crowd {
	c := &crowd{site: s, size: z, browser: newBrowser()}
	c.took.Store(&timings{})
	for i := range openStreams {
		path := leaderboardPath(1 + rand.IntN(z.bots/rowsPerPage))
		switch {
		case i%2 == 0:
			path = leaderboardPath(1)
		case i%10 == 1:
			path = "/contests/pacman"
		}
		c.followers = append(c.followers, &follower{reader: c.anyReader(), path: path, took: &c.took})
	}
	return c
}

// anyReader is logged in one time in three, and reads Japanese one time in four. Readers are spread over
// 256 addresses, since visitors who share one take turns at replays.
func (c *crowd) anyReader() reader {
	r := reader{browser: c.browser, site: c.site.url, address: fmt.Sprint("192.0.2.", rand.IntN(256))}
	if rand.IntN(3) == 0 {
		r.login = fmt.Sprint("login", 1+rand.IntN(c.size.bots))
	}
	if rand.IntN(4) == 0 {
		r.language = "ja"
	}
	return r
}

func (c *crowd) traffic(rate int) traffic {
	return traffic{rate: rate, size: c.size, pages: livePages, reader: c.anyReader}
}

// whileFollowing runs work while the followers arrive and stay. It fails if one of them does.
func (c *crowd) whileFollowing(ctx context.Context, work func(context.Context) error) error {
	defer c.browser.CloseIdleConnections()
	finished := errors.New("the work is done")
	all, ctx := errgroup.WithContext(ctx)
	began := time.Now()
	for i, f := range c.followers {
		all.Go(func() error {
			due := began.Add(arrivalTime * time.Duration(i) / openStreams)
			time.Sleep(time.Until(due))
			return f.follow(ctx, due)
		})
	}
	all.Go(func() error { return cmp.Or(work(ctx), finished) })
	if err := all.Wait(); !errors.Is(err, finished) {
		return err
	}
	return nil
}

func (c *crowd) fewestUpdates() int64 {
	fewest := int64(math.MaxInt64)
	for _, f := range c.followers {
		fewest = min(fewest, f.updates.Load())
	}
	return fewest
}

// highestRate steps up from a rate for as long as it holds, or else down until one does.
func (c *crowd) highestRate(ctx context.Context, rate int) (int, error) {
	held, failed := 0, highestRate+rateStep
	for held+rateStep < failed {
		holds, err := c.holds(ctx, rate)
		if err != nil {
			return 0, err
		}
		if holds {
			held, rate = rate, rate+rateStep
		} else {
			failed, rate = rate, rate-rateStep
		}
	}
	return held, nil
}

func (c *crowd) holds(ctx context.Context, rate int) (bool, error) {
	took := &timings{}
	c.took.Store(took)
	err := c.traffic(rate).send(ctx, after(stepTime), took)
	if refused, ok := errors.AsType[statusError](err); ok && refused.status == http.StatusTooManyRequests {
		log.Printf("at %d a second, %v", rate, refused)
		return false, nil
	}
	if err != nil {
		return false, err
	}
	p99 := took.millis(0.99, everyKind)
	log.Printf("at %d a second, p99 is %.0f ms", rate, p99)
	return p99 <= slowestMillis, nil
}
