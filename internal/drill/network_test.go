//go:build linux

package drill

import (
	"io"
	"net"
	"net/url"
	"sync"
	"testing"
)

// link is a loopback TCP route to a private PostgreSQL, which so becomes an outside one.
type link struct {
	url string
	// flow is write-locked while the link is cut.
	flow sync.RWMutex
}

func newLink(t *testing.T, databaseURL string) *link {
	t.Helper()
	address := must(url.Parse(databaseURL))(t)
	socket := address.Query().Get("host") + "/.s.PGSQL." + address.Query().Get("port")
	listener := must(net.Listen("tcp", "127.0.0.1:0"))(t)
	t.Cleanup(func() { listener.Close() })
	address.Host, address.RawQuery = listener.Addr().String(), "sslmode=disable"

	l := &link{url: address.String()}
	go func() {
		for {
			client, err := listener.Accept()
			if err != nil {
				return
			}
			go l.join(client, socket)
		}
	}()
	return l
}

// cut is a pulled cable: nothing passes and neither end is told, so open transactions keep their
// locks. What was held up arrives late, once the link is mended.
func (l *link) cut() (mend func()) {
	l.flow.Lock()
	return sync.OnceFunc(l.flow.Unlock)
}

func (l *link) waitUntilWhole() {
	l.flow.RLock()
	defer l.flow.RUnlock()
}

func (l *link) join(client net.Conn, socket string) {
	defer client.Close()
	l.waitUntilWhole()
	server, err := net.Dial("unix", socket)
	if err != nil {
		return
	}
	go l.carry(server, client)
	l.carry(client, server)
}

func (l *link) carry(to io.WriteCloser, from io.Reader) {
	defer to.Close()
	buffer := make([]byte, 32<<10)
	for {
		n, readErr := from.Read(buffer)
		l.waitUntilWhole()
		if _, err := to.Write(buffer[:n]); err != nil || readErr != nil {
			return
		}
	}
}
