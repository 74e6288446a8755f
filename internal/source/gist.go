package source

import (
	"bytes"
	"context"
	"net/http"
	"path"
	"strings"
	"unicode"

	"github.com/google/go-github/v60/github"
)

// gistWithHistory adds the revisions, newest first, which go-github leaves out of its Gist.
type gistWithHistory struct {
	github.Gist
	History []github.GistCommit `json:"history"`
}

func (f fetch) gist(ctx context.Context) (Fetched, error) {
	request, err := f.client.NewRequest(http.MethodGet, path.Join("gists", f.at.Gist, f.at.Ref), nil)
	if err != nil {
		return Fetched{}, err
	}
	var gist gistWithHistory
	if response, err := f.client.Do(ctx, request, &gist); err != nil {
		return Fetched{}, f.explain(response, err)
	}
	fetched := Fetched{Commit: f.at.Ref}
	if fetched.Commit == "" && len(gist.History) > 0 {
		fetched.Commit = gist.History[0].GetVersion()
	}
	c := newCollector()
	for name, file := range gist.Files {
		if file.GetSize() > MaxFileBytes {
			return Fetched{}, fileTooLarge(string(name), file.GetSize())
		}
		content := []byte(file.GetContent())
		// The API truncates long files and re-encodes those that are not UTF-8.
		if file.GetSize() != len(content) && file.GetRawURL() != "" {
			if content, err = f.download(ctx, file.GetRawURL()); err != nil {
				return Fetched{}, err
			}
		}
		if err := c.add(string(name), 0, opened(bytes.NewReader(content))); err != nil {
			return Fetched{}, err
		}
	}
	if fetched.Files, err = c.finish(); err != nil {
		return Fetched{}, err
	}
	inside := f.at.Path
	for _, name := range fetched.Files.Names() {
		if lettersOf("file"+name) == lettersOf(patterns().lines.ReplaceAllString(f.at.Path, "")) {
			inside = name
		}
	}
	fetched.Entry, err = locate(fetched.Files, inside)
	return fetched, err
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
