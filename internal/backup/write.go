package backup

import (
	"cmp"
	"context"
	"encoding/json"
	"errors"
	"fmt"
	"io"
	"os"
	"path/filepath"
	"slices"

	"github.com/jackc/pgx/v5"
	"github.com/jackc/pgx/v5/pgxpool"
	"github.com/klauspost/compress/zstd"

	"github.com/botarena/botarena/migrations"
)

// Write copies the database as it stands at one moment, while servers and workers go on using it.
// After an error, what was written does not pass Verify.
func Write(ctx context.Context, pool *pgxpool.Pool, w io.Writer) error {
	snapshot := pgx.TxOptions{IsoLevel: pgx.RepeatableRead, AccessMode: pgx.ReadOnly}
	return pgx.BeginTxFunc(ctx, pool, snapshot, func(tx pgx.Tx) error {
		head, err := describe(ctx, tx)
		if err != nil {
			return err
		}
		encoder, err := zstd.NewWriter(w, zstd.WithEncoderCRC(true))
		if err != nil {
			return err
		}
		return cmp.Or(writeAll(ctx, tx, head, encoder), encoder.Close())
	})
}

// draftPrefix begins the name of a file that is being written.
const draftPrefix = ".botarena-backup-"

// WriteFile is Write to a file that only its owner may read. The file appears, or replaces an older
// one, only once it is whole and on disk.
func WriteFile(ctx context.Context, pool *pgxpool.Pool, path string) error {
	draft, err := os.CreateTemp(filepath.Dir(path), draftPrefix+"*")
	if err != nil {
		return fmt.Errorf("cannot write %s: %w", path, errors.Unwrap(err))
	}
	defer os.Remove(draft.Name())
	if err := cmp.Or(Write(ctx, pool, draft), draft.Sync(), draft.Close()); err != nil {
		return fmt.Errorf("%s was not written: %w", path, err)
	}
	return os.Rename(draft.Name(), path)
}

func writeAll(ctx context.Context, tx pgx.Tx, head header, w io.Writer) error {
	if err := json.NewEncoder(w).Encode(head); err != nil {
		return err
	}
	for _, t := range head.Tables {
		if _, err := tx.Conn().PgConn().CopyTo(ctx, w, "COPY "+t.copyTarget()+" TO STDOUT"); err != nil {
			return fmt.Errorf("copying the table %s: %w", t.Name, err)
		}
		if _, err := io.WriteString(w, endOfTable); err != nil {
			return err
		}
	}
	return nil
}

func describe(ctx context.Context, tx pgx.Tx) (head header, err error) {
	if _, err := tx.Exec(ctx, textSettings); err != nil {
		return head, err
	}
	head.Format = format
	head.Schema, err = migrations.Current(ctx, tx)
	if err != nil {
		return head, err
	}
	if head.Schema.Botarena == 0 {
		return head, errors.New("this database holds no botarena data; check --data or --database-url")
	}
	head.Tables, err = dataTables(ctx, tx)
	if err != nil {
		return head, err
	}
	// This keeps a migration from changing a table before its turn, and delays no other writer.
	if _, err := tx.Exec(ctx, "LOCK "+quote(names(head.Tables)...)+" IN ACCESS SHARE MODE"); err != nil {
		return head, err
	}
	// Sequences ignore the snapshot. Read after it was taken, they are past every id in it.
	err = tx.QueryRow(ctx, `SELECT now(), coalesce(json_object_agg(sequencename, last_value), '{}') FROM pg_sequences
		WHERE schemaname = current_schema() AND last_value IS NOT NULL`).Scan(&head.CreatedAt, &head.Sequences)
	head.CreatedAt = head.CreatedAt.UTC()
	return head, err
}

func dataTables(ctx context.Context, tx pgx.Tx) ([]table, error) {
	rows, err := tx.Query(ctx, `
		SELECT relname, ARRAY(SELECT attname::text FROM pg_attribute
			WHERE attrelid = c.oid AND attnum > 0 AND NOT attisdropped AND attgenerated = '' ORDER BY attnum)
		FROM pg_class c JOIN pg_namespace n ON n.oid = relnamespace
		WHERE nspname = current_schema() AND relkind = 'r' ORDER BY relname`)
	if err != nil {
		return nil, err
	}
	tables, err := pgx.CollectRows(rows, pgx.RowToStructByPos[table])
	return slices.DeleteFunc(tables, func(t table) bool { return migrations.IsLedger(t.Name) }), err
}

func names(tables []table) []string {
	list := make([]string, len(tables))
	for i, t := range tables {
		list[i] = t.Name
	}
	return list
}
