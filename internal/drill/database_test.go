//go:build linux

package drill

import (
	"testing"

	"github.com/jackc/pgx/v5"
	"github.com/jackc/pgx/v5/pgxpool"

	"github.com/botarena/botarena/internal/localdb"
	"github.com/botarena/botarena/internal/store/storetest"
)

// database lets a test see for itself what the processes have stored.
type database struct{ pool *pgxpool.Pool }

func connect(t *testing.T, url string) database { return database{storetest.Connect(t, url)} }

// join connects to the private PostgreSQL of a running server.
func join(t *testing.T, dataDir string) database {
	t.Helper()
	return connect(t, share(t, dataDir))
}

// share returns the address of a data folder's PostgreSQL, which it starts if no server has.
func share(t *testing.T, dataDir string) string {
	t.Helper()
	shared := must(localdb.Share(t.Context(), dataDir))(t)
	t.Cleanup(func() { check(t, shared.Stop()) })
	return shared.URL()
}

func (db database) execute(t *testing.T, sql string, args ...any) {
	t.Helper()
	must(db.pool.Exec(t.Context(), sql, args...))(t)
}

// setLadderGames decides how much there is to play.
func (db database) setLadderGames(t *testing.T, games int) {
	t.Helper()
	db.execute(t, `UPDATE contests SET ladder_games = $1`, games)
}

func column[T any](t *testing.T, db database, sql string, args ...any) []T {
	t.Helper()
	return must(pgx.CollectRows(must(db.pool.Query(t.Context(), sql, args...))(t), pgx.RowTo[T]))(t)
}

// count takes a query from its FROM onwards.
func (db database) count(t *testing.T, from string, args ...any) int {
	t.Helper()
	return column[int](t, db, "SELECT count(*) "+from, args...)[0]
}

// forbid fails if a query finds anything, and shows some of it.
func (db database) forbid(t *testing.T, what, sql string, args ...any) {
	t.Helper()
	if found := column[string](t, db, "SELECT r::text FROM ("+sql+") r", args...); len(found) > 0 {
		t.Errorf("%d × %s, such as %v", len(found), what, found[:min(5, len(found))])
	}
}
