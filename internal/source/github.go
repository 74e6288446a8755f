package source

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"io"
	"net/http"
	"net/url"
	"path"
	"strings"
	"time"

	"github.com/google/go-github/v60/github"

	"github.com/botarena/botarena/internal/problem"
)

const (
	fetchTimeout    = 5 * time.Minute
	callTimeout     = 30 * time.Second
	downloadTimeout = 2 * time.Minute
	maxRedirects    = 3
)

// GitHub fetches public repositories and gists from one GitHub. It is safe for concurrent use.
type GitHub struct {
	api    *url.URL
	token  string
	ledger Ledger
}

// NewGitHub takes the root of a REST API, or "" for github.com's, and an optional token.
func NewGitHub(apiURL, token string) (*GitHub, error) {
	api, err := url.Parse(strings.TrimRight(cmp.Or(apiURL, "https://api.github.com"), "/") + "/")
	if err != nil || api.Host == "" || api.Scheme != "http" && api.Scheme != "https" {
		return nil, fmt.Errorf("the GitHub API URL %q should look like https://api.github.com", apiURL)
	}
	return &GitHub{api: api, token: strings.TrimSpace(token), ledger: &memoryLedger{}}, nil
}

// Sharing returns a GitHub that counts its calls in a ledger which other processes use too.
func (g *GitHub) Sharing(ledger Ledger) *GitHub {
	return &GitHub{api: g.api, token: g.token, ledger: ledger}
}

// Wanted says what a fetch is after. The zero value asks for the newest commit, and prefers no file.
type Wanted struct {
	// Commit is the one that an earlier try has pinned.
	Commit  string
	Include Include
	// Rank orders the files of a repository that is too large to take whole, the highest first.
	// Those of rank 0 are taken only from the folder that the URL names.
	Rank func(name string) int
}

// Fetched is a repository or gist at one commit.
type Fetched struct {
	Files  Files
	Commit string
	// Entry is the file that the URL names, or its folder with a final slash, or empty.
	Entry string
	// Load downloads one of Files that IsUnread, for as long as the context of the fetch lasts.
	// It returns the file as it was if too much has been downloaded already.
	Load func(name string) ([]byte, error)
}

// Fetch is FetchWanted with no wishes.
func (g *GitHub) Fetch(ctx context.Context, l Location) (Fetched, error) {
	return g.FetchWanted(ctx, l, Wanted{})
}

// FetchWanted pins a location to a commit and downloads it. A *problem.Problem is the fault of the
// URL or of what is there, and is final. Every fault of GitHub's or of this server's is a *RetryError.
// With either, Commit is set if the fetch got that far.
func (g *GitHub) FetchWanted(ctx context.Context, l Location, wanted Wanted) (Fetched, error) {
	bounded, cancel := context.WithTimeout(ctx, fetchTimeout)
	defer cancel()
	f := &fetch{
		Wanted: wanted, at: l, inside: l.Path,
		caller: &caller{GitHub: g, withoutToken: g.token == "", isRetry: wanted.Commit != ""},
	}
	get := f.repository
	if l.Gist != "" {
		get = f.gist
	}
	err := get(bounded)
	fetched := Fetched{Commit: f.Commit}
	if ctx.Err() != nil {
		return fetched, ctx.Err()
	}
	if err != nil {
		return fetched, err
	}
	fetched.Files, fetched.Load = f.files, func(name string) ([]byte, error) { return f.load(ctx, name) }
	fetched.Entry, err = locate(f.files, Composed(f.inside))
	return fetched, err
}

// fetch is one call of FetchWanted. Its Commit is set as soon as it is known.
type fetch struct {
	Wanted
	at     Location
	caller *caller
	// inside is the path that the URL names, once that has been told from the branch.
	inside string
	files  Files
	piecemeal
}

// client is new for each call, because one that has seen the quota run out refuses calls without saying for how long.
func (f *fetch) client() *github.Client {
	client := github.NewClient(&http.Client{Transport: AnyGitHubVersion(f.caller), Timeout: callTimeout})
	client.BaseURL = f.caller.api
	return client
}

// download hands read the body at an address that GitHub gave. The token is not sent there.
func (f *fetch) download(ctx context.Context, link string, read func(*http.Response) error) error {
	ctx, cancel := context.WithTimeout(ctx, downloadTimeout)
	defer cancel()
	request, err := http.NewRequestWithContext(ctx, http.MethodGet, link, nil)
	if err != nil {
		return outage(fmt.Errorf("download from GitHub: %w", err))
	}
	response, err := http.DefaultClient.Do(request)
	if failure, ok := errors.AsType[*url.Error](err); ok { // whose text has the whole address, perhaps with a key in it
		err = failure.Err
	}
	if err != nil {
		return outage(fmt.Errorf("download from %s: %w", request.URL.Host, err))
	}
	defer func() { _ = response.Body.Close() }()
	if response.StatusCode != http.StatusOK {
		// The API has just said that this is there, so even a 404 is not the contestant's fault.
		return passingRefusal(response, messageOf(response))
	}
	err = read(response)
	if err != nil && problem.From(err) == nil {
		return outage(fmt.Errorf("download from %s: %w", request.URL.Host, err))
	}
	return err
}

// downloadFile gets a file of a known size.
func (f *fetch) downloadFile(ctx context.Context, link string, size int) (content []byte, err error) {
	err = f.download(ctx, link, func(response *http.Response) error {
		content, err = io.ReadAll(io.LimitReader(response.Body, int64(size)+1))
		if err == nil && len(content) != size {
			return fmt.Errorf("got %d bytes of a file of %d", len(content), size)
		}
		return err
	})
	return content, err
}

// locate returns the Fetched.Entry for a path in a repository.
func locate(files Files, inside string) (string, error) {
	if inside == "" {
		return "", nil
	}
	if content, ok := files[inside]; ok {
		return inside, CheckFile(inside, content)
	}
	for name := range files {
		if strings.HasPrefix(name, inside+"/") {
			return inside + "/", nil
		}
	}
	for folder := path.Dir(inside); folder != "."; folder = path.Dir(folder) {
		if string(files[folder]) == linkMark {
			return "", CheckFile(folder, files[folder])
		}
	}
	return "", problem.New(problem.NotFound,
		"the file or folder %q was not found at that commit: check the URL. If it is a submodule, give the URL of its own repository", inside)
}
