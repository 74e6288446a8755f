package main

import (
	"context"
	"fmt"
	"io"
	"maps"
	"net/http"

	"github.com/klauspost/compress/gzip"
)

// eventStream is the header of a request for a stream.
var eventStream = http.Header{"Accept": {"text/event-stream"}}

// reader is someone with a browser.
type reader struct {
	browser *http.Client
	site    string
	// login is empty for a visitor, and language for English.
	login, language string
	// address, unless empty, is where a proxy says that the requests come from.
	address string
}

func newBrowser() *http.Client {
	return &http.Client{Transport: &http.Transport{MaxIdleConnsPerHost: 256}}
}

// statusError is an answer other than 200.
type statusError struct {
	path   string
	status int
}

func (e statusError) Error() string { return fmt.Sprintf("%s answered %d", e.path, e.status) }

func (r reader) send(ctx context.Context, path string, header http.Header) (*http.Response, error) {
	request, err := http.NewRequestWithContext(ctx, http.MethodGet, r.site+path, nil)
	if err != nil {
		return nil, err
	}
	request.Header.Set("Accept-Encoding", "gzip")
	request.Header.Set("Accept-Language", r.language)
	maps.Copy(request.Header, header)
	if r.address != "" {
		request.Header.Set("X-Forwarded-For", r.address)
	}
	if r.login != "" {
		request.AddCookie(&http.Cookie{Name: "botarena_login", Value: r.login})
	}
	response, err := r.browser.Do(request)
	if err == nil && response.StatusCode != http.StatusOK {
		_ = response.Body.Close()
		return nil, statusError{path, response.StatusCode}
	}
	return response, err
}

// fetch receives an answer to its last byte, and leaves it compressed.
func (r reader) fetch(ctx context.Context, path string, header http.Header) error {
	response, err := r.send(ctx, path, header)
	if err != nil {
		return err
	}
	defer response.Body.Close()
	_, err = io.Copy(io.Discard, response.Body)
	return err
}

// open returns an answer to read.
func (r reader) open(ctx context.Context, path string, header http.Header) (io.ReadCloser, error) {
	response, err := r.send(ctx, path, header)
	if err != nil {
		return nil, err
	}
	if response.Header.Get("Content-Encoding") != "gzip" {
		return response.Body, nil
	}
	text, err := gzip.NewReader(response.Body)
	if err != nil {
		_ = response.Body.Close()
		return nil, fmt.Errorf("unpack %s: %w", path, err)
	}
	return struct {
		io.Reader
		io.Closer
	}{text, response.Body}, nil
}
