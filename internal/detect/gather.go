package detect

import (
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
	// headerStems are the names of the headers that are taken, other than the entry point's own.
	headerStems set
	// folderTestMarks is how often the entry point's folder is called a test.
	folderTestMarks int
	// others are the language's remaining source files, nearest first.
	others []*unit
}

// gather follows imports, then folders and names. Unless generous, it takes no file for a name
// that is defined already, so that a merged file is not credited with the sources beside it.
func (t *tree) gather(entry *unit, generous bool, included ...string) *gathering {
	g := &gathering{tree: t, entry: entry, taken: set{}, imported: set{}, used: set{}, defined: set{}, headerStems: set{}}
	g.folderTestMarks = countWords(folderOf(entry.name), testWords)
	g.take(entry)
	for _, name := range included {
		if entry.language.Owns(name) && !g.isOverLimits() {
			g.imported[name] = true
			g.take(t.unit(name, entry.language))
		}
	}
	if entry.language.Needs.Defines.IsZero() || !t.spend(8*len(t.names)) {
		return g
	}
	names := slices.DeleteFunc(slices.Clone(t.names), func(name string) bool {
		return g.taken[name] || !entry.language.IsSource(name)
	})
	slices.SortStableFunc(names, byDistanceFrom(entry.name))
	for _, name := range names[:min(len(names), source.MaxFiles)] {
		if other := t.browse(name, entry.language); other != nil && source.CheckFile(name, t.files[name]) == nil {
			g.others = append(g.others, other)
		}
	}
	for g.steps > 0 && !g.isOverLimits() {
		next := g.nextNeeded(generous)
		if next < 0 {
			break
		}
		other := g.others[next]
		g.others = slices.Delete(g.others, next, next+1)
		g.take(other)
	}
	return g
}

// nextNeeded returns the index among the others of the file that is likeliest to be needed, or -1.
// A test includes the bot's headers as their bodies do, so it needs a better reason, and comes last.
func (g *gathering) nextNeeded(generous bool) int {
	for _, isNeeded := range []func(*unit) bool{
		func(other *unit) bool { return g.isBodyOfHeader(other) && g.implements(other) },
		func(other *unit) bool { return !g.isTest(other) && g.implements(other) },
		func(other *unit) bool { return !g.isTest(other) && g.supplies(other, generous) },
		func(other *unit) bool { return !g.isTest(other) && g.completes(other) },
		func(other *unit) bool { return g.isTest(other) && g.supplies(other, generous) },
	} {
		if next := slices.IndexFunc(g.others, isNeeded); next >= 0 {
			return next
		}
	}
	return -1
}

// isTest goes by a file's path, less the folders that the entry point is in too.
func (g *gathering) isTest(other *unit) bool { return other.testMarks > g.folderTestMarks }

func (g *gathering) take(u *unit) {
	if g.taken[u.name] {
		return
	}
	g.taken[u.name], g.units, g.bytes = true, append(g.units, u), g.bytes+len(g.files[u.name])
	if len(g.names) == 1 || !g.spend(len(u.text)/16) {
		return
	}
	if u.language.IsHeader(u.name) && stemOf(u.name) != stemOf(g.entry.name) {
		g.headerStems[stemOf(u.name)] = true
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
	if !u.language.Needs.Defines.IsZero() && (u == g.entry || u.language.Owns(u.name)) {
		for word := range u.words() {
			g.used[word] = true
		}
	}
	// A header only declares.
	if u == g.entry || u.language.IsSource(u.name) {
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
			if !g.spend(4) || g.taken[name] || !u.language.IsSource(name) {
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
	if len(other.language.Headers) == 0 || !g.spend(len(g.linksOf(other))) || other.hasMain() && !g.isBodyOfHeader(other) {
		return false
	}
	return slices.ContainsFunc(g.linksOf(other), func(l link) bool { return g.taken[l.target] && other.language.IsHeader(l.target) })
}

// isBodyOfHeader reports whether a header in use has the same name, as brain.h has for brain.cpp.
func (g *gathering) isBodyOfHeader(other *unit) bool {
	return len(g.headerStems) > 0 && g.headerStems[stemOf(other.name)]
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
		hasNamesake := slices.ContainsFunc(g.units, func(u *unit) bool { return stemOf(u.name) == stem })
		if generous && !isProgram && len(g.units) > 1 && !hasNamesake && !g.isMerged(other) {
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

// completes reports whether a file of the same project has another part of something in use, or
// acts on the whole program.
func (g *gathering) completes(other *unit) bool {
	wanted := other.isAmbient()
	for name := range other.partial() {
		wanted = wanted || g.used[name]
	}
	return g.spend(len(other.partial())) && wanted && !other.hasMain() && g.isInProject(other) && !g.isMerged(other)
}

// isMerged reports whether the entry point has a file's code in it already.
func (g *gathering) isMerged(other *unit) bool {
	return !g.spend(len(other.lines())) || g.entry.contains(other)
}

// isInProject reports whether a file lies above or below one that is taken, and not under the
// entry point of another program.
func (g *gathering) isInProject(other *unit) bool {
	folder := folderOf(other.name)
	related := slices.ContainsFunc(g.units, func(u *unit) bool {
		return strings.HasPrefix(u.name, folder) || strings.HasPrefix(folder, folderOf(u.name))
	})
	return related && g.spend(len(g.units)+len(g.others)) && !slices.ContainsFunc(g.others, func(rival *unit) bool {
		own := folderOf(rival.name)
		return strings.HasPrefix(folder, own) && !slices.ContainsFunc(g.units, func(u *unit) bool { return strings.HasPrefix(u.name, own) }) && rival.hasMain()
	})
}

// folderOf returns a path up to and with its last slash.
func folderOf(name string) string {
	folder, _ := path.Split(name)
	return folder
}

// code returns the gathered files as they were sent.
func (g *gathering) code() (source.Files, error) {
	files := source.Files{}
	for _, u := range g.units {
		err := source.CheckFile(u.name, g.files[u.name])
		if err == nil {
			files[u.name] = g.files[u.name]
		} else if u == g.entry || g.imported[u.name] {
			return nil, err
		}
	}
	if err := files.Check(); err != nil {
		return nil, err
	}
	if g.steps <= 0 || g.isOverLimits() {
		return nil, problem.New(problem.TooLarge, "%q refers to too many other files: submit only the bot's own, within 500 files and 8 MiB",
			g.entry.name)
	}
	return files, nil
}

// forwards maps each path at which an importer will look in vain to the file that it means.
func (g *gathering) forwards(kept source.Files) map[string]string {
	if g.entry.language.Needs.Forward == "" {
		return nil
	}
	var forwards map[string]string
	occupied := kept.Names()
	for _, u := range g.units {
		for _, link := range g.linksOf(u) {
			expected := path.Join(path.Dir(u.name), link.written)
			if len(forwards) == source.MaxFiles || expected == link.target || !filepath.IsLocal(expected) || !isFree(expected, occupied) {
				continue
			}
			if forwards == nil {
				forwards = map[string]string{}
			}
			forwards[expected], occupied = link.target, append(occupied, expected)
		}
	}
	return forwards
}

// isFree reports whether a file could be added without meeting another file or folder.
func isFree(name string, occupied []string) bool {
	return len(path.Base(name)) < 256 && !slices.ContainsFunc(occupied, func(other string) bool {
		return strings.HasPrefix(other+"/", name+"/") || strings.HasPrefix(name, other+"/")
	})
}
