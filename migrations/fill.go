package migrations

import (
	"context"
	"errors"
	"fmt"

	"github.com/jackc/pgx/v5"
	"github.com/jackc/pgx/v5/pgxpool"
)

// fillMarker is a table that exists from the start of a Fill until its data is committed.
// It lets an interrupted Fill be run again, and keeps a server off the half-made database.
const fillMarker = "unfinished_restore"

// ErrUsed means that Fill was given a database that already has tables.
var ErrUsed = errors.New("the database is already in use")

// Fill gives an empty database the schema of this or an earlier release, lets load write rows in one
// transaction, and then migrates those rows up to this program's schema.
func Fill(ctx context.Context, pool *pgxpool.Pool, version Version, load func(pgx.Tx) error) error {
	return withMigrator(ctx, pool, func(m *migrator) error {
		if version.newerThan(m.latest()) {
			return fmt.Errorf("the backup has schema %s, which is newer than this botarena's %s; upgrade botarena", version, m.latest())
		}
		if err := claim(ctx, pool, version); err != nil {
			return err
		}
		if err := m.upTo(ctx, version); err != nil {
			return err
		}
		err := pgx.BeginFunc(ctx, pool, func(tx pgx.Tx) error {
			if _, err := tx.Exec(ctx, "DROP TABLE "+fillMarker); err != nil {
				return err
			}
			return load(tx)
		})
		if err != nil {
			return err
		}
		return m.upToLatest(ctx)
	})
}

// claim marks an empty database, or accepts one that an interrupted Fill left no further than version.
func claim(ctx context.Context, pool *pgxpool.Pool, version Version) error {
	var tables, markers int
	err := pool.QueryRow(ctx, `SELECT count(*), count(*) FILTER (WHERE tablename = $1)
		FROM pg_tables WHERE schemaname = current_schema()`, fillMarker).Scan(&tables, &markers)
	if err != nil {
		return err
	}
	if tables == 0 {
		_, err := pool.Exec(ctx, "CREATE TABLE "+fillMarker+" ()")
		return err
	}
	current, err := Current(ctx, pool)
	if err == nil && (markers == 0 || current.newerThan(version)) {
		return ErrUsed
	}
	return err
}
