// Package storetest gives each test a database of its own, on a real PostgreSQL that one test
// binary shares. It knows the schema only as something to apply.
package storetest

import (
	"context"
	"errors"
	"fmt"
	"os"
	"sync"
	"sync/atomic"
	"testing"

	"github.com/jackc/pgx/v5"
	"github.com/jackc/pgx/v5/pgxpool"

	"github.com/botarena/botarena/internal/localdb"
	"github.com/botarena/botarena/internal/store"
	"github.com/botarena/botarena/migrations"
)

const migratedTemplate = "migrated"

// shared is the binary's PostgreSQL. It starts when a test first asks for a database.
var shared struct {
	inMain    bool
	once      sync.Once
	err       error
	dir       string
	server    *localdb.Server
	databases atomic.Int64
}

// Main runs a package's tests and then removes their PostgreSQL:
//
//	func TestMain(m *testing.M) { os.Exit(storetest.Main(m)) }
func Main(m *testing.M) int {
	shared.inMain = true
	code := m.Run()
	var err error
	if shared.server != nil {
		err = shared.server.Stop()
	}
	if err := errors.Join(err, os.RemoveAll(shared.dir)); err != nil {
		fmt.Fprintln(os.Stderr, "storetest:", err)
		return 1
	}
	return code
}

// New returns a fresh, migrated database, which is dropped when the test ends.
func New(t testing.TB) *store.Store {
	t.Helper()
	return store.New(Connect(t, URL(t)))
}

// URL is New as an address, which a child process can use too.
func URL(t testing.TB) string {
	t.Helper()
	return copyOf(t, migratedTemplate)
}

// EmptyURL is URL for a database that has no tables.
func EmptyURL(t testing.TB) string {
	t.Helper()
	return copyOf(t, "template0")
}

// Connect opens a pool that is closed when the test ends.
func Connect(t testing.TB, url string) *pgxpool.Pool {
	t.Helper()
	config, err := pgxpool.ParseConfig(url)
	if err != nil {
		t.Fatal(err)
	}
	return open(t, config)
}

func open(t testing.TB, config *pgxpool.Config) *pgxpool.Pool {
	t.Helper()
	config.MaxConns = 16 // the default depends on the machine's cores
	pool, err := pgxpool.NewWithConfig(context.Background(), config)
	if err != nil {
		t.Fatal(err)
	}
	t.Cleanup(pool.Close)
	return pool
}

func copyOf(t testing.TB, template string) string {
	t.Helper()
	if !shared.inMain {
		t.Fatal("this package needs: func TestMain(m *testing.M) { os.Exit(storetest.Main(m)) }")
	}
	shared.once.Do(func() { shared.err = start(context.Background()) })
	if shared.err != nil {
		t.Fatal(shared.err)
	}
	name := fmt.Sprint("test", shared.databases.Add(1))
	if err := administer(t.Context(), "CREATE DATABASE "+name+" TEMPLATE "+template+" STRATEGY file_copy"); err != nil {
		t.Fatal(err)
	}
	t.Cleanup(func() {
		if err := administer(context.Background(), "DROP DATABASE "+name+" WITH (FORCE)"); err != nil {
			t.Error(err)
		}
	})
	return shared.server.DatabaseURL(name)
}

func start(ctx context.Context) (err error) {
	shared.dir, err = os.MkdirTemp("", "botarena-test-db-")
	if err != nil {
		return err
	}
	shared.server, err = localdb.StartThrowaway(ctx, shared.dir)
	if err != nil {
		return err
	}
	if err := administer(ctx, "CREATE DATABASE "+migratedTemplate+" STRATEGY file_copy"); err != nil {
		return err
	}
	pool, err := pgxpool.New(ctx, shared.server.DatabaseURL(migratedTemplate))
	if err != nil {
		return err
	}
	defer pool.Close()
	return migrations.Apply(ctx, pool)
}

func administer(ctx context.Context, sql string) error {
	conn, err := pgx.Connect(ctx, shared.server.URL())
	if err != nil {
		return err
	}
	_, err = conn.Exec(ctx, sql)
	return errors.Join(err, conn.Close(ctx))
}
