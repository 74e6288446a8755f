package githubtest

import (
	"net/http"
	"net/url"
	"slices"
)

// gistContentBytes is where the API cuts a file short.
const gistContentBytes = 1_000_000

type revision struct {
	version string
	files   map[string]string
}

// Gist creates or revises the gist with a hexadecimal id, and returns the revision.
func (s *Server) Gist(id string, files map[string]string) string {
	s.mutex.Lock()
	defer s.mutex.Unlock()
	version := s.newCommitID()
	s.gists[id] = slices.Insert(s.gists[id], 0, revision{version, files})
	return version
}

// revisions returns the requested revision and those before it.
func (s *Server) revisions(r *http.Request) []revision {
	all := s.gists[r.PathValue("id")]
	for len(all) > 0 && r.PathValue("version") != "" && all[0].version != r.PathValue("version") {
		all = all[1:]
	}
	return all
}

func (s *Server) serveGist(w http.ResponseWriter, r *http.Request) {
	revisions := s.revisions(r)
	if len(revisions) == 0 {
		notFound(w)
		return
	}
	files := map[string]any{}
	for name, content := range revisions[0].files {
		files[name] = map[string]any{
			"filename": name, "size": len(content), "content": content[:min(len(content), gistContentBytes)],
			"truncated": len(content) > gistContentBytes,
			"raw_url":   s.downloadURL + "/raw/" + r.PathValue("id") + "/" + revisions[0].version + "/" + url.PathEscape(name),
		}
	}
	gist := map[string]any{"id": r.PathValue("id"), "files": files, "truncated": false}
	if !s.firstVersionRetired {
		gist["history"] = historyOf(revisions)
	}
	answer(w, http.StatusOK, gist)
}

func historyOf(revisions []revision) (history []any) {
	for _, each := range revisions {
		history = append(history, map[string]string{"version": each.version})
	}
	return history
}

func (s *Server) serveGistCommits(w http.ResponseWriter, r *http.Request) {
	if revisions := s.revisions(r); len(revisions) > 0 {
		answer(w, http.StatusOK, historyOf(revisions))
	} else {
		notFound(w)
	}
}

func (s *Server) serveGistFile(w http.ResponseWriter, r *http.Request) {
	if revisions := s.revisions(r); len(revisions) > 0 {
		_, _ = w.Write([]byte(revisions[0].files[r.PathValue("file")]))
	} else {
		notThere(w)
	}
}
