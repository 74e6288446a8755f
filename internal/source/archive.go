package source

import (
	"archive/tar"
	"archive/zip"
	"bytes"
	"errors"
	"io"
	"io/fs"
	"math"

	"github.com/klauspost/compress/gzip"

	"github.com/botarena/botarena/internal/problem"
)

const (
	// maxArchiveNameBytes bounds the paths of all entries together.
	maxArchiveNameBytes = 16 << 20
	// maxTarHeaderBytes bounds a tar's headers, which can be as large as any file. An entry has up to four blocks of them.
	maxTarHeaderBytes = MaxArchiveEntries * 4 * 512
	// maxTarContentBytes bounds the time that a tar takes: unlike in a zip, a file has to be unpacked to be passed over.
	maxTarContentBytes = 512 << 20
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
func readArchive(content []byte, include Include) (Files, error) {
	if len(content) > MaxArchiveBytes {
		return nil, archiveTooLarge()
	}
	c := newCollector(include)
	var err error
	if isZip(content) {
		err = readZip(c, content)
	} else {
		err = readTarball(bytes.NewReader(content), c.add)
	}
	switch {
	case problem.From(err) != nil:
		return nil, err
	case err != nil:
		return nil, problem.New(problem.Invalid, "the archive is damaged or of an unsupported kind (%s): make a plain zip again", err.Error())
	}
	return c.finish()
}

func tooManyNameBytes() error {
	return problem.New(problem.TooLarge, "the paths in this archive take more than 16 MiB: submit only the bot's own folder")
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
	entries, nameBytes := make([]entry, 0, len(archive.File)), 0
	for _, file := range archive.File {
		nameBytes += len(file.Name)
		if nameBytes > maxArchiveNameBytes {
			return tooManyNameBytes()
		}
		if encrypted := file.Flags&1 != 0; encrypted {
			return problem.New(problem.Invalid, "the zip is protected by a password: make it again without one")
		}
		mode := file.Mode()
		if n := len(file.Name); n > 0 && file.Name[n-1] == '\\' && file.UncompressedSize64 == 0 {
			mode = fs.ModeDir // as PowerShell writes folders
		}
		// The reader holds each entry to its declared size, so a bomb is passed over without unpacking it.
		entries = append(entries, entry{file.Name, mode, int64(min(file.UncompressedSize64, math.MaxInt64)), file.Open})
	}
	return c.addAll(entries)
}

// readTarball hands each entry of a tar.gz to add.
func readTarball(packed io.Reader, add func(entry) error) error {
	unzipper, err := gzip.NewReader(packed)
	if err != nil {
		return err
	}
	unzipped := &io.LimitedReader{R: unzipper, N: maxTarHeaderBytes}
	archive := tar.NewReader(unzipped)
	var contentBytes, nameBytes int64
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
		e := entry{header.Name, fs.ModeIrregular, max(header.Size, 0), opened(archive)}
		switch header.Typeflag {
		case tar.TypeReg:
			e.mode = 0
		case tar.TypeSymlink, tar.TypeLink:
			e.mode = fs.ModeSymlink
		}
		if e.size > maxTarContentBytes-contentBytes {
			return archiveTooLarge()
		}
		contentBytes, nameBytes = contentBytes+e.size, nameBytes+int64(len(e.name))
		if nameBytes > maxArchiveNameBytes {
			return tooManyNameBytes()
		}
		unzipped.N += e.size
		if err := add(e); err != nil {
			return err
		}
	}
}
