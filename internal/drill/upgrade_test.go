//go:build linux

package drill

import (
	"compress/gzip"
	"encoding/json"
	"fmt"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"testing"

	"github.com/botarena/botarena/internal/api/wire"
	"github.com/botarena/botarena/internal/store/storetest"
)

// The golden files, which the first release wrote by way of upgrade_contest_test.go. They are never edited.
const (
	goldenFolder = "testdata/release1"
	backupFile   = "contest.backup"
	answersFile  = "answers.json.gz"
)

// recording is what a release said about a stored contest, with no worker running.
type recording struct {
	// Tokens has each reader's token. A visitor has none.
	Tokens  map[string]string `json:"tokens"`
	Answers []answer          `json:"answers"`
	// DeletedBot belonged to an account that has been deleted.
	DeletedBot string `json:"deleted_bot"`
	// Final is the API path of a table that was published after its contest's deadline.
	Final string `json:"final"`
	// Queued is the work that was left to do.
	Queued struct {
		Submissions []int64 `json:"submissions"`
		Matches     []int64 `json:"matches"`
		Rerun       int64   `json:"rerun"`
	} `json:"queued"`
}

func readRecording(t *testing.T, folder string) (r recording) {
	t.Helper()
	file := must(os.Open(filepath.Join(folder, answersFile)))(t)
	defer file.Close()
	decodeExactly(t, must(gzip.NewReader(file))(t), &r)
	return r
}

func (r recording) as(s site, reader string) site { return site{url: s.url, token: r.Tokens[reader]} }

func TestFirstReleasesBackupOpensWhole(t *testing.T) {
	t.Parallel()
	url := storetest.EmptyURL(t)
	succeed(t, botarena(t, "restore", filepath.Join(goldenFolder, backupFile), "--database-url", url))
	_, visitor := serve(t, "--database-url", url, "--workers", "0")
	readRecording(t, goldenFolder).checkUpgrade(t, visitor, url)
}

// checkUpgrade takes a server that has opened the recorded contest and has no worker.
func (r recording) checkUpgrade(t *testing.T, visitor site, databaseURL string) {
	t.Run("its answers are the same", func(t *testing.T) { r.compare(t, visitor) })
	t.Run("its final keeps its date", func(t *testing.T) { r.checkFinalsDate(t, visitor) })
	t.Run("its passwords work", func(t *testing.T) { visitor.logIn(t, "ada", contestantPassword) })
	t.Run("its queued work finishes", func(t *testing.T) {
		// With an empty cache the old bots must come from the database. With other languages, the old queues must be adopted.
		db := connect(t, databaseURL)
		worker := startWorker(t, db, databaseURL, "--cache", t.TempDir(), "--languages", "cpp,python")
		r.awaitQueuedWork(t, visitor)
		worker.kill(t)
	})
}

func (r recording) compare(t *testing.T, s site) {
	t.Helper()
	if len(r.Answers) == 0 {
		t.Fatal("there is nothing to compare")
	}
	var found []string
	allowed := r.corrections()
	for _, want := range r.Answers {
		got := r.as(s, want.Reader).ask(t, want.question)
		want = allowed.apply(want, got)
		where := fmt.Sprintf("%s, for %s %s: ", want.Path, want.Reader, want.Language)
		if got.Status != want.Status {
			found = append(found, fmt.Sprintf("%sthe status was %d, and is %d", where, want.Status, got.Status))
			continue
		}
		found = append(found, differences(where, want.Body, got.Body)...)
	}
	if len(found) > 0 {
		t.Errorf("%d differences in %d answers, such as:\n%s", len(found), len(r.Answers), strings.Join(found[:min(40, len(found))], "\n"))
	}
}

func (r recording) checkFinalsDate(t *testing.T, s site) {
	admin := r.as(s, "admin")
	run := get[wire.Leaderboard](t, admin, "%s", r.Final).Run
	published := get[wire.Rerun](t, admin, "/reruns/%d", run.RerunID).ClosedAt
	if run.SealedAt == nil || published == nil || !run.SealedAt.Equal(*published) {
		t.Errorf("the final is dated %v, and was published at %v", run.SealedAt, published)
	}
}

func (r recording) awaitQueuedWork(t *testing.T, s site) {
	admin := r.as(s, "admin")
	for _, id := range r.Queued.Submissions {
		admin.awaitRank(t, id)
	}
	for _, id := range r.Queued.Matches {
		requireNoFault(t, admin.awaitMatch(t, id))
	}
	rerun := admin.awaitRerun(t, r.Queued.Rerun, "finished")
	played := get[wire.Matches](t, admin, "/matches?limit=1000&run=%d", rerun.Runs[0].ID).Matches
	if rerun.Total == 0 || int64(len(played)) != rerun.Total {
		t.Errorf("the rerun has %d matches, want %d", len(played), rerun.Total)
	}
	for _, match := range played {
		requireNoFault(t, match)
	}
	if parked := get[wire.ParkedJobs](t, admin, "/jobs").Jobs; len(parked) > 0 {
		t.Errorf("parked jobs: %+v", parked)
	}
}

func requireNoFault(t *testing.T, match wire.Match) {
	t.Helper()
	if slices.ContainsFunc(match.Players, func(p wire.Player) bool { return p.Status != "ok" }) {
		t.Errorf("a sound bot has a fault in %s", must(json.Marshal(match))(t))
	}
}
