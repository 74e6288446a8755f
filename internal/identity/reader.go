package identity

import "context"

// Reader is who a request is answered for. The store leaves the private contests that they are no part of out of
// everything that it reads under the request's context, so no page or call has to remember to.
type Reader struct {
	// User is nil for a visitor, and until the request's login or token has been looked up.
	User *User
}

type readerKey struct{}

// WithReader returns a context in which only what the reader may see exists.
func WithReader(ctx context.Context, reader *Reader) context.Context {
	return context.WithValue(ctx, readerKey{}, reader)
}

// WithoutReader returns a context in which all contests exist, as they do for the scheduler and the workers.
// Nothing that is read in it may be shown without a check of its own.
func WithoutReader(ctx context.Context) context.Context { return WithReader(ctx, nil) }

// ReaderOf returns a context's reader, or nil for the platform's own work.
func ReaderOf(ctx context.Context) *Reader {
	reader, _ := ctx.Value(readerKey{}).(*Reader)
	return reader
}
