package queue

import (
	"context"
	"fmt"
	"log/slog"
	"net/http"

	"riverqueue.com/riverui"
)

// Pages returns River's own pages, served under a prefix until the context ends. They have no login of their own.
func (q *Queue) Pages(ctx context.Context, prefix string) (http.Handler, error) {
	pages, err := riverui.NewHandler(&riverui.HandlerOpts{
		Endpoints: riverui.NewEndpoints(q.client, nil), Prefix: prefix, Logger: slog.New(slog.DiscardHandler),
	})
	if err == nil {
		err = pages.Start(ctx)
	}
	if err != nil {
		return nil, fmt.Errorf("start the queue's pages: %w", err)
	}
	return pages, nil
}
