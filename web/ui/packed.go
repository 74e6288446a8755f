package ui

import (
	"bytes"
	"encoding/binary"
	"hash/crc32"
	"io"
	"net/http"
	"strings"
	"sync"

	"github.com/klauspost/compress/flate"
)

// Packed is text that was compressed once, for many readers.
type Packed struct {
	text []byte
	// blocks are DEFLATE blocks that refer to nothing before them and end on a whole byte, so they can follow any others.
	blocks []byte
}

var packers = sync.Pool{New: func() any {
	packer, _ := flate.NewWriter(nil, flate.BestSpeed) // only an unknown level is refused
	return packer
}}

// Pack compresses text, which must not change afterwards.
func Pack(text []byte) *Packed {
	packer := packers.Get().(*flate.Writer)
	defer packers.Put(packer)
	var blocks bytes.Buffer
	packer.Reset(&blocks)
	_, _ = packer.Write(text) // a buffer takes everything
	_ = packer.Flush()
	return &Packed{text: text, blocks: blocks.Bytes()}
}

// Holds reports whether it was made of some text.
func (p *Packed) Holds(text []byte) bool { return bytes.Equal(p.text, text) }

// Send makes it the body of an answer.
func (p *Packed) Send(w http.ResponseWriter, r *http.Request) {
	body := newPackedBody(w, acceptsGzip(r))
	if err := body.write(p); err == nil { // A reader who has left needs no error page.
		body.end()
	}
}

// acceptsGzip knows the form that browsers send. Plain text does for any other.
func acceptsGzip(r *http.Request) bool {
	for coding := range strings.SplitSeq(r.Header.Get("Accept-Encoding"), ",") {
		if strings.TrimSpace(coding) == "gzip" {
			return true
		}
	}
	return false
}

// What RFC 1952 puts before the blocks, and an empty block that is marked as the last.
const (
	gzipHeader = "\x1f\x8b\x08\x00\x00\x00\x00\x00\x00\xff"
	lastBlock  = "\x03\x00"
)

// packedBody joins Packed texts into one body, without compressing anything again.
type packedBody struct {
	out            io.Writer
	gzip, begun    bool
	checksum, size uint32
}

func newPackedBody(w http.ResponseWriter, gzip bool) *packedBody {
	if gzip {
		w.Header().Set("Content-Encoding", "gzip")
	}
	return &packedBody{out: w, gzip: gzip}
}

func (b *packedBody) write(p *Packed) error {
	if !b.gzip {
		_, err := b.out.Write(p.text)
		return err
	}
	if !b.begun {
		b.begun = true
		if _, err := io.WriteString(b.out, gzipHeader); err != nil {
			return err
		}
	}
	b.checksum, b.size = crc32.Update(b.checksum, crc32.IEEETable, p.text), b.size+uint32(len(p.text))
	_, err := b.out.Write(p.blocks)
	return err
}

func (b *packedBody) end() {
	if b.begun {
		trailer := binary.LittleEndian.AppendUint32([]byte(lastBlock), b.checksum)
		_, _ = b.out.Write(binary.LittleEndian.AppendUint32(trailer, b.size)) // the reader may have left
	}
}
