package source

import (
	"archive/tar"
	"archive/zip"
	"bytes"
	"errors"
	"io"
	"io/fs"

	"github.com/klauspost/compress/gzip"

	"github.com/botarena/botarena/internal/problem"
)

const (
	// maxArchiveNameBytes bounds the paths of all entries together.
	maxArchiveNameBytes = 16 << 20
	// maxTarBytes bounds a tar with its headers, which can be as large as any file. An entry has up to four blocks of them.
	maxTarBytes = MaxArchiveBytes + MaxArchiveEntries*4*512
)

// IsArchive reports whether FromUpload would unpack the files, which may take MaxArchiveBytes however small they are.
func (f Files) IsArchive() bool { return len(f) == 1 && isArchive(f[f.Names()[0]]) }

func isZip(content []byte) bool {
	return bytes.HasPrefix(content, []byte("PK\x03\x04")) || bytes.HasPrefix(content, []byte("PK\x05\x06"))
}

func isArchive(content []byte) bool {
	return isZip(content) || bytes.HasPrefix(content, []byte("\x1f\x8b"))
}

// readArchive unpacks a zip or a tar.gz in memory. Every error is a Problem.
func readArchive(content []byte) (Files, error) {
	if len(content) > MaxArchiveBytes {
		return nil, archiveTooLarge()
	}
	c, read := newCollector(), readTarball
	if isZip(content) {
		read = readZip
	}
	if err := read(c, content); problem.From(err) != nil {
		return nil, err
	} else if err != nil {
		return nil, problem.New(problem.Invalid, "the archive is damaged or of an unsupported kind (%s): make a plain zip again",
			"アーカイブが壊れているか、対応していない形式です（%s）。通常の zip で作り直してください", err.Error())
	}
	return c.finish()
}

// declaredSize sums what an archive says of its entries, so that it is refused before they are unpacked.
type declaredSize struct{ contents, names uint64 }

func (d *declaredSize) add(name string, size uint64) error {
	d.contents += min(size, MaxArchiveBytes+1)
	d.names += uint64(len(name))
	if d.contents > MaxArchiveBytes {
		return archiveTooLarge()
	}
	if d.names > maxArchiveNameBytes {
		return problem.New(problem.TooLarge, "the paths in this archive take more than 16 MiB: submit only the bot's own folder",
			"アーカイブ内のパスが合計で 16 MiB を超えています。ボットのフォルダーだけを提出してください")
	}
	return nil
}

func tooManyEntries() error {
	return problem.New(problem.TooLarge, "there are more than %d files here: submit only the bot's own folder",
		"ファイルが %d 個を超えています。ボットのフォルダーだけを提出してください", MaxArchiveEntries)
}

func readZip(c *collector, content []byte) error {
	// The reader builds the whole directory before anything can be counted. The margin is for zips stored inside.
	if bytes.Count(content, []byte("PK\x01\x02")) > 2*MaxArchiveEntries {
		return tooManyEntries()
	}
	archive, err := zip.NewReader(bytes.NewReader(content), int64(len(content)))
	if err != nil {
		return err
	}
	// The reader holds each entry to its declared size, so a bomb is refused without unpacking it.
	var declared declaredSize
	for _, file := range archive.File {
		if err := declared.add(file.Name, file.UncompressedSize64); err != nil {
			return err
		}
	}
	for _, file := range archive.File {
		if encrypted := file.Flags&1 != 0; encrypted {
			return problem.New(problem.Invalid, "the zip is protected by a password: make it again without one",
				"この zip にはパスワードがかかっています。パスワードなしで作り直してください")
		}
		mode := file.Mode()
		if n := len(file.Name); n > 0 && file.Name[n-1] == '\\' && file.UncompressedSize64 == 0 {
			mode = fs.ModeDir // as PowerShell writes folders
		}
		if err := c.add(file.Name, mode, file.Open); err != nil {
			return err
		}
	}
	return nil
}

func readTarball(c *collector, content []byte) error {
	unzipper, err := gzip.NewReader(bytes.NewReader(content))
	if err != nil {
		return err
	}
	unzipped := &io.LimitedReader{R: unzipper, N: maxTarBytes}
	archive := tar.NewReader(unzipped)
	var declared declaredSize
	for {
		header, err := archive.Next()
		switch {
		case unzipped.N == 0:
			return archiveTooLarge()
		case errors.Is(err, io.EOF):
			return nil
		case err != nil:
			return err
		}
		if err := declared.add(header.Name, uint64(max(header.Size, 0))); err != nil {
			return err
		}
		mode := fs.ModeIrregular
		switch header.Typeflag {
		case tar.TypeReg:
			mode = 0
		case tar.TypeSymlink, tar.TypeLink:
			mode = fs.ModeSymlink
		}
		if err := c.add(header.Name, mode, opened(archive)); err != nil {
			return err
		}
	}
}
