package source

import (
	"bytes"
	"errors"
	"fmt"
	"io"
	"io/fs"
	"os"
	"path/filepath"

	"github.com/botarena/botarena/internal/problem"
)

// PasteName is the name of the one file of a paste.
const PasteName = "main"

// FromPaste makes one file of pasted text.
func FromPaste(text []byte) (Files, error) {
	if len(bytes.TrimSpace(text)) == 0 {
		return nil, problem.New(problem.Invalid, "the source is empty: paste your bot's code", "ソースが空です。ボットのコードを貼り付けてください")
	}
	if err := CheckFile(PasteName, text); err != nil {
		return nil, err
	}
	return Files{PasteName: text}, nil
}

// FromUpload takes files under the names that their sender gave, or one zip or tar.gz archive.
func FromUpload(uploaded Files) (Files, error) {
	if len(uploaded) == 1 {
		name := uploaded.Names()[0]
		if isArchive(uploaded[name]) {
			return readArchive(uploaded[name])
		}
		if len(uploaded[name]) > MaxFileBytes {
			return nil, fileTooLarge(name, len(uploaded[name]))
		}
	}
	if err := uploaded.checkTotals(); err != nil {
		return nil, err
	}
	c := newCollector()
	for _, name := range uploaded.Names() {
		if err := c.add(name, 0, opened(bytes.NewReader(uploaded[name]))); err != nil {
			return nil, err
		}
	}
	return c.finish()
}

// FromPath reads a source file, an archive or a folder on this machine.
func FromPath(path string) (Files, error) {
	info, err := os.Stat(path)
	if err != nil {
		return nil, unreadable(path, err)
	}
	if info.IsDir() {
		return fromFolder(path)
	}
	file, err := os.Open(path)
	if err != nil {
		return nil, unreadable(path, err)
	}
	defer func() { _ = file.Close() }()
	content, err := io.ReadAll(io.LimitReader(file, MaxArchiveBytes+1))
	if err != nil {
		return nil, unreadable(path, err)
	}
	if !isArchive(content) && info.Size() > MaxFileBytes {
		return nil, fileTooLarge(path, int(info.Size()))
	}
	return FromUpload(Files{filepath.Base(path): content})
}

func fromFolder(folder string) (Files, error) {
	root, err := os.OpenRoot(folder)
	if err != nil {
		return nil, unreadable(folder, err)
	}
	defer func() { _ = root.Close() }()
	c := newCollector()
	if err := addFolder(c, root, "."); err != nil {
		if problem.From(err) == nil {
			err = unreadable(folder, err)
		}
		return nil, err
	}
	return c.finish()
}

// addFolder walks by itself because io/fs refuses names that are not UTF-8.
func addFolder(c *collector, root *os.Root, folder string) error {
	entries, err := os.ReadDir(filepath.Join(root.Name(), folder))
	if err != nil {
		return err
	}
	for _, entry := range entries {
		name := filepath.Join(folder, entry.Name())
		// A root follows only the links that stay inside it.
		info, statErr := root.Stat(name)
		switch {
		case isClutter(entry.Name()):
		case entry.IsDir():
			err = addFolder(c, root, name)
		case statErr == nil && info.Mode().IsRegular():
			err = addLocalFile(c, root, name, info.Size())
		case entry.Type() == fs.ModeSymlink:
			err = c.add(name, fs.ModeSymlink, nil)
		}
		if err != nil {
			return err
		}
	}
	return nil
}

// addLocalFile reads only enough of a large file to know that it is too large, so that the logs
// and programs in a working folder do not use up the allowance.
func addLocalFile(c *collector, root *os.Root, name string, size int64) error {
	file, err := root.Open(name)
	if err != nil {
		return err
	}
	defer func() { _ = file.Close() }()
	if size > MaxFileBytes {
		head := make([]byte, 1024)
		if _, err := file.ReadAt(head, 0); err != nil || !IsText(head) {
			return err
		}
	}
	return c.add(name, 0, opened(io.LimitReader(file, MaxFileBytes+1)))
}

func unreadable(path string, err error) error {
	if errors.Is(err, fs.ErrNotExist) {
		return problem.New(problem.NotFound, "there is no file or folder %q", "%q というファイルやフォルダーはありません", path)
	}
	return problem.New(problem.Invalid, "cannot read %q: %s", "%q を読めません: %s", path, fmt.Sprint(err))
}
