package source

import (
	"bytes"
	"cmp"
	"context"
	"fmt"
	"io"
	"maps"
	"net/http"
	"path"
	"slices"
	"strings"
	"unicode"

	"github.com/google/go-github/v60/github"
)

// gistWithHistory adds the revisions, newest first, which go-github leaves out of its Gist.
type gistWithHistory struct {
	github.Gist
	History []github.GistCommit `json:"history"`
}

func (f *fetch) gist(ctx context.Context) error {
	f.Commit = cmp.Or(f.Commit, f.at.Ref)
	gist, err := f.revision(ctx)
	if err != nil {
		return err
	}
	if f.Commit == "" {
		gist, err = f.pinGist(ctx, gist)
	}
	if err != nil {
		return err
	}
	var entries []entry
	for _, name := range slices.Sorted(maps.Keys(gist.Files)) {
		file := gist.Files[name]
		entries = append(entries, entry{name: string(name), size: int64(file.GetSize()), open: func() (io.ReadCloser, error) {
			content, err := f.gistFile(ctx, file)
			return io.NopCloser(bytes.NewReader(content)), err
		}})
	}
	c := newCollector(f.Include)
	if err := c.addAll(entries); err != nil {
		return err
	}
	f.files, err = c.finish()
	for _, name := range f.files.Names() {
		if lettersOf("file"+name) == lettersOf(patterns().lines.ReplaceAllString(f.at.Path, "")) {
			f.inside = name
		}
	}
	return err
}

// revision gets the gist at the fetch's commit, or the newest if that is not known yet.
func (f *fetch) revision(ctx context.Context) (gist gistWithHistory, err error) {
	request, err := f.client().NewRequest(http.MethodGet, path.Join("gists", f.at.Gist, f.Commit), nil)
	if err != nil {
		return gist, outage(fmt.Errorf("ask for gist %s: %w", f.at.Gist, err))
	}
	if response, err := f.client().Do(ctx, request, &gist); err != nil {
		return gist, f.explain(response, err)
	}
	return gist, nil
}

// pinGist finds the newest revision. Later versions of the API leave the history out of a gist, and
// then the gist is read again, as it may have changed in between.
func (f *fetch) pinGist(ctx context.Context, newest gistWithHistory) (gistWithHistory, error) {
	if len(newest.History) > 0 {
		f.Commit = newest.History[0].GetVersion()
		return newest, nil
	}
	commits, response, err := f.client().Gists.ListCommits(ctx, f.at.Gist, &github.ListOptions{PerPage: 1})
	if err != nil {
		return newest, f.explain(response, err)
	}
	if len(commits) == 0 {
		return newest, outage(fmt.Errorf("GitHub lists no revision of gist %s", f.at.Gist))
	}
	f.Commit = commits[0].GetVersion()
	return f.revision(ctx)
}

// gistFile knows that the API truncates long files and re-encodes those that are not UTF-8.
func (f *fetch) gistFile(ctx context.Context, file github.GistFile) ([]byte, error) {
	if len(file.GetContent()) == file.GetSize() {
		return []byte(file.GetContent()), nil
	}
	return f.downloadFile(ctx, file.GetRawURL(), file.GetSize())
}

// lettersOf is what a file's name and its anchor on a gist's page have in common.
func lettersOf(s string) string {
	return strings.Map(func(c rune) rune {
		if !unicode.IsLetter(c) && !unicode.IsDigit(c) {
			return -1
		}
		return unicode.ToLower(c)
	}, s)
}
