package source

import (
	"bytes"
	"cmp"
	"context"
	"fmt"
	"io"
	"net/http"
	"path"
	"strings"

	"github.com/google/go-github/v60/github"

	"github.com/botarena/botarena/internal/problem"
)

// repository takes the whole as one archive, which is one call. Only if that is too large, or lacks
// something, does it list the files and download some of them.
func (f *fetch) repository(ctx context.Context) error {
	size, err := f.pin(ctx)
	if err != nil {
		return err
	}
	if size <= MaxArchiveBytes {
		err := f.takeArchive(ctx, MaxArchiveBytes)
		if err != nil && !problem.Is(err, problem.TooLarge) || err == nil && !f.archiveLacksFiles() {
			return err
		}
	}
	listed, err := f.takeListed(ctx)
	if err != nil || listed || f.files != nil {
		return err
	}
	err = f.takeArchive(ctx, maxTarContentBytes)
	if problem.Is(err, problem.TooLarge) {
		return problem.New(problem.TooLarge, "%s is too large to search: give the URL of the bot's own folder, or upload the code", f.name())
	}
	return err
}

// pin finds the commit, and the path within it. It returns the repository's size if it learns that on the way.
func (f *fetch) pin(ctx context.Context) (size int64, err error) {
	ref := cmp.Or(f.at.Ref, "HEAD")
	// A token sees its owner's private repositories, which contestants must not. A pinned commit was public.
	if !f.caller.withoutToken && f.Commit == "" {
		repository, response, err := f.client().Repositories.Get(ctx, f.at.Owner, f.at.Repository)
		if err != nil {
			return 0, f.explain(response, err)
		}
		if repository.GetPrivate() || cmp.Or(repository.GetVisibility(), "public") != "public" {
			return 0, f.notFound()
		}
		ref, size = cmp.Or(f.at.Ref, repository.GetDefaultBranch(), ref), int64(repository.GetSize())<<10
	}
	if f.inside != "" && ref != "HEAD" && !patterns().commit.MatchString(ref) {
		ref, f.inside, err = f.splitRef(ctx)
	}
	if err != nil || f.Commit != "" {
		return size, err
	}
	commit, response, err := f.client().Repositories.GetCommitSHA1(ctx, f.at.Owner, f.at.Repository, ref, "")
	if err != nil {
		return 0, f.explain(response, err)
	}
	commit = strings.TrimSpace(commit)
	if commit == "" || strings.Trim(commit, "0123456789abcdefABCDEF") != "" {
		return 0, outage(fmt.Errorf("%s named the commit %.80q: is it a GitHub API?", f.caller.api.Host, commit))
	}
	f.Commit = commit
	return size, nil
}

// splitRef finds where a branch or tag name ends and the path begins.
func (f *fetch) splitRef(ctx context.Context) (ref, inside string, err error) {
	whole := f.at.Ref + "/" + f.at.Path + "/"
	for _, kind := range []string{"heads/", "tags/"} {
		refs, response, err := f.client().Git.ListMatchingRefs(ctx, f.at.Owner, f.at.Repository,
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

// takeArchive unpacks the archive as it arrives, and gives up once that has been more than limit bytes.
func (f *fetch) takeArchive(ctx context.Context, limit int64) error {
	link, response, err := f.client().Repositories.GetArchiveLink(ctx, f.at.Owner, f.at.Repository, github.Tarball,
		&github.RepositoryContentGetOptions{Ref: f.Commit}, maxRedirects)
	if err != nil {
		return f.explain(response, err)
	}
	c := newCollector(f.Include)
	err = f.download(ctx, f.caller.api.ResolveReference(link).String(), func(response *http.Response) error {
		if response.ContentLength > limit {
			return archiveTooLarge()
		}
		packed := &io.LimitedReader{R: response.Body, N: limit + 1}
		err := readTarball(packed, func(e entry) error {
			// GitHub puts everything in one folder named for the commit.
			_, e.name, _ = strings.Cut(e.name, "/")
			return c.add(e)
		})
		if packed.N == 0 {
			return archiveTooLarge()
		}
		return err
	})
	if err != nil {
		return err
	}
	f.files, err = c.finish()
	return err
}

// archiveLacksFiles looks for signs of export-ignore, by which a repository keeps files out of its archives.
func (f *fetch) archiveLacksFiles() bool {
	for name, content := range f.files {
		if path.Base(name) == ".gitattributes" && bytes.Contains(content, []byte("export-ignore")) {
			return true
		}
	}
	_, err := locate(f.files, Composed(f.inside))
	return problem.Is(err, problem.NotFound) || IsUnread(f.files[f.inside])
}
