package localdb

import (
	"bufio"
	"context"
	"errors"
	"fmt"
	"io"
	"os"
	"os/exec"
	"path/filepath"
	"strings"
	"syscall"
	"testing"
	"time"

	"github.com/jackc/pgx/v5"
)

const childVariable = "LOCALDB_TEST_CHILD_DIR"

// TestMain lets the test binary play another botarena: it prints its URL and runs until killed.
func TestMain(m *testing.M) {
	dir := os.Getenv(childVariable)
	if dir == "" {
		os.Exit(m.Run())
	}
	server, err := StartThrowaway(context.Background(), dir)
	if err != nil {
		fmt.Println(err)
		os.Exit(1)
	}
	fmt.Println(server.URL())
	_, _ = io.Copy(io.Discard, os.Stdin)
}

func mustStart(t *testing.T, dir string) *Server {
	t.Helper()
	server, err := StartThrowaway(t.Context(), dir)
	if err != nil {
		t.Fatal(err)
	}
	t.Cleanup(func() { mustStop(t, server) })
	return server
}

func mustStop(t *testing.T, server *Server) {
	t.Helper()
	if err := server.Stop(); err != nil {
		t.Fatal(err)
	}
}

func execute(ctx context.Context, url, sql string) (rows int64, err error) {
	conn, err := pgx.Connect(ctx, url)
	if err != nil {
		return 0, err
	}
	defer conn.Close(ctx)
	tag, err := conn.Exec(ctx, sql)
	return tag.RowsAffected(), err
}

func writeRow(t *testing.T, url string) {
	t.Helper()
	if _, err := execute(t.Context(), url, "CREATE TABLE kept AS SELECT '残る' AS word"); err != nil {
		t.Fatal(err)
	}
}

func wantRow(t *testing.T, url string) {
	t.Helper()
	if rows, err := execute(t.Context(), url, "SELECT FROM kept WHERE word = '残る' AND length(word) = 2"); err != nil || rows != 1 {
		t.Fatalf("found %d rows, %v; want the one written before", rows, err)
	}
}

// The steps share one cluster, because making one is the slow part.
func TestLifeOfADataFolder(t *testing.T) {
	t.Parallel()
	dir := filepath.Join(t.TempDir(), `大会 "1", it's $HOME %41 #?`, strings.Repeat("long", 40))
	if Exists(dir) {
		t.Fatal("a new folder has a database")
	}
	server := mustStart(t, dir)
	writeRow(t, server.URL())

	t.Run("listens on no TCP port", func(t *testing.T) {
		if rows, err := execute(t.Context(), server.URL(), "SELECT WHERE current_setting('listen_addresses') = ''"); err != nil || rows != 1 {
			t.Fatal(rows, err)
		}
	})

	t.Run("a second start is refused, and Share joins", func(t *testing.T) {
		if _, err := Start(t.Context(), dir); !errors.Is(err, ErrInUse) || !strings.Contains(err.Error(), dir) {
			t.Fatalf("second start: %v", err)
		}
		joined, err := Share(t.Context(), dir)
		if err != nil {
			t.Fatal(err)
		}
		wantRow(t, joined.URL())
		mustStop(t, joined)
		wantRow(t, server.URL())
	})

	t.Run("a killed PostgreSQL comes back", func(t *testing.T) {
		killed := server.PID()
		if err := syscall.Kill(killed, syscall.SIGKILL); err != nil {
			t.Fatal(err)
		}
		for deadline := time.Now().Add(2 * time.Minute); server.PID() == killed; time.Sleep(10 * time.Millisecond) {
			if time.Now().After(deadline) {
				t.Fatal("PostgreSQL was not started again")
			}
		}
		wantRow(t, server.URL())
	})
	mustStop(t, server)

	t.Run("a plain copy works", func(t *testing.T) {
		copied := t.TempDir()
		if err := os.CopyFS(copied, os.DirFS(dir)); err != nil {
			t.Fatal(err)
		}
		wantRow(t, mustStart(t, copied).URL())
	})

	t.Run("another major version is refused and nothing is lost", func(t *testing.T) {
		versionFile := filepath.Join(dir, folderName, clusterName, "PG_VERSION")
		version, err := os.ReadFile(versionFile)
		if err != nil {
			t.Fatal(err)
		}
		for text, advice := range map[string]string{"99\n": "install postgresql-99", "": "Restore a backup"} {
			if err := os.WriteFile(versionFile, []byte(text), 0o600); err != nil {
				t.Fatal(err)
			}
			if _, err := Start(t.Context(), dir); err == nil || !strings.Contains(err.Error(), advice) {
				t.Fatalf("PG_VERSION %q: %v; want %q", text, err, advice)
			}
		}
		if err := os.WriteFile(versionFile, version, 0o600); err != nil {
			t.Fatal(err)
		}
		wantRow(t, mustStart(t, dir).URL())
	})
}

// The child is an ordinary user even when the tests run as root.
func TestDataOutlivesAKilledOrdinaryUsersServer(t *testing.T) {
	t.Parallel()
	home := t.TempDir()
	asOrdinaryUser, err := entrust(home)
	if err != nil {
		t.Fatal(err)
	}
	child := exec.Command("/proc/self/exe")
	child.Dir = home
	child.Env = append(os.Environ(), childVariable+"=data")
	child.SysProcAttr = asOrdinaryUser
	if err := os.Chmod(filepath.Dir(home), 0o711); err != nil {
		t.Fatal(err)
	}
	_, inErr := child.StdinPipe()
	output, outErr := child.StdoutPipe()
	if err := errors.Join(inErr, outErr, child.Start()); err != nil {
		t.Fatal(err)
	}
	line, err := bufio.NewReader(output).ReadString('\n')
	if err != nil || !strings.HasPrefix(line, "postgres://") {
		t.Fatalf("the child said %q, %v", line, err)
	}
	writeRow(t, strings.TrimSpace(line))

	if err := child.Process.Kill(); err != nil {
		t.Fatal(err)
	}
	_ = child.Wait() // reports the kill
	wantRow(t, mustStart(t, filepath.Join(home, "data")).URL())
}

func TestAFileIsNoDataFolder(t *testing.T) {
	t.Parallel()
	if _, err := Start(t.Context(), "localdb.go"); err == nil || !strings.Contains(err.Error(), "choose another with --data") {
		t.Fatal(err)
	}
}
