package entrants

import (
	"context"
	"time"

	"github.com/botarena/botarena/internal/contest"
	"github.com/botarena/botarena/internal/problem"
	"github.com/botarena/botarena/internal/queue"
	"github.com/botarena/botarena/internal/store"
)

// QueueReferenceGames asks for the games against reference bots that a contest's entrants lack: those of its open
// rerun, and of the reruns behind its leaderboards. Hold the contest's lock.
func QueueReferenceGames(ctx context.Context, tx *store.Tx, jobs *queue.Queue, c contest.Contest) (err error) {
	defer problem.Doing(&err, "queue the games against the reference bots of %s", c.Slug)
	added, err := tx.AddReferenceSeries(ctx, c.ID, c.Game.Symmetric())
	if err != nil {
		return err
	}
	tasks := make([]queue.Assess, len(added))
	for i, series := range added {
		tasks[i] = queue.Assess{Task: queue.PlayReference, ID: series.ID, Languages: c.WithReferee(series.Languages...), ForFinals: c.Closed(time.Now())}
	}
	return jobs.AddAssessments(ctx, tx, tasks...)
}

// ReferenceGames counts the games that a league's contestants would play against some reference bots.
func (l League) ReferenceGames(c contest.Contest, references []contest.ReferenceBot) (games int64) {
	for _, entrant := range l.Entrants {
		division, _ := c.Game.Division(entrant.Division) // it is one of the league's
		for _, reference := range references {
			if !entrant.House && reference.Status != contest.ReferenceFailed && reference.Meets(c, division.Role) {
				games += int64(reference.Seeds) * c.MatchesPerDeal()
			}
		}
	}
	return games
}
