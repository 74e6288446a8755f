package ui

import (
	"context"
	"math/rand/v2"
	"net/http"
	"strings"
	"sync"
	"time"
)

const (
	// MaxTopics bounds what one stream may follow.
	MaxTopics = 64
	// MaxStreamQueryBytes bounds a stream's query, which is held for as long as the stream is open.
	MaxStreamQueryBytes = 4096
	// Heartbeat is how long a stream may be quiet. A beat keeps proxies from closing it, and finds readers who have gone.
	Heartbeat = 25 * time.Second
	// streamPace is the least time between two events, so that a busy contest does not flood its readers.
	streamPace = 250 * time.Millisecond
	// Each reader of a change adds spreadEach to the time over which they are told, so that they do not all fetch at once.
	spreadEach, widestSpread = 5 * time.Millisecond, 2 * time.Second
)

// IsRefresh reports whether a page's script is fetching it again.
func IsRefresh(r *http.Request) bool { return r.Header.Get("Botarena-Refresh") != "" }

// IsSharedRefresh reports whether a request refreshes the SharedLive parts of a page, and so needs no login.
func IsSharedRefresh(r *http.Request) bool { return r.Header.Get("Botarena-Refresh") == "shared" }

// RefreshesAsVisitor reports whether a visitor's rendering of what is the same for everyone will do for the reader.
func RefreshesAsVisitor(ctx context.Context) bool { return User(ctx) == nil || !User(ctx).SeesUnlisted }

// Stream sends a server-sent event at once and then for each change, until the reader leaves or the channel
// closes. Events carry nothing: the page's live parts fetch themselves again, with the reader's own rights.
func Stream(w http.ResponseWriter, r *http.Request, changes <-chan struct{}, readers func() int) {
	stream := OpenStream(w, r, false)
	for open := stream.Send(Changed()); open; {
		select {
		case <-r.Context().Done():
			return
		case <-time.After(Heartbeat):
			open = stream.Beat()
		case _, live := <-changes:
			if !live {
				return
			}
			time.Sleep(rand.N(min(time.Duration(max(readers(), 1))*spreadEach, widestSpread)))
			open = stream.Send(Changed())
			time.Sleep(streamPace)
		}
	}
}

// Changed is the event that makes a page fetch itself again.
var Changed = constant("data: changed\n\n")

var (
	greeting = constant("retry: 2000\n")
	comment  = constant(":\n\n")
)

func constant(text string) func() *Packed {
	return sync.OnceValue(func() *Packed { return Pack([]byte(text)) })
}

// PartEvent is the event that carries the new content of a page's only live part.
func PartEvent(html string) []byte {
	// Any of these ends a line of an event. In HTML they all mean the same.
	lines := strings.NewReplacer("\r\n", "\ndata: ", "\r", "\ndata: ", "\n", "\ndata: ")
	return []byte("event: part\ndata: " + lines.Replace(html) + "\n\n")
}

// EventStream is an answer that consists of server-sent events.
type EventStream struct {
	body    *packedBody
	control *http.ResponseController
	open    bool
}

// OpenStream begins an answer. One that is large is compressed if the reader accepts that, and must be closed.
func OpenStream(w http.ResponseWriter, r *http.Request, large bool) *EventStream {
	w.Header().Set("Content-Type", "text/event-stream")
	w.Header().Set("X-Accel-Buffering", "no")
	s := &EventStream{body: newPackedBody(w, large && acceptsGzip(r)), control: http.NewResponseController(w), open: r.Method != http.MethodHead}
	// The server's timeouts are meant for pages. Where they cannot be lifted, the browser reconnects.
	_ = s.control.SetReadDeadline(time.Time{})
	if s.open {
		s.open = s.body.write(greeting()) == nil
	}
	return s
}

// Send reports whether the reader is still there.
func (s *EventStream) Send(event *Packed) bool {
	if s.open {
		_ = s.control.SetWriteDeadline(time.Now().Add(2 * Heartbeat))
		s.open = s.body.write(event) == nil && s.control.Flush() == nil
	}
	return s.open
}

// Beat sends what a browser ignores.
func (s *EventStream) Beat() bool { return s.Send(comment()) }

// Close ends the answer.
func (s *EventStream) Close() {
	if s.open {
		s.body.end()
	}
}
