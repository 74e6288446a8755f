package web_test

import (
	"crypto/ecdsa"
	"crypto/elliptic"
	"crypto/rand"
	"encoding/json"
	"maps"
	"net/http"
	"net/http/httptest"
	"net/url"
	"strings"
	"sync"
	"testing"
	"time"

	"github.com/coreos/go-oidc/v3/oidc"
	"github.com/coreos/go-oidc/v3/oidc/oidctest"
	"golang.org/x/oauth2"

	"github.com/botarena/botarena/internal/account"
	"github.com/botarena/botarena/internal/contest"
	"github.com/botarena/botarena/internal/contest/participants"
	"github.com/botarena/botarena/internal/server"
	"github.com/botarena/botarena/internal/server/servertest"
	"github.com/botarena/botarena/web/browsertest"
)

type claims = map[string]any

// provider is a school's OpenID Connect provider on loopback. Whoever comes to it is signed in as next says.
type provider struct {
	*httptest.Server
	key *ecdsa.PrivateKey

	mutex sync.Mutex
	// next is laid over the usual claims of the ID token, and info is what the userinfo endpoint says.
	next, info claims
	// forger, unless nil, signs in place of the published key.
	forger *ecdsa.PrivateKey
	// asked holds the requests for authorisation, by the code that each was given.
	asked map[string]url.Values
}

func startProvider(t *testing.T) *provider {
	p := &provider{key: must(ecdsa.GenerateKey(elliptic.P256(), rand.Reader))(t), asked: map[string]url.Values{}}
	routes := http.NewServeMux()
	answer := func(pattern string, body func(*http.Request) any) {
		routes.HandleFunc(pattern, func(w http.ResponseWriter, r *http.Request) {
			p.mutex.Lock()
			defer p.mutex.Unlock()
			w.Header().Set("Content-Type", "application/json")
			_ = json.NewEncoder(w).Encode(body(r)) // a broken answer fails the sign-in
		})
	}
	answer("GET /.well-known/openid-configuration", func(*http.Request) any {
		return claims{
			"issuer": p.URL, "authorization_endpoint": p.URL + "/authorise", "token_endpoint": p.URL + "/token", "jwks_uri": p.URL + "/keys",
			"userinfo_endpoint": p.URL + "/userinfo", "id_token_signing_alg_values_supported": []string{oidc.ES256},
		}
	})
	answer("POST /token", p.grant)
	answer("GET /userinfo", func(*http.Request) any { return p.info })
	routes.Handle("GET /keys", &oidctest.Server{PublicKeys: []oidctest.PublicKey{{PublicKey: p.key.Public(), KeyID: "key", Algorithm: oidc.ES256}}})
	routes.HandleFunc("GET /authorise", func(w http.ResponseWriter, r *http.Request) {
		p.mutex.Lock()
		defer p.mutex.Unlock()
		code, query := rand.Text(), r.URL.Query()
		p.asked[code] = query
		http.Redirect(w, r, query.Get("redirect_uri")+"?"+url.Values{"code": {code}, "state": {query.Get("state")}}.Encode(), http.StatusFound)
	})
	p.Server = httptest.NewServer(routes)
	t.Cleanup(p.Close)
	return p
}

func (p *provider) grant(r *http.Request) any {
	asked := p.asked[r.FormValue("code")]
	_, secret, _ := r.BasicAuth()
	if secret != "secret" || asked.Get("code_challenge") != oauth2.S256ChallengeFromVerifier(r.FormValue("code_verifier")) {
		return claims{"error": "invalid_grant"}
	}
	delete(p.asked, r.FormValue("code"))
	told := claims{"iss": p.URL, "aud": "arena", "exp": time.Now().Add(time.Hour).Unix(), "nonce": asked.Get("nonce")}
	maps.Copy(told, p.next)
	key := p.key
	if p.forger != nil {
		key = p.forger
	}
	text, _ := json.Marshal(told) // plain values cannot fail
	return claims{"access_token": "granted", "token_type": "bearer", "id_token": oidctest.SignIDToken(key, "key", oidc.ES256, string(text))}
}

func (p *provider) expect(token, info claims, forger *ecdsa.PrivateKey) {
	p.mutex.Lock()
	defer p.mutex.Unlock()
	p.next, p.info, p.forger = token, info, forger
}

// pupil is someone with a verified address at the school, with further claims given as name, value pairs.
func pupil(id string, more ...any) claims {
	told := claims{"sub": "sub-" + id, "email": id + "@school.test", "email_verified": true}
	for i := 0; i < len(more); i += 2 {
		told[more[i].(string)] = more[i+1]
	}
	return told
}

type schoolSite struct {
	*servertest.Server
	provider *provider
}

// callback goes to the provider from a button's path, and returns the path that it sends the browser back to.
func (s schoolSite) callback(c *client, button string, fields ...string) string {
	c.t.Helper()
	address := strings.TrimPrefix(c.post(button, fields...).is(200).header.Get("Refresh"), "0; url=")
	atProvider := &client{c.t, "", c.http, http.Header{}}
	return strings.TrimPrefix(atProvider.get(address).is(302).location, s.URL)
}

// signIn returns a new browser that the provider has vouched for, and the answer that it ended on.
func (s schoolSite) signIn(t *testing.T, who claims, fields ...string) (*client, answer) {
	t.Helper()
	s.provider.expect(who, claims{"sub": who["sub"]}, nil)
	c := newClient(t, s.Server, nil)
	return c, c.get(s.callback(c, "/login/school", fields...))
}

// signsInAs checks whose account someone ends up in.
func (s schoolSite) signsInAs(t *testing.T, who claims, name string) *client {
	t.Helper()
	c, last := s.signIn(t, who)
	last.is(303)
	c.get("/settings").is(200).linksTo("/users/" + name)
	return c
}

func (s schoolSite) roster(t *testing.T, slug, file string) {
	must(s.Contests.Participants.Import(t.Context(), s.Admin, s.Contest(slug), participants.File{Content: []byte(file)}, ""))(t)
}

func (s schoolSite) setRegistration(t *testing.T, registration contest.Registration) {
	check(t, s.Contests.Site.Update(t.Context(), s.Admin, func(site *contest.SiteSettings) error {
		site.Registration, site.InviteCode = registration, "open sesame"
		return nil
	}))
}

func TestSigningInThroughASchool(t *testing.T) {
	t.Parallel()
	p := startProvider(t)
	school := &account.School{Issuer: p.URL, ClientID: "arena", ClientSecret: "secret", Name: "Hill School", Domain: "school.test"}
	s := schoolSite{servertest.Start(t, servertest.Options{Games: []string{"nim", "yard"}, NoWorker: true, Site: server.Site{School: school}}), p}
	t.Run("in a browser", s.inChromium)
	t.Run("what the provider did not say is refused", s.forgeries)
	t.Run("a rostered student gets their account, and nobody another's", s.rosters)
	t.Run("linking", s.linking)
	t.Run("registration applies", s.registration)
}

func (s schoolSite) inChromium(t *testing.T) {
	s.provider.expect(pupil("s1", "preferred_username", "Hanako"), nil, nil)
	b := browsertest.New(t)
	b.Open(s.URL + "/login?next=/queue")
	b.WaitForText("#sign-in-school", "Sign in with Hill School")
	b.Screenshot("school-login")
	b.Click("#sign-in-school")
	b.WaitUntil(`location.pathname === "/queue"`)
	b.WaitForText(".menu summary", "Hanako")
	s.signsInAs(t, pupil("s1", "email", "renamed@school.test"), "Hanako")
}

func (s schoolSite) forgeries(t *testing.T) {
	for _, who := range []claims{
		pupil("s1", "aud", "another client"), pupil("s1", "iss", "https://elsewhere.test"), pupil("s1", "nonce", "another"),
		pupil("s1", "exp", time.Now().Add(-time.Hour).Unix()), pupil("s1", "sub", ""),
	} {
		c, last := s.signIn(t, who)
		last.is(503).says("did not confirm")
		c.get("/settings").is(303)
	}
	for _, who := range []claims{pupil("s2", "email_verified", false), pupil("s2", "email", "s2@evilschool.test"), pupil("s2", "email", "s2@school.test@x.test")} {
		_, last := s.signIn(t, who)
		last.is(403).says("verified address at school.test")
	}
	c := newClient(t, s.Server, nil)
	s.provider.expect(pupil("s1"), nil, must(ecdsa.GenerateKey(elliptic.P256(), rand.Reader))(t))
	c.get(s.callback(c, "/login/school")).is(503)
	s.provider.expect(claims{"sub": "sub-s2"}, pupil("s1"), nil)
	c.get(s.callback(c, "/login/school")).is(503)

	// The claims may come from the userinfo endpoint. The way back works once, in the browser that left.
	s.provider.expect(claims{"sub": "sub-s1"}, pupil("s1"), nil)
	back := s.callback(c, "/login/school")
	newClient(t, s.Server, nil).get(back).is(422)
	c.get(back).is(303)
	c.get(back).is(422)
}

func (s schoolSite) rosters(t *testing.T) {
	s.User("veteran")
	const class = "name,real name,student id\ntaro,Taro Ito,S0012\njiro,Jiro Abe,s0013\nveteran,Old Hand,s0014\nhana,Hanako Ono,s1\n"
	s.roster(t, "nim", class)
	s.roster(t, "yard", "name,student id\ntaro-again,s0012@school.test\n")
	links := map[string]string{}
	for _, link := range must(s.Contests.Participants.FirstLoginLinks(t.Context(), s.Admin, s.Contest("nim"), participants.LinkRequest{}))(t) {
		links[link.Name] = link.Path
	}
	visitor := newClient(t, s.Server, nil)

	// A name that its holder chooses opens nothing.
	c, _ := s.signIn(t, pupil("s0099", "preferred_username", "taro"))
	c.get("/settings").is(200).omits("taro")

	visitor.get(links["taro"]).is(200)
	s.signsInAs(t, pupil("s0012"), "taro")
	visitor.get(links["taro"]).is(404)
	if _, err := s.Contests.Participants.FirstLoginLinks(t.Context(), s.Admin, s.Contest("nim"), participants.LinkRequest{Name: "taro"}); err == nil {
		t.Error("an organiser can make a link into an account that its student has taken over")
	}

	// Nor does a student id open an account that is in use, or that was there before the roster.
	newClient(t, s.Server, nil).post(links["jiro"], "password", servertest.Password).is(303)
	s.signsInAs(t, pupil("s0013"), "s0013")
	s.signsInAs(t, pupil("s0014"), "s0014")

	// Hanako had signed in before the roster came, and Taro is in two classes. Each has one account.
	s.signsInAs(t, pupil("s1"), "Hanako")
	s.roster(t, "nim", class)
	for slug, want := range map[string]string{"nim": "Hanako=Hanako Ono taro=Taro Ito jiro=Jiro Abe veteran=Old Hand", "yard": "taro="} {
		var got []string
		for _, person := range must(s.Store.Participants(t.Context(), s.Contest(slug).ID))(t) {
			got = append(got, person.Name+"="+person.RealName)
		}
		if strings.Join(got, " ") != want {
			t.Errorf("%s has the participants %q, want %s", slug, got, want)
		}
	}
}

func (s schoolSite) linking(t *testing.T) {
	// Signing in at a computer where someone is still logged in does not link their account.
	forgetful := s.User("forgetful")
	c := newClient(t, s.Server, forgetful)
	s.provider.expect(pupil("s50"), nil, nil)
	c.get(s.callback(c, "/login/school")).is(303)
	c.get("/settings").linksTo("/users/s50")
	c.post("/settings/school/unlink").is(409).says("Set a password first")

	c = newClient(t, s.Server, forgetful)
	c.get(s.callback(c, "/login/school?link")).is(409).says("linked to another user")
	s.provider.expect(pupil("s51"), nil, nil)
	c.get(s.callback(c, "/login/school?link")).is(303)
	s.signsInAs(t, pupil("s51"), "forgetful")
	check(t, s.Accounts.SetSuspended(t.Context(), s.Admin, forgetful.ID, true, "a test"))
	_, last := s.signIn(t, pupil("s51"))
	last.is(403).says("suspended")
	check(t, s.Accounts.DeleteUser(t.Context(), s.Admin, forgetful.ID, "forgetful"))
	s.signsInAs(t, pupil("s51"), "s51")
}

func (s schoolSite) registration(t *testing.T) {
	s.setRegistration(t, contest.ByInvitation)
	_, last := s.signIn(t, pupil("s60"))
	last.is(403).says("by invitation")
	_, last = s.signIn(t, pupil("s60"), "invite", "open sesame")
	last.is(303)

	s.setRegistration(t, contest.ClosedRegistration)
	_, last = s.signIn(t, pupil("s61"), "invite", "open sesame")
	last.is(403).says("Registration is closed")
	s.roster(t, "nim", "name,student id\nlate,s61\n")
	s.signsInAs(t, pupil("s61"), "late")
	s.signsInAs(t, pupil("s60"), "s60")
}
