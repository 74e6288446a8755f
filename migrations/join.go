package migrations

import (
	"context"
	"errors"
	"fmt"
	"log/slog"
	"time"

	"github.com/jackc/pgx/v5/pgconn"
	"github.com/jackc/pgx/v5/pgxpool"
)

// joinPoll is how often a worker looks whether the server has migrated.
const joinPoll = time.Second

// Join is Apply for a worker. With a role that may not change the schema, it waits until a server has done so.
func Join(ctx context.Context, pool *pgxpool.Pool) error {
	var mayMigrate bool
	err := pool.QueryRow(ctx, `SELECT coalesce(has_schema_privilege(current_schema(), 'CREATE'), false)`).Scan(&mayMigrate)
	if err != nil {
		return fmt.Errorf("cannot reach the database: %w", err)
	}
	if mayMigrate {
		return Apply(ctx, pool)
	}
	for logged := ""; ; {
		obstacle, err := obstacleToJoining(ctx, pool)
		if err != nil || obstacle == "" {
			return err
		}
		if obstacle != logged {
			slog.WarnContext(ctx, "the worker waits for the server", "because", obstacle)
			logged = obstacle
		}
		select {
		case <-time.After(joinPoll):
		case <-ctx.Done():
			return ctx.Err()
		}
	}
}

// obstacleToJoining holds the migrations' lock, so that it never sees a new schema with the old grants.
func obstacleToJoining(ctx context.Context, pool *pgxpool.Pool) (obstacle string, err error) {
	err = withMigrator(ctx, pool, func(m *migrator) error {
		current, err := Current(ctx, pool)
		switch {
		case IsDenied(err):
			obstacle = "its role has no rights in this database; start `botarena serve` with --worker-role " + pool.Config().ConnConfig.User
		case err != nil:
			return fmt.Errorf("read the database's schema: %w", err)
		case current.newerThan(m.latest()):
			return newerSchemaError(current, m.latest())
		case current != m.latest():
			obstacle = fmt.Sprintf("the database has schema %s and this botarena needs %s; start `botarena serve` of this release", current, m.latest())
		}
		return nil
	})
	return obstacle, err
}

// IsDenied reports whether PostgreSQL refused a statement because its role lacks a right.
func IsDenied(err error) bool {
	const insufficientPrivilege = "42501"
	refusal, ok := errors.AsType[*pgconn.PgError](err)
	return ok && refusal.Code == insufficientPrivilege
}
