package migrations_test

import (
	"context"
	"errors"
	"strings"
	"testing"
	"time"

	"github.com/jackc/pgx/v5"
	"github.com/jackc/pgx/v5/pgxpool"

	"github.com/botarena/botarena/internal/store/storetest"
	"github.com/botarena/botarena/migrations"
)

func check(t *testing.T, err error) {
	t.Helper()
	if err != nil {
		t.Fatal(err)
	}
}

func execute(t *testing.T, pool *pgxpool.Pool, sql string) {
	t.Helper()
	_, err := pool.Exec(t.Context(), sql)
	check(t, err)
}

// roleOf names a role after its test's database, since all tests share one PostgreSQL.
func roleOf(pool *pgxpool.Pool, suffix string) string {
	return pool.Config().ConnConfig.Database + suffix
}

func logIn(t *testing.T, pool *pgxpool.Pool, role string) *pgxpool.Pool {
	t.Helper()
	config := pool.Config()
	config.ConnConfig.User = role
	other, err := pgxpool.NewWithConfig(t.Context(), config)
	check(t, err)
	t.Cleanup(other.Close)
	return other
}

func checkDenied(t *testing.T, pool *pgxpool.Pool, sql string) {
	t.Helper()
	if _, err := pool.Exec(t.Context(), sql); !migrations.IsDenied(err) {
		t.Errorf("%s: %v, want it to be denied", sql, err)
	}
}

func TestEachStartPutsTheWorkersGrantsRight(t *testing.T) {
	t.Parallel()
	pool := storetest.New(t).Pool
	role := migrations.WorkerRole{Name: roleOf(pool, ` "大会"; worker`), Password: `it's \ odd`}
	check(t, migrations.SetWorkerRole(t.Context(), pool, role))
	worker := logIn(t, pool, role.Name)
	execute(t, pool, strings.ReplaceAll(`CREATE TABLE later (secret text); ALTER TABLE users ADD COLUMN later text;
		GRANT ALL ON later, credentials TO ROLE; GRANT SELECT (password_hash) ON users TO ROLE; REVOKE ALL ON matches FROM ROLE`,
		"ROLE", pgx.Identifier{role.Name}.Sanitize()))

	check(t, migrations.Apply(t.Context(), pool))
	execute(t, worker, `SELECT seed FROM matches`)
	for _, sql := range []string{`TABLE later`, `SELECT later FROM users`, `TABLE credentials`, `SELECT password_hash FROM users`} {
		checkDenied(t, worker, sql)
	}

	check(t, migrations.SetWorkerRole(t.Context(), pool, migrations.WorkerRole{Name: roleOf(pool, "_next"), Password: "secret"}))
	checkDenied(t, worker, `SELECT seed FROM matches`)
}

func TestARoleThatCouldDoMoreIsRefused(t *testing.T) {
	t.Parallel()
	for want, setUp := range map[string]string{
		"does not exist":            ``,
		"is a superuser":            `CREATE ROLE {role} SUPERUSER`,
		"may create roles":          `CREATE ROLE {role} CREATEROLE`,
		"a member of another":       `CREATE ROLE {role} IN ROLE pg_read_all_data`,
		"owns tables":               `CREATE ROLE {role}; ALTER TABLE credentials OWNER TO {role}`,
		"REVOKE CREATE ON DATABASE": `CREATE ROLE {role}; GRANT CREATE ON DATABASE {database} TO {role}`,
		"REVOKE CREATE ON SCHEMA":   `CREATE ROLE {role}; GRANT CREATE ON SCHEMA public TO PUBLIC`, // as before PostgreSQL 15
		"REVOKE ALL ON ALL TABLES":  `CREATE ROLE {role}; GRANT SELECT (real_name) ON participants TO PUBLIC`,
	} {
		pool := storetest.New(t).Pool
		role := migrations.WorkerRole{Name: roleOf(pool, "_worker")}
		execute(t, pool, strings.NewReplacer("{role}", role.Name, "{database}", pool.Config().ConnConfig.Database).Replace(setUp))
		if err := migrations.SetWorkerRole(t.Context(), pool, role); err == nil || !strings.Contains(err.Error(), want) {
			t.Errorf("after %q: %v, want %q", setUp, err, want)
		}
	}
}

// This is the usual way on a rented PostgreSQL, where the server's role owns its database and no more.
func TestAnOrdinaryOwnerUsesARoleThatWasMadeForIt(t *testing.T) {
	t.Parallel()
	administrator := storetest.Connect(t, storetest.EmptyURL(t))
	ownerName, role := roleOf(administrator, "_owner"), migrations.WorkerRole{Name: roleOf(administrator, "_worker"), Password: "secret"}
	execute(t, administrator, `CREATE ROLE `+ownerName+` LOGIN; ALTER DATABASE `+roleOf(administrator, "")+` OWNER TO `+ownerName)
	owner := logIn(t, administrator, ownerName)
	check(t, migrations.Join(t.Context(), owner)) // a worker with the server's URL migrates, as it always has

	for want, mistaken := range map[string]migrations.WorkerRole{"createuser": role, "the server's own": {Name: ownerName, Password: "secret"}} {
		if err := migrations.SetWorkerRole(t.Context(), owner, mistaken); err == nil || !strings.Contains(err.Error(), want) {
			t.Errorf("%s: %v, want %q", mistaken.Name, err, want)
		}
	}
	execute(t, administrator, `CREATE ROLE `+role.Name+` LOGIN`)
	check(t, migrations.SetWorkerRole(t.Context(), owner, migrations.WorkerRole{Name: role.Name}))
	check(t, migrations.Join(t.Context(), logIn(t, administrator, role.Name)))
}

func TestAWorkerWaitsForAnOlderSchemaAndRefusesANewer(t *testing.T) {
	t.Parallel()
	pool := storetest.New(t).Pool
	role := migrations.WorkerRole{Name: roleOf(pool, "_worker"), Password: "secret"}
	check(t, migrations.SetWorkerRole(t.Context(), pool, role))
	worker := logIn(t, pool, role.Name)

	execute(t, pool, `UPDATE goose_db_version SET version_id = -version_id WHERE version_id > 2`)
	waiting, cancel := context.WithTimeout(t.Context(), 1500*time.Millisecond)
	defer cancel()
	if err := migrations.Join(waiting, worker); !errors.Is(err, context.DeadlineExceeded) {
		t.Errorf("on an older schema: %v, want it to wait", err)
	}
	joined := make(chan error)
	go func() { joined <- migrations.Join(t.Context(), worker) }()
	execute(t, pool, `UPDATE goose_db_version SET version_id = abs(version_id)`)
	check(t, <-joined)

	execute(t, pool, `INSERT INTO goose_db_version (version_id, is_applied) VALUES (9999, true)`)
	if err := migrations.Join(t.Context(), worker); err == nil || !strings.Contains(err.Error(), "Upgrade botarena") {
		t.Errorf("on a newer schema: %v, want advice to upgrade", err)
	}
}
