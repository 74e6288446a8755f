package queue

import (
	"context"
	"fmt"
	"log/slog"
	"time"

	"github.com/jackc/pgx/v5"
)

// reindexLock is the key of the advisory lock that lets one server reindex at a time.
const reindexLock = 0x626f7402

// ReindexDaily rebuilds the indexes of River's table at midnight UTC, since its rows come and go so fast that they bloat.
// River would leave that to its leader, which is a worker, and the workers' role does not own the table.
func (q *Queue) ReindexDaily(ctx context.Context) {
	const day = 24 * time.Hour
	for {
		select {
		case <-time.After(time.Until(time.Now().Truncate(day).Add(day))):
		case <-ctx.Done():
			return
		}
		if err := q.reindex(ctx); err != nil && ctx.Err() == nil {
			slog.Warn("could not rebuild the queue's indexes", "error", err)
		}
	}
}

// reindex delays no job. It has a connection of its own, whose end frees the lock.
func (q *Queue) reindex(ctx context.Context) error {
	conn, err := pgx.ConnectConfig(ctx, q.db.Pool.Config().ConnConfig)
	if err != nil {
		return fmt.Errorf("connect: %w", err)
	}
	defer conn.Close(context.WithoutCancel(ctx))
	var locked bool
	if err := conn.QueryRow(ctx, `SELECT pg_try_advisory_lock($1)`, reindexLock).Scan(&locked); err != nil || !locked {
		return err
	}
	// A rebuild that was interrupted leaves copies, which every insert would have to keep up.
	var statements []string
	err = conn.QueryRow(ctx, `SELECT ARRAY(SELECT 'DROP INDEX CONCURRENTLY ' || indexrelid::regclass FROM pg_index
		WHERE indrelid = 'river_job'::regclass AND NOT indisvalid AND indexrelid::regclass::text ~ '_cc(new|old)\d*$')`).Scan(&statements)
	if err != nil {
		return fmt.Errorf("find what an earlier rebuild left: %w", err)
	}
	for _, statement := range append(statements, `REINDEX TABLE CONCURRENTLY river_job`) {
		if _, err := conn.Exec(ctx, statement); err != nil {
			return fmt.Errorf("%s: %w", statement, err)
		}
	}
	return nil
}
