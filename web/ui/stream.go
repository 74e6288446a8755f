package ui

import (
	"context"
	"io"
	"net/http"
	"time"
)

const (
	// MaxTopics bounds what one stream may follow.
	MaxTopics = 64
	// heartbeat keeps proxies from closing a quiet stream, and finds readers who have gone.
	heartbeat = 25 * time.Second
	// streamPace is the least time between two events, so that a busy contest does not flood its readers.
	streamPace = 250 * time.Millisecond
)

// IsSharedRefresh reports whether a request refreshes the SharedLive parts of a page, and so needs no login.
func IsSharedRefresh(r *http.Request) bool { return r.Header.Get("Botarena-Refresh") == "shared" }

// RefreshesAsVisitor reports whether a visitor's rendering of what is the same for everyone will do for the reader.
func RefreshesAsVisitor(ctx context.Context) bool { return User(ctx) == nil || !User(ctx).SeesUnlisted }

// Stream sends a server-sent event at once and then for each change, until the reader leaves or the channel
// closes. Events carry nothing: the page's live parts fetch themselves again, with the reader's own rights.
func Stream(w http.ResponseWriter, r *http.Request, changes <-chan struct{}) {
	w.Header().Set("Content-Type", "text/event-stream")
	w.Header().Set("X-Accel-Buffering", "no")
	if r.Method == http.MethodHead {
		return
	}
	control := http.NewResponseController(w)
	// The server's timeouts are meant for pages. Where they cannot be lifted, the browser reconnects.
	_ = control.SetReadDeadline(time.Time{})
	send := func(message string) bool {
		_ = control.SetWriteDeadline(time.Now().Add(2 * heartbeat))
		_, err := io.WriteString(w, message)
		return err == nil && control.Flush() == nil
	}
	const changed = "data: changed\n\n"
	for open := send("retry: 2000\n" + changed); open; {
		select {
		case <-r.Context().Done():
			return
		case <-time.After(heartbeat):
			open = send(":\n\n")
		case _, live := <-changes:
			if !live {
				return
			}
			open = send(changed)
			time.Sleep(streamPace)
		}
	}
}
