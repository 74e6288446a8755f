package api

import (
	"cmp"
	"context"
	"io"
	"mime"
	"net/http"
	"reflect"
	"strings"

	"github.com/danielgtaylor/huma/v2"

	"github.com/botarena/botarena/internal/api/wire"
)

// access is who may make a call at all. The use cases check again, and in more detail.
type access int

const (
	anyone access = iota
	users
	// organisers are those of the contest that the call's path names, or names something in.
	organisers
	admins
)

// accessTags are the tags of calls. Generated clients group calls by the first, so an organiser's keep "admins" there.
var accessTags = map[access][]string{anyone: {"anyone"}, users: {"users"}, organisers: {"admins", "organisers"}, admins: {"admins"}}

// route describes one call.
type route struct {
	// id names the call in generated clients, so it must not change.
	id string
	// pattern is "METHOD /path/{name}".
	pattern string
	access  access
	summary string
	// status is 200 when it is zero, or 204 if there is no answer.
	status int
	// bodyBytes is smallBodyBytes when it is zero.
	bodyBytes int64
	// rawBody documents a body of any bytes, which the handler reads from its job: huma would hold several copies.
	rawBody bool
	weight  weight
}

type (
	nothing struct{}
	byID    struct {
		ID int64 `path:"id"`
	}
	bySlug struct {
		Slug string `path:"slug" doc:"The contest's name in addresses."`
	}
	bySlugAndID struct {
		Slug string `path:"slug"`
		ID   int64  `path:"id"`
	}
	bySlugAndIDWith[T any] struct {
		Slug string `path:"slug"`
		ID   int64  `path:"id"`
		Body T
	}
	withBody[T any] struct{ Body T }
	byIDWith[T any] struct {
		ID   int64 `path:"id"`
		Body T
	}
	bySlugWith[T any] struct {
		Slug string `path:"slug"`
		Body T
	}
)

// answer registers a call that answers with JSON.
func answer[I, O any](s *server, r route, handle func(caller, *I) (O, error)) {
	huma.Register(s.huma, s.operation(r), func(ctx context.Context, in *I) (*withBody[O], error) {
		out, err := handle(callerOf(ctx), in)
		if err != nil {
			return nil, s.explain(ctx, r.pattern, err)
		}
		return &withBody[O]{out}, nil
	})
}

// perform registers a call that has no answer.
func perform[I any](s *server, r route, handle func(caller, *I) error) {
	huma.Register(s.huma, s.operation(r), func(ctx context.Context, in *I) (*nothing, error) {
		if err := handle(callerOf(ctx), in); err != nil {
			return nil, s.explain(ctx, r.pattern, err)
		}
		return &nothing{}, nil
	})
}

// file is an answer that is written as it is made.
type file struct {
	name, contentType string
	write             func(io.Writer) error
}

// download registers a call that answers with a file, of one of some media types.
func download[I any](s *server, r route, handle func(caller, *I) (file, error), mediaTypes ...string) {
	operation := s.operation(r)
	success := &huma.Response{Description: "OK", Content: map[string]*huma.MediaType{}}
	for _, mediaType := range mediaTypes {
		success.Content[mediaType] = &huma.MediaType{}
	}
	operation.Responses["200"] = success
	huma.Register(s.huma, operation, func(ctx context.Context, in *I) (*huma.StreamResponse, error) {
		f, err := handle(callerOf(ctx), in)
		if err != nil {
			return nil, s.explain(ctx, r.pattern, err)
		}
		return &huma.StreamResponse{Body: func(response huma.Context) {
			response.SetHeader("Content-Type", f.contentType)
			response.SetHeader("Content-Disposition", mime.FormatMediaType("attachment", map[string]string{"filename": f.name}))
			if err := f.write(response.BodyWriter()); err != nil {
				_ = s.explain(ctx, r.pattern, err) // it is logged, but too late to send
				panic(http.ErrAbortHandler)        // so that half a file does not look whole
			}
		}}, nil
	})
}

func (s *server) operation(r route) huma.Operation {
	method, path, _ := strings.Cut(r.pattern, " ")
	r.bodyBytes = cmp.Or(r.bodyBytes, smallBodyBytes)
	problemSchema := s.huma.OpenAPI().Components.Schemas.Schema(reflect.TypeFor[wire.Problem](), true, "")
	operation := huma.Operation{
		OperationID: r.id, Method: method, Path: path, Summary: r.summary, DefaultStatus: r.status,
		MaxBodyBytes: r.bodyBytes, BodyReadTimeout: bodyTimeout,
		Security:    []map[string][]string{{tokenScheme: {}}},
		Middlewares: huma.Middlewares{s.admit(r)},
		Responses: map[string]*huma.Response{"default": {
			Description: "A refusal or a failure",
			Content:     map[string]*huma.MediaType{"application/problem+json": {Schema: problemSchema}},
		}},
	}
	if r.weight != light {
		operation.Middlewares = append(operation.Middlewares, s.takeTurn(r))
	}
	if r.rawBody {
		operation.RequestBody = &huma.RequestBody{Required: true, Content: map[string]*huma.MediaType{
			"application/octet-stream": {Schema: &huma.Schema{Type: "string", Format: "binary"}},
		}}
	}
	operation.Tags = accessTags[r.access]
	if r.access == anyone {
		operation.Security = append(operation.Security, map[string][]string{})
	}
	return operation
}
