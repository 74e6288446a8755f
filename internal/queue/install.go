package queue

import (
	"context"
	"time"

	"github.com/riverqueue/river"

	"github.com/botarena/botarena/internal/problem"
	"github.com/botarena/botarena/internal/store"
)

// Install checks a version of a game, and makes it ready or failed.
type Install struct {
	GameVersionID int64 `json:"game_version_id"`
	// Languages are empty until a worker has read the game and found that it lacks one.
	Languages []string `json:"languages"`
}

// Kind names the job in River.
func (Install) Kind() string { return "install" }

// AddInstall asks for a version of a game to be checked.
func (q *Queue) AddInstall(ctx context.Context, tx *store.Tx, gameVersionID int64) (err error) {
	defer problem.Doing(&err, "queue the check of game version %d", gameVersionID)
	workers, err := tx.LiveWorkers(ctx)
	if err != nil {
		return err
	}
	options := &river.InsertOpts{Queue: BuildLane.in(route(workers, nil)), Priority: int(Urgent)}
	_, err = q.client.InsertTx(ctx, tx.Pgx, Install{GameVersionID: gameVersionID, Languages: []string{}}, options)
	return err
}

type installWorker struct {
	river.WorkerDefaults[Install]
	handlers Handlers
}

// Timeout is beyond the limit that a check sets itself.
func (*installWorker) Timeout(*river.Job[Install]) time.Duration { return time.Hour }

func (w *installWorker) Work(ctx context.Context, job *river.Job[Install]) error {
	return w.handlers.Install(ctx, job.ID, job.Args.GameVersionID)
}

// ForgetCancelledDeals deletes a contest's parked jobs whose matches have all been called off.
func (q *Queue) ForgetCancelledDeals(ctx context.Context, tx *store.Tx, contestID int64) (err error) {
	defer problem.Doing(&err, "forget the cancelled deals of contest %d", contestID)
	_, err = tx.Pgx.Exec(ctx, `DELETE FROM river_job WHERE `+isParked+` AND kind = $2 AND (
		SELECT bool_and(contest_id = $1 AND status = 'cancelled') FROM matches
		WHERE id = ANY(ARRAY(SELECT jsonb_array_elements_text(args->'match_ids')::bigint)))`, contestID, Play{}.Kind())
	return err
}
