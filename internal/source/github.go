package source

import (
	"cmp"
	"context"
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
	fetchTimeout = 2 * time.Minute
	maxRedirects = 3
)

// GitHub fetches public repositories and gists from one GitHub.
type GitHub struct {
	api   *url.URL
	token string
}

// NewGitHub takes the root of a REST API, or "" for github.com's, and an optional token.
func NewGitHub(apiURL, token string) (*GitHub, error) {
	api, err := url.Parse(strings.TrimRight(cmp.Or(apiURL, "https://api.github.com"), "/") + "/")
	if err != nil || api.Host == "" || api.Scheme != "http" && api.Scheme != "https" {
		return nil, fmt.Errorf("the GitHub API URL %q should look like https://api.github.com", apiURL)
	}
	return &GitHub{api: api, token: strings.TrimSpace(token)}, nil
}

// Fetched is the whole of a repository or gist at one commit.
type Fetched struct {
	Files  Files
	Commit string
	// Entry is the file that the URL names, or its folder with a final slash, or empty.
	Entry string
}

// Fetch pins a location to a commit and downloads it. A *problem.Problem is final; after a
// *RetryError the same call may succeed.
func (g *GitHub) Fetch(ctx context.Context, l Location) (Fetched, error) {
	bounded, cancel := context.WithTimeout(ctx, fetchTimeout)
	defer cancel()
	// A client remembers rate limits. A new one leaves the waiting to the caller.
	client := github.NewClient(&http.Client{Transport: authorised{g}})
	client.BaseURL = g.api
	f := fetch{client: client, at: l, hasToken: g.token != ""}
	get := f.repository
	if l.Gist != "" {
		get = f.gist
	}
	fetched, err := get(bounded)
	if ctx.Err() != nil {
		return Fetched{}, ctx.Err()
	}
	return fetched, err
}

// authorised adds the token to requests for the API, and to no redirect that leads elsewhere.
type authorised struct{ *GitHub }

func (a authorised) RoundTrip(request *http.Request) (*http.Response, error) {
	if a.token != "" && request.URL.Scheme == a.api.Scheme && request.URL.Host == a.api.Host {
		request = request.Clone(request.Context())
		request.Header.Set("Authorization", "Bearer "+a.token)
	}
	return http.DefaultTransport.RoundTrip(request)
}

// fetch is one call of Fetch.
type fetch struct {
	client   *github.Client
	at       Location
	hasToken bool
}

func (f fetch) repository(ctx context.Context) (Fetched, error) {
	ref, inside := cmp.Or(f.at.Ref, "HEAD"), f.at.Path
	// A token sees its owner's private repositories, which contestants must not.
	if f.hasToken {
		repository, response, err := f.client.Repositories.Get(ctx, f.at.Owner, f.at.Repository)
		if err != nil {
			return Fetched{}, f.explain(response, err)
		}
		if repository.GetPrivate() || cmp.Or(repository.GetVisibility(), "public") != "public" {
			return Fetched{}, f.notFound()
		}
		ref = cmp.Or(f.at.Ref, repository.GetDefaultBranch(), ref)
	}
	if inside != "" && ref != "HEAD" && !patterns().commit.MatchString(ref) {
		var err error
		if ref, inside, err = f.splitRef(ctx); err != nil {
			return Fetched{}, err
		}
	}
	commit, response, err := f.client.Repositories.GetCommitSHA1(ctx, f.at.Owner, f.at.Repository, ref, "")
	if err != nil {
		return Fetched{}, f.explain(response, err)
	}
	commit = strings.TrimSpace(commit)
	files, err := f.tree(ctx, commit)
	if err != nil {
		return Fetched{}, err
	}
	entry, err := locate(files, inside)
	return Fetched{Files: files, Commit: commit, Entry: entry}, err
}

// splitRef finds where a branch or tag name ends and the path begins.
func (f fetch) splitRef(ctx context.Context) (ref, inside string, err error) {
	whole := f.at.Ref + "/" + f.at.Path + "/"
	for _, kind := range []string{"heads/", "tags/"} {
		refs, response, err := f.client.Git.ListMatchingRefs(ctx, f.at.Owner, f.at.Repository,
			&github.ReferenceListOptions{Ref: kind + f.at.Ref})
		if err != nil && statusOf(response) != http.StatusNotFound {
			return "", "", f.explain(response, err)
		}
		for _, candidate := range refs {
			name := strings.TrimPrefix(candidate.GetRef(), "refs/"+kind)
			if strings.HasPrefix(whole, name+"/") && len(name) > len(ref) {
				ref = name
			}
		}
		if ref != "" {
			return ref, strings.Trim(whole[len(ref):], "/"), nil
		}
	}
	return f.at.Ref, f.at.Path, nil
}

func (f fetch) tree(ctx context.Context, commit string) (Files, error) {
	link, response, err := f.client.Repositories.GetArchiveLink(ctx, f.at.Owner, f.at.Repository, github.Tarball,
		&github.RepositoryContentGetOptions{Ref: commit}, maxRedirects)
	if err != nil {
		return nil, f.explain(response, err)
	}
	archive, err := f.download(ctx, f.client.BaseURL.ResolveReference(link).String())
	if err != nil {
		return nil, err
	}
	wrapped, err := readArchive(archive)
	if err != nil {
		return nil, err
	}
	// GitHub puts everything in one folder named for the commit.
	files := make(Files, len(wrapped))
	for name, content := range wrapped {
		if _, inner, ok := strings.Cut(name, "/"); ok {
			files[inner] = content
		}
	}
	return files, nil
}

// download gets an address that GitHub gave, without the token.
func (f fetch) download(ctx context.Context, link string) ([]byte, error) {
	request, err := http.NewRequestWithContext(ctx, http.MethodGet, link, nil)
	if err != nil {
		return nil, outage(err)
	}
	response, err := http.DefaultClient.Do(request)
	if err != nil {
		return nil, outage(err)
	}
	defer func() { _ = response.Body.Close() }()
	if response.StatusCode != http.StatusOK {
		return nil, f.explain(&github.Response{Response: response}, fmt.Errorf("download: %s", response.Status))
	}
	if response.ContentLength > MaxArchiveBytes {
		return nil, archiveTooLarge()
	}
	content, err := io.ReadAll(io.LimitReader(response.Body, MaxArchiveBytes+1))
	if err != nil {
		return nil, outage(err)
	}
	return content, nil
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
		"the file or folder %q was not found at that commit: check the URL. If it is a submodule, give the URL of its own repository",
		"そのコミットに %q というファイルやフォルダーはありません。URL を確認してください。サブモジュールなら、そのリポジトリの URL を指定してください", inside)
}
