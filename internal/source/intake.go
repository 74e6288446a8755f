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
		return nil, problem.New(problem.Invalid, "the source is empty: paste your bot's code")
	}
	if err := CheckFile(PasteName, text); err != nil {
		return nil, err
	}
	return Files{PasteName: text}, nil
}

// FromUpload takes files under the names that their sender gave, or one zip or tar.gz archive.
// Of an archive that holds too much, the files to include are read first.
func FromUpload(uploaded Files, include ...string) (Files, error) {
	if err := CheckInclude(include); err != nil {
		return nil, err
	}
	if len(uploaded) == 1 {
		name := uploaded.Names()[0]
		if isArchive(uploaded[name]) {
			return readArchive(uploaded[name], include)
		}
		if len(uploaded[name]) > MaxFileBytes {
			return nil, fileTooLarge(name, len(uploaded[name]))
		}
	}
	if err := uploaded.checkTotals(); err != nil {
		return nil, err
	}
	c := newCollector(include)
	for _, name := range uploaded.Names() {
		if err := c.add(entry{name: name, size: int64(len(uploaded[name])), open: opened(bytes.NewReader(uploaded[name]))}); err != nil {
			return nil, err
		}
	}
	return c.finish()
}

// FromPath reads a source file, an archive or a folder on this machine.
func FromPath(path string, include ...string) (Files, error) {
	info, err := os.Stat(path)
	if err != nil {
		return nil, unreadable(path, err)
	}
	if info.IsDir() {
		return fromFolder(path, include)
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
	return FromUpload(Files{filepath.Base(path): content}, include...)
}

func fromFolder(folder string, include Include) (Files, error) {
	root, err := os.OpenRoot(folder)
	if err != nil {
		return nil, unreadable(folder, err)
	}
	defer func() { _ = root.Close() }()
	c, walk := newCollector(include), folderWalk{root: root, include: include}
	err = walk.list(".")
	if err == nil {
		err = c.addAll(walk.entries)
	}
	switch {
	case problem.From(err) != nil:
		return nil, err
	case err != nil:
		return nil, unreadable(folder, err)
	}
	return c.finish()
}

// folderWalk lists a folder by itself, because io/fs refuses names that are not UTF-8.
type folderWalk struct {
	root    *os.Root
	include Include
	entries []entry
}

func (w *folderWalk) list(folder string) error {
	children, err := os.ReadDir(filepath.Join(w.root.Name(), folder))
	if err != nil {
		return err
	}
	for _, child := range children {
		name := filepath.Join(folder, child.Name())
		// A root follows only the links that stay inside it.
		info, statErr := w.root.Stat(name)
		switch {
		case len(w.entries) > 2*MaxArchiveEntries:
			return tooManyEntries()
		case isClutter(child.Name()):
		case child.IsDir() && holdsPackages(child.Name()) && !w.include.mentions(child.Name()):
			w.entries = append(w.entries, entry{name: filepath.Join(name, "any")}) // for the collector to note the folder
		case child.IsDir():
			err = w.list(name)
		case statErr == nil && info.Mode().IsRegular():
			w.entries = append(w.entries, entry{name: name, size: info.Size(), open: func() (io.ReadCloser, error) { return w.root.Open(name) }})
		case child.Type() == fs.ModeSymlink:
			w.entries = append(w.entries, entry{name: name, mode: fs.ModeSymlink})
		}
		if err != nil {
			return err
		}
	}
	return nil
}

func unreadable(path string, err error) error {
	if errors.Is(err, fs.ErrNotExist) {
		return problem.New(problem.NotFound, "there is no file or folder %q", path)
	}
	return problem.New(problem.Invalid, "cannot read %q: %s", path, fmt.Sprint(err))
}
