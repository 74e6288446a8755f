package account

import (
	"crypto/rand"
	"net/url"
	"strings"
	"time"

	"golang.org/x/oauth2"
)

// providerTimeout bounds the calls to GitHub or a school while someone waits to be signed in.
const providerTimeout = 15 * time.Second

// ticket ties a provider's answer to the browser that asked for it. Only that browser keeps it.
type ticket struct{ state, verifier string }

func newTicket() ticket { return ticket{state: rand.Text(), verifier: oauth2.GenerateVerifier()} }

func parseTicket(text string) ticket {
	state, verifier, _ := strings.Cut(text, ".")
	return ticket{state: state, verifier: verifier}
}

func (t ticket) String() string { return t.state + "." + t.verifier }

// isAnsweredBy reports whether a browser came back from the sign-in that it began, with a code.
func (t ticket) isAnsweredBy(query url.Values) bool {
	return t.state != "" && query.Get("state") == t.state && query.Get("code") != ""
}

// nonce is what the provider must repeat in its signed token.
func (t ticket) nonce() string { return oauth2.S256ChallengeFromVerifier("nonce " + t.verifier) }
