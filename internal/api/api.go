// Package api serves the JSON API. It translates between package wire and the use cases of
// contest and account, which decide who may do what and apply the rate limits.
// It knows no cookies, no SQL and no particular game.
package api

import (
	"cmp"
	"context"
	"encoding/json"
	"log/slog"
	"net/http"
	"strings"
	"sync"

	"github.com/danielgtaylor/huma/v2"
	"github.com/danielgtaylor/huma/v2/adapters/humachi"
	"github.com/go-chi/chi/v5"

	"github.com/botarena/botarena/internal/account"
	"github.com/botarena/botarena/internal/api/wire"
	"github.com/botarena/botarena/internal/contest/services"
	"github.com/botarena/botarena/internal/limit"
)

// Config is what the API works with.
type Config struct {
	Accounts *account.Service
	Contests *services.Services
	// Work is shared with the pages of the same process. Nil means one of the API's own.
	Work *limit.Work
	// Logger gets internal failures. Nil means slog's default.
	Logger *slog.Logger
}

type server struct {
	Config
	huma   huma.API
	router chi.Router
}

const tokenScheme = "token"

// New returns the handler of every path under wire.Prefix. The limits by address need
// limit.WithAddress in each request's context.
func New(config Config) http.Handler {
	config.Logger = cmp.Or(config.Logger, slog.Default())
	config.Work = cmp.Or(config.Work, limit.NewWork())
	s := &server{Config: config, router: chi.NewRouter()}
	s.router.Use(s.receive)
	s.router.NotFound(s.noSuchCall)
	s.router.MethodNotAllowed(s.wrongMethod)
	format := huma.Format{Marshal: huma.DefaultJSONFormat.Marshal, Unmarshal: decode}
	s.huma = humachi.New(s.router, huma.Config{
		OpenAPI:       newDocument(),
		Formats:       map[string]huma.Format{"application/json": format, "json": format}, // the second is for +json
		DefaultFormat: "application/json",
		Transformers:  []huma.Transformer{explainValidation},
	})
	s.addAccounts()
	s.addUsers()
	s.addContests()
	s.addInstalledGames()
	s.addSubmissions()
	s.addBots()
	s.addStandings()
	s.addMatches()
	s.addWorkshop()
	s.addComparisons()
	s.addHumanGames()
	s.addParticipants()
	s.addTeams()
	s.addReruns()
	s.addGrades()
	s.addIntegrity()
	s.addShows()
	s.addQueue()
	s.addHousekeeping()
	s.addQuestions()
	s.addSite()
	s.addDocument()

	return http.HandlerFunc(func(w http.ResponseWriter, r *http.Request) {
		// Routing starts afresh, so that it does not matter how an outer router mounts this one.
		inner := r.Clone(context.WithValue(r.Context(), chi.RouteCtxKey, nil))
		inner.URL.Path = strings.TrimPrefix(r.URL.Path, wire.Prefix)
		inner.URL.RawPath = strings.TrimPrefix(r.URL.RawPath, wire.Prefix)
		s.router.ServeHTTP(w, inner)
	})
}

func newDocument() *huma.OpenAPI {
	return &huma.OpenAPI{
		Info: &huma.Info{Title: "botarena", Version: "1", Description: "Everything that the site can do. " +
			"Errors follow RFC 9457. Lists take limit and cursor. Answers may gain fields, so ignore those you do not know."},
		Servers: []*huma.Server{{URL: wire.Prefix}},
		Components: &huma.Components{
			Schemas:         huma.NewMapRegistry("#/components/schemas/", huma.DefaultSchemaNamer),
			SecuritySchemes: map[string]*huma.SecurityScheme{tokenScheme: {Type: "http", Scheme: "bearer"}},
		},
	}
}

// addDocument serves the OpenAPI document. Huma's own route fills its cache without a lock.
func (s *server) addDocument() {
	schemas := s.huma.OpenAPI().Components.Schemas.Map()
	delete(schemas, "ErrorModel") // explainValidation replaces these
	delete(schemas, "ErrorDetail")
	for name, schema := range schemas {
		// A mistyped field in a request is refused, but an answer may gain fields.
		if !strings.HasSuffix(name, "Request") && name != "Settings" {
			schema.AdditionalProperties = nil
		}
	}
	document := sync.OnceValues(func() ([]byte, error) { return json.MarshalIndent(s.huma.OpenAPI(), "", "  ") })
	serve := func(w http.ResponseWriter, r *http.Request) {
		content, err := document()
		if err != nil {
			s.refuse(w, r, err)
			return
		}
		w.Header().Set("Content-Type", "application/json")
		_, _ = w.Write(content) // a reader who has left needs no error
	}
	s.router.Get("/openapi.json", serve)
	s.router.Get("/", serve)
}
