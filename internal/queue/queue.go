// Package queue is the only one that knows River, and owns all SQL on its table. It inserts jobs inside the
// transaction that calls for them, routes each to a pool of workers that can run it, runs a worker, and finds
// the jobs of workers that have died. It neither chooses the work nor does it.
//
// What it assumes of River beyond its documented API is pinned by contract_test.go, which an upgrade must pass.
package queue

import (
	"context"
	"fmt"
	"slices"
	"time"

	"github.com/jackc/pgx/v5"
	"github.com/riverqueue/river"
	"github.com/riverqueue/river/riverdriver/riverpgxv5"

	"github.com/botarena/botarena/internal/problem"
	"github.com/botarena/botarena/internal/store"
)

// MaxAttempts is how often a job is tried before it is parked.
const MaxAttempts = 10

// cooldown is the least time between two fetches, or two wake-up calls, of a queue.
// River's default would cap a worker at some twenty jobs a second.
const cooldown = time.Millisecond

// Priority orders the jobs of one queue, strictly.
type Priority int

// The priorities, most urgent first.
const (
	Urgent Priority = iota + 1
	Soon
	Normal
	Idle
)

// Fetch downloads a submission's URL.
type Fetch struct {
	SubmissionID int64 `json:"submission_id"`
}

// Kind names the job in River.
func (Fetch) Kind() string { return "fetch" }

// Build compiles a submission. With a RunID it does so again, for that rerun.
type Build struct {
	SubmissionID int64    `json:"submission_id"`
	RunID        int64    `json:"run_id,omitempty"`
	Languages    []string `json:"languages"`
}

// Kind names the job in River.
func (Build) Kind() string { return "build" }

// Play plays matches whose results are stored together.
type Play struct {
	MatchIDs  []int64  `json:"match_ids"`
	Languages []string `json:"languages"`
}

// Kind names the job in River.
func (Play) Kind() string { return "play" }

// Queue inserts jobs.
type Queue struct {
	db     *store.Store
	client *river.Client[pgx.Tx]
}

// New returns the queue in a database.
func New(db *store.Store) (*Queue, error) {
	client, err := river.NewClient(riverpgxv5.New(db.Pool), &river.Config{MaxAttempts: MaxAttempts, FetchCooldown: cooldown})
	if err != nil {
		return nil, fmt.Errorf("open the queue: %w", err)
	}
	return &Queue{db: db, client: client}, nil
}

// AddFetch asks for a submission's URL to be downloaded.
func (q *Queue) AddFetch(ctx context.Context, tx *store.Tx, submissionID int64, priority Priority) (err error) {
	defer problem.Doing(&err, "queue the fetch of submission %d", submissionID)
	_, err = q.client.InsertTx(ctx, tx.Pgx, Fetch{submissionID}, &river.InsertOpts{Queue: fetchQueue, Priority: int(priority)})
	return err
}

// AddBuilds asks for submissions to be compiled.
func (q *Queue) AddBuilds(ctx context.Context, tx *store.Tx, priority Priority, builds ...Build) (err error) {
	defer problem.Doing(&err, "queue %d builds", len(builds))
	workers, err := tx.LiveWorkers(ctx)
	if err != nil || len(builds) == 0 {
		return err
	}
	jobs := make([]river.InsertManyParams, len(builds))
	for i, build := range builds {
		jobs[i] = river.InsertManyParams{Args: build, InsertOpts: &river.InsertOpts{
			Queue: BuildLane.in(route(workers, build.Languages)), Priority: int(priority),
		}}
	}
	_, err = q.client.InsertManyTx(ctx, tx.Pgx, jobs)
	return err
}

// Deal is the matches of one job. As they end together, a seed that they share is not revealed early.
type Deal struct {
	Matches []store.Match
	// Languages are those of the seats; an empty one is not known yet, or a person's.
	Languages []string
	Lane      Lane
	Priority  Priority
	// Pool is chosen for the deal when it is empty.
	Pool string
}

// AddDeals creates the deals' matches, filling in their ids, and asks for them to be played.
func (q *Queue) AddDeals(ctx context.Context, tx *store.Tx, deals ...Deal) (err error) {
	defer problem.Doing(&err, "queue %d deals", len(deals))
	count := 0
	for _, deal := range deals {
		count += len(deal.Matches)
	}
	if count == 0 {
		return nil
	}
	ids, err := tx.NextMatchIDs(ctx, count)
	if err != nil {
		return err
	}
	jobs := make([]river.InsertManyParams, len(deals))
	for i, deal := range deals {
		play := Play{MatchIDs: ids[:len(deal.Matches)], Languages: distinct(deal.Languages)}
		ids = ids[len(deal.Matches):]
		if deal.Pool == "" {
			workers, err := tx.LiveWorkers(ctx)
			if err != nil {
				return err
			}
			deal.Pool = route(workers, play.Languages)
		}
		for j, id := range play.MatchIDs {
			deal.Matches[j].ID = id
		}
		jobs[i] = river.InsertManyParams{Args: play, InsertOpts: &river.InsertOpts{Queue: deal.Lane.in(deal.Pool), Priority: int(deal.Priority)}}
	}
	inserted, err := q.client.InsertManyTx(ctx, tx.Pgx, jobs)
	if err != nil {
		return err
	}
	matches := make([]store.Match, 0, count)
	for i, deal := range deals {
		for _, match := range deal.Matches {
			match.JobID = inserted[i].Job.ID
			matches = append(matches, match)
		}
	}
	return tx.CreateMatches(ctx, matches)
}

func distinct(languages []string) []string {
	known := []string{}
	for _, language := range languages {
		if language != "" && !slices.Contains(known, language) {
			known = append(known, language)
		}
	}
	return known
}
