package backup

import (
	"context"
	"errors"
	"fmt"
	"io"
	"log/slog"
	"slices"

	"github.com/jackc/pgx/v5"
	"github.com/jackc/pgx/v5/pgxpool"

	"github.com/botarena/botarena/migrations"
)

// Restore loads a backup of this or any earlier release into an empty database, and brings it up to
// this release's schema. All rows arrive or none, and after a failure it may be run again.
// It needs to own the schema, but not to be a superuser.
func Restore(ctx context.Context, pool *pgxpool.Pool, r io.Reader) error {
	file, err := open(r)
	if err != nil {
		return err
	}
	defer file.decoder.Close()
	err = migrations.Fill(ctx, pool, file.Schema, func(tx pgx.Tx) error {
		if _, err := tx.Exec(ctx, textSettings); err != nil {
			return err
		}
		return withoutRules(ctx, tx, func() error { return load(ctx, tx, file) })
	})
	if errors.Is(err, migrations.ErrUsed) {
		return fmt.Errorf("%w; nothing was changed. Restore into a new data folder or an empty database, before any server starts on it", err)
	}
	return err
}

func load(ctx context.Context, tx pgx.Tx, file *reader) error {
	tables, err := dataTables(ctx, tx)
	if err != nil {
		return err
	}
	known := names(tables)
	// Migrations insert rows of their own, which the backup has too.
	if _, err := tx.Exec(ctx, "TRUNCATE "+quote(known...)); err != nil {
		return err
	}
	err = file.eachTable(func(t table, rows io.Reader) error {
		if !slices.Contains(known, t.Name) {
			slog.Warn("leaving out a table that botarena did not make", "table", t.Name)
			return nil
		}
		// FREEZE marks pages as visible to all, so index-only scans are quick from the start.
		if _, err := tx.Conn().PgConn().CopyFrom(ctx, rows, "COPY "+t.copyTarget()+" FROM STDIN (FREEZE)"); err != nil {
			return fmt.Errorf("loading the table %s: %w", t.Name, err)
		}
		return nil
	})
	if err != nil {
		return err
	}
	// Only ever forwards: the ledgers' sequences have already been used here.
	_, err = tx.Exec(ctx, `SELECT setval(quote_ident(key), greatest(value::bigint, last_value))
		FROM json_each_text($1) JOIN pg_sequences ON sequencename = key AND schemaname = current_schema()`, file.Sequences)
	if err != nil {
		return err
	}
	_, err = tx.Exec(ctx, "ANALYZE "+quote(known...))
	return err
}

// withoutRules takes away foreign keys and triggers while load runs, because tables refer to each
// other in circles. Putting a key back checks every row.
func withoutRules(ctx context.Context, tx pgx.Tx, load func() error) error {
	var suspend, resume string
	err := tx.QueryRow(ctx, `
		WITH ours AS (SELECT c.oid FROM pg_class c JOIN pg_namespace n ON n.oid = relnamespace WHERE nspname = current_schema())
		SELECT coalesce(string_agg(suspend, ';'), ''), coalesce(string_agg(resume, ';'), '') FROM (
			SELECT format('ALTER TABLE %s DROP CONSTRAINT %I', conrelid::regclass, conname),
			       format('ALTER TABLE %s ADD CONSTRAINT %I %s', conrelid::regclass, conname, pg_get_constraintdef(oid))
			FROM pg_constraint WHERE contype = 'f' AND conrelid IN (TABLE ours)
			UNION ALL
			SELECT format('ALTER TABLE %s DISABLE TRIGGER %I', tgrelid::regclass, tgname),
			       format('ALTER TABLE %s ENABLE TRIGGER %I', tgrelid::regclass, tgname)
			FROM pg_trigger WHERE NOT tgisinternal AND tgenabled = 'O' AND tgrelid IN (TABLE ours)
		) AS rules (suspend, resume)`).Scan(&suspend, &resume)
	if err != nil {
		return err
	}
	if _, err := tx.Exec(ctx, suspend); err != nil {
		return err
	}
	if err := load(); err != nil {
		return err
	}
	_, err = tx.Exec(ctx, resume)
	return err
}
