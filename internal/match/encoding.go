package match

import (
	"bytes"
	"encoding/binary"
	"encoding/json"
	"errors"
	"fmt"
	"math"
	"time"
	"unicode/utf8"

	"golang.org/x/text/encoding/unicode"
	"golang.org/x/text/transform"

	"github.com/botarena/botarena/internal/problem"
)

// MaxReplayBytes is the size of the largest file that Decode reads.
const MaxReplayBytes = 64 << 20

const (
	replayMagic     = "BARP"
	maxMicroseconds = math.MaxInt64 / int64(time.Microsecond)
	maxJSONValues   = 8 * maxReplies
	// frameDepth is how deep in a replay's JSON a frame begins.
	frameDepth = 6
)

// Encode returns the compact form, which the database stores.
func (r *Replay) Encode() ([]byte, error) {
	if err := r.check(); err != nil {
		return nil, fmt.Errorf("encode a replay: %w", err)
	}
	head := *r
	head.Replies = nil
	var text bytes.Buffer
	encoder := json.NewEncoder(&text)
	// Escaped, a recorded board of < and > would be six times its size.
	encoder.SetEscapeHTML(!r.Recorded())
	if err := encoder.Encode(head); err != nil {
		return nil, fmt.Errorf("encode a replay: %w", err)
	}
	body := appendText(nil, bytes.TrimSpace(text.Bytes()))
	// Like follows like, which compresses best.
	for _, replies := range r.Replies {
		body = binary.AppendUvarint(body, uint64(len(replies)))
		for _, reply := range replies {
			body = appendText(body, reply.Line)
		}
	}
	for _, replies := range r.Replies {
		for _, reply := range replies {
			body = binary.AppendUvarint(body, uint64(reply.Time.Microseconds()))
		}
	}
	if len(body) > maxBodyBytes {
		return nil, fmt.Errorf("encode a replay: its %d bytes are more than the format's %d", len(body), maxBodyBytes)
	}
	return pack(replayMagic, byte(r.Format), body), nil
}

// Decode reads a replay in the compact form or as JSON. Its errors are problems that a person may read.
// Whether the replay follows from the rules is for Walk to say.
func Decode(data []byte) (*Replay, error) {
	if len(data) > MaxReplayBytes {
		return nil, problem.New(problem.TooLarge, "a replay is at most %d MiB, so this is not one", MaxReplayBytes>>20)
	}
	decode := decodeCompact
	format, compact := packedFormat(data, replayMagic)
	if !compact {
		var err error
		// Editors and PowerShell add a byte order mark, or save as UTF-16.
		data, _, err = transform.Bytes(unicode.BOMOverride(transform.Nop), data)
		if err != nil {
			return nil, damaged(err)
		}
		var head struct{ Format int }
		if err := json.Unmarshal(data, &head); err != nil && bytes.HasPrefix(bytes.TrimSpace(data), []byte("{")) {
			return nil, damaged(err)
		}
		decode, format = decodeJSON, head.Format
	}
	if format < 1 {
		return nil, problem.New(problem.Invalid, "this is not a botarena replay: give a JSON file from `botarena play --replay` or from the API")
	}
	if format > Format {
		return nil, problem.New(problem.Invalid, "this replay has format %d, and this botarena reads formats up to %d: upgrade it", format, Format)
	}
	replay, err := decode(data)
	if err == nil {
		err = replay.check()
	}
	if err != nil {
		return nil, damaged(err)
	}
	return replay, nil
}

func decodeCompact(data []byte) (*Replay, error) {
	body := unpack(data)
	head := body.text()
	if body.err != nil {
		return nil, body.err
	}
	r, err := decodeJSON(head)
	if err != nil {
		return nil, err
	}
	r.Replies = make([][]Reply, min(len(r.Players), maxSeats))
	for seat := range r.Replies {
		replies := make([]Reply, body.count())
		for i := range replies {
			replies[i].Line = string(body.text())
		}
		if len(replies) > 0 {
			replies[len(replies)-1].Fault = r.Players[seat].Fault
		}
		r.Replies[seat] = replies
	}
	for _, replies := range r.Replies {
		for i := range replies {
			replies[i].Time = time.Duration(body.number(maxMicroseconds)) * time.Microsecond
		}
	}
	return r, body.end()
}

func decodeJSON(text []byte) (*Replay, error) {
	// Three bytes of JSON can stand for a large struct, so the size of the text is no bound.
	if countValues(text) > maxJSONValues {
		return nil, errors.New("it holds more values than any match has")
	}
	var r Replay
	return &r, json.Unmarshal(text, &r)
}

// countValues counts the commas outside strings, and outside frames, which stay text.
func countValues(text []byte) int {
	count, depth, quoted := 0, 0, false
	for i := 0; i < len(text); i++ {
		switch {
		case text[i] == '\\':
			i++
		case text[i] == '"':
			quoted = !quoted
		case quoted:
		case text[i] == '[' || text[i] == '{':
			depth++
		case text[i] == ']' || text[i] == '}':
			depth--
		case text[i] == ',' && depth < frameDepth:
			count++
		}
	}
	return count
}

// replyJSON is a Reply in the documented form.
type replyJSON struct {
	Line string `json:"line"`
	// Bytes holds the exact answer when Line cannot, because it is not valid UTF-8.
	Bytes        []byte `json:"line_base64,omitempty"`
	Microseconds int64  `json:"time_us"`
	Fault        *Fault `json:"fault,omitempty"`
}

// MarshalJSON writes the documented form.
func (r Reply) MarshalJSON() ([]byte, error) {
	form := replyJSON{Line: r.Line, Microseconds: r.Time.Microseconds(), Fault: r.Fault}
	if !utf8.ValidString(r.Line) {
		form.Bytes = []byte(r.Line)
	}
	return json.Marshal(form)
}

// UnmarshalJSON reads the documented form.
func (r *Reply) UnmarshalJSON(text []byte) error {
	var form replyJSON
	if err := json.Unmarshal(text, &form); err != nil {
		return err
	}
	if form.Microseconds < 0 || form.Microseconds > maxMicroseconds {
		return fmt.Errorf("time_us %d is out of range", form.Microseconds)
	}
	if form.Bytes != nil {
		form.Line = string(form.Bytes)
	}
	*r = Reply{Line: form.Line, Time: time.Duration(form.Microseconds) * time.Microsecond, Fault: form.Fault}
	return nil
}
