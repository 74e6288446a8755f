package main

import (
	"errors"
	"fmt"
	"net/netip"
	"net/url"
	"strings"

	"github.com/botarena/botarena/internal/account"
)

// oidcFlags turn on signing in through a school's OpenID Connect provider.
type oidcFlags struct {
	OIDCIssuer  string `help:"The issuer of a school's OpenID Connect provider, which turns on signing in through it." name:"oidc-issuer" env:"BOTARENA_OIDC_ISSUER" placeholder:"URL"`
	OIDCID      string `help:"botarena's client id there." name:"oidc-client-id" env:"BOTARENA_OIDC_CLIENT_ID" placeholder:"ID"`
	OIDCSecret  string `help:"Its client secret." name:"oidc-client-secret" env:"BOTARENA_OIDC_CLIENT_SECRET" placeholder:"SECRET"`
	OIDCName    string `help:"The provider's name on the button." name:"oidc-name" env:"BOTARENA_OIDC_NAME" placeholder:"NAME"`
	OIDCDomain  string `help:"Admit only verified addresses in this domain." name:"oidc-domain" env:"BOTARENA_OIDC_DOMAIN" placeholder:"DOMAIN"`
	OIDCIDClaim string `help:"The claim that rosters have as the student id (default: email). Its users must not be able to change it." name:"oidc-id-claim" env:"BOTARENA_OIDC_ID_CLAIM" placeholder:"CLAIM"`
}

// school returns nil if none of the flags is given.
func (f oidcFlags) school() (*account.School, error) {
	if f == (oidcFlags{}) {
		return nil, nil
	}
	if f.OIDCIssuer == "" || f.OIDCID == "" {
		return nil, errors.New("signing in through a school needs both --oidc-issuer and --oidc-client-id")
	}
	issuer, err := url.Parse(f.OIDCIssuer)
	if err != nil || issuer.Host == "" || issuer.Scheme != "https" && (issuer.Scheme != "http" || !isLoopback(issuer.Hostname())) {
		return nil, fmt.Errorf("--oidc-issuer must look like https://id.example.edu, unlike %q", f.OIDCIssuer)
	}
	return &account.School{
		Issuer: f.OIDCIssuer, ClientID: f.OIDCID, ClientSecret: f.OIDCSecret,
		Name: f.OIDCName, Domain: strings.TrimPrefix(f.OIDCDomain, "@"), IDClaim: f.OIDCIDClaim,
	}, nil
}

func isLoopback(host string) bool {
	address, err := netip.ParseAddr(host)
	return host == "localhost" || err == nil && address.IsLoopback()
}
