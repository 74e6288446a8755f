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
	t.Run("its answers are the same", func(t *testing.T) { r.compare(t, visitor, r.Answers) })
	t.Run("its passwords work", func(t *testing.T) { visitor.logIn(t, "ada", contestantPassword) })
	t.Run("its queued work finishes", func(t *testing.T) {
		// With an empty cache the old bots must come from the database. With other languages, the old queues must be adopted.
		db := connect(t, databaseURL)
		worker := startWorker(t, db, databaseURL, "--cache", t.TempDir(), "--languages", "cpp,python")
		r.awaitQueuedWork(t, visitor)
		worker.kill(t)
	})
}

func (r recording) compare(t *testing.T, s site, answers []answer) {
	t.Helper()
	if len(answers) == 0 {
		t.Fatal("there is nothing to compare")
	}
	var found []string
	for _, want := range answers {
		got := r.as(s, want.Reader).ask(t, want.question)
		r.correct(&want, &got)
		where := fmt.Sprintf("%s, for %s %s: ", want.Path, want.Reader, want.Language)
		if got.Status != want.Status {
			found = append(found, fmt.Sprintf("%sthe status was %d, and is %d", where, want.Status, got.Status))
			continue
		}
		found = append(found, differences(where, want.Body, got.Body)...)
	}
	if len(found) > 0 {
		t.Errorf("%d differences in %d answers, such as:\n%s", len(found), len(answers), strings.Join(found[:min(40, len(found))], "\n"))
	}
}

// correct allows for what changes by itself, and for the answers that the first release had wrong.
func (r recording) correct(want, got *answer) {
	eachObject(want.Body, func(object map[string]any) {
		for name, value := range object {
			switch {
			case name == "fitted_at", name == "last_used_at":
				object[name] = pattern(anything)
			case name == "latest" && object["owner"] == "house": // a release may bring a new version of a house bot
				object[name] = pattern(anything)
			case value == r.DeletedBot:
				object[name] = pattern(isAName)
			}
		}
	})
	if strings.Contains(want.Path, "/submissions/") && strings.Contains(want.Path, "/matches") {
		for _, a := range []*answer{want, got} {
			dropMatches(a, func(match map[string]any) bool {
				seats, _ := match["players"].([]any)
				return len(seats) > 2 || match["kind"] == "compare" && a.Reader == "visitor"
			})
		}
	}
}

func isAName(got any) bool {
	name, _ := got.(string)
	return name != ""
}

func dropMatches(a *answer, drop func(match map[string]any) bool) {
	body, _ := a.Body.(map[string]any)
	if matches, ok := body["matches"].([]any); ok {
		body["matches"] = slices.DeleteFunc(matches, func(match any) bool { return drop(match.(map[string]any)) })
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
