// Package migrations owns the schema: River's, then the goose files beside this one, and what workers may do with it.
// A released file is never edited, because databases and backups name its number.
package migrations

import (
	"context"
	"embed"
	"errors"
	"fmt"
	"time"

	"github.com/jackc/pgx/v5"
	"github.com/jackc/pgx/v5/pgxpool"
	"github.com/jackc/pgx/v5/stdlib"
	"github.com/pressly/goose/v3"

	"github.com/botarena/botarena/internal/queue"
)

//go:embed *.sql
var files embed.FS

const (
	ourLedger = "goose_db_version"
	// lockKey is "botarena" in ASCII. Every release must take the same lock.
	lockKey int64 = 0x626f746172656e61
)

// Version names a schema by the last migration applied, of ours and of River's.
type Version struct {
	Botarena int64 `json:"botarena"`
	River    int   `json:"river"`
}

// IsLedger reports whether a table records migrations, and so describes the schema, not the data.
func IsLedger(table string) bool { return table == ourLedger || table == queue.Ledger }

// Apply brings the database up to this program's schema. Any number of processes may call it at
// once. A schema from a later release is refused.
func Apply(ctx context.Context, pool *pgxpool.Pool) error {
	return withMigrator(ctx, pool, func(m *migrator) error {
		unfinished, err := hasTable(ctx, pool, fillMarker)
		if err != nil {
			return err
		}
		if unfinished {
			return errors.New("a restore into this database did not finish; run `botarena restore` again")
		}
		return m.upToLatest(ctx)
	})
}

// Querier is a pool or a transaction.
type Querier interface {
	QueryRow(ctx context.Context, sql string, args ...any) pgx.Row
}

// Current returns the version of the database's schema: zero for an empty database.
func Current(ctx context.Context, db Querier) (Version, error) {
	ours, err := lastApplied(ctx, db, ourLedger, "version_id")
	if err != nil {
		return Version{}, err
	}
	river, err := lastApplied(ctx, db, queue.Ledger, "version")
	return Version{Botarena: ours, River: int(river)}, err
}

func lastApplied(ctx context.Context, db Querier, ledger, column string) (last int64, err error) {
	if found, err := hasTable(ctx, db, ledger); err != nil || !found {
		return 0, err
	}
	err = db.QueryRow(ctx, "SELECT coalesce(max("+column+"), 0) FROM "+ledger).Scan(&last)
	return last, err
}

func hasTable(ctx context.Context, db Querier, name string) (found bool, err error) {
	err = db.QueryRow(ctx, "SELECT to_regclass($1) IS NOT NULL", name).Scan(&found)
	return found, err
}

func (v Version) newerThan(other Version) bool {
	return v.Botarena > other.Botarena || v.River > other.River
}

func (v Version) String() string { return fmt.Sprintf("%d (River %d)", v.Botarena, v.River) }

type migrator struct {
	pool  *pgxpool.Pool
	ours  *goose.Provider
	river *queue.Schema
}

// withMigrator runs work while no other process changes the schema.
func withMigrator(ctx context.Context, pool *pgxpool.Pool, work func(*migrator) error) error {
	unlock, err := lock(ctx, pool)
	if err != nil {
		return fmt.Errorf("cannot reach the database: %w", err)
	}
	defer unlock()

	db := stdlib.OpenDBFromPool(pool)
	defer db.Close()
	ours, err := goose.NewProvider(goose.DialectPostgres, db, files, goose.WithTableName(ourLedger))
	if err != nil {
		return err
	}
	river, err := queue.OpenSchema(pool)
	if err != nil {
		return err
	}
	return work(&migrator{pool: pool, ours: ours, river: river})
}

// lock takes a connection out of the pool for good: closing it frees the lock, as a crash would.
func lock(ctx context.Context, pool *pgxpool.Pool) (unlock func(), err error) {
	pooled, err := pool.Acquire(ctx)
	if err != nil {
		return nil, err
	}
	conn := pooled.Hijack()
	unlock = func() { _ = conn.Close(context.WithoutCancel(ctx)) }
	// Polling, because a statement that waits for the lock would block CREATE INDEX CONCURRENTLY.
	for {
		var locked bool
		if err := conn.QueryRow(ctx, "SELECT pg_try_advisory_lock($1)", lockKey).Scan(&locked); err != nil {
			unlock()
			return nil, err
		}
		if locked {
			return unlock, nil
		}
		time.Sleep(50 * time.Millisecond)
	}
}

func (m *migrator) latest() Version {
	ours := m.ours.ListSources()
	return Version{Botarena: ours[len(ours)-1].Version, River: m.river.Latest()}
}

func (m *migrator) upToLatest(ctx context.Context) error {
	if err := m.upTo(ctx, m.latest()); err != nil {
		return err
	}
	return regrant(ctx, m.pool)
}

func newerSchemaError(current, known Version) error {
	return fmt.Errorf("the database has schema %s, which is newer than this botarena's %s; "+
		"nothing was changed. Upgrade botarena, or restore an older backup into a new database", current, known)
}

func (m *migrator) upTo(ctx context.Context, target Version) error {
	current, err := Current(ctx, m.pool)
	if err != nil {
		return err
	}
	if current.newerThan(target) {
		return newerSchemaError(current, target)
	}
	if current.River < target.River {
		if err := m.river.UpTo(ctx, target.River); err != nil {
			return fmt.Errorf("migrating the queue's tables: %w", err)
		}
	}
	if current.Botarena < target.Botarena {
		if _, err := m.ours.UpTo(ctx, target.Botarena); err != nil {
			return fmt.Errorf("migrating the database: %w", err)
		}
	}
	return nil
}
