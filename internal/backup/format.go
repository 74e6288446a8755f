// Package backup copies a whole database to one file and back, with no PostgreSQL program's help.
// It knows tables only through the catalogue, so a new migration needs no change here.
//
// Format 1 is a Zstandard stream with a checksum. Its first line is a JSON header. The rows of each
// of the header's tables follow in order, in COPY's text format, each table ended by the line `\.`.
// A file names its schema, and a later release opens it by rebuilding that schema, loading the
// rows, and migrating them onwards.
package backup

import (
	"bufio"
	"bytes"
	"cmp"
	"encoding/json"
	"errors"
	"fmt"
	"io"
	"strings"
	"time"

	"github.com/jackc/pgx/v5"
	"github.com/klauspost/compress/zstd"

	"github.com/botarena/botarena/migrations"
)

const (
	format     = 1
	endOfTable = "\\.\n"
	// bufferSize is also the longest header.
	bufferSize = 1 << 20
)

// textSettings make values read and write alike on every server, and let a long copy finish.
const textSettings = `SET LOCAL client_encoding = UTF8; SET LOCAL datestyle = ISO; SET LOCAL intervalstyle = postgres;
	SET LOCAL timezone = UTC; SET LOCAL extra_float_digits = 3; SET LOCAL bytea_output = hex;
	SET LOCAL statement_timeout = 0; SET LOCAL idle_in_transaction_session_timeout = 0`

// The ways in which a file cannot be restored.
var (
	ErrNotBackup = errors.New("this is not a file that `botarena backup` wrote")
	ErrDamaged   = errors.New("the backup is cut short or damaged; copy it again, or use another")
)

type header struct {
	Format    int                `json:"botarena_backup"`
	CreatedAt time.Time          `json:"created_at"`
	Schema    migrations.Version `json:"schema"`
	Tables    []table            `json:"tables"`
	Sequences map[string]int64   `json:"sequences"` // the last value given out
}

type table struct {
	Name    string   `json:"name"`
	Columns []string `json:"columns"`
}

// copyTarget is the table as a COPY statement names it.
func (t table) copyTarget() string {
	if len(t.Columns) == 0 {
		return quote(t.Name)
	}
	return quote(t.Name) + " (" + quote(t.Columns...) + ")"
}

// quote makes a list of SQL identifiers.
func quote(names ...string) string {
	quoted := make([]string, len(names))
	for i, name := range names {
		quoted[i] = pgx.Identifier{name}.Sanitize()
	}
	return strings.Join(quoted, ", ")
}

// Verify reads a backup to its end, and reports whether it is whole.
func Verify(r io.Reader) error {
	file, err := open(r)
	if err != nil {
		return err
	}
	defer file.decoder.Close()
	return file.eachTable(func(table, io.Reader) error { return nil })
}

type reader struct {
	header
	decoder *zstd.Decoder
	text    *bufio.Reader
}

func open(r io.Reader) (*reader, error) {
	decoder, err := zstd.NewReader(r)
	if err != nil {
		return nil, err
	}
	file := &reader{decoder: decoder, text: bufio.NewReaderSize(decoder, bufferSize)}
	if err := file.readHeader(); err != nil {
		decoder.Close()
		return nil, err
	}
	return file, nil
}

func (f *reader) readHeader() error {
	line, err := f.text.ReadSlice('\n')
	if errors.Is(err, zstd.ErrMagicMismatch) || errors.Is(err, bufio.ErrBufferFull) {
		return ErrNotBackup
	}
	if err != nil {
		return damaged(err)
	}
	// A later format's header may not fit this struct, but its number is still read.
	err = json.Unmarshal(line, &f.header)
	if f.Format > format {
		return fmt.Errorf("the backup has format %d, from a later release; upgrade botarena", f.Format)
	}
	if err != nil || f.Format != format {
		return ErrNotBackup
	}
	return nil
}

// eachTable passes on each table's rows, then checks that the file ends there, with a right checksum.
func (f *reader) eachTable(visit func(t table, rows io.Reader) error) error {
	for _, t := range f.Tables {
		rows := &rowReader{text: f.text}
		err := visit(t, rows)
		if _, readErr := io.Copy(io.Discard, rows); readErr != nil || err != nil {
			return cmp.Or(readErr, err)
		}
	}
	if _, err := f.text.ReadByte(); !errors.Is(err, io.EOF) {
		return damaged(cmp.Or(err, errors.New("data after the last table")))
	}
	return nil
}

func damaged(cause error) error { return fmt.Errorf("%w (%s)", ErrDamaged, cause.Error()) }

// rowReader reads up to the end of one table. A row may be longer than any buffer.
type rowReader struct {
	text    *bufio.Reader
	pending []byte
	midRow  bool
	err     error
}

func (r *rowReader) Read(p []byte) (int, error) {
	filled := 0
	for filled < len(p) && r.err == nil {
		if len(r.pending) == 0 {
			r.next()
		}
		n := copy(p[filled:], r.pending)
		r.pending = r.pending[n:]
		filled += n
	}
	return filled, r.err
}

func (r *rowReader) next() {
	piece, err := r.text.ReadSlice('\n')
	switch {
	case err != nil && !errors.Is(err, bufio.ErrBufferFull):
		r.err = damaged(err)
	case !r.midRow && bytes.Equal(piece, []byte(endOfTable)):
		r.err = io.EOF
	default:
		r.pending, r.midRow = piece, err != nil
	}
}
