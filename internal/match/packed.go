package match

import (
	"bytes"
	"encoding/binary"
	"errors"
	"sync"

	"github.com/klauspost/compress/zstd"
)

// Replays and logs are stored as four letters, a byte for the format, and a Zstandard frame that
// holds unsigned varints and texts that begin with their length.

const (
	headerBytes = 5
	// maxBodyBytes holds all that a referee and eight bots may print in a recorded match.
	maxBodyBytes = 96 << 20
	maxReplies   = 100_000
)

// Neither constructor can fail with these options.
var (
	compressor = sync.OnceValue(func() *zstd.Encoder {
		encoder, _ := zstd.NewWriter(nil, zstd.WithWindowSize(256<<10), zstd.WithEncoderConcurrency(1))
		return encoder
	})
	decompressor = sync.OnceValue(func() *zstd.Decoder {
		decoder, _ := zstd.NewReader(nil, zstd.WithDecoderMaxMemory(maxBodyBytes))
		return decoder
	})
)

func pack(magic string, format byte, body []byte) []byte {
	return compressor().EncodeAll(body, append([]byte(magic), format))
}

func appendText[T string | []byte](body []byte, text T) []byte {
	return append(binary.AppendUvarint(body, uint64(len(text))), text...)
}

func packedFormat(data []byte, magic string) (format int, found bool) {
	if len(data) < headerBytes || !bytes.HasPrefix(data, []byte(magic)) {
		return 0, false
	}
	return int(data[headerBytes-1]), true
}

// bodyReader reads a body that may be damaged. After the first error it returns zeros.
type bodyReader struct {
	rest []byte
	err  error
}

func unpack(data []byte) *bodyReader {
	body, err := decompressor().DecodeAll(data[headerBytes:], nil)
	return &bodyReader{body, err}
}

// number reads a number, which must not be above most.
func (r *bodyReader) number(most int64) int64 {
	if r.err != nil {
		return 0
	}
	value, size := binary.Uvarint(r.rest)
	if size <= 0 || value > uint64(most) {
		r.err = errors.New("a number is missing or out of range")
		return 0
	}
	r.rest = r.rest[size:]
	return int64(value)
}

// count reads how many replies follow.
func (r *bodyReader) count() int { return int(r.number(int64(min(len(r.rest), maxReplies)))) }

func (r *bodyReader) text() []byte {
	size := int(r.number(maxBodyBytes))
	if size > len(r.rest) {
		r.err = errors.New("it ends in the middle of a text")
		return nil
	}
	text := r.rest[:size]
	r.rest = r.rest[size:]
	return text
}

func (r *bodyReader) end() error {
	if r.err == nil && len(r.rest) > 0 {
		return errors.New("it goes on after its end")
	}
	return r.err
}
