package limit

import (
	"bytes"
	"errors"
	"fmt"
	"io"
	"os"
)

const (
	// spoolMemoryBytes fits an ordinary paste, page or replay, so that those never touch the disk.
	spoolMemoryBytes = 128 << 10
	// diskUnitBytes is the unit of the quota on temporary files.
	diskUnitBytes = 1 << 20
)

// spool holds bytes on their way to or from a client, who may be slow: a few in memory, and more in a temporary file.
type spool struct {
	disk   *Quota
	client string

	memory    []byte
	file      *os.File
	size      int64
	diskUnits int
}

func (s *spool) Write(p []byte) (int, error) {
	size := s.size + int64(len(p))
	if size <= spoolMemoryBytes {
		s.memory, s.size = append(s.memory, p...), size
		return len(p), nil
	}
	for int64(s.diskUnits)*diskUnitBytes < size {
		if err := s.disk.Take(s.client); err != nil {
			return 0, err
		}
		s.diskUnits++
	}
	if s.file == nil {
		if err := s.moveToDisk(); err != nil {
			return 0, fmt.Errorf("make a temporary file: %w", err)
		}
	}
	n, err := s.file.Write(p)
	s.size += int64(n)
	if err != nil {
		return n, fmt.Errorf("write a temporary file: %w", err)
	}
	return n, nil
}

func (s *spool) moveToDisk() error {
	file, err := os.CreateTemp("", "botarena-request-")
	if err != nil {
		return err
	}
	s.file = file
	// A file with no name leaves nothing behind, even if the process is killed.
	removeErr := os.Remove(file.Name())
	_, writeErr := file.Write(s.memory)
	s.memory = nil
	return errors.Join(removeErr, writeErr)
}

func (s *spool) reader() *io.SectionReader {
	if s.file != nil {
		return io.NewSectionReader(s.file, 0, s.size)
	}
	return io.NewSectionReader(bytes.NewReader(s.memory), 0, s.size)
}

// discard frees all that the spool holds, and leaves it empty.
func (s *spool) discard() {
	if s.file != nil {
		_ = s.file.Close() // its content is no longer wanted
	}
	s.disk.Return(s.client, s.diskUnits)
	*s = spool{disk: s.disk, client: s.client}
}
