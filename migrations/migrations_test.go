package migrations_test

import (
	"errors"
	"os"
	"strings"
	"testing"

	"github.com/jackc/pgx/v5"
	"github.com/jackc/pgx/v5/pgxpool"
	"golang.org/x/sync/errgroup"

	"github.com/botarena/botarena/internal/store/storetest"
	"github.com/botarena/botarena/migrations"
)

func TestMain(m *testing.M) { os.Exit(storetest.Main(m)) }

func current(t *testing.T, pool *pgxpool.Pool) migrations.Version {
	t.Helper()
	version, err := migrations.Current(t.Context(), pool)
	if err != nil {
		t.Fatal(err)
	}
	return version
}

func TestSeveralProcessesMigrateAtOnce(t *testing.T) {
	t.Parallel()
	url := storetest.EmptyURL(t)
	var group errgroup.Group
	for range 4 {
		pool := storetest.Connect(t, url)
		group.Go(func() error { return migrations.Apply(t.Context(), pool) })
	}
	if err := group.Wait(); err != nil {
		t.Fatal(err)
	}
	got, want := current(t, storetest.Connect(t, url)), current(t, storetest.New(t).Pool)
	if got != want || got.Botarena == 0 || got.River == 0 {
		t.Errorf("schema = %s, want %s", got, want)
	}
}

func TestNewerSchemaIsRefused(t *testing.T) {
	t.Parallel()
	for _, later := range []string{
		"INSERT INTO goose_db_version (version_id, is_applied) VALUES (9999, true)",
		"INSERT INTO river_migration (line, version) VALUES ('main', 9999)",
	} {
		pool := storetest.New(t).Pool
		if _, err := pool.Exec(t.Context(), later); err != nil {
			t.Fatal(err)
		}
		if err := migrations.Apply(t.Context(), pool); err == nil || !strings.Contains(err.Error(), "Upgrade botarena") {
			t.Errorf("after %q: %v, want advice to upgrade", later, err)
		}
	}
}

func TestInterruptedFillKeepsServersOffAndRunsAgain(t *testing.T) {
	t.Parallel()
	pool := storetest.Connect(t, storetest.EmptyURL(t))
	old := migrations.Version{Botarena: 1, River: 6}
	interrupted := errors.New("interrupted")
	if err := migrations.Fill(t.Context(), pool, old, func(pgx.Tx) error { return interrupted }); !errors.Is(err, interrupted) {
		t.Fatal(err)
	}
	if err := migrations.Apply(t.Context(), pool); err == nil || !strings.Contains(err.Error(), "did not finish") {
		t.Fatalf("Apply on a half-made database: %v", err)
	}

	var loadedAt migrations.Version
	load := func(tx pgx.Tx) (err error) {
		loadedAt, err = migrations.Current(t.Context(), tx)
		return err
	}
	if err := migrations.Fill(t.Context(), pool, old, load); err != nil || loadedAt != old {
		t.Fatalf("loaded at schema %s, %v; want %s", loadedAt, err, old)
	}
	latest := current(t, storetest.New(t).Pool)
	if got := current(t, pool); got != latest {
		t.Errorf("schema = %s, want %s", got, latest)
	}
	if err := migrations.Fill(t.Context(), pool, latest, load); !errors.Is(err, migrations.ErrUsed) {
		t.Errorf("filling a filled database: %v", err)
	}
}
