package githubtest

import (
	"cmp"
	"net/http"
	"strconv"
)

// SecondaryLimit is the message of a 403 or 429 for calling too quickly, which need not have a Retry-After.
const SecondaryLimit = "You have exceeded a secondary rate limit. Please wait a few minutes before you try again."

// Failure replaces the answer to the next request whose path contains Path.
type Failure struct {
	Path   string
	Status int
	Header map[string]string
	// Message is the status's own text if it is empty.
	Message string
	// Page, unless empty, is sent in place of JSON, as a proxy or a failing front end would.
	Page string
}

// Fail queues failures, which happen once each, in order.
func (s *Server) Fail(failures ...Failure) {
	s.mutex.Lock()
	defer s.mutex.Unlock()
	s.failures = append(s.failures, failures...)
}

func (f Failure) write(w http.ResponseWriter) {
	for name, value := range f.Header {
		w.Header().Set(name, value)
	}
	if f.Page == "" {
		refuse(w, f.Status, cmp.Or(f.Message, http.StatusText(f.Status)))
		return
	}
	w.Header().Set("Content-Type", "text/html; charset=utf-8")
	w.WriteHeader(f.Status)
	_, _ = w.Write([]byte(f.Page))
}

func refuse(w http.ResponseWriter, status int, message string) {
	answer(w, status, map[string]string{"message": message, "documentation_url": "https://docs.github.com/rest", "status": strconv.Itoa(status)})
}

func notFound(w http.ResponseWriter) { refuse(w, http.StatusNotFound, "Not Found") }

// notThere is the download host's answer, which is plain text.
func notThere(w http.ResponseWriter) { http.Error(w, "404: Not Found", http.StatusNotFound) }
