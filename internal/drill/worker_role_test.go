//go:build linux

package drill

import (
	"fmt"
	"net/url"
	"slices"
	"strings"
	"testing"

	"github.com/botarena/botarena/internal/store/storetest"
	"github.com/botarena/botarena/internal/topic"
	"github.com/botarena/botarena/migrations"
)

// asRole is a database's address for another role. The tests' PostgreSQL asks for no password.
func asRole(t *testing.T, databaseURL, role string) string {
	t.Helper()
	address := must(url.Parse(databaseURL))(t)
	address.User = url.User(role)
	return address.String()
}

// forbiddenToWorkers is what someone who has broken out of a sandbox would try, by what they would gain.
var forbiddenToWorkers = map[string][]string{
	"password hashes": {`SELECT password_hash FROM users`, `TABLE users`, `SELECT FROM users WHERE password_hash LIKE '$%'`, `TABLE pg_authid`},
	"tokens":          {`SELECT secret_hash FROM credentials`, `SELECT count(*) FROM credentials`},
	"rosters":         {`SELECT real_name FROM participants`, `SELECT student_id FROM participants`, `SELECT user_id FROM participants`, `SELECT created_for FROM users`},
	"other secrets": {
		`SELECT invite_code FROM contests`, `SELECT invite_code FROM site`, `SELECT oidc_subject FROM users`, `SELECT github_id FROM users`,
		`TABLE audit_log`, `TABLE contest_questions`, `TABLE working_files`, `SELECT pg_read_file('PG_VERSION')`,
	},
	"an admin": {
		`UPDATE users SET is_admin = true`, `INSERT INTO users (name, name_key, name_shape, is_admin) VALUES ('x', 'x', 'x', true)`,
		`DELETE FROM users`, // a site without an admin offers to make one
	},
	"an admin's account": {
		`UPDATE users SET password_hash = ''`, `UPDATE users SET github_id = id`, `UPDATE users SET oidc_issuer = 'x', oidc_subject = name`,
		`INSERT INTO credentials (user_id, kind, secret_hash) VALUES (2, 'token', 'x')`, `UPDATE credentials SET user_id = 2`,
		`UPDATE participants SET student_id = 'x'`,
	},
	"an organiser":      {`INSERT INTO organisers VALUES (1, 3)`, `UPDATE organisers SET user_id = 3`, `DELETE FROM organisers`},
	"a private contest": {`INSERT INTO participants VALUES (1, 3)`, `UPDATE contests SET visibility = 'public'`, `UPDATE bots SET owner_id = 3`},
	"code that the server runs": {
		`CREATE TRIGGER trap BEFORE UPDATE ON river_job FOR EACH ROW EXECUTE FUNCTION suppress_redundant_updates_trigger()`,
		`CREATE RULE trap AS ON INSERT TO river_job DO ALSO UPDATE users SET is_admin = true`,
		`CREATE FUNCTION lower(varchar) RETURNS text RETURN ''`, `CREATE SCHEMA trap`, `CREATE TABLE trap ()`,
	},
	"more rights": {`UPDATE worker_role SET name = 'public'`, `DELETE FROM goose_db_version`, `CREATE ROLE trap`, `GRANT pg_read_all_data TO CURRENT_USER`},
}

func checkWorkerIsRefused(t *testing.T, worker database) {
	t.Helper()
	for gain, attempts := range forbiddenToWorkers {
		for _, sql := range attempts {
			if _, err := worker.pool.Exec(t.Context(), sql); !migrations.IsDenied(err) {
				t.Errorf("for %s, a worker tries %s, and gets %v", gain, sql, err)
			}
		}
	}
	worker.forbid(t, "a function that lends its owner's rights", `SELECT proname FROM pg_proc WHERE prosecdef`)
	worker.forbid(t, "a trigger, through which the server could copy what a worker wrote", `SELECT tgname FROM pg_trigger WHERE NOT tgisinternal`)
}

func TestAWorkerHoldsLess(t *testing.T) {
	t.Parallel()
	ownerURL := storetest.EmptyURL(t)
	db := connect(t, ownerURL)
	role := db.pool.Config().ConnConfig.Database + "_worker"
	workerURL := asRole(t, ownerURL, role)
	refused(t, botarena(t, "serve", "--workers", "0", "--worker-role", role, "--data", t.TempDir()), "needs --database-url")
	refused(t, botarena(t, "serve", "--workers", "0", "--worker-password", "secret", "--database-url", ownerURL), "needs --worker-role")

	db.execute(t, `CREATE ROLE `+role+` LOGIN`)
	confined := start(t, workerCommand(t, workerURL))
	confined.awaitOutput(t, "waits for the server.*has schema 0")
	_, visitor := serve(t, "--database-url", ownerURL, "--workers", "0", "--worker-role", role)
	db.setLadderGames(t, 2)
	alice := visitor.register(t, "alice")
	confined.awaitOutput(t, "the worker is ready")
	intruder := connect(t, workerURL)

	t.Run("its role reaches no secret and gives nobody rights", func(t *testing.T) { checkWorkerIsRefused(t, intruder) })

	t.Run("it ranks a bot, and forged jobs and notifications change nobody's rights", func(t *testing.T) {
		const rights = `SELECT (id, name, password_hash, is_admin)::text FROM users UNION ALL SELECT o::text FROM organisers o
			UNION ALL SELECT (id, user_id, kind)::text FROM credentials ORDER BY 1`
		before := column[string](t, db, rights)
		intruder.execute(t, `INSERT INTO river_job (kind, queue, max_attempts, args)
			SELECT kind, queue, 1, '{"task": "make_admin", "id": 3, "user_id": 3, "is_admin": true, "languages": []}'
			FROM unnest('{assess,install,make_admin}'::text[]) kind, unnest('{fetch,default}'::text[]) queue`)
		for _, subject := range []topic.Subject{topic.Access, topic.Site, topic.Contest, topic.StaleRun, topic.Rerun, "*", "admin"} {
			intruder.execute(t, `SELECT pg_notify('botarena', $1), pg_notify('botarena', $2)`, subject, subject.Of(3))
		}
		alice.awaitRank(t, alice.submit(t, starter(t, "pacman", "wood2", "python")))
		if after := column[string](t, db, rights); !slices.Equal(after, before) {
			t.Errorf("the rights were %v, and are %v", before, after)
		}
	})

	t.Run("it can be River's leader", func(t *testing.T) {
		await(t, "the worker to lead", func() bool { return db.count(t, `FROM river_leader JOIN workers ON id = leader_id`) == 1 })
		id := column[int64](t, db, `INSERT INTO river_job (kind, queue, max_attempts, args, state) VALUES ('due', 'default', 1, '{}', 'retryable') RETURNING id`)[0]
		await(t, "the leader to schedule a retry", func() bool { return db.count(t, `FROM river_job WHERE id = $1 AND state = 'available'`, id) == 1 })
		confined.terminate(t)
		if said := confined.output(t); strings.Contains(said, "permission denied") {
			t.Errorf("the worker said:\n%s", said)
		}
	})

	t.Run("a worker with the server's URL still works", func(t *testing.T) {
		startWorker(t, db, ownerURL)
		alice.awaitRank(t, alice.submit(t, starter(t, "yard", "mrx", "python")))
	})

	t.Run("a restored backup gives the role the same rights", func(t *testing.T) {
		restoredURL := storetest.EmptyURL(t)
		restore := botarena(t, "restore", "-", "--database-url", restoredURL)
		restore.Stdin = strings.NewReader(succeed(t, botarena(t, "backup", "-", "--database-url", ownerURL)))
		succeed(t, restore)
		restored := connect(t, asRole(t, restoredURL, role))
		const grants = `SELECT (table_name, column_name, privilege_type)::text FROM information_schema.column_privileges WHERE grantee = current_user ORDER BY 1`
		if got, want := fmt.Sprint(column[string](t, restored, grants)), fmt.Sprint(column[string](t, intruder, grants)); got != want {
			t.Errorf("the grants are %s, want %s", got, want)
		}
		checkWorkerIsRefused(t, restored)
	})
}
