// Package source turns a paste, an upload, a local path or a GitHub URL into files, and those
// into clean text. It knows no programming language, no game and no database.
package source

import (
	"bytes"
	"crypto/sha256"
	"encoding/binary"
	"encoding/hex"
	"errors"
	"fmt"
	"io"
	"io/fs"
	"maps"
	"slices"

	"github.com/klauspost/compress/gzip"

	"github.com/botarena/botarena/internal/problem"
)

// The limits on what a bot needs, and on the archive or folder that it comes in. MaxFileBytes is for
// source code; a data file may take all of MaxSubmissionBytes. MaxArchiveBytes bounds both a packed
// archive and how much of an archive or folder is read.
const (
	MaxFileBytes       = 1 << 20
	MaxFiles           = 500
	MaxSubmissionBytes = 8 << 20
	MaxArchiveBytes    = 64 << 20
	MaxArchiveEntries  = 50_000
)

// Files maps slash-separated relative paths to their original bytes.
type Files map[string][]byte

// Names returns the paths in order.
func (f Files) Names() []string { return slices.Sorted(maps.Keys(f)) }

// Size is the sum of the files' lengths.
func (f Files) Size() int {
	size := 0
	for _, content := range f {
		size += len(content)
	}
	return size
}

// Check says why the files cannot be one submission: a limit, a link or an LFS pointer.
func (f Files) Check() error {
	for _, name := range f.Names() {
		if err := CheckData(name, f[name]); err != nil {
			return err
		}
	}
	return f.checkTotals()
}

func (f Files) checkTotals() error { return CheckTotals(len(f), f.Size()) }

// CheckTotals refuses more files or bytes than one submission may have.
func CheckTotals(files, size int) error {
	if files > MaxFiles {
		return problem.New(problem.TooLarge, "the submission has %d files, and the limit is %d files: leave out or merge some", files, MaxFiles)
	}
	if size > MaxSubmissionBytes {
		return problem.New(problem.TooLarge, "the submission is too large: %d bytes, and the limit is 8 MiB", size)
	}
	return nil
}

// packFormat is the first byte of a pack. The rest is a gzip stream of names and contents in
// order of name, each preceded by its length as a uvarint.
const packFormat = 1

func (f Files) serialise() []byte {
	var out []byte
	for _, name := range f.Names() {
		out = append(binary.AppendUvarint(out, uint64(len(name))), name...)
		out = append(binary.AppendUvarint(out, uint64(len(f[name]))), f[name]...)
	}
	return out
}

// Hash identifies the names and contents.
func (f Files) Hash() string {
	sum := sha256.Sum256(f.serialise())
	return hex.EncodeToString(sum[:])
}

// Pack returns the files as one compressed value. Equal files give equal bytes.
func (f Files) Pack() ([]byte, error) {
	out := bytes.NewBuffer([]byte{packFormat})
	zipper := gzip.NewWriter(out)
	if _, err := zipper.Write(f.serialise()); err != nil {
		return nil, fmt.Errorf("pack files: %w", err)
	}
	if err := zipper.Close(); err != nil {
		return nil, fmt.Errorf("pack files: %w", err)
	}
	return out.Bytes(), nil
}

// Unpack reverses Pack.
func Unpack(pack []byte) (Files, error) {
	if len(pack) == 0 || pack[0] != packFormat {
		return nil, errors.New("unpack files: unknown format")
	}
	unzipper, err := gzip.NewReader(bytes.NewReader(pack[1:]))
	if err != nil {
		return nil, fmt.Errorf("unpack files: %w", err)
	}
	rest, err := io.ReadAll(unzipper)
	if err != nil {
		return nil, fmt.Errorf("unpack files: %w", err)
	}
	files := Files{}
	for len(rest) > 0 {
		var fields [2][]byte
		for i := range fields {
			size, width := binary.Uvarint(rest)
			if width <= 0 || size > uint64(len(rest)-width) {
				return nil, errors.New("unpack files: truncated")
			}
			end := width + int(size)
			fields[i], rest = rest[width:end:end], rest[end:]
		}
		if !fs.ValidPath(string(fields[0])) {
			return nil, fmt.Errorf("unpack files: bad path %q", fields[0])
		}
		files[string(fields[0])] = fields[1]
	}
	return files, nil
}
