package main

import (
	"context"
	"errors"
	"fmt"
	"log"
	"net/http"
	"slices"
	"sync"
	"time"

	"golang.org/x/sync/errgroup"

	"github.com/botarena/botarena/internal/api/client"
	"github.com/botarena/botarena/internal/api/wire"
)

const (
	eveningSlots = 2
	// arrivalGap spreads thirty users over a minute.
	arrivalGap = 2 * time.Second
	// The regulars' league is the one that is rerun. All other Pac-Man bots go to the crowd's.
	regularsLeague, crowdLeague = "silver", "bronze"
	// askAfter is when a slow bot's author looks at the expected wait.
	askAfter = 8 * time.Second
)

// evening is a class that submits slow bots all at once, while the ladder and a rerun are being played.
type evening struct {
	*site
	cast
	began time.Time

	mu sync.Mutex
	// regulars, crowd and newcomers hold submissions.
	regulars, crowd, newcomers []int64
	// promised is, by submission, when its author was told that it would have its first rank.
	promised map[int64]promise
	// tryStarts are the seconds from asking for a try-out until its first turns could be seen.
	tryStarts  []float64
	mostPaused float64
}

type promise struct{ made, due time.Time }

func measureEvening(ctx context.Context, b *bench) (rows []row, err error) {
	// Warming the other languages' compilers would take minutes, once.
	b.settings = []string{"BOTARENA_LANGUAGES=cpp"}
	defer func() { b.settings = nil }()
	if err := b.found(ctx, "evening"); err != nil {
		return nil, err
	}
	err = b.with(ctx, "evening", eveningSlots, func(s *site) error {
		e := &evening{site: s, promised: map[int64]promise{}}
		var err error
		e.cast, err = b.castEvening(ctx, s)
		if err != nil {
			return wrap(err, "prepare the users and their bots")
		}
		for _, part := range []func(context.Context) ([]row, error){e.measureQuickRerun, e.measureCrowd, e.measureFinals} {
			found, err := part(ctx)
			rows = append(rows, found...)
			if err != nil {
				return err
			}
		}
		return nil
	})
	return rows, err
}

// open ranks the regulars, and starts a rerun of their league that outlasts the evening.
func (e *evening) open(ctx context.Context) (rerun wire.Rerun, err error) {
	if _, err := e.db.Exec(ctx, `UPDATE contests SET ladder_games = 100`); err != nil {
		return rerun, err
	}
	for _, regular := range e.regularUsers {
		if err := e.submit(ctx, regular, e.slowPacman(regularsLeague), &e.regulars); err != nil {
			return rerun, err
		}
	}
	if err := e.untilRanked(ctx, e.regulars); err != nil {
		return rerun, err
	}
	rerun, err = e.startRerun(ctx, regularsLeague, 1000)
	if err != nil {
		return rerun, err
	}
	return rerun, e.until(ctx, `SELECT deals_planned > 0 FROM runs WHERE rerun_id = $1`, rerun.ID)
}

func (e *evening) measureCrowd(ctx context.Context) ([]row, error) {
	rerun, err := e.open(ctx)
	if err != nil {
		return nil, wrap(err, "rank the regulars and start their rerun")
	}
	log.Printf("  %d users submit", len(e.crowdUsers))
	watching, stopWatching := context.WithCancel(ctx)
	defer stopWatching()
	var watcher errgroup.Group
	watcher.Go(func() error { return e.watchPauses(watching) })
	if err := e.playScript(ctx); err != nil {
		return nil, err
	}
	if err := e.untilRanked(ctx, slices.Concat(e.crowd, e.newcomers)); err != nil {
		return nil, err
	}
	stopWatching()
	if err := watcher.Wait(); err != nil {
		return nil, err
	}
	rows, err := e.judge(ctx, rerun.ID)
	return rows, errors.Join(err, e.admin.Do(ctx, http.MethodPost, fmt.Sprintf("/reruns/%d/cancel", rerun.ID), nil, nil))
}

// playScript has everyone act at their time, and returns when all have.
func (e *evening) playScript(ctx context.Context) error {
	e.began = time.Now()
	script, ctx := errgroup.WithContext(ctx)
	at := func(after time.Duration, what string, act func() error) {
		script.Go(func() error {
			if err := pause(ctx, after); err != nil {
				return err
			}
			return wrap(act(), what)
		})
	}
	at(0, "queue slow builds", func() error { return e.submitVersions(ctx, e.flooder, e.slowBuild, max(2, len(e.crowdUsers)/3)) })
	at(time.Second, "queue two builds", func() error { return e.submitVersions(ctx, e.hasty, e.fastPacman, 2) })
	for i, user := range e.crowdUsers {
		at(time.Duration(i)*arrivalGap, "submit a slow bot", func() error { return e.submitSlow(ctx, user, i) })
	}
	// The last newcomer comes with the last of the crowd, when the queue is longest.
	gap := time.Duration(len(e.crowdUsers)) * arrivalGap / time.Duration(len(e.newcomerUsers))
	for i, user := range e.newcomerUsers {
		arrival := time.Duration(i+1) * gap
		at(arrival, "submit a fast bot", func() error { return e.submit(ctx, user, e.fastPacman(), &e.newcomers) })
		at(arrival-gap/3, "try it", func() error { return e.try(ctx, user) })
	}
	return script.Wait()
}

func pause(ctx context.Context, d time.Duration) error {
	select {
	case <-time.After(d):
		return nil
	case <-ctx.Done():
		return ctx.Err()
	}
}

func (e *evening) submit(ctx context.Context, user *client.Client, sent entry, list *[]int64) error {
	id, err := user.Submit(ctx, sent.contest, sent.SubmissionRequest)
	e.mu.Lock()
	defer e.mu.Unlock()
	*list = append(*list, id)
	return err
}

func (e *evening) submitVersions(ctx context.Context, user *client.Client, next func() entry, count int) error {
	var ids []int64
	for range count {
		if err := e.submit(ctx, user, next(), &ids); err != nil {
			return err
		}
	}
	return nil
}

// submitSlow sends the bot of one of the crowd, who then asks how long it will take.
func (e *evening) submitSlow(ctx context.Context, user *client.Client, number int) error {
	sent := e.slowBot(number)
	id, err := user.Submit(ctx, sent.contest, sent.SubmissionRequest)
	if err != nil {
		return err
	}
	if err := pause(ctx, askAfter); err != nil {
		return err
	}
	seen, err := user.Submission(ctx, id)
	e.mu.Lock()
	defer e.mu.Unlock()
	e.crowd = append(e.crowd, id)
	if seen.WaitSeconds > 0 {
		e.promised[id] = promise{time.Now(), time.Now().Add(time.Duration(seen.WaitSeconds) * time.Second)}
	}
	return err
}

// try sets a regular's slow bot against the house, and watches until more turns have followed the first.
func (e *evening) try(ctx context.Context, user *client.Client) error {
	var house int64
	err := e.db.QueryRow(ctx, `SELECT active_id FROM bots WHERE owner_id = 1 AND division = $1 ORDER BY id LIMIT 1`, regularsLeague).Scan(&house)
	if err != nil {
		return err
	}
	asked := time.Now()
	created, err := client.Post[wire.Created](ctx, user, "/contests/pacman/matches", wire.MatchRequest{Seats: []int64{e.regulars[0], house}})
	if err != nil {
		return err
	}
	for seen := (wire.LiveMatch{}); ; {
		path := fmt.Sprintf("/matches/%d/live?take=%d&from=%d", created.ID, seen.Take, len(seen.Frames))
		live, err := client.Get[wire.LiveMatch](ctx, user, path)
		switch {
		case err != nil:
			return err
		case live.Status != "pending":
			return fmt.Errorf("match %d was %s before its turns could be followed", created.ID, live.Status)
		case len(live.Frames) > 0 && live.First > 0:
			return nil
		case len(live.Frames) > 0 && seen.Take == 0:
			seen = live
			e.mu.Lock()
			e.tryStarts = append(e.tryStarts, time.Since(asked).Seconds())
			e.mu.Unlock()
		}
		if err := pause(ctx, 100*time.Millisecond); err != nil {
			return err
		}
	}
}

// untilRanked asks seldom, since it shares the cores with the bots.
func (e *evening) untilRanked(ctx context.Context, ids []int64) error {
	const patience = 10 * time.Minute
	for began := time.Now(); time.Since(began) < patience; {
		var ranked, failed int
		err := e.db.QueryRow(ctx, `SELECT count(*) FILTER (WHERE status = 'ranked'), count(*) FILTER (WHERE status = 'failed')
			FROM submissions WHERE id = ANY($1)`, ids).Scan(&ranked, &failed)
		if err != nil || ranked == len(ids) {
			return err
		}
		if failed > 0 {
			return fmt.Errorf("%d of the submissions %v failed", failed, ids)
		}
		if err := pause(ctx, time.Second/2); err != nil {
			return err
		}
	}
	return fmt.Errorf("not all of the submissions %v were ranked within %v", ids, patience)
}

// watchPauses notes the most matches that are paused at once, until the context ends.
func (e *evening) watchPauses(ctx context.Context) error {
	for pause(ctx, time.Second/2) == nil {
		paused, err := e.metric(context.WithoutCancel(ctx), "botarena_paused_matches")
		if err != nil {
			return err
		}
		e.mostPaused = max(e.mostPaused, paused)
	}
	return nil
}
