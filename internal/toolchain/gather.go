package toolchain

import (
	"os"
	"path"
	"path/filepath"
	"slices"
	"strings"

	"github.com/botarena/botarena/internal/problem"
	"github.com/botarena/botarena/internal/source"
)

// gathering is an entry point with the files that it needs. It errs towards too many: the build
// script, which can ask the compiler, has the last word.
type gathering struct {
	*tree
	entry *unit
	// units are in the order in which they were found, the entry point first.
	units []*unit
	taken set
	bytes int
	// imported are asked for by path. The others are only likely to be needed.
	imported      set
	used, defined set
	// others are the language's remaining source files, nearest first.
	others []*unit
}

// gather follows imports, then folders and names. Unless generous, it takes no file for a name
// that is defined already, so that a merged file is not credited with the sources beside it.
func (t *tree) gather(entry *unit, generous bool) *gathering {
	g := &gathering{tree: t, entry: entry, taken: set{}, imported: set{}, used: set{}, defined: set{}}
	g.take(entry)
	if entry.language.Needs.Defines.text == "" || !t.spend(8*len(t.names)) {
		return g
	}
	names := slices.DeleteFunc(slices.Clone(t.names), func(name string) bool {
		return g.taken[name] || !entry.language.isSource(name)
	})
	slices.SortStableFunc(names, byDistanceFrom(entry.name))
	for _, name := range names[:min(len(names), source.MaxFiles)] {
		if other := t.browse(name, entry.language); other != nil && source.CheckFile(name, t.files[name]) == nil {
			g.others = append(g.others, other)
		}
	}
	for g.steps > 0 && !g.isOverLimits() {
		next := slices.IndexFunc(g.others, g.implements)
		if next < 0 {
			next = slices.IndexFunc(g.others, func(other *unit) bool { return g.supplies(other, generous) })
		}
		if next < 0 {
			break
		}
		other := g.others[next]
		g.others = slices.Delete(g.others, next, next+1)
		g.take(other)
	}
	return g
}

func (g *gathering) take(u *unit) {
	if g.taken[u.name] {
		return
	}
	g.taken[u.name], g.units, g.bytes = true, append(g.units, u), g.bytes+len(g.files[u.name])
	if len(g.names) == 1 || !g.spend(len(u.text)/16) {
		return
	}
	var needed []string
	for _, link := range g.linksOf(u) {
		g.imported[link.target], needed = !u.language.Needs.Packages, append(needed, link.target)
	}
	for _, name := range append(needed, g.companions(u)...) {
		if g.spend(0) && !g.isOverLimits() {
			g.take(g.unit(name, u.language))
		}
	}
	if u.language.Needs.Defines.text != "" && (u == g.entry || u.language.owns(u.name)) {
		for word := range u.words() {
			g.used[word] = true
		}
	}
	// A header only declares.
	if u == g.entry || u.language.isSource(u.name) {
		for name := range u.defines() {
			g.defined[name] = true
		}
	}
}

func (g *gathering) isOverLimits() bool {
	return len(g.units) > source.MaxFiles || g.bytes > source.MaxSubmissionBytes
}

// companions returns a unit's manifests and the rest of its package.
func (g *gathering) companions(u *unit) (names []string) {
	for folder := u.name; folder != "."; {
		folder = path.Dir(folder)
		for _, manifest := range u.language.Needs.Manifests {
			if name := path.Join(folder, manifest); g.files[name] != nil {
				names = append(names, name)
			}
		}
	}
	if u.language.Needs.Packages {
		for _, name := range g.byFolder[path.Dir(u.name)] {
			if !g.spend(4) || g.taken[name] || !u.language.isSource(name) {
				continue
			}
			if other := g.browse(name, u.language); other != nil && !other.hasMain() {
				names = append(names, name)
			}
		}
	}
	return names
}

// implements reports whether a file is the body of a header that is in use.
func (g *gathering) implements(other *unit) bool {
	if len(other.language.Headers) == 0 || !g.spend(len(g.linksOf(other))) || other.hasMain() && !g.hasHeaderNamed(stemOf(other.name)) {
		return false
	}
	return slices.ContainsFunc(g.linksOf(other), func(l link) bool { return g.taken[l.target] && other.language.isHeader(l.target) })
}

func (g *gathering) hasHeaderNamed(stem string) bool {
	return stem != stemOf(g.entry.name) &&
		slices.ContainsFunc(g.units, func(u *unit) bool { return u.language.isHeader(u.name) && stemOf(u.name) == stem })
}

// supplies reports whether a file defines a name that is in use. A program of its own counts only
// for the name that it is called by.
func (g *gathering) supplies(other *unit, generous bool) bool {
	stem := stemOf(other.name)
	isProgram := other.hasMain() || other.language.Syntax.Script && other.reads() && !other.defines()[stem]
	if g.used[stem] && other.defines()[stem] {
		if !g.defined[stem] {
			return true
		}
		// What is defined already may be a nested class that happens to have the same name.
		if generous && !isProgram && len(g.units) > 1 && !slices.ContainsFunc(g.units, func(u *unit) bool { return stemOf(u.name) == stem }) {
			return true
		}
	}
	if isProgram || !g.spend(len(other.defines())) {
		return false
	}
	for name := range other.defines() {
		if g.used[name] && !g.defined[name] {
			return true
		}
	}
	return false
}

// originals returns the files as they were sent, with the data files that a string in the code names.
func (g *gathering) originals() (source.Files, error) {
	files := source.Files{}
	for _, u := range g.units {
		err := source.CheckFile(u.name, g.files[u.name])
		if err == nil {
			files[u.name] = g.files[u.name]
		} else if u == g.entry || g.imported[u.name] {
			return nil, err
		}
	}
	for _, u := range g.units {
		if len(g.names) == len(files) {
			break
		}
		for _, text := range slices.Concat(append(u.language.Needs.Data.captures(u.text), u.views().strings)...) {
			if !strings.Contains(text, ".") || len(text) > 200 {
				continue
			}
			if name := g.find(u.name, text, nil); name != "" && source.CheckFile(name, g.files[name]) == nil {
				files[name] = g.files[name]
			}
		}
	}
	if err := files.Check(); err != nil {
		return nil, err
	}
	if g.steps <= 0 || g.isOverLimits() {
		return nil, problem.New(problem.TooLarge, "%q refers to too many other files: submit only the bot's own, within 500 files and 8 MiB",
			"%q が参照するファイルが多すぎます。ボットのファイルだけを、500 個・8 MiB 以内で提出してください", g.entry.name)
	}
	return files, nil
}

// forwards returns a stand-in for each imported file that is not where its importer says.
func (g *gathering) forwards() source.Files {
	files := source.Files{}
	template := g.entry.language.Needs.Forward
	for _, u := range g.units {
		for _, link := range g.linksOf(u) {
			if template == "" || len(files) == source.MaxFiles {
				return files
			}
			expected := path.Join(path.Dir(u.name), link.written)
			relative, err := filepath.Rel(path.Dir(expected), link.target)
			if expected != link.target && err == nil && filepath.IsLocal(expected) && g.isFree(expected, files) {
				files[expected] = []byte(os.Expand(template, func(string) string { return filepath.ToSlash(relative) }) + "\n")
			}
		}
	}
	return files
}

// isFree reports whether a file could be added without meeting another file or folder.
func (g *gathering) isFree(name string, added source.Files) bool {
	meets := func(other string) bool {
		return strings.HasPrefix(other+"/", name+"/") || strings.HasPrefix(name, other+"/")
	}
	for other := range added {
		if meets(other) {
			return false
		}
	}
	return len(path.Base(name)) < 256 && !slices.ContainsFunc(g.units, func(u *unit) bool { return meets(u.name) })
}
