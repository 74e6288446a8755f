// Package githubtest is a fake GitHub on loopback, with the statuses, redirects and archive layout
// of the real one. It knows nothing of the code that calls it.
package githubtest

import (
	"crypto/sha256"
	"encoding/hex"
	"encoding/json"
	"fmt"
	"net/http"
	"net/http/httptest"
	"strings"
	"sync"
	"testing"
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
}

// Request is one request that the server received.
type Request struct {
	Path       string
	IsDownload bool
	HasToken   bool
}

// Failure replaces the answer to the next request whose path contains Path.
type Failure struct {
	Path   string
	Status int
	Header map[string]string
}

// New starts a server that stops when the test ends.
func New(t testing.TB) *Server {
	s := &Server{repositories: map[string]*Repository{}, gists: map[string][]revision{}}
	api, downloads := http.NewServeMux(), http.NewServeMux()
	api.HandleFunc("GET /repos/{owner}/{name}", s.withRepository(serveRepository))
	api.HandleFunc("GET /repos/{owner}/{name}/commits/{ref...}", s.withRepository(serveCommit))
	api.HandleFunc("GET /repos/{owner}/{name}/git/matching-refs/{ref...}", s.withRepository(serveRefs))
	api.HandleFunc("GET /repos/{owner}/{name}/tarball/{ref...}", s.withRepository(s.serveArchiveLink))
	api.HandleFunc("GET /gists/{id}", s.serveGist)
	api.HandleFunc("GET /gists/{id}/{version}", s.serveGist)
	downloads.HandleFunc("GET /archive/{owner}/{name}/{commit}", s.serveArchive)
	downloads.HandleFunc("GET /raw/{id}/{version}/{file}", s.serveGistFile)
	s.URL, s.downloadURL = s.listen(t, api, false), s.listen(t, downloads, true)
	return s
}

func (s *Server) listen(t testing.TB, routes http.Handler, isDownload bool) string {
	server := httptest.NewServer(http.HandlerFunc(func(w http.ResponseWriter, r *http.Request) {
		s.mutex.Lock()
		defer s.mutex.Unlock()
		s.requests = append(s.requests, Request{Path: r.URL.Path, IsDownload: isDownload, HasToken: r.Header.Get("Authorization") != ""})
		if len(s.failures) == 0 || !strings.Contains(r.URL.Path, s.failures[0].Path) {
			routes.ServeHTTP(w, r)
			return
		}
		for name, value := range s.failures[0].Header {
			w.Header().Set(name, value)
		}
		refuse(w, s.failures[0].Status)
		s.failures = s.failures[1:]
	}))
	t.Cleanup(server.Close)
	return server.URL
}

// Fail queues failures, which happen once each, in order.
func (s *Server) Fail(failures ...Failure) {
	s.mutex.Lock()
	defer s.mutex.Unlock()
	s.failures = append(s.failures, failures...)
}

// Requests returns the requests so far.
func (s *Server) Requests() []Request {
	s.mutex.Lock()
	defer s.mutex.Unlock()
	return append([]Request(nil), s.requests...)
}

func (s *Server) newCommitID() string {
	s.commits++
	sum := sha256.Sum256(fmt.Append(nil, s.commits))
	return hex.EncodeToString(sum[:20])
}

func answer(w http.ResponseWriter, status int, body any) {
	w.Header().Set("Content-Type", "application/json; charset=utf-8")
	w.WriteHeader(status)
	_ = json.NewEncoder(w).Encode(body)
}

func refuse(w http.ResponseWriter, status int) {
	answer(w, status, map[string]string{"message": http.StatusText(status)})
}
