package storetest

import (
	"testing"

	"github.com/jackc/pgx/v5/pgconn"

	"github.com/botarena/botarena/internal/store"
	"github.com/botarena/botarena/migrations"
)

// AsWorker gives a database a workers' role, and connects as that. The test fails if the role is ever refused
// something, even where the caller would only log that and try again.
func AsWorker(t testing.TB, db *store.Store) *store.Store {
	t.Helper()
	config := db.Pool.Config()
	role := migrations.WorkerRole{Name: config.ConnConfig.Database + "_worker", Password: "any will do"}
	if err := migrations.SetWorkerRole(t.Context(), db.Pool, role); err != nil {
		t.Fatal(err)
	}
	config.ConnConfig.User, config.ConnConfig.Password = role.Name, role.Password
	usual := config.ConnConfig.OnPgError
	config.ConnConfig.OnPgError = func(conn *pgconn.PgConn, err *pgconn.PgError) bool {
		if migrations.IsDenied(err) {
			t.Errorf("a worker needs a right that migrations/worker_grants.go does not give: %v", err)
		}
		return usual(conn, err)
	}
	return store.New(open(t, config))
}
