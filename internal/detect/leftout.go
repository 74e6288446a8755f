package detect

import (
	"path"
	"slices"

	"github.com/botarena/botarena/internal/locale"
	"github.com/botarena/botarena/internal/problem"
	"github.com/botarena/botarena/internal/source"
)

const maxListed = 200

// leftOut lists the files that are not among those kept, a folder standing for all that is in it.
// Those nearest the top come first.
func (t *tree) leftOut(kept source.Files) (listed []string, count int) {
	used := set{".": true}
	for name := range kept {
		for folder := path.Dir(name); !used[folder]; folder = path.Dir(folder) {
			used[folder] = true
		}
	}
	for _, name := range t.names {
		if _, isKept := kept[name]; isKept {
			continue
		}
		count++
		shown := name
		if source.IsSkippedFolder(t.files[name]) {
			shown += "/"
		}
		for folder := path.Dir(name); !used[folder]; folder = path.Dir(folder) {
			shown = folder + "/"
		}
		if len(listed) == 0 || listed[len(listed)-1] != shown {
			listed = append(listed, shown)
		}
	}
	slices.SortStableFunc(listed, byDistanceFrom(""))
	return listed[:min(len(listed), maxListed)], count
}

// LeftOutOf is Selection.LeftOutNote for some files of which only those that are kept go on.
func LeftOutOf(all, kept source.Files) locale.Text {
	listed, _ := newTree(all).leftOut(kept)
	return Selection{LeftOut: listed}.LeftOutNote()
}

// included returns the files that the contestant asked for by name, folder or pattern.
func (t *tree) included(patterns []string) ([]string, error) {
	if err := source.CheckInclude(patterns); err != nil {
		return nil, err
	}
	for _, pattern := range patterns {
		if !slices.ContainsFunc(t.names, source.Include{pattern}.Has) {
			return nil, problem.New(problem.Invalid, "%.200q is to be included, but no file or folder has that name", pattern)
		}
	}
	return source.Include(patterns).Select(t.names), nil
}
