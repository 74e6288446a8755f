// Package remote is what a contestant does with a contest's server from a terminal: log in, submit,
// and read standings and replays. It reaches the server through the API alone, and works on every system.
package remote

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"net/http"
	"net/netip"
	"net/url"
	"strings"

	"github.com/botarena/botarena/internal/api/client"
	"github.com/botarena/botarena/internal/api/wire"
	"github.com/botarena/botarena/internal/terminal"
)

// Settings choose a server and a user. Empty ones come from the last login.
type Settings struct {
	Server, Token string
	// JSON asks for results that a program reads.
	JSON bool
}

// Session is one user's dealings with one server.
type Session struct {
	Settings
	console *terminal.Console
	api     *client.Client
}

// Open finds the server and the token. A saved token goes only to the server that gave it.
func Open(settings Settings, console *terminal.Console) (*Session, error) {
	var saved logins
	var err error
	if settings.Server == "" || settings.Token == "" {
		saved, err = loadLogins()
		if err != nil {
			return nil, err
		}
	}
	settings.Server = cmp.Or(settings.Server, saved.Server)
	if settings.Server == "" {
		return nil, errors.New("no server is known yet: run `botarena login URL`, or give --server URL")
	}
	settings.Server, err = origin(settings.Server)
	if err != nil {
		return nil, err
	}
	settings.Token = cmp.Or(strings.TrimSpace(settings.Token), saved.Tokens[settings.Server])
	return &Session{Settings: settings, console: console, api: client.New(settings.Server, settings.Token)}, nil
}

// origin reduces the address of any page to that of its site. HTTPS is assumed, except of this machine.
func origin(address string) (string, error) {
	full := strings.TrimSpace(address)
	bare := !strings.Contains(full, "://")
	if bare {
		full = "https://" + full
	}
	parsed, err := url.Parse(full)
	if err != nil || parsed.Hostname() == "" || parsed.Scheme != "http" && parsed.Scheme != "https" {
		return "", fmt.Errorf("%q is not a server's address, such as https://arena.example or http://127.0.0.1:8080", address)
	}
	if bare && isThisMachine(parsed) {
		parsed.Scheme = "http"
	}
	return parsed.Scheme + "://" + strings.ToLower(parsed.Host), nil
}

func isThisMachine(address *url.URL) bool {
	ip, _ := netip.ParseAddr(address.Hostname()) // a name is no loopback address
	return ip.IsLoopback() || address.Hostname() == "localhost"
}

// Serves reports whether an address is on the session's server.
func (s *Session) Serves(address string) bool {
	site, err := origin(address)
	return err == nil && site == s.Server
}

// me returns who is logged in.
func (s *Session) me(ctx context.Context) (wire.Account, error) {
	if s.Token == "" {
		return wire.Account{}, fmt.Errorf("you are not logged in: run `botarena login %s`", s.Server)
	}
	me, err := s.api.Me(ctx)
	return me, s.advise(err)
}

// advise adds what to do about a refusal at a terminal.
func (s *Session) advise(err error) error {
	refusal, ok := errors.AsType[*wire.Problem](err)
	switch {
	case !ok:
		return err
	case refusal.Status == http.StatusUnauthorized:
		return fmt.Errorf("%w\nRun `botarena login %s`", err, s.Server)
	case len(refusal.Choices) > 0 && !strings.Contains(refusal.Detail, refusal.Choices[0]):
		return fmt.Errorf("%w\nThe choices are %s", err, strings.Join(refusal.Choices, ", "))
	}
	return err
}

// choose picks an item by name, or the only one if the name is empty. Otherwise it lists the choices.
func choose[T any](items []T, name, what string, nameOf func(T) string) (chosen T, err error) {
	var names []string
	for _, item := range items {
		if nameOf(item) == name || name == "" && len(items) == 1 {
			return item, nil
		}
		names = append(names, nameOf(item))
	}
	switch {
	case len(names) == 0:
		return chosen, fmt.Errorf("this server has no %s", what)
	case name == "":
		return chosen, fmt.Errorf("say which %s: %s", what, strings.Join(names, ", "))
	}
	return chosen, fmt.Errorf("there is no %s %q; choose from %s", what, name, strings.Join(names, ", "))
}

func chooseContest(contests []wire.Contest, slug string) (wire.Contest, error) {
	return choose(contests, slug, "contest", func(c wire.Contest) string { return c.Slug })
}

func chooseDivision(contest wire.Contest, name string) (wire.Division, error) {
	return choose(contest.Divisions, name, "division", func(d wire.Division) string { return d.Name })
}
