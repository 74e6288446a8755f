package account

import (
	"cmp"
	"context"
	"encoding/json"
	"errors"
	"fmt"
	"net/http"
	"net/url"
	"strings"
	"sync/atomic"

	"github.com/coreos/go-oidc/v3/oidc"
	"golang.org/x/oauth2"

	"github.com/botarena/botarena/internal/problem"
)

// School is a school's OpenID Connect provider. A nil *School turns signing in through one off.
type School struct {
	Issuer       string
	ClientID     string
	ClientSecret string
	// Name is shown on the button. Empty shows "your school".
	Name string
	// Domain, unless empty, admits only those with a verified address in it.
	Domain string
	// IDClaim is the claim that rosters have as the student id. Empty means "email".
	// The provider must set it, and its users must not be able to.
	IDClaim string

	// provider is found at the first sign-in, so that the site starts while the school's server is down.
	provider atomic.Pointer[oidc.Provider]
}

// SchoolIdentity is someone as their school's provider vouched for them.
type SchoolIdentity struct {
	Issuer, Subject string
	// Username is only a suggestion for the name of a new account.
	Username string
	// StudentIDs are the ways in which a roster may write this person's student id.
	StudentIDs []string
}

func (s *School) config(ctx context.Context, callback string) (*oidc.Provider, *oauth2.Config, error) {
	provider := s.provider.Load()
	if provider == nil {
		var err error
		// The provider keeps this client for fetching its keys.
		provider, err = oidc.NewProvider(oidc.ClientContext(ctx, &http.Client{Timeout: providerTimeout}), s.Issuer)
		if err != nil {
			return nil, nil, problem.While(err, "discover the provider %s", s.Issuer)
		}
		s.provider.Store(provider)
	}
	return provider, &oauth2.Config{
		ClientID: s.ClientID, ClientSecret: s.ClientSecret, Endpoint: provider.Endpoint(), RedirectURL: callback,
		Scopes: []string{oidc.ScopeOpenID, "profile", "email"},
	}, nil
}

// Begin returns where to send a browser, and a ticket that only that browser must keep for Finish.
// The callback is the address to which the provider sends it back.
func (s *School) Begin(ctx context.Context, callback string) (address, ticket string, err error) {
	_, config, err := s.config(ctx, callback)
	if err != nil {
		return "", "", fmt.Errorf("%w: %w", problem.New(problem.Unavailable, "the school's sign-in does not answer; try again later"), err)
	}
	t := newTicket()
	return config.AuthCodeURL(t.state, oauth2.S256ChallengeOption(t.verifier), oidc.Nonce(t.nonce())), t.String(), nil
}

// Finish takes the query that the browser came back with, and asks the provider who it is.
func (s *School) Finish(ctx context.Context, callback, ticket string, query url.Values) (SchoolIdentity, error) {
	t := parseTicket(ticket)
	if !t.isAnsweredBy(query) {
		return SchoolIdentity{}, problem.New(problem.Invalid, "signing in through the school was cancelled or took too long; start again")
	}
	ctx, cancel := context.WithTimeout(ctx, providerTimeout)
	defer cancel()
	token, claims, err := s.verify(ctx, callback, t, query.Get("code"))
	if err != nil {
		return SchoolIdentity{}, fmt.Errorf("%w: %w", problem.New(problem.Unavailable, "the school did not confirm who you are; try again"), err)
	}
	return s.identityOf(token, claims)
}

func (s *School) verify(ctx context.Context, callback string, t ticket, code string) (*oidc.IDToken, claims, error) {
	provider, config, err := s.config(ctx, callback)
	if err != nil {
		return nil, nil, err
	}
	granted, err := config.Exchange(ctx, code, oauth2.VerifierOption(t.verifier))
	if err != nil {
		return nil, nil, problem.While(err, "trade the code for a token")
	}
	signed, _ := granted.Extra("id_token").(string) // none fails the verification
	token, err := provider.Verifier(&oidc.Config{ClientID: s.ClientID}).Verify(ctx, signed)
	if err != nil {
		return nil, nil, problem.While(err, "verify the ID token")
	}
	if token.Nonce != t.nonce() || token.Subject == "" {
		return nil, nil, errors.New("the ID token is of another sign-in, or names nobody")
	}
	var told claims
	if err := token.Claims(&told); err != nil {
		return nil, nil, problem.While(err, "read the ID token")
	}
	if told.text(s.idClaim()) != "" && (s.Domain == "" || told.text("email") != "") || provider.UserInfoEndpoint() == "" {
		return token, told, nil
	}
	// Some providers, such as Shibboleth, keep all but the subject out of the token.
	info, err := provider.UserInfo(ctx, oauth2.StaticTokenSource(granted))
	if err != nil {
		return nil, nil, problem.While(err, "ask for the user's claims")
	}
	if info.Subject != token.Subject {
		return nil, nil, errors.New("the user's claims are of another subject than the ID token")
	}
	return token, told, problem.While(info.Claims(&told), "read the user's claims")
}

func (s *School) idClaim() string { return cmp.Or(s.IDClaim, "email") }

func (s *School) identityOf(token *oidc.IDToken, told claims) (SchoolIdentity, error) {
	if _, inDomain := s.localPart(told.text("email")); s.Domain != "" && !inDomain {
		return SchoolIdentity{}, problem.New(problem.Forbidden, "sign in with your verified address at %s", s.Domain)
	}
	username, _, _ := strings.Cut(cmp.Or(told.text("preferred_username"), told.text("email")), "@")
	found := SchoolIdentity{Issuer: token.Issuer, Subject: token.Subject, Username: username}
	if id := told.text(s.idClaim()); id != "" {
		found.StudentIDs = []string{id}
		// Only within the school's own domain does the part before the @ name one person.
		if local, inDomain := s.localPart(id); inDomain {
			found.StudentIDs = append(found.StudentIDs, local)
		}
	}
	return found, nil
}

func (s *School) localPart(address string) (local string, inDomain bool) {
	local, domain, _ := strings.Cut(address, "@")
	return local, s.Domain != "" && local != "" && strings.EqualFold(domain, s.Domain)
}

// claims are what a provider says of someone.
type claims map[string]json.RawMessage

// text returns a claim that is a string, a number or a boolean, and otherwise "". An address that is not verified is no claim.
func (c claims) text(name string) string {
	if name == "email" && c.text("email_verified") != "true" {
		return ""
	}
	var value any
	if json.Unmarshal(c[name], &value) != nil {
		return ""
	}
	switch value := value.(type) {
	case string:
		return strings.TrimSpace(value)
	case float64, bool:
		return string(c[name]) // as it was written, since a long number would be rounded
	default:
		return ""
	}
}
