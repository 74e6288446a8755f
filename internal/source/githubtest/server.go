// Package githubtest is a fake GitHub on loopback, with the statuses, headers, error bodies, quotas,
// redirects and archive layout that the real one documents. It knows nothing of the code that calls it.
package githubtest

import (
	"crypto/sha256"
	"encoding/hex"
	"encoding/json"
	"fmt"
	"net/http"
	"net/http/httptest"
	"strconv"
	"strings"
	"sync"
	"testing"
	"time"
)

// Server is the API, and a second host for downloads.
type Server struct {
	// URL is the root of the API.
	URL         string
	downloadURL string

	mutex        sync.Mutex
	repositories map[string]*Repository
	gists        map[string][]revision
	failures     []Failure
	requests     []Request
	commits      int
	// quotas are by token, and "" is that of callers without one.
	quotas  map[string]*quota
	revoked map[string]bool
	// firstVersionRetired means that the API version 2022-11-28 is gone.
	firstVersionRetired bool
	// treeLimit is how many entries a listing may have.
	treeLimit int
}

// Request is one request that the server received.
type Request struct {
	Path       string
	IsDownload bool
	HasToken   bool
}

// New starts a server that stops when the test ends.
func New(t testing.TB) *Server {
	s := &Server{
		repositories: map[string]*Repository{}, gists: map[string][]revision{},
		quotas: map[string]*quota{}, revoked: map[string]bool{}, treeLimit: 100_000,
	}
	api, downloads := http.NewServeMux(), http.NewServeMux()
	api.HandleFunc("GET /repos/{owner}/{name}", s.withRepository(serveRepository))
	api.HandleFunc("GET /repos/{owner}/{name}/commits/{ref...}", s.withRepository(serveCommit))
	api.HandleFunc("GET /repos/{owner}/{name}/git/matching-refs/{ref...}", s.withRepository(serveRefs))
	api.HandleFunc("GET /repos/{owner}/{name}/git/trees/{ref}", s.withRepository(s.serveTree))
	api.HandleFunc("GET /repos/{owner}/{name}/contents/{path...}", s.withRepository(s.serveContents))
	api.HandleFunc("GET /repos/{owner}/{name}/tarball/{ref...}", s.withRepository(s.serveArchiveLink))
	api.HandleFunc("GET /rate_limit", s.serveRateLimit)
	api.HandleFunc("GET /gists/{id}", s.serveGist)
	api.HandleFunc("GET /gists/{id}/commits", s.serveGistCommits)
	api.HandleFunc("GET /gists/{id}/{version}", s.serveGist)
	downloads.HandleFunc("GET /archive/{owner}/{name}/{commit}", s.serveArchive)
	downloads.HandleFunc("GET /file/{owner}/{name}/{commit}/{path...}", s.serveFile)
	downloads.HandleFunc("GET /raw/{id}/{version}/{file}", s.serveGistFile)
	s.URL, s.downloadURL = s.listen(t, api, false), s.listen(t, downloads, true)
	return s
}

func (s *Server) listen(t testing.TB, routes http.Handler, isDownload bool) string {
	server := httptest.NewServer(http.HandlerFunc(func(w http.ResponseWriter, r *http.Request) {
		s.mutex.Lock()
		defer s.mutex.Unlock()
		s.requests = append(s.requests, Request{Path: r.URL.Path, IsDownload: isDownload, HasToken: tokenOf(r) != ""})
		if !isDownload && !s.admit(w, r) {
			return
		}
		if len(s.failures) == 0 || !strings.Contains(r.URL.Path, s.failures[0].Path) {
			routes.ServeHTTP(w, r)
			return
		}
		s.failures[0].write(w)
		s.failures = s.failures[1:]
	}))
	t.Cleanup(server.Close)
	return server.URL
}

func tokenOf(r *http.Request) string {
	return strings.TrimPrefix(r.Header.Get("Authorization"), "Bearer ")
}

// admit does what the API does before it looks at a path, and reports whether the call may go on.
func (s *Server) admit(w http.ResponseWriter, r *http.Request) bool {
	token := tokenOf(r)
	if s.revoked[token] {
		s.quotaOf("").describe(w.Header())
		refuse(w, http.StatusUnauthorized, "Bad credentials")
		return false
	}
	q := s.quotaOf(token)
	isFree := r.URL.Path == "/rate_limit"
	spent := !isFree && q.used == q.limit
	if !isFree && !spent {
		q.used++
	}
	q.describe(w.Header())
	switch {
	case spent:
		refuse(w, http.StatusForbidden, "API rate limit exceeded for 127.0.0.1.")
	case s.firstVersionRetired && r.Header.Get("X-GitHub-Api-Version") == "2022-11-28":
		refuse(w, http.StatusGone, "This version of the API is no longer supported.")
	default:
		return true
	}
	return false
}

// quota is one caller's calls in an hour.
type quota struct {
	limit, used int
	resetsAt    time.Time
}

func (s *Server) quotaOf(token string) *quota {
	q := s.quotas[token]
	if q == nil {
		q = &quota{limit: 5000}
		if token == "" {
			q.limit = 60
		}
		s.quotas[token] = q
	}
	if !time.Now().Before(q.resetsAt) {
		q.used, q.resetsAt = 0, time.Now().Add(time.Hour).Truncate(time.Second)
	}
	return q
}

func (q *quota) describe(header http.Header) {
	header.Set("X-RateLimit-Limit", strconv.Itoa(q.limit))
	header.Set("X-RateLimit-Remaining", strconv.Itoa(q.limit-q.used))
	header.Set("X-RateLimit-Used", strconv.Itoa(q.used))
	header.Set("X-RateLimit-Reset", strconv.FormatInt(q.resetsAt.Unix(), 10))
	header.Set("X-RateLimit-Resource", "core")
}

func (s *Server) serveRateLimit(w http.ResponseWriter, r *http.Request) {
	q := s.quotaOf(tokenOf(r))
	core := map[string]any{"limit": q.limit, "used": q.used, "remaining": q.limit - q.used, "reset": q.resetsAt.Unix()}
	answer(w, http.StatusOK, map[string]any{"resources": map[string]any{"core": core}})
}

// SetQuota gives a token, or with "" the callers without one, a number of calls that are renewed after a time.
func (s *Server) SetQuota(token string, calls int, resetsIn time.Duration) {
	s.mutex.Lock()
	defer s.mutex.Unlock()
	s.quotas[token] = &quota{limit: calls, resetsAt: time.Now().Add(resetsIn).Truncate(time.Second)}
}

// Revoke makes a token a bad one, as when it expires.
func (s *Server) Revoke(token string) {
	s.mutex.Lock()
	defer s.mutex.Unlock()
	s.revoked[token] = true
}

// RetireFirstVersion ends the API version 2022-11-28. Calls that name no version then get the next,
// in which a gist has no history.
func (s *Server) RetireFirstVersion() {
	s.mutex.Lock()
	defer s.mutex.Unlock()
	s.firstVersionRetired = true
}

// Requests returns the requests so far.
func (s *Server) Requests() []Request {
	s.mutex.Lock()
	defer s.mutex.Unlock()
	return append([]Request(nil), s.requests...)
}

// Calls counts the requests to the API so far.
func (s *Server) Calls() (calls int) {
	for _, request := range s.Requests() {
		if !request.IsDownload {
			calls++
		}
	}
	return calls
}

func (s *Server) newCommitID() string {
	s.commits++
	return objectID(strconv.Itoa(s.commits))
}

func objectID(parts ...any) string {
	sum := sha256.Sum256(fmt.Append(nil, parts...))
	return hex.EncodeToString(sum[:20])
}

func answer(w http.ResponseWriter, status int, body any) {
	w.Header().Set("Content-Type", "application/json; charset=utf-8")
	w.WriteHeader(status)
	_ = json.NewEncoder(w).Encode(body)
}
