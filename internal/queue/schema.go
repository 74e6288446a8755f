package queue

import (
	"context"
	"log/slog"

	"github.com/jackc/pgx/v5"
	"github.com/jackc/pgx/v5/pgxpool"
	"github.com/riverqueue/river/riverdriver/riverpgxv5"
	"github.com/riverqueue/river/rivermigrate"
)

// Ledger is the table in whose column `version` River records its migrations.
const Ledger = "river_migration"

// Schema migrates River's tables.
type Schema struct {
	migrator *rivermigrate.Migrator[pgx.Tx]
}

// OpenSchema changes nothing yet.
func OpenSchema(pool *pgxpool.Pool) (*Schema, error) {
	migrator, err := rivermigrate.New(riverpgxv5.New(pool), &rivermigrate.Config{Logger: slog.New(slog.DiscardHandler)})
	return &Schema{migrator}, err
}

// Latest is the version that this program's River needs.
func (s *Schema) Latest() int {
	all := s.migrator.AllVersions()
	return all[len(all)-1].Version
}

// UpTo applies the migrations up to a version.
func (s *Schema) UpTo(ctx context.Context, version int) error {
	_, err := s.migrator.Migrate(ctx, rivermigrate.DirectionUp, &rivermigrate.MigrateOpts{TargetVersion: version})
	return err
}
