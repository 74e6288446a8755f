package api_test

import (
	"encoding/json"
	"io"
	"net/http"
	"os"
	"path/filepath"
	"regexp"
	"strings"
	"testing"

	"github.com/botarena/botarena/internal/api/wire"
	"github.com/botarena/botarena/internal/server/servertest"
	"github.com/botarena/botarena/internal/store/storetest"
)

func TestMain(m *testing.M) { os.Exit(storetest.Main(m)) }

// site is a real server, with its OpenAPI document's calls.
type site struct {
	*servertest.Server
	t          *testing.T
	operations []operation
	// succeeded holds the ids of the calls that have.
	succeeded      map[string]bool
	visitor, admin person
}

type operation struct {
	ID           string `json:"operationId"`
	Method, Path string
	Summary      string
	Tags         []string
	Parameters   []struct{ Name, In string }
	RequestBody  *struct {
		Content map[string]struct{ Schema schema }
	}
	Responses map[string]struct {
		Content map[string]struct{ Schema schema }
	}
}

type schema struct {
	Ref        string `json:"$ref"`
	Type       any
	Items      *schema
	Properties map[string]schema
	Required   []string
}

type document struct {
	Paths      map[string]map[string]operation
	Components struct{ Schemas map[string]schema }
}

func start(t *testing.T, options servertest.Options) *site {
	t.Parallel()
	return startAnother(t, options)
}

// startAnother is start in a test that has called it already.
func startAnother(t *testing.T, options servertest.Options) *site {
	s := &site{Server: servertest.Start(t, options), t: t, succeeded: map[string]bool{}}
	s.visitor = person{site: s}
	for path, methods := range as[document](s.visitor.want(200, "GET /openapi.json", "")).Paths {
		for method, o := range methods {
			o.Method, o.Path = strings.ToUpper(method), path
			s.operations = append(s.operations, o)
		}
	}
	s.admin = s.logIn("admin")
	return s
}

// person makes calls as raw HTTP, so that the tests pin the JSON and not the Go types.
type person struct {
	*site
	token  string
	header http.Header
}

func credentials(name string) string { return object("name", name, "password", servertest.Password) }

func (s *site) register(name string) person {
	s.visitor.want(201, "POST /users", credentials(name))
	return s.logIn(name)
}

func (s *site) logIn(name string) person {
	return person{site: s, token: as[wire.Token](s.visitor.want(201, "POST /tokens", credentials(name))).Token}
}

// object makes JSON of names and values.
func object(pairs ...any) string {
	fields := map[string]any{}
	for i := 0; i < len(pairs); i += 2 {
		fields[pairs[i].(string)] = pairs[i+1]
	}
	text, _ := json.Marshal(fields)
	return string(text)
}

type reply struct {
	t      *testing.T
	status int
	header http.Header
	body   string
}

func (p person) call(call, body string) reply {
	p.t.Helper()
	method, path, _ := strings.Cut(call, " ")
	request := servertest.Must(http.NewRequest(method, p.URL+wire.Prefix+path, strings.NewReader(body)))(p.t)
	if p.header != nil {
		request.Header = p.header.Clone()
	}
	if p.token != "" {
		request.Header.Set("Authorization", "Bearer "+p.token)
	}
	response, err := http.DefaultClient.Do(request)
	servertest.Check(p.t, err)
	defer response.Body.Close()
	r := reply{p.t, response.StatusCode, response.Header, string(servertest.Must(io.ReadAll(response.Body))(p.t))}
	if r.status >= 400 {
		if refusal := as[wire.Problem](r); r.header.Get("Content-Type") != "application/problem+json" || refusal.Status != r.status || refusal.Detail == "" {
			p.t.Errorf("%s: not a problem: %v %s", call, r.header, r.body)
		}
		return r
	}
	path, _, _ = strings.Cut(path, "?")
	for _, o := range p.operations {
		if fits, _ := filepath.Match(parameter.ReplaceAllString(o.Path, "*"), path); fits && o.Method == method {
			p.succeeded[o.ID] = true
		}
	}
	return r
}

var parameter = regexp.MustCompile(`\{\w+\}`)

func (p person) want(status int, call, body string) reply {
	p.t.Helper()
	r := p.call(call, body)
	if r.status != status {
		p.t.Fatalf("%s: status %d, want %d: %.1000s", call, r.status, status, r.body)
	}
	return r
}

func (p person) get(path string) reply {
	p.t.Helper()
	return p.want(200, "GET "+path, "")
}

func (r reply) has(parts ...string) reply {
	r.t.Helper()
	for _, part := range parts {
		if !strings.Contains(r.body, part) {
			r.t.Errorf("no %s in %.2000s", part, r.body)
		}
	}
	return r
}

func (r reply) lacks(parts ...string) reply {
	r.t.Helper()
	for _, part := range parts {
		if strings.Contains(r.body, part) {
			r.t.Errorf("%s is in %.2000s", part, r.body)
		}
	}
	return r
}

func (r reply) id() int64 { return as[wire.Created](r).ID }

func as[T any](r reply) (value T) {
	r.t.Helper()
	if err := json.Unmarshal([]byte(r.body), &value); err != nil {
		r.t.Fatalf("%v in %.1000s", err, r.body)
	}
	return value
}

// await reads a path until its answer holds a text.
func (p person) await(path, text string) (r reply) {
	p.t.Helper()
	p.Until(path+" has "+text, func() bool {
		r = p.get(path)
		return strings.Contains(r.body, text)
	})
	return r
}
