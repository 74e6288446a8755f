package source

import (
	"path"
	"slices"
	"strings"
	"unicode"
	"unicode/utf8"

	"github.com/botarena/botarena/internal/problem"
)

const maxIncludes = 50

// Include is the files and folders that a contestant wants kept, by path or by a pattern such as
// "nets/*.png". A path need not start at the top, since an archive may have put a folder around it.
type Include []string

// CheckInclude refuses a list that is too long to be meant, or that is not text.
func CheckInclude(patterns []string) error {
	if len(patterns) > maxIncludes {
		return problem.New(problem.Invalid, "%d paths are to be included, and the limit is %d: name their folder, or use a pattern such as data/*.bin",
			len(patterns), maxIncludes)
	}
	for _, pattern := range patterns {
		if pattern == "" || len(pattern) > maxPathBytes || !utf8.ValidString(pattern) || strings.ContainsFunc(pattern, unicode.IsControl) {
			return problem.New(problem.Invalid, "%.80q cannot be included: it is not a path", pattern)
		}
	}
	return nil
}

// Has reports whether a file, or a folder that it is in, is wanted.
func (in Include) Has(name string) bool {
	return slices.ContainsFunc(in, func(pattern string) bool { return depthOfMatch(pattern, name) >= 0 })
}

// Select returns the names that are wanted. A path that is found at the top names nothing further down.
func (in Include) Select(names []string) (selected []string) {
	for _, pattern := range in {
		var atTop, below []string
		for _, name := range names {
			if depth := depthOfMatch(pattern, name); depth == 0 {
				atTop = append(atTop, name)
			} else if depth > 0 {
				below = append(below, name)
			}
		}
		if atTop == nil {
			atTop = below
		}
		selected = append(selected, atTop...)
	}
	slices.Sort(selected)
	return slices.Compact(selected)
}

// depthOfMatch returns how many folders of a name come before the pattern's match, or -1.
func depthOfMatch(pattern, name string) int {
	wanted := strings.FieldsFunc(Composed(pattern), func(c rune) bool { return c == '/' || c == '\\' })
	wanted = slices.DeleteFunc(wanted, func(part string) bool { return part == "." })
	parts := strings.Split(name, "/")
	for depth := 0; depth+len(wanted) <= len(parts); depth++ {
		if slices.EqualFunc(wanted, parts[depth:depth+len(wanted)], matchesPart) {
			return depth
		}
	}
	return -1
}

// Among returns those of the paths that name any of the files.
func (in Include) Among(files Files) Include {
	names := files.Names()
	return slices.DeleteFunc(slices.Clone(in), func(pattern string) bool { return !slices.ContainsFunc(names, Include{pattern}.Has) })
}

// mentions reports whether any of the paths spells out a folder's name.
func (in Include) mentions(folder string) bool {
	return slices.ContainsFunc(in, func(pattern string) bool { return strings.Contains(pattern, folder) })
}

// hasWithin is Has for a file in a folder that is skipped unless it is asked for by name.
func (in Include) hasWithin(name, folder string) bool {
	return slices.ContainsFunc(in, func(pattern string) bool { return strings.Contains(pattern, folder) && Include{pattern}.Has(name) })
}

// matchesPart tries the pattern as plain text too, since a name may have brackets in it.
func matchesPart(pattern, part string) bool {
	matched, _ := path.Match(pattern, part)
	return matched || pattern == part
}
