package source

import (
	"io"
	"io/fs"
	"path"
	"slices"
	"strings"
	"unicode"

	"github.com/botarena/botarena/internal/problem"
)

const (
	maxPathBytes    = 1024
	maxSegmentBytes = 240
)

// collector gathers the files of an upload, archive or folder under safe names and within the
// archive limits.
type collector struct {
	files   Files
	entries int
	bytes   int64
}

func newCollector() *collector { return &collector{files: Files{}} }

type opener func() (io.ReadCloser, error)

func opened(r io.Reader) opener {
	return func() (io.ReadCloser, error) { return io.NopCloser(r), nil }
}

// add takes one entry. It opens only those that it keeps.
func (c *collector) add(rawName string, mode fs.FileMode, open opener) error {
	if c.entries++; c.entries > MaxArchiveEntries {
		return problem.New(problem.TooLarge, "there are more than %d files here: submit only the bot's own folder",
			"ファイルが %d 個を超えています。ボットのフォルダーだけを提出してください", MaxArchiveEntries)
	}
	name, err := safeName(rawName)
	if err != nil {
		return err
	}
	if name == "." || slices.ContainsFunc(strings.Split(name, "/"), isClutter) || !mode.IsRegular() && mode&fs.ModeSymlink == 0 {
		return nil
	}
	if _, taken := c.files[name]; taken {
		return nameClash(name)
	}
	if mode&fs.ModeSymlink != 0 {
		c.files[name] = []byte(linkMark)
		return nil
	}
	reader, err := open()
	if err != nil {
		return err
	}
	defer func() { _ = reader.Close() }()
	content, err := io.ReadAll(io.LimitReader(reader, MaxArchiveBytes-c.bytes+1))
	if err != nil {
		return err
	}
	if c.bytes += int64(len(content)); c.bytes > MaxArchiveBytes {
		return archiveTooLarge()
	}
	c.files[name] = content
	return nil
}

func (c *collector) finish() (Files, error) {
	if len(c.files) == 0 {
		return nil, problem.New(problem.Invalid, "there are no files here: it is empty", "ファイルが 1 つもありません")
	}
	for _, name := range c.files.Names() {
		for folder := path.Dir(name); folder != "."; folder = path.Dir(folder) {
			if _, isFile := c.files[folder]; isFile {
				return nil, nameClash(folder)
			}
		}
	}
	return c.files, nil
}

// safeName returns a relative slash path in UTF-8 with no control character.
func safeName(raw string) (string, error) {
	// Decoding comes first: the second byte of a Shift_JIS character can be a backslash.
	decoded, _ := decodeLegacy([]byte(raw))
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
	if len(name) > maxPathBytes || slices.ContainsFunc(segments, func(s string) bool { return len(s) > maxSegmentBytes }) {
		return "", problem.New(problem.Invalid, "the path %.80q… is too long: shorten it", "パス %.80q… が長すぎます。短くしてください", name)
	}
	return path.Clean(name), nil
}

// isClutter reports whether a file or folder of this name is left by a tool, and never part of a bot.
func isClutter(name string) bool {
	switch name {
	case ".git", ".hg", ".svn", ".idea", ".vs", ".vscode", ".venv", ".gradle", ".DS_Store", "__MACOSX", "__pycache__",
		"node_modules", "site-packages":
		return true
	}
	return strings.HasPrefix(name, "._")
}

func outsideFolder(name string) error {
	return problem.New(problem.Invalid, `the path %q leaves the submission's folder: use relative paths without ".."`,
		`パス %q は提出フォルダーの外を指しています。".." を含まない相対パスにしてください`, name)
}

func nameClash(name string) error {
	return problem.New(problem.Invalid, "two files or folders are both called %q: rename one",
		"%q という名前のファイルやフォルダーが 2 つあります。どちらかの名前を変えてください", name)
}

func archiveTooLarge() error {
	return problem.New(problem.TooLarge,
		"the archive or folder is too large: the limit is 64 MiB, packed or unpacked. Upload only the bot's own files",
		"アーカイブまたはフォルダーが大きすぎます（上限は展開前・展開後とも 64 MiB）。ボットのファイルだけをアップロードしてください")
}
