package backup

import (
	"bytes"
	"errors"
	"fmt"
	"io"
	"maps"
	"net/url"
	"os"
	"strings"
	"testing"

	"github.com/jackc/pgx/v5/pgxpool"
	"github.com/klauspost/compress/zstd"

	"github.com/botarena/botarena/internal/store/storetest"
	"github.com/botarena/botarena/migrations"
)

func TestMain(m *testing.M) { os.Exit(storetest.Main(m)) }

func check(t *testing.T, err error) {
	t.Helper()
	if err != nil {
		t.Fatal(err)
	}
}

func execute(t *testing.T, pool *pgxpool.Pool, sql string, args ...any) {
	t.Helper()
	_, err := pool.Exec(t.Context(), sql, args...)
	check(t, err)
}

func ask(t *testing.T, pool *pgxpool.Pool, sql string) (answer string) {
	t.Helper()
	check(t, pool.QueryRow(t.Context(), "SELECT coalesce(("+sql+")::text, '')").Scan(&answer))
	return answer
}

func empty(t *testing.T) *pgxpool.Pool { return storetest.Connect(t, storetest.EmptyURL(t)) }

func backUp(t *testing.T, pool *pgxpool.Pool) []byte {
	t.Helper()
	var file bytes.Buffer
	check(t, Write(t.Context(), pool, &file))
	return file.Bytes()
}

// golden is a backup of the first release, with any replacements made in its text.
func golden(t *testing.T, replacements ...string) []byte {
	t.Helper()
	text, err := os.ReadFile("testdata/format1.txt")
	check(t, err)
	encoder, err := zstd.NewWriter(nil)
	check(t, err)
	return encoder.EncodeAll([]byte(strings.NewReplacer(replacements...).Replace(string(text))), nil)
}

// contents describes every row and constraint, without the help of the code under test.
func contents(t *testing.T, pool *pgxpool.Pool) map[string]string {
	t.Helper()
	found := map[string]string{
		"constraints": ask(t, pool, `SELECT string_agg(conname || pg_get_constraintdef(oid), ',' ORDER BY conname, conrelid::regclass::text) FROM pg_constraint`),
		"triggers":    ask(t, pool, `SELECT string_agg(tgname || tgenabled::text, ',' ORDER BY tgname) FROM pg_trigger WHERE NOT tgisinternal`),
	}
	for name := range strings.FieldsSeq(ask(t, pool, `SELECT string_agg(tablename, ' ') FROM pg_tables WHERE schemaname = 'public'`)) {
		if !migrations.IsLedger(name) {
			found[name] = ask(t, pool, "SELECT md5(string_agg(r::text, ',' ORDER BY r::text)) FROM "+name+" r")
		}
	}
	return found
}

const note = "INSERT INTO audit_log (actor_id, action, subject, detail) VALUES (1, 'note', '', $1)"

func TestRoundTripAsAnOrdinaryRole(t *testing.T) {
	t.Parallel()
	source := storetest.New(t).Pool
	for _, text := range []string{"", `\.`, "a\n\\.\nb", "\t\r\\N", "日本語", strings.Repeat(`\.`, bufferSize)} {
		execute(t, source, note, text)
	}
	execute(t, source, `INSERT INTO river_job (kind, args, max_attempts) VALUES ('build', '{"id": 3}', 5)`)

	address, err := url.Parse(storetest.EmptyURL(t))
	check(t, err)
	owner := "owner_" + address.Path[1:]
	execute(t, source, fmt.Sprintf("CREATE ROLE %s LOGIN; ALTER DATABASE %s OWNER TO %[1]s", owner, address.Path[1:]))
	address.User = url.User(owner)
	target := storetest.Connect(t, address.String())

	check(t, Restore(t.Context(), target, bytes.NewReader(backUp(t, source))))
	if got, want := contents(t, target), contents(t, source); !maps.Equal(got, want) {
		t.Errorf("restored\n%v\nwant\n%v", got, want)
	}
	execute(t, target, note, "the next id is free")
}

func TestFirstReleasesBackupOpens(t *testing.T) {
	t.Parallel()
	pool := empty(t)
	check(t, Restore(t.Context(), pool, bytes.NewReader(golden(t))))
	got := ask(t, pool, `SELECT concat_ws('|', name, is_admin, subject, detail, extract(epoch FROM a.created_at), nextval('users_id_seq'))
		FROM audit_log a JOIN users u ON u.id = actor_id`)
	if want := "さくら|t|\\.|two\nlines\twith a tab|1798156799.500000|41"; got != want {
		t.Errorf("got %q, want %q", got, want)
	}
	const schema = "SELECT max(version_id) FROM goose_db_version"
	if got, want := ask(t, pool, schema), ask(t, storetest.New(t).Pool, schema); got != want {
		t.Errorf("restored at schema %s, want %s", got, want)
	}
}

// interruptingWriter lets something happen after a backup has begun.
type interruptingWriter struct {
	io.Writer
	interrupt func()
}

func (w *interruptingWriter) Write(p []byte) (int, error) {
	w.interrupt()
	w.interrupt = func() {}
	return w.Writer.Write(p)
}

func TestBackupIsOfOneMoment(t *testing.T) {
	t.Parallel()
	source := storetest.New(t).Pool
	// Enough that output starts during audit_log, which comes before users.
	execute(t, source, `INSERT INTO audit_log (actor_id, action, subject, detail)
		SELECT 1, '', '', repeat(md5(n::text), 100) FROM generate_series(1, 1000) n`)
	before := contents(t, source)
	var file bytes.Buffer
	var renameErr error
	check(t, Write(t.Context(), source, &interruptingWriter{&file, func() {
		_, renameErr = source.Exec(t.Context(), "UPDATE users SET name = 'renamed'")
	}}))
	check(t, renameErr)

	target := empty(t)
	check(t, Restore(t.Context(), target, &file))
	if !maps.Equal(contents(t, target), before) || maps.Equal(contents(t, source), before) {
		t.Error("the backup has a change made after it began")
	}
}

func TestTruncationAndDamageIsNoticed(t *testing.T) {
	t.Parallel()
	file := backUp(t, storetest.New(t).Pool)
	check(t, Verify(bytes.NewReader(file)))
	for _, length := range []int{0, 3, 10, len(file) / 2, len(file) - 5, len(file) - 4, len(file) - 1} {
		if err := Verify(bytes.NewReader(file[:length])); !errors.Is(err, ErrDamaged) {
			t.Errorf("%d of %d bytes: %v", length, len(file), err)
		}
	}
	for i := 16; i < len(file); i += 37 {
		flipped := bytes.Clone(file)
		flipped[i] ^= 0x10
		if Verify(bytes.NewReader(flipped)) == nil {
			t.Errorf("a change to byte %d passed", i)
		}
	}
	if err := Verify(strings.NewReader("-- PostgreSQL database dump\n")); !errors.Is(err, ErrNotBackup) {
		t.Errorf("another kind of file: %v", err)
	}
}

func TestRefusedRestoreLoadsNothingAndMayBeRepeated(t *testing.T) {
	t.Parallel()
	pool := empty(t)
	for advice, file := range map[string][]byte{
		"from a later release": golden(t, `"botarena_backup":1`, `"botarena_backup":2`),
		"upgrade botarena":     golden(t, `"botarena":1`, `"botarena":9999`),
		"cut short":            golden(t, "2026-12-02 00:00:00+00\n\\.\n", ""),
		"foreign key":          golden(t, "7\t40", "7\t39"),
	} {
		if err := Restore(t.Context(), pool, bytes.NewReader(file)); err == nil || !strings.Contains(err.Error(), advice) {
			t.Errorf("got %v, want %q", err, advice)
		}
	}
	if rows := ask(t, pool, "SELECT count(*) FROM audit_log"); rows != "0" {
		t.Errorf("%s rows were loaded", rows)
	}
	check(t, Restore(t.Context(), pool, bytes.NewReader(golden(t))))
}

func TestUsedDatabaseIsLeftAlone(t *testing.T) {
	t.Parallel()
	anothers := empty(t)
	execute(t, anothers, "CREATE TABLE users AS SELECT 'theirs' AS name")
	for _, pool := range []*pgxpool.Pool{storetest.New(t).Pool, anothers} {
		before := contents(t, pool)
		if err := Restore(t.Context(), pool, bytes.NewReader(golden(t))); !errors.Is(err, migrations.ErrUsed) {
			t.Errorf("got %v", err)
		}
		if !maps.Equal(contents(t, pool), before) {
			t.Error("the database changed")
		}
	}
}

func TestEmptyDatabaseMakesNoBackup(t *testing.T) {
	t.Parallel()
	if err := Write(t.Context(), empty(t), io.Discard); err == nil || !strings.Contains(err.Error(), "no botarena data") {
		t.Errorf("got %v", err)
	}
}
