package source

import (
	"cmp"
	"context"
	"fmt"
	"io/fs"
	"maps"
	"net/http"
	"net/url"
	"path"
	"slices"
	"strings"

	"github.com/google/go-github/v60/github"
	"golang.org/x/sync/errgroup"
)

// Files are downloaded one by one from a host that counts no API calls. Half of these bounds is for
// the files that are likely to be the bot, and the rest for those that it turns out to need.
const (
	maxDownloads     = 2 * MaxFiles
	maxDownloadBytes = 4 * MaxSubmissionBytes
	downloadsAtOnce  = 6
	// maxListed is more than GitHub lists in one answer.
	maxListed = 200_000
)

// piecemeal is the state of a fetch that downloads single files.
type piecemeal struct {
	// paths has the repository's own spelling of the names that safeName changed.
	paths map[string]string
	// rawRoot is the address under which the commit's files lie.
	rawRoot                    string
	downloads, downloadedBytes int
}

// takeListed adds the files that the commit has and the archive had not, and downloads the likeliest.
// It reports false if GitHub cannot list them.
func (f *fetch) takeListed(ctx context.Context) (bool, error) {
	blobs, err := f.list(ctx)
	if err != nil || blobs == nil {
		return false, err
	}
	c := newCollector(f.Include)
	c.maxEntries, f.paths = maxListed, map[string]string{}
	for _, blob := range blobs {
		e := entry{name: blob.GetPath(), size: int64(blob.GetSize())}
		if blob.GetMode() == "120000" {
			e.mode = fs.ModeSymlink
		}
		if err := c.add(e); err != nil {
			return false, err
		}
		if name, _ := safeName(e.name); name != e.name {
			f.paths[name] = e.name
		}
	}
	maps.Copy(c.files, f.files)
	f.files, err = c.finish()
	if err != nil {
		return false, err
	}
	return true, f.downloadAll(ctx, f.likeliest())
}

// list returns the commit's files or, if they are too many for one answer, those of the nearest
// folder to the URL's path that has few enough. It returns nil if there is none.
func (f *fetch) list(ctx context.Context) ([]*github.TreeEntry, error) {
	id, folder, rest := f.Commit, "", f.inside
	for {
		tree, response, err := f.client().Git.GetTree(ctx, f.at.Owner, f.at.Repository, id, true)
		if statusOf(response) == http.StatusNotFound {
			return nil, nil
		} else if err != nil {
			return nil, f.explain(response, err)
		}
		if !tree.GetTruncated() {
			blobs := slices.DeleteFunc(tree.Entries, func(e *github.TreeEntry) bool { return e.GetType() != "blob" })
			for _, blob := range blobs {
				blob.Path = new(path.Join(folder, blob.GetPath()))
			}
			return blobs, nil
		}
		if rest == "" {
			return nil, nil
		}
		var next string
		next, rest, _ = strings.Cut(rest, "/")
		tree, response, err = f.client().Git.GetTree(ctx, f.at.Owner, f.at.Repository, id, false)
		if err != nil {
			return nil, f.explain(response, err)
		}
		i := slices.IndexFunc(tree.Entries, func(e *github.TreeEntry) bool { return e.GetPath() == next && e.GetType() == "tree" })
		if i < 0 {
			return nil, nil
		}
		id, folder = tree.Entries[i].GetSHA(), path.Join(folder, next)
	}
}

// likeliest returns the unread files that are worth downloading before anything is known of them:
// the one that the URL names, then its folder, then the others by rank.
func (f *fetch) likeliest() []string {
	inside := Composed(f.inside)
	folder := inside
	if _, isFile := f.files[inside]; isFile {
		folder = path.Dir(inside)
	}
	ranks := map[string]int{}
	for name, content := range f.files {
		if !IsUnread(content) || SizeOf(content) > MaxSubmissionBytes {
			continue
		}
		const named, included, inFolder = 3000, 2000, 1000
		rank := 1
		if f.Rank != nil {
			rank = f.Rank(name)
		}
		switch {
		case name == inside:
			rank = named
		case f.Include.Has(name):
			rank = included
		case inside != "" && (strings.HasPrefix(name, folder+"/") || path.Dir(name) == folder):
			rank += inFolder
		case inside != "" && f.Rank != nil && !shareTopFolder(name, inside):
			rank = 0 // an import from so far away is downloaded when it is met
		}
		if rank > 0 {
			ranks[name] = rank
		}
	}
	names := slices.SortedFunc(maps.Keys(ranks), func(a, b string) int {
		return cmp.Or(cmp.Compare(ranks[b], ranks[a]), cmp.Compare(strings.Count(a, "/"), strings.Count(b, "/")), cmp.Compare(a, b))
	})
	var chosen []string
	room := maxDownloadBytes / 2
	for _, name := range names {
		if size := SizeOf(f.files[name]); size <= room && len(chosen) < maxDownloads/2 {
			chosen, room = append(chosen, name), room-size
		}
	}
	return chosen
}

func shareTopFolder(a, b string) bool {
	top, _, _ := strings.Cut(a, "/")
	return strings.HasPrefix(b, top+"/")
}

// load is Fetched.Load.
func (f *fetch) load(ctx context.Context, name string) ([]byte, error) {
	content := f.files[name]
	size := SizeOf(content)
	if f.at.Gist != "" || !IsUnread(content) || size > MaxSubmissionBytes || f.downloads == maxDownloads || f.downloadedBytes+size > maxDownloadBytes {
		return content, nil
	}
	err := f.downloadAll(ctx, []string{name})
	return f.files[name], err
}

func (f *fetch) downloadAll(ctx context.Context, names []string) error {
	if len(names) == 0 {
		return nil
	}
	if err := f.findRawRoot(ctx, names[0]); err != nil {
		return err
	}
	contents := make([][]byte, len(names))
	group, ctx := errgroup.WithContext(ctx)
	group.SetLimit(downloadsAtOnce)
	for i, name := range names {
		link, size := f.rawRoot+escapePath(cmp.Or(f.paths[name], name)), SizeOf(f.files[name])
		f.downloads, f.downloadedBytes = f.downloads+1, f.downloadedBytes+size
		group.Go(func() (err error) {
			contents[i], err = f.downloadFile(ctx, link, size)
			return err
		})
	}
	if err := group.Wait(); err != nil {
		return err
	}
	for i, name := range names {
		f.files[name] = contents[i]
	}
	return nil
}

// findRawRoot asks for the address of one file, since only the API knows its own download host.
func (f *fetch) findRawRoot(ctx context.Context, name string) error {
	if f.rawRoot != "" {
		return nil
	}
	// The library's own call refuses any name with two dots in a row.
	request, err := f.client().NewRequest(http.MethodGet,
		fmt.Sprintf("repos/%s/%s/contents/%s?ref=%s", f.at.Owner, f.at.Repository, escapePath(cmp.Or(f.paths[name], name)), f.Commit), nil)
	if err != nil {
		return outage(fmt.Errorf("ask for the address of %s: %w", name, err))
	}
	var file github.RepositoryContent
	if response, err := f.client().Do(ctx, request, &file); err != nil {
		return f.explain(response, err)
	}
	root, _, found := strings.Cut(file.GetDownloadURL(), "/"+f.Commit+"/")
	if !found {
		return outage(fmt.Errorf("the address of %s does not name the commit %s", name, f.Commit))
	}
	f.rawRoot = root + "/" + f.Commit + "/"
	return nil
}

func escapePath(name string) string { return strings.ReplaceAll(url.PathEscape(name), "%2F", "/") }
