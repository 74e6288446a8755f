//go:build linux

package drill

import (
	"bytes"
	"encoding/json"
	"fmt"
	"io"
	"net/http"
	"os"
	"path/filepath"
	"testing"

	"github.com/botarena/botarena/internal/api/wire"
)

const contestantPassword = "a contestant's password"

// site is a server as any script meets it: through the documented API.
type site struct {
	url   string
	token string
}

// serve starts a server on a free port, unless the arguments name one.
func serve(t *testing.T, args ...string) (*process, site) {
	t.Helper()
	p := start(t, botarena(t, append([]string{"serve", "--addr", "127.0.0.1:0"}, args...)...))
	return p, p.site(t)
}

// site waits until a server has printed its address and is healthy.
func (p *process) site(t *testing.T) site {
	t.Helper()
	s := site{url: p.awaitOutput(t, `http://127\.0\.0\.1:\d+`)}
	s.awaitHealth(t)
	return s
}

func (s site) awaitHealth(t *testing.T) {
	t.Helper()
	await(t, "/healthz", func() bool {
		status, _ := s.request(t, "/healthz", nil)
		return status == http.StatusOK
	})
}

// request posts a body, or gets if it is nil. Without an answer, the status is 0.
func (s site) request(t *testing.T, path string, body any) (status int, answer string) {
	t.Helper()
	request := must(http.NewRequestWithContext(t.Context(), http.MethodGet, s.url+path, nil))(t)
	if body != nil {
		request = must(http.NewRequestWithContext(t.Context(), http.MethodPost, s.url+path, bytes.NewReader(must(json.Marshal(body))(t))))(t)
		request.Header.Set("Content-Type", "application/json")
	}
	if s.token != "" {
		request.Header.Set("Authorization", "Bearer "+s.token)
	}
	request.Close = true // the next request may find another server
	response, err := http.DefaultClient.Do(request)
	if err != nil {
		return 0, err.Error()
	}
	defer response.Body.Close()
	return response.StatusCode, string(must(io.ReadAll(response.Body))(t))
}

// call is a request to the API that must succeed.
func (s site) call(t *testing.T, path string, body any) string {
	t.Helper()
	status, answer := s.request(t, "/api/v1"+path, body)
	if status/100 != 2 {
		t.Fatalf("%s: %d %s", path, status, answer)
	}
	return answer
}

func decode[T any](t *testing.T, text string) (value T) {
	t.Helper()
	check(t, json.Unmarshal([]byte(text), &value))
	return value
}

func (s site) logIn(t *testing.T, name, password string) site {
	t.Helper()
	s.token = ""
	s.token = decode[struct{ Token string }](t, s.call(t, "/tokens", map[string]string{"name": name, "password": password})).Token
	return s
}

func (s site) register(t *testing.T, name string) site {
	t.Helper()
	s.call(t, "/users", map[string]string{"name": name, "password": contestantPassword})
	return s.logIn(t, name, contestantPassword)
}

// entry is a submission's request.
type entry struct {
	Contest  string `json:"-"`
	Bot      string `json:"bot"`
	Division string `json:"division"`
	Language string `json:"language"`
	Source   string `json:"source"`
}

func (e entry) path() string { return "/contests/" + e.Contest + "/submissions" }

// starter enters a game's starter bot.
func starter(t *testing.T, game, division, language string) entry {
	t.Helper()
	files := must(filepath.Glob(filepath.Join(checkout, "internal/game", game, "starters", language+".*")))(t)
	if len(files) != 1 {
		t.Fatalf("the starters of %s in %s are %v", game, language, files)
	}
	return entry{Contest: game, Bot: language + "-starter", Division: division, Language: language, Source: string(must(os.ReadFile(files[0]))(t))}
}

func (s site) submit(t *testing.T, e entry) int64 {
	t.Helper()
	return decode[struct{ ID int64 }](t, s.call(t, e.path(), e)).ID
}

type outcome struct{ Status, Log string }

// outcome waits until a submission is ranked or has failed.
func (s site) outcome(t *testing.T, id int64) (o outcome) {
	t.Helper()
	awaitSeeing(t, fmt.Sprint("the outcome of submission ", id), func() (string, bool) {
		o = get[outcome](t, s, "/submissions/%d", id)
		return fmt.Sprint(o), o.Status == "ranked" || o.Status == "failed"
	})
	return o
}

type standing struct {
	Bot, Owner  string
	Rank, Games int
}

func (s site) leaderboard(t *testing.T, contest, division string) []standing {
	t.Helper()
	return decode[struct{ Rows []standing }](t, s.call(t, "/contests/"+contest+"/divisions/"+division+"/leaderboard", nil)).Rows
}

// awaitRank checks that a submission comes to be ranked, and returns the address of one of its replays.
func (s site) awaitRank(t *testing.T, id int64) (replay string) {
	t.Helper()
	if o := s.outcome(t, id); o.Status != "ranked" {
		t.Fatalf("submission %d failed: %s", id, o.Log)
	}
	played := decode[struct{ Matches []struct{ ID int64 } }](t, s.call(t, fmt.Sprint("/submissions/", id, "/matches"), nil)).Matches
	if len(played) == 0 {
		t.Fatalf("submission %d is ranked without a match", id)
	}
	return fmt.Sprint("/matches/", played[len(played)-1].ID, "/replay")
}

// get reads a path of the API.
func get[T any](t *testing.T, s site, format string, args ...any) T {
	t.Helper()
	return decode[T](t, s.call(t, fmt.Sprintf(format, args...), nil))
}

// awaitStatus polls a path of the API until its "status" is the wanted one.
func awaitStatus[T any](t *testing.T, s site, path, want string) T {
	t.Helper()
	var text string
	awaitSeeing(t, path+" to be "+want, func() (string, bool) {
		text = s.call(t, path, nil)
		return text, decode[struct{ Status string }](t, text).Status == want
	})
	return decode[T](t, text)
}

func (s site) awaitMatch(t *testing.T, id int64) wire.Match {
	t.Helper()
	return awaitStatus[wire.Match](t, s, fmt.Sprint("/matches/", id), "done")
}

func (s site) awaitRerun(t *testing.T, id int64, status string) wire.Rerun {
	t.Helper()
	return awaitStatus[wire.Rerun](t, s, fmt.Sprint("/reruns/", id), status)
}
