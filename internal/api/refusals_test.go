package api_test

import (
	"cmp"
	"fmt"
	"net/http"
	"slices"
	"strings"
	"testing"

	"github.com/botarena/botarena/internal/contest/submissions"
	"github.com/botarena/botarena/internal/server/servertest"
)

// These share one server with no worker, which saves making a database for each.
func TestWithoutPlaying(t *testing.T) {
	s := start(t, servertest.Options{Games: []string{"yard"}, NoWorker: true})
	ada := s.register("ada")
	checkTheAPIOnlyGrowsAndIsInTheManual(t, s)
	checkCallsAreRefusedToThoseWhomTheDocumentLeavesOut(t, s, ada)
	checkRefusalsNameTheirCause(ada)
	checkBodiesAreReadAsToolsSendThem(s)
	checkSubmissionsShareTheSitesRateLimit(t, ada)
	checkOddValuesNeverFailTheServer(t, s)
}

// fill gives an operation's path parameters values that exist, except for one that gets an odd value.
func fill(o operation, odd, value string) string {
	usual := map[string]string{"{slug}": "yard", "{game}": "yard", "{division}": "mrx", "{language}": "python", "{name}": "ada", "{id}": "1"}
	usual["{"+odd+"}"] = value
	return o.Method + " " + parameter.ReplaceAllStringFunc(o.Path, func(name string) string { return cmp.Or(usual[name], "1") })
}

func checkCallsAreRefusedToThoseWhomTheDocumentLeavesOut(t *testing.T, s *site, ada person) {
	stranger := person{site: s, token: "botarena_unknown"}
	for _, o := range s.operations {
		call := fill(o, "", "")
		if r := stranger.want(401, call, ""); r.header.Get("WWW-Authenticate") != "Bearer" {
			t.Errorf("%s: no challenge in %v", call, r.header)
		}
		// What does not exist is not found, whoever asks, as a private contest's things are not.
		absent := slices.Contains([]string{"matches", "human-games", "reruns", "comparisons"}, strings.Split(o.Path, "/")[1]) && strings.Contains(o.Path, "{id}")
		refusal := func(status int) int { return map[bool]int{false: status, true: 404}[absent] }
		if o.Tags[0] != "anyone" {
			s.visitor.want(refusal(401), call, "")
		} else if o.Method != http.MethodGet && !slices.Contains([]string{"register", "log-in", "reset-password", "first-login"}, o.ID) {
			t.Errorf("a visitor may %s", call)
		}
		if o.Tags[0] == "admins" {
			ada.want(refusal(403), call, "")
		}
	}
}

func checkOddValuesNeverFailTheServer(t *testing.T, s *site) {
	schemas := as[document](s.visitor.get("/openapi.json")).Components.Schemas
	check := func(call, body string) {
		if r := s.admin.call(call, body); r.status >= 500 || r.status == http.StatusUnauthorized && !strings.HasPrefix(call, "POST /tokens") {
			t.Errorf("%s with %.200s: %s", call, body, r.body)
		}
	}
	for _, o := range s.operations {
		for _, p := range o.Parameters {
			for _, value := range []string{"%00", "%FF", "-1", "9223372036854775807", "%27%2F%25"} {
				if p.In == "path" {
					check(fill(o, p.Name, value), "")
				} else {
					check(fill(o, "", "")+"?"+p.Name+"="+value, "")
				}
			}
		}
		if o.RequestBody == nil {
			continue
		}
		for _, body := range []string{"", "null", "[]", "{", "{}"} {
			check(fill(o, "", ""), body)
		}
		ref := o.RequestBody.Content["application/json"].Schema.Ref
		check(fill(o, "", ""), oddObject(schemas[ref[strings.LastIndex(ref, "/")+1:]]))
	}
}

// oddObject has a value of the right type, and no use, in each required field.
func oddObject(s schema) string {
	var pairs []any
	for _, name := range s.Required {
		odd := map[string]any{"string": "\x00'", "integer": int64(1) << 53, "boolean": true}[fmt.Sprint(s.Properties[name].Type)]
		pairs = append(pairs, name, odd)
	}
	return object(pairs...)
}

func checkRefusalsNameTheirCause(ada person) {
	const submit = "POST /contests/yard/submissions"
	for _, c := range []struct {
		status           int
		call, body, want string
	}{
		{404, "GET /nothing", "", "openapi.json"},
		{405, "PUT /tokens", "", "takes POST"},
		{404, "GET /contests/yard/divisions/gold/leaderboard", "", `"choices":["mrx","police"]`},
		{422, "GET /matches?limit=1001", "", "query.limit"},
		{409, "POST /users", credentials("ADA"), "ADA"},
		{401, "POST /tokens", object("name", "ada", "password", "a wrong guess"), "wrong"},
		{400, submit, `{"bot":`, "unexpected end"},
		{400, submit, "{\"bot\":\"b\",\"source\":\"\x82\xb1\"}", "must be UTF-8"},
		{422, submit, object("source", "x"), "property bot"},
		{422, submit, object("bot", "b", "publish", true), "body.publish"},
		{422, submit, object("bot", "b", "division", "mrx"), "source is empty"},
		{422, submit, object("bot", "b", "division", "mrx", "source", "x", "url", "github.com/a/b"), "not both"},
		{422, submit, object("bot", "b", "division", "mrx", "url", "https://127.0.0.1/a/b"), "GitHub"},
		{422, submit, object("bot", "b", "division", "mrx", "files", map[string][]byte{"../a.py": {'x'}}), "leaves the submission"},
		{413, submit, object("bot", "b", "division", "mrx", "source", strings.Repeat("x", 1<<20+1)), "1 MiB"},
		{413, submit, strings.Repeat(" ", 16<<20+1), "16384 KiB"},
		{413, "POST /users", strings.Repeat(" ", 1<<20), "256 KiB"},
	} {
		ada.want(c.status, c.call, c.body).has(c.want)
	}
	ada.want(422, "POST /tokens", `{"password":"my password"}`).lacks("my password")
}

func checkBodiesAreReadAsToolsSendThem(s *site) {
	curl := person{site: s, header: http.Header{"Content-Type": {"application/x-www-form-urlencoded"}}}
	curl.want(201, "POST /users", "\ufeff"+credentials("bob"))
	s.logIn("bob").want(202, "POST /contests/yard/submissions",
		object("bot", "b", "division", "mrx", "source", s.Starter("yard", "python"), "language", nil, "url", ""))
}

func checkSubmissionsShareTheSitesRateLimit(t *testing.T, ada person) {
	body := object("bot", "b", "division", "mrx", "url", "github.com/ada/bot")
	for range submissions.MaxRecent {
		ada.want(202, "POST /contests/yard/submissions", body)
	}
	if r := ada.want(429, "POST /contests/yard/submissions", body); r.header.Get("Retry-After") == "" {
		t.Errorf("no Retry-After in %v", r.header)
	}
}
