package source

import (
	"cmp"
	"container/heap"
	"errors"
	"io"
	"io/fs"
	"path"
	"slices"
	"strings"
	"unicode"

	"github.com/botarena/botarena/internal/problem"
)

const (
	maxPathBytes = 1024
	// maxSegmentBytes leaves room, below Linux's 255, for what a build adds to a name.
	maxSegmentBytes = 240
)

// collector gathers the files of an upload, archive or folder under safe names. It holds at most
// MaxArchiveBytes: past that the largest files are left unread, since a bot's code is small.
type collector struct {
	files Files
	// include are read before all others, and even in a folder that is usually skipped.
	include Include
	// maxEntries bounds the files that are remembered.
	maxEntries int
	held       largestFirst
	bytes      int64
}

func newCollector(include Include) *collector {
	return &collector{files: Files{}, include: include, maxEntries: MaxArchiveEntries}
}

// entry is one file, link or folder, under the name that its sender gave.
type entry struct {
	name string
	mode fs.FileMode
	size int64
	// open is nil for a file whose content is not at hand.
	open func() (io.ReadCloser, error)
}

func opened(r io.Reader) func() (io.ReadCloser, error) {
	return func() (io.ReadCloser, error) { return io.NopCloser(r), nil }
}

// addAll takes entries that can be opened in any order. With the smallest first, few are read in vain.
func (c *collector) addAll(entries []entry) error {
	slices.SortStableFunc(entries, func(a, b entry) int { return cmp.Compare(a.size, b.size) })
	for _, e := range entries {
		if err := c.add(e); err != nil {
			return err
		}
	}
	return nil
}

// add takes one entry. It opens only those that it keeps.
func (c *collector) add(e entry) error {
	name, err := safeName(e.name)
	if err != nil {
		return err
	}
	segments, isLink := strings.Split(name, "/"), e.mode&fs.ModeSymlink != 0
	if name == "." || slices.ContainsFunc(segments, isClutter) || !e.mode.IsRegular() && !isLink {
		return nil
	}
	if len(c.files) >= c.maxEntries {
		return tooManyEntries()
	}
	isIncluded := c.include.Has(name)
	packages := slices.IndexFunc(segments[:len(segments)-1], holdsPackages)
	_, taken := c.files[name]
	switch {
	case packages >= 0 && !c.include.hasWithin(name, segments[packages]):
		c.files[shortened(segments[:packages+1])] = []byte(skippedFolderMark)
	case shortened(segments) != name:
		c.files[shortened(segments)] = []byte(longPathMark)
	case taken:
		return nameClash(name)
	case isLink:
		c.files[name] = []byte(linkMark)
	case e.open == nil || e.size > MaxSubmissionBytes || !c.makeRoom(e.size, isIncluded):
		c.files[name] = unread(e.size)
	default:
		return c.read(name, e, isIncluded)
	}
	return nil
}

// makeRoom lets go of files that matter less than a new one, and reports whether that now fits.
func (c *collector) makeRoom(size int64, isIncluded bool) bool {
	for c.bytes+size > MaxArchiveBytes && len(c.held) > 0 && (isIncluded || c.held[0].size > size) {
		largest, _ := heap.Pop(&c.held).(entry)
		c.files[largest.name] = unread(largest.size)
		c.bytes -= largest.size
	}
	return c.bytes+size <= MaxArchiveBytes
}

func (c *collector) read(name string, e entry, isIncluded bool) error {
	reader, err := e.open()
	if err != nil {
		return err
	}
	defer func() { _ = reader.Close() }()
	content := make([]byte, e.size)
	if _, err := io.ReadFull(reader, content); err != nil {
		return err
	}
	// A zip's reader checks the size and the checksum at the end of the file.
	if _, err := reader.Read(make([]byte, 1)); err != nil && !errors.Is(err, io.EOF) {
		return err
	}
	c.files[name] = content
	c.bytes += e.size
	if !isIncluded {
		heap.Push(&c.held, entry{name: name, size: e.size})
	}
	return nil
}

func (c *collector) finish() (Files, error) {
	if len(c.files) == 0 {
		return nil, problem.New(problem.Invalid, "there are no files here: it is empty")
	}
	seen := map[string]bool{"": true}
	for _, name := range c.files.Names() {
		for folder := parentOf(name); !seen[folder]; folder = parentOf(folder) {
			seen[folder] = true
			content, isFile := c.files[folder]
			if isFile && IsSkippedFolder(content) { // part of it was included
				delete(c.files, folder)
			} else if isFile {
				return nil, nameClash(folder)
			}
		}
	}
	return c.files, nil
}

// parentOf is path.Dir for a path that is clean already, and "" at the top.
func parentOf(name string) string { return name[:max(strings.LastIndexByte(name, '/'), 0)] }

// largestFirst is a heap of entries.
type largestFirst []entry

func (h *largestFirst) Len() int           { return len(*h) }
func (h *largestFirst) Less(i, j int) bool { return (*h)[i].size > (*h)[j].size }
func (h *largestFirst) Swap(i, j int)      { (*h)[i], (*h)[j] = (*h)[j], (*h)[i] }

func (h *largestFirst) Push(value any) {
	e, _ := value.(entry)
	*h = append(*h, e)
}

func (h *largestFirst) Pop() any {
	last := (*h)[len(*h)-1]
	*h = (*h)[:len(*h)-1]
	return last
}

// safeName returns a relative slash path in composed UTF-8, with no control character.
func safeName(raw string) (string, error) {
	// Decoding comes first: the second byte of a Shift_JIS character can be a backslash.
	decoded := Decode([]byte(raw), legacyEncodingOf([]byte(raw)))
	name := strings.Map(func(r rune) rune {
		switch {
		case r == '\\':
			return '/'
		case unicode.IsControl(r):
			return '_'
		}
		return r
	}, Composed(string(decoded)))
	segments := strings.Split(name, "/")
	hasDrive := len(segments) > 1 && len(segments[0]) == 2 && segments[0][1] == ':'
	if path.IsAbs(name) || hasDrive || slices.Contains(segments, "..") {
		return "", outsideFolder(name)
	}
	return path.Clean(name), nil
}

// shortened joins a path, and ends it with an ellipsis where it becomes too long to be written.
func shortened(segments []string) string {
	const shown = 60
	length := 0
	for i, segment := range segments {
		length += len(segment) + 1
		if len(segment) > maxSegmentBytes || length > maxPathBytes {
			return path.Join(path.Join(segments[:i]...), strings.ToValidUTF8(segment[:min(len(segment), shown)], "")+"…")
		}
	}
	return strings.Join(segments, "/")
}

// isClutter reports whether a file or folder of this name is left by a tool, and never part of a bot.
func isClutter(name string) bool {
	switch name {
	case ".git", ".hg", ".svn", ".idea", ".vs", ".vscode", ".gradle", ".DS_Store", "__MACOSX", "__pycache__":
		return true
	}
	return strings.HasPrefix(name, "._")
}

// holdsPackages reports whether a folder of this name is where a package manager installs, often by the thousand.
func holdsPackages(name string) bool {
	return name == "node_modules" || name == "site-packages" || name == ".venv"
}

func outsideFolder(name string) error {
	return problem.New(problem.Invalid, `the path %.200q leaves the submission's folder: use relative paths without ".."`, name)
}

func nameClash(name string) error {
	return problem.New(problem.Invalid, "two files or folders are both called %q: rename one", name)
}

func archiveTooLarge() error {
	return problem.New(problem.TooLarge,
		"the archive is too large: the limit is 64 MiB, and 512 MiB for a tar.gz once unpacked. Upload only the bot's own files")
}

func tooManyEntries() error {
	return problem.New(problem.TooLarge, "there are more than %d files here: submit only the bot's own folder", MaxArchiveEntries)
}
