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

func readZip(c *collector, content []byte) error {
	archive, err := zip.NewReader(bytes.NewReader(content), int64(len(content)))
	if err != nil {
		return err
	}
	// The reader holds each entry to its declared size, so a bomb is refused without unpacking it.
	var declared uint64
	for _, file := range archive.File {
		if declared += min(file.UncompressedSize64, MaxArchiveBytes+1); declared > MaxArchiveBytes {
			return archiveTooLarge()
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
	archive := tar.NewReader(unzipper)
	var declared int64
	for {
		header, err := archive.Next()
		if errors.Is(err, io.EOF) {
			return nil
		} else if err != nil {
			return err
		}
		if declared += min(max(header.Size, 0), MaxArchiveBytes+1); declared > MaxArchiveBytes {
			return archiveTooLarge()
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
