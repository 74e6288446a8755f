package githubtest

import (
	"archive/tar"
	"compress/gzip"
	"fmt"
	"maps"
	"net/http"
	"slices"
	"strings"
)

const linkPrefix = "\x00link:"

// Link is the content that makes a pushed file a symbolic link.
func Link(target string) string { return linkPrefix + target }

// Repository is one repository. The first branch pushed is its default.
type Repository struct {
	server        *Server
	name          string
	private       bool
	blocked       bool
	refusesTokens bool
	defaultBranch string
	refs          map[string]string
	trees         map[string]map[string]string
}

// Repository creates an empty public repository called "owner/name".
func (s *Server) Repository(name string) *Repository { return s.create(name, false) }

// PrivateRepository creates one that only a request with a token can see.
func (s *Server) PrivateRepository(name string) *Repository { return s.create(name, true) }

func (s *Server) create(name string, private bool) *Repository {
	s.mutex.Lock()
	defer s.mutex.Unlock()
	r := &Repository{server: s, name: name, private: private, refs: map[string]string{}, trees: map[string]map[string]string{}}
	s.repositories[strings.ToLower(name)] = r
	return r
}

// Push makes files the whole content of a branch, and returns the commit.
func (r *Repository) Push(branch string, files map[string]string) string {
	r.server.mutex.Lock()
	defer r.server.mutex.Unlock()
	commit := r.server.newCommitID()
	r.refs["heads/"+branch], r.trees[commit] = commit, files
	if r.defaultBranch == "" {
		r.defaultBranch = branch
	}
	return commit
}

// Tag names a commit.
func (r *Repository) Tag(name, commit string) {
	r.server.mutex.Lock()
	defer r.server.mutex.Unlock()
	r.refs["tags/"+name] = commit
}

// Rename gives the repository a new "owner/name". The old one redirects.
func (r *Repository) Rename(name string) {
	r.server.mutex.Lock()
	defer r.server.mutex.Unlock()
	r.name, r.server.repositories[strings.ToLower(name)] = name, r
}

// Block takes the repository down, as for a copyright claim.
func (r *Repository) Block() {
	r.server.mutex.Lock()
	defer r.server.mutex.Unlock()
	r.blocked = true
}

// RefuseTokens gives the repository an organisation whose policy bars the caller's kind of token.
func (r *Repository) RefuseTokens() {
	r.server.mutex.Lock()
	defer r.server.mutex.Unlock()
	r.refusesTokens = true
}

// Delete removes the repository under all its names.
func (r *Repository) Delete() {
	r.server.mutex.Lock()
	defer r.server.mutex.Unlock()
	maps.DeleteFunc(r.server.repositories, func(_ string, other *Repository) bool { return other == r })
}

func (r *Repository) resolve(ref string) (commit string, ok bool) {
	if ref == "HEAD" {
		ref = r.defaultBranch
	}
	for _, prefix := range []string{"heads/", "tags/"} {
		if commit, ok := r.refs[prefix+ref]; ok {
			return commit, true
		}
	}
	for commit := range r.trees {
		if len(ref) >= 7 && strings.HasPrefix(commit, ref) {
			return commit, true
		}
	}
	return "", false
}

func nameIn(request *http.Request) string {
	return request.PathValue("owner") + "/" + request.PathValue("name")
}

func (s *Server) withRepository(serve func(http.ResponseWriter, *http.Request, *Repository)) http.HandlerFunc {
	return func(w http.ResponseWriter, request *http.Request) {
		name := nameIn(request)
		switch r := s.repositories[strings.ToLower(name)]; {
		case r == nil, r.private && request.Header.Get("Authorization") == "":
			notFound(w)
		case r.blocked:
			answer(w, http.StatusUnavailableForLegalReasons, map[string]any{"message": "Repository access blocked", "block": map[string]string{"reason": "dmca"}})
		case r.refusesTokens && tokenOf(request) != "":
			refuse(w, http.StatusForbidden,
				"The organization forbids access via a fine-grained personal access tokens if the token's lifetime is greater than 366 days.")
		case !strings.EqualFold(r.name, name):
			http.Redirect(w, request, s.URL+strings.Replace(request.URL.RequestURI(), name, r.name, 1), http.StatusMovedPermanently)
		case len(r.trees) == 0 && request.PathValue("ref") != "":
			refuse(w, http.StatusConflict, "Git Repository is empty.")
		default:
			serve(w, request, r)
		}
	}
}

func serveRepository(w http.ResponseWriter, _ *http.Request, r *Repository) {
	size := 0
	for _, content := range r.trees[r.refs["heads/"+r.defaultBranch]] {
		size += len(content)
	}
	answer(w, http.StatusOK, map[string]any{"full_name": r.name, "private": r.private, "default_branch": r.defaultBranch, "size": size >> 10})
}

func serveCommit(w http.ResponseWriter, request *http.Request, r *Repository) {
	if commit, ok := r.resolve(request.PathValue("ref")); ok {
		_, _ = w.Write([]byte(commit))
	} else {
		refuse(w, http.StatusUnprocessableEntity, "No commit found for SHA: "+request.PathValue("ref"))
	}
}

func serveRefs(w http.ResponseWriter, request *http.Request, r *Repository) {
	refs := []any{}
	for _, name := range slices.Sorted(maps.Keys(r.refs)) {
		if strings.HasPrefix(name, request.PathValue("ref")) {
			refs = append(refs, map[string]any{"ref": "refs/" + name, "object": map[string]string{"type": "commit", "sha": r.refs[name]}})
		}
	}
	answer(w, http.StatusOK, refs)
}

func (s *Server) serveArchiveLink(w http.ResponseWriter, request *http.Request, r *Repository) {
	if commit, ok := r.resolve(request.PathValue("ref")); ok {
		http.Redirect(w, request, s.downloadURL+"/archive/"+r.name+"/"+commit, http.StatusFound)
	} else {
		notFound(w)
	}
}

// serveArchive drops write errors: they only mean that the client has hung up.
func (s *Server) serveArchive(w http.ResponseWriter, request *http.Request) {
	r, commit := s.repositories[strings.ToLower(nameIn(request))], request.PathValue("commit")
	if r == nil {
		notThere(w)
		return
	}
	zipper, _ := gzip.NewWriterLevel(w, gzip.BestSpeed)
	archive := tar.NewWriter(zipper)
	top := fmt.Sprintf("%s-%.7s/", strings.ReplaceAll(r.name, "/", "-"), commit)
	_ = archive.WriteHeader(&tar.Header{Typeflag: tar.TypeXGlobalHeader, Name: "pax_global_header", PAXRecords: map[string]string{"comment": commit}})
	_ = archive.WriteHeader(&tar.Header{Typeflag: tar.TypeDir, Name: top, Mode: 0o775})
	for _, name := range slices.Sorted(maps.Keys(r.trees[commit])) {
		if isExportIgnored(r.trees[commit], name) {
			continue
		}
		content := r.trees[commit][name]
		if target, isLink := strings.CutPrefix(content, linkPrefix); isLink {
			_ = archive.WriteHeader(&tar.Header{Typeflag: tar.TypeSymlink, Name: top + name, Linkname: target})
			continue
		}
		_ = archive.WriteHeader(&tar.Header{Name: top + name, Size: int64(len(content)), Mode: 0o664})
		if _, err := archive.Write([]byte(content)); err != nil {
			return
		}
	}
	_ = archive.Close()
	_ = zipper.Close()
}
