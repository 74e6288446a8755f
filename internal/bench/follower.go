package main

import (
	"bufio"
	"bytes"
	"cmp"
	"context"
	"fmt"
	"html"
	"io"
	"net/http"
	"regexp"
	"sync/atomic"
	"time"

	"golang.org/x/sync/errgroup"
)

// The kinds of request that followers make.
const (
	arrivalKind = "a follower's first page"
	refetchKind = "a follower's page again"
)

// livePart matches the start of what the page's script keeps current, from its first attribute that matters.
var livePart = regexp.MustCompile(`^data-live="([^"]+)" data-pace="(\d+)"( data-shared)?`)

// follower keeps a page open, and does what web/assets/static/js/live.js does with it.
type follower struct {
	reader
	path string
	// took is where its requests are timed, which changes from one load to the next.
	took *atomic.Pointer[timings]
	// updates counts the times that it got the standings after the page itself.
	updates atomic.Int64
}

// follow lasts as long as the context. The page was due at some time.
func (f *follower) follow(ctx context.Context, due time.Time) error {
	part, err := f.arrive(ctx, due)
	if err != nil {
		return err
	}
	pace, _ := time.ParseDuration(part[2] + "ms") // it matched as digits
	refresh := http.Header{"Botarena-Refresh": {"own"}}
	if part[3] != "" {
		refresh.Set("Botarena-Refresh", "shared")
	}
	stale := make(chan struct{}, 1)
	both, ctx := errgroup.WithContext(ctx)
	both.Go(func() error { return f.listen(ctx, html.UnescapeString(part[1]), stale) })
	both.Go(func() error { return f.refetch(ctx, stale, refresh, pace) })
	return both.Wait()
}

// arrive loads the page, and returns what livePart finds in it.
func (f *follower) arrive(ctx context.Context, due time.Time) ([]string, error) {
	body, err := f.open(ctx, f.path, nil)
	if err != nil {
		return nil, err
	}
	defer body.Close()
	page, err := io.ReadAll(body)
	if err != nil {
		return nil, err
	}
	f.took.Load().add(arrivalKind, due)
	if loggedIn := bytes.Contains(page, []byte(`action="/logout"`)); loggedIn != (f.login != "") {
		return nil, fmt.Errorf("%s with the login %q: logged in is %t", f.path, f.login, loggedIn)
	}
	part := livePart.FindStringSubmatch(string(page[max(0, bytes.Index(page, []byte("data-live="))):]))
	if part == nil {
		return nil, fmt.Errorf("%s has no live part", f.path)
	}
	return part, nil
}

// listen reads a stream. An event either holds the new standings, or says that the page is stale.
func (f *follower) listen(ctx context.Context, path string, stale chan<- struct{}) error {
	stream, err := f.open(ctx, path, eventStream)
	if err != nil {
		return err
	}
	defer stream.Close()
	lines := bufio.NewScanner(stream)
	lines.Buffer(nil, 1<<20)
	for lines.Scan() {
		if bytes.Contains(lines.Bytes(), []byte("</table>")) {
			f.updates.Add(1)
		}
		if string(lines.Bytes()) == "data: changed" {
			select {
			case stale <- struct{}{}:
			default:
			}
		}
	}
	return fmt.Errorf("the stream %s ended: %w", path, cmp.Or(lines.Err(), io.EOF))
}

// refetch fetches the page whenever it is stale, but at most once in pace.
func (f *follower) refetch(ctx context.Context, stale <-chan struct{}, header http.Header, pace time.Duration) error {
	for {
		select {
		case <-ctx.Done():
			return ctx.Err()
		case <-stale:
		}
		due := time.Now()
		if err := f.fetch(ctx, f.path, header); err != nil {
			return err
		}
		f.took.Load().add(refetchKind, due)
		f.updates.Add(1)
		time.Sleep(pace)
	}
}
