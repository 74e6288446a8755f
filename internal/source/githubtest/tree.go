package githubtest

import (
	"maps"
	"net/http"
	"net/url"
	"path"
	"slices"
	"strings"
)

// LimitListings sets the number of entries at which a listing of files is cut short.
func (s *Server) LimitListings(entries int) {
	s.mutex.Lock()
	defer s.mutex.Unlock()
	s.treeLimit = entries
}

// findTree returns the folder that an id stands for, with a final slash unless it is the top one.
func (r *Repository) findTree(id string) (commit, folder string, ok bool) {
	if commit, ok := r.resolve(id); ok {
		return commit, "", true
	}
	for commit, files := range r.trees {
		for name := range files {
			for folder := path.Dir(name); folder != "."; folder = path.Dir(folder) {
				if objectID(commit, folder) == id {
					return commit, folder + "/", true
				}
			}
		}
	}
	return "", "", false
}

func (s *Server) serveTree(w http.ResponseWriter, request *http.Request, r *Repository) {
	commit, folder, ok := r.findTree(request.PathValue("ref"))
	if !ok {
		notFound(w)
		return
	}
	found := map[string]map[string]any{}
	for name, content := range r.trees[commit] {
		inner, isInside := strings.CutPrefix(name, folder)
		if !isInside {
			continue
		}
		found[inner] = map[string]any{"path": inner, "type": "blob", "mode": "100644", "sha": objectID(commit, name), "size": len(content)}
		if strings.HasPrefix(content, linkPrefix) {
			found[inner]["mode"] = "120000"
		}
		for parent := path.Dir(inner); parent != "."; parent = path.Dir(parent) {
			found[parent] = map[string]any{"path": parent, "type": "tree", "mode": "040000", "sha": objectID(commit, folder+parent)}
		}
	}
	entries := []any{}
	for _, name := range slices.Sorted(maps.Keys(found)) {
		if request.URL.Query().Has("recursive") || !strings.Contains(name, "/") {
			entries = append(entries, found[name])
		}
	}
	answer(w, http.StatusOK, map[string]any{
		"sha": request.PathValue("ref"), "tree": entries[:min(len(entries), s.treeLimit)], "truncated": len(entries) > s.treeLimit,
	})
}

// serveContents answers as GitHub does for a file of over 1 MB, with no content.
func (s *Server) serveContents(w http.ResponseWriter, request *http.Request, r *Repository) {
	ref, name := request.URL.Query().Get("ref"), request.PathValue("path")
	commit, _ := r.resolve(ref)
	content, ok := r.trees[commit][name]
	if !ok {
		notFound(w)
		return
	}
	link := url.URL{Path: "/file/" + r.name + "/" + ref + "/" + name}
	answer(w, http.StatusOK, map[string]any{
		"type": "file", "name": path.Base(name), "path": name, "size": len(content), "encoding": "none", "content": "",
		"download_url": s.downloadURL + link.EscapedPath(),
	})
}

func (s *Server) serveFile(w http.ResponseWriter, request *http.Request) {
	r := s.repositories[strings.ToLower(nameIn(request))]
	if r == nil {
		notThere(w)
		return
	}
	content, ok := r.trees[request.PathValue("commit")][request.PathValue("path")]
	if !ok {
		notThere(w)
		return
	}
	_, _ = w.Write([]byte(content))
}

// isExportIgnored follows the lines of the top .gitattributes that name a file or folder.
func isExportIgnored(files map[string]string, name string) bool {
	for line := range strings.Lines(files[".gitattributes"]) {
		words := strings.Fields(line)
		if slices.Contains(words, "export-ignore") && strings.HasPrefix(name+"/", strings.Trim(words[0], "/")+"/") {
			return true
		}
	}
	return false
}
