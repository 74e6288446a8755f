package detect

import (
	"cmp"
	"path"
	"slices"
	"sort"
	"strings"

	"github.com/botarena/botarena/internal/source"
	"github.com/botarena/botarena/internal/toolchain"
)

// tree is all the files of a request, indexed for finding what one of them refers to.
type tree struct {
	files source.Files
	names []string
	// byBase and foldersByBase list paths by their last part in lower case.
	byBase, foldersByBase map[string][]string
	byFolder              map[string][]string

	units map[unitKey]*unit
	links map[*unit][]link
	// unread is how many more bytes may be parsed on the chance that they matter, and steps is how
	// many more names may be compared. They keep a huge or tangled repository from holding up a server.
	unread, steps int

	// loader is Request.Load, and loadErr its first failure.
	loader  func(name string) ([]byte, error)
	loadErr error
}

const (
	maxBrowsedBytes = 4 << 20
	maxSteps        = 20_000_000
)

// spend reports whether there were steps left.
func (t *tree) spend(steps int) bool {
	t.steps -= steps + 1
	return t.steps > 0
}

// load gets a file that has not been read yet, if it can be had.
func (t *tree) load(name string) {
	if t.loader == nil || t.loadErr != nil || !source.IsUnread(t.files[name]) {
		return
	}
	content, err := t.loader(name)
	if err != nil {
		t.loadErr = err
		return
	}
	t.files[name] = content
}

func (t *tree) renewBudget() { t.steps, t.unread = maxSteps, maxBrowsedBytes }

// withPrefix returns the paths that start with a text. The caller must not change them.
func (t *tree) withPrefix(prefix string) []string {
	start, _ := slices.BinarySearch(t.names, prefix)
	rest := t.names[start:]
	return rest[:sort.Search(len(rest), func(i int) bool { return !strings.HasPrefix(rest[i], prefix) })]
}

type unitKey struct {
	name     string
	language *toolchain.Language
}

// link is an import that was found.
type link struct{ written, target string }

func newTree(files source.Files) *tree {
	t := &tree{
		files: files, names: files.Names(), unread: maxBrowsedBytes, steps: maxSteps,
		byBase: map[string][]string{}, foldersByBase: map[string][]string{}, byFolder: map[string][]string{},
		units: map[unitKey]*unit{}, links: map[*unit][]link{},
	}
	for _, name := range t.names {
		folder := path.Dir(name)
		if t.byFolder[folder] == nil {
			t.foldersByBase[lowerBase(folder)] = append(t.foldersByBase[lowerBase(folder)], folder)
		}
		t.byFolder[folder] = append(t.byFolder[folder], name)
		t.byBase[lowerBase(name)] = append(t.byBase[lowerBase(name)], name)
	}
	return t
}

func lowerBase(name string) string { return strings.ToLower(path.Base(name)) }

func (t *tree) unit(name string, language *toolchain.Language) *unit {
	key := unitKey{name, language}
	if t.units[key] == nil {
		t.load(name)
		content := t.files[name]
		t.units[key] = newUnit(name, content[:min(len(content), source.MaxFileBytes)], language)
		t.unread -= len(t.units[key].text)
	}
	return t.units[key]
}

// browse is unit for a file that nothing has asked for. It returns nil once too much has been read.
func (t *tree) browse(name string, language *toolchain.Language) *unit {
	if t.unread <= 0 && t.units[unitKey{name, language}] == nil || source.IsUnread(t.files[name]) {
		return nil
	}
	return t.unit(name, language)
}

// linksOf resolves a unit's imports. Those of the standard library resolve to nothing.
func (t *tree) linksOf(u *unit) []link {
	links, known := t.links[u]
	if known || len(t.names) == 1 {
		return links
	}
	needs := u.language.Needs
	for _, written := range slices.Compact(slices.Sorted(slices.Values(u.imports()))) {
		wanted := asPath(written)
		if needs.Separator != "" {
			wanted = strings.ReplaceAll(wanted, needs.Separator, "/")
		}
		if needs.Packages {
			for _, name := range t.byFolder[t.findFolder(u.name, wanted)] {
				if t.spend(4) && u.language.IsSource(name) {
					links = append(links, link{written, name})
				}
			}
		} else if target := t.find(u.name, wanted, needs.Suffixes); target != "" {
			links = append(links, link{written, target})
		}
	}
	if t.steps > 0 {
		t.links[u] = links
	}
	return links
}

// asPath writes a path from the code as package source writes the names of files.
func asPath(written string) string { return strings.ReplaceAll(source.Composed(written), `\`, "/") }

// find looks beside a file, then anywhere and in any case, since the search paths were in a
// build script and the author's disk may not have told cases apart.
func (t *tree) find(from, wanted string, suffixes []string) string {
	if len(suffixes) == 0 {
		suffixes = []string{""}
	}
	var found []string
	for _, suffix := range suffixes {
		beside := path.Join(path.Dir(from), wanted+suffix)
		if _, ok := t.files[beside]; ok && beside != from {
			return beside
		}
		tail := strings.ToLower(path.Clean("/" + wanted + suffix))
		if !t.spend(4 * len(t.byBase[path.Base(tail)])) {
			return ""
		}
		for _, name := range t.byBase[path.Base(tail)] {
			if name != from && strings.HasSuffix("/"+strings.ToLower(name), tail) {
				found = append(found, name)
			}
		}
	}
	return nearest(from, found)
}

// findFolder returns the folder that has the longest end in common with an import path.
func (t *tree) findFolder(from, wanted string) string {
	if beside := path.Join(path.Dir(from), wanted); strings.HasPrefix(wanted, ".") {
		return beside
	}
	for tail, more := wanted, true; more && t.spend(len(t.foldersByBase[lowerBase(tail)])); _, tail, more = strings.Cut(tail, "/") {
		found := slices.DeleteFunc(slices.Clone(t.foldersByBase[lowerBase(tail)]), func(folder string) bool {
			return !strings.HasSuffix("/"+folder, "/"+tail)
		})
		if len(found) > 0 {
			return nearest(from, found)
		}
	}
	// Only a module's path has a host in it, and the folder that it names may be the top one.
	if host, _, _ := strings.Cut(wanted, "/"); strings.Contains(host, ".") {
		return "."
	}
	return ""
}

func nearest(from string, names []string) string {
	if len(names) == 0 {
		return ""
	}
	return slices.MinFunc(names, byDistanceFrom(from))
}

// byDistanceFrom orders paths by how far up, and then how far down, the way to them goes.
func byDistanceFrom(from string) func(a, b string) int {
	shared := func(name string) (folders int) {
		for i := 0; i < min(len(name), len(from)) && name[i] == from[i]; i++ {
			if name[i] == '/' {
				folders++
			}
		}
		return folders
	}
	return func(a, b string) int {
		return cmp.Or(cmp.Compare(shared(b), shared(a)), cmp.Compare(strings.Count(a, "/"), strings.Count(b, "/")))
	}
}
