package main

import (
	"context"
	"fmt"
	"log"
	"net/http"
	"time"

	"github.com/botarena/botarena/internal/api/client"
	"github.com/botarena/botarena/internal/api/wire"
)

// estimateFactor is how far an estimate may be off, either way.
const estimateFactor = 1.5

// timedRerun is a round robin that was played to its end. Its times are in seconds.
type timedRerun struct {
	id              int64
	estimated, took float64
	// The rest was said, and then taken, once a third of its matches were played.
	restEstimated, restTook float64
}

func (r timedRerun) rows(what string) []row {
	whole := atMost("the estimate of "+what+", off by", factorBetween(r.estimated, r.took), estimateFactor, "×")
	whole.measured += fmt.Sprintf(" (%.0f s for %.1f s)", r.estimated, r.took)
	rest := atMost("  that of its rest, a third of the way", factorBetween(r.restEstimated, r.restTook), estimateFactor, "×")
	rest.measured += fmt.Sprintf(" (%.0f s for %.1f s)", r.restEstimated, r.restTook)
	return []row{whole, rest}
}

// measureQuickRerun is for the house bots alone, before anybody has come. An earlier rerun gives them a past,
// as their only other games were played beside the builds of the server's first start.
func (e *evening) measureQuickRerun(ctx context.Context) ([]row, error) {
	const earlierSeeds, seeds = 20, 80
	if err := e.until(ctx, `NOT EXISTS (SELECT FROM submissions WHERE status <> 'ranked')`); err != nil {
		return nil, err
	}
	if _, err := e.timeRerun(ctx, crowdLeague, earlierSeeds); err != nil {
		return nil, wrap(err, "rerun the house bots for the first time")
	}
	rerun, err := e.timeRerun(ctx, crowdLeague, seeds)
	if err != nil {
		return nil, wrap(err, "rerun the house bots")
	}
	return rerun.rows("a rerun of fast bots"), nil
}

// measureFinals lets the deadline pass while the ladder still owes the crowd hours of games.
func (e *evening) measureFinals(ctx context.Context) ([]row, error) {
	log.Print("  the deadline passes")
	if _, err := e.db.Exec(ctx, `UPDATE contests SET deadline = now() - interval '3 seconds' WHERE slug = 'pacman'`); err != nil {
		return nil, err
	}
	// Every pair plays the same maps, and a game on one can be five times as long as on another. Two maps would measure luck.
	const seeds = 6
	finals, err := e.timeRerun(ctx, regularsLeague, seeds)
	if err != nil {
		return nil, wrap(err, "play the finals")
	}
	var seconds float64
	err = e.db.QueryRow(ctx, `SELECT sum(millis)::float8 / 1000 FROM matches m JOIN runs r ON r.id = m.run_id WHERE r.rerun_id = $1`, finals.id).Scan(&seconds)
	share := atLeast("the finals' share of the slots, beside a busy ladder", 100*seconds/eveningSlots/finals.took, 70, "%")
	return append(finals.rows("finals of slow and fast bots"), share), err
}

func (e *evening) timeRerun(ctx context.Context, division string, seeds int) (timed timedRerun, err error) {
	request := wire.RerunRequest{Divisions: []string{division}, Format: "round_robin", SeedsPerPair: seeds}
	plan, err := client.Post[wire.RerunPlan](ctx, e.admin, "/contests/pacman/reruns/plan", request)
	if err != nil {
		return timed, err
	}
	began := time.Now()
	rerun, err := e.startRerun(ctx, division, seeds)
	if err != nil {
		return timed, err
	}
	if err := e.until(ctx, `SELECT played * 3 >= $2 FROM runs WHERE rerun_id = $1`, rerun.ID, plan.Matches); err != nil {
		return timed, err
	}
	asked := time.Now()
	rerun, err = client.Get[wire.Rerun](ctx, e.admin, fmt.Sprint("/reruns/", rerun.ID))
	if err != nil {
		return timed, err
	}
	if err := e.until(ctx, `SELECT status = 'finished' FROM reruns WHERE id = $1`, rerun.ID); err != nil {
		return timed, err
	}
	timed = timedRerun{
		id: rerun.ID, estimated: float64(plan.EstimatedSeconds), took: time.Since(began).Seconds(),
		restEstimated: float64(rerun.RemainingSeconds), restTook: time.Since(asked).Seconds(),
	}
	return timed, e.admin.Do(ctx, http.MethodPost, fmt.Sprintf("/reruns/%d/discard", rerun.ID), nil, nil)
}
