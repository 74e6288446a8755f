// Package localdb runs a private PostgreSQL inside a data folder, from the programs that the
// system has installed. It listens on no TCP port and never deletes a database.
// It knows nothing of what is stored there.
package localdb

import (
	"context"
	"errors"
	"fmt"
	"log/slog"
	"net/url"
	"sync"
	"sync/atomic"
	"time"
)

// ErrInUse means that another process runs the PostgreSQL of a data folder.
var ErrInUse = errors.New("another botarena is using this data folder")

const (
	role = "botarena"
	// leftoverPatience is how long a start waits for the processes of a killed server to end.
	leftoverPatience = 10 * time.Second
	shortestPause    = 100 * time.Millisecond
	longestPause     = 3 * time.Second
)

// Server is a running PostgreSQL. If it dies it is started again, at the same URL.
type Server struct {
	folder *folder
	pid    atomic.Int64
	stop   func() error
}

// Start runs the PostgreSQL of dataDir, which is created if it is new, and returns once it accepts
// connections. ctx bounds the start alone. PostgreSQL ends with Stop, or when this process dies.
func Start(ctx context.Context, dataDir string) (*Server, error) {
	return start(ctx, dataDir, true)
}

// StartThrowaway is Start for tests: quicker, but a crash of the machine loses the data.
func StartThrowaway(ctx context.Context, dataDir string) (*Server, error) {
	return start(ctx, dataDir, false)
}

// Share is Start, except that it joins a PostgreSQL that another process already runs in dataDir.
// Stop leaves a joined one running.
func Share(ctx context.Context, dataDir string) (*Server, error) {
	server, err := Start(ctx, dataDir)
	if !errors.Is(err, ErrInUse) {
		return server, err
	}
	f, err := openFolder(dataDir)
	if err != nil {
		return nil, err
	}
	return &Server{folder: f, stop: sync.OnceValue(f.close)}, nil
}

func start(ctx context.Context, dataDir string, durable bool) (*Server, error) {
	f, err := lockFolder(dataDir)
	if err != nil {
		return nil, err
	}
	c, err := prepareCluster(ctx, f, durable)
	if err != nil {
		return nil, errors.Join(err, f.close())
	}
	first, err := c.launchPatiently(ctx)
	if err != nil {
		return nil, errors.Join(fmt.Errorf("the database in %s did not start: %w", dataDir, err), f.close())
	}

	s := &Server{folder: f}
	s.pid.Store(int64(first.pid()))
	life, end := context.WithCancel(context.WithoutCancel(ctx))
	ended := make(chan error)
	go func() { ended <- s.supervise(life, c, first) }()
	s.stop = sync.OnceValue(func() error {
		end()
		return errors.Join(<-ended, f.close())
	})
	return s, nil
}

// supervise keeps PostgreSQL running until ctx ends, then shuts it down.
func (s *Server) supervise(ctx context.Context, c *cluster, current *process) error {
	for {
		select {
		case <-ctx.Done():
			return current.shutDown()
		case <-current.exited:
		}
		err := current.failure()
		for pause := shortestPause; err != nil; pause = min(2*pause, longestPause) {
			slog.Error("the private PostgreSQL is down; starting it again", "error", err)
			if !sleep(ctx, pause) {
				return nil
			}
			current, err = c.launch(ctx)
		}
		s.pid.Store(int64(current.pid()))
		slog.Info("the private PostgreSQL is running again")
	}
}

// URL is the address of the database. It works for this process and for others of the same user,
// until Stop.
func (s *Server) URL() string { return s.DatabaseURL("postgres") }

// DatabaseURL is URL for another database of the same PostgreSQL.
func (s *Server) DatabaseURL(name string) string {
	// The port and the mode are spelt out so that PGPORT and PGSSLMODE cannot change them.
	query := url.Values{"host": {s.folder.address}, "port": {port}, "sslmode": {"disable"}}
	return (&url.URL{Scheme: "postgres", User: url.User(role), Path: "/" + name, RawQuery: query.Encode()}).String()
}

// PID is the id of PostgreSQL's main process, or 0 for a server that Share joined.
func (s *Server) PID() int { return int(s.pid.Load()) }

// Stop shuts PostgreSQL down cleanly and frees the data folder. It may be called more than once.
func (s *Server) Stop() error { return s.stop() }

// sleep reports false if ctx ends first.
func sleep(ctx context.Context, d time.Duration) bool {
	select {
	case <-ctx.Done():
		return false
	case <-time.After(d):
		return true
	}
}
