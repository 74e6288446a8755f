package web_test

import (
	"context"
	"io"
	"net/http"
	"os"
	"path/filepath"
	"strings"
	"testing"
	"time"

	"github.com/botarena/botarena/internal/backup"
	"github.com/botarena/botarena/internal/contest"
	"github.com/botarena/botarena/internal/server/servertest"
	"github.com/botarena/botarena/web/browsertest"
)

// awaitTroubles waits until /healthz lists exactly some kinds of trouble, and returns its text.
func awaitTroubles(t *testing.T, s *servertest.Server, kinds string) (text string) {
	t.Helper()
	ask := func(path string) (int, string) {
		response, err := http.Get(s.URL + path)
		check(t, err)
		defer response.Body.Close()
		return response.StatusCode, string(must(io.ReadAll(response.Body))(t))
	}
	s.Await("/healthz lists: "+kinds, func() (any, bool) {
		var status int
		status, text = ask("/healthz")
		var listed []string
		for line := range strings.Lines(text) {
			kind, _, _ := strings.Cut(strings.TrimSpace(line), ":")
			listed = append(listed, kind)
		}
		strict, _ := ask("/healthz?strict")
		return text, status == http.StatusOK && strings.Join(listed, " ") == strings.TrimSpace("ok "+kinds) && (strict == http.StatusOK) == (kinds == "")
	})
	return text
}

func TestAnOperatorHearsOfTrouble(t *testing.T) {
	t.Parallel()
	s := servertest.Start(t, servertest.Options{Games: []string{}, NoWorker: true})
	awaitTroubles(t, s, "no_worker")

	// A worker that beats and takes no job, as one that hangs would.
	hung := contest.Worker{ID: "hung", Host: "room-12", Pool: "any", Slots: 1, Languages: []contest.Runtime{{Name: "cpp"}, {Name: "python"}}}
	must(s.Store.Heartbeat(t.Context(), hung))(t)
	s.Exec(`UPDATE workers SET seen_at = now() + interval '1 hour'`)
	awaitTroubles(t, s, "")

	check(t, s.Contests.Settings.Prepare(t.Context(), "pacman"))
	s.Submit(s.User("ada"), "pacman", "wood2", "waits", s.Starter("pacman", "python"))
	s.Exec(`UPDATE workers SET disk_is_low = true, languages = '[{"name": "cpp"}]'`)
	s.Exec(`UPDATE river_job SET scheduled_at = now() - interval '11 minutes'`)
	s.Exec(`UPDATE submissions SET accepted_at = now() - interval '8 days'`)
	if text := awaitTroubles(t, s, "full_disk missing_language stuck_queue old_backup"); !strings.Contains(text, "offers python,") || strings.Contains(text, hung.Host) {
		t.Errorf("/healthz should name the language and not the host:\n%s", text)
	}
	b := browsertest.New(t)
	b.Open(s.URL + "/admin")
	b.Fill("[name=name]", "admin")
	b.Fill("[name=password]", servertest.Password)
	b.Follow("main .primary")
	b.WaitForText("[data-trouble=full_disk]", hung.Host)
	b.WaitForText("[data-trouble=old_backup]", "No backup is known")
	b.Screenshot("troubles")

	// A schedule fails while its folder is gone, and then catches up.
	s.Exec(`UPDATE workers SET disk_is_low = false`)
	s.Exec(`UPDATE river_job SET scheduled_at = now()`)
	schedule := backup.Schedule{Folder: filepath.Join(t.TempDir(), "gone"), Every: time.Second, Keep: 1}
	ctx, stop := context.WithCancel(t.Context())
	stopped := make(chan struct{})
	go func() {
		defer close(stopped)
		schedule.Run(ctx, s.Store)
	}()
	s.Until("the failure is recorded", func() bool { return must(s.Store.BackupState(t.Context()))(t).Failure != "" })
	check(t, os.Mkdir(schedule.Folder, 0o700))
	awaitTroubles(t, s, "missing_language")
	stop()
	<-stopped
}
