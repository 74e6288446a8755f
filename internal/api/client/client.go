// Package client calls the JSON API. A refusal comes back as a *wire.Problem.
package client

import (
	"bytes"
	"context"
	"encoding/json"
	"errors"
	"fmt"
	"io"
	"net/http"
	"net/url"
	"strings"
	"time"

	"github.com/botarena/botarena/internal/api/wire"
)

const (
	// timeout lets the largest submission through a slow line.
	timeout       = 3 * time.Minute
	longestAnswer = 256 << 20
)

// Client is one user of one server. It is safe for concurrent use.
type Client struct {
	server, token string
	http          *http.Client
}

// New returns a client of the site at an address such as https://arena.example. A visitor has no token.
func New(server, token string) *Client {
	// Following a redirect would turn a POST into a GET, or send a password somewhere else.
	stay := func(*http.Request, []*http.Request) error { return http.ErrUseLastResponse }
	return &Client{server: strings.TrimRight(server, "/"), token: token, http: &http.Client{Timeout: timeout, CheckRedirect: stay}}
}

// Do makes any call. The path is below wire.Prefix; body and answer may be nil.
// An answer of type *[]byte gets the bytes as they came.
func (c *Client) Do(ctx context.Context, method, path string, body, answer any) error {
	request, err := c.newRequest(ctx, method, path, body)
	if err != nil {
		return err
	}
	response, err := c.http.Do(request)
	if failure, ok := errors.AsType[*url.Error](err); ok {
		return fmt.Errorf("cannot reach %s: %w", c.server, failure.Err)
	} else if err != nil {
		return err
	}
	defer response.Body.Close()
	content, err := io.ReadAll(io.LimitReader(response.Body, longestAnswer))
	if err != nil {
		return fmt.Errorf("the answer from %s broke off: %w", c.server, err)
	}
	if response.StatusCode >= http.StatusMultipleChoices {
		return c.refusal(response, content)
	}
	switch answer := answer.(type) {
	case nil:
	case *[]byte:
		*answer = content
	default:
		if err := json.Unmarshal(content, answer); err != nil {
			return fmt.Errorf("%s does not answer like a botarena server: %w", c.server, err)
		}
	}
	return nil
}

func (c *Client) newRequest(ctx context.Context, method, path string, body any) (*http.Request, error) {
	var content bytes.Buffer
	if body != nil {
		if err := json.NewEncoder(&content).Encode(body); err != nil {
			return nil, err
		}
	}
	request, err := http.NewRequestWithContext(ctx, method, c.server+wire.Prefix+path, &content)
	if err != nil {
		return nil, err
	}
	request.Header.Set("User-Agent", "botarena")
	if body != nil {
		request.Header.Set("Content-Type", "application/json")
	}
	if c.token != "" {
		request.Header.Set("Authorization", "Bearer "+c.token)
	}
	return request, nil
}

// refusal also words the answers of what is not the API, such as a proxy.
func (c *Client) refusal(response *http.Response, content []byte) *wire.Problem {
	var p wire.Problem
	if json.Unmarshal(content, &p) != nil || p.Detail == "" {
		p.Detail = fmt.Sprintf("%s answered %s, and not as a botarena server would", c.server, response.Status)
	}
	if target, err := response.Location(); err == nil {
		p.Detail = fmt.Sprintf("%s redirects to %s://%s: use that address if it is the server's", c.server, target.Scheme, target.Host)
	}
	p.Status = response.StatusCode
	return &p
}

// Status returns the HTTP status of a refusal, or 0 for any other error.
func Status(err error) int {
	if p, ok := errors.AsType[*wire.Problem](err); ok {
		return p.Status
	}
	return 0
}

// Get reads any path into a type of package wire.
func Get[T any](ctx context.Context, c *Client, path string) (answer T, err error) {
	err = c.Do(ctx, http.MethodGet, path, nil, &answer)
	return answer, err
}

// Post is Get for a call with a body.
func Post[T any](ctx context.Context, c *Client, path string, body any) (answer T, err error) {
	err = c.Do(ctx, http.MethodPost, path, body, &answer)
	return answer, err
}
