package web_test

import (
	"io"
	"net/http"
	"net/http/httptest"
	"net/url"
	"testing"

	"golang.org/x/oauth2"

	"github.com/botarena/botarena/internal/account"
	"github.com/botarena/botarena/internal/server"
	"github.com/botarena/botarena/internal/server/servertest"
)

// fakeSignIn is GitHub's side of signing in, for one user. The code that it accepts is the PKCE challenge.
func fakeSignIn(t *testing.T) account.GitHubApp {
	routes := http.NewServeMux()
	routes.HandleFunc("POST /login/oauth/access_token", func(w http.ResponseWriter, r *http.Request) {
		answer := `{"error": "bad_verification_code"}`
		if r.FormValue("client_secret") == "secret" && r.FormValue("code") == oauth2.S256ChallengeFromVerifier(r.FormValue("code_verifier")) {
			answer = `{"access_token": "granted", "token_type": "bearer"}`
		}
		w.Header().Set("Content-Type", "application/json")
		must(io.WriteString(w, answer))(t)
	})
	routes.HandleFunc("GET /user", func(w http.ResponseWriter, r *http.Request) {
		if r.Header.Get("Authorization") != "Bearer granted" {
			w.WriteHeader(http.StatusUnauthorized)
		} else if r.Header.Get("X-GitHub-Api-Version") != "" {
			w.WriteHeader(http.StatusGone) // as it will be once that version is retired
		}
		must(io.WriteString(w, `{"id": 7, "login": "octo"}`))(t)
	})
	github := httptest.NewServer(routes)
	t.Cleanup(github.Close)
	return account.GitHubApp{ClientID: "id", ClientSecret: "secret", WebURL: github.URL, APIURL: github.URL}
}

func TestSigningInWithGitHub(t *testing.T) {
	t.Parallel()
	s := servertest.Start(t, servertest.Options{Games: []string{}, NoWorker: true, Site: server.Site{GitHub: fakeSignIn(t)}})
	c := newClient(t, s, nil)
	c.get("/login").is(200).says("Sign in with GitHub")
	callback := func(code string) string {
		sent := must(url.Parse(c.post("/login/github", "next", "/queue").is(303).location))(t).Query()
		if sent.Has("redirect_uri") {
			t.Errorf("GitHub was sent %v, but the manual says that only the app's registered callback counts", sent)
		}
		return "/login/github/callback?" + url.Values{"state": {sent.Get("state")}, "code": {code + sent.Get("code_challenge")}}.Encode()
	}
	c.get(callback("wrong")).is(503).says("GitHub did not confirm")
	address := callback("")
	newClient(t, s, nil).get(address).is(422)
	if got := c.get(address).is(303); got.location != "/queue" {
		t.Errorf("signing in leads to %s", got.location)
	}
	c.get("/settings").is(200).says("octo", "You can sign in with GitHub")
	c.get(address).is(422)
}
