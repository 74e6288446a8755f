package main

import (
	"cmp"
	"context"
	"os"

	"github.com/botarena/botarena/internal/remote"
	"github.com/botarena/botarena/internal/terminal"
)

// serverFlags are shared by the commands that talk to a server.
type serverFlags struct {
	Server string `help:"The site's address (default: the one you last logged in to)." env:"BOTARENA_SERVER" placeholder:"URL"`
	jsonFlag
}

// connect takes a token from the environment and never from a flag, which other users could see.
func (f serverFlags) connect() (*remote.Session, error) {
	return remote.Open(remote.Settings{Server: f.Server, Token: os.Getenv("BOTARENA_TOKEN"), JSON: f.JSON}, terminal.Standard())
}

type loginCmd struct {
	URL       string `arg:"" optional:"" help:"The site's address (default: the one you last logged in to)."`
	Name      string `help:"Your name on the site (default: ask)." aliases:"user"`
	Register  bool   `help:"Create the account first." xor:"how"`
	WithToken bool   `help:"Read a token from your settings page instead of a password." xor:"how"`
	serverFlags
}

func (*loginCmd) Help() string {
	return `The password is asked for, or read from standard input. The token that the server gives is kept in
botarena/logins.json in the XDG configuration folder, for you alone to read. BOTARENA_TOKEN overrides it.

Examples:

	botarena login https://arena.example
	botarena login localhost:8080 --register --name ada
	botarena login https://arena.example --with-token < token.txt`
}

func (c *loginCmd) Run(ctx context.Context) error {
	c.Server = cmp.Or(c.URL, c.Server)
	session, err := c.connect()
	if err != nil {
		return err
	}
	return session.Login(ctx, remote.Login{Name: c.Name, Register: c.Register, WithToken: c.WithToken})
}

type logoutCmd struct {
	Server string `help:"The site's address (default: the one you last logged in to)." env:"BOTARENA_SERVER" placeholder:"URL"`
}

func (*logoutCmd) Help() string {
	return `Examples:

	botarena logout`
}

func (c *logoutCmd) Run(ctx context.Context) error {
	session, err := remote.Open(remote.Settings{Server: c.Server}, terminal.Standard())
	if err != nil {
		return err
	}
	return session.Logout(ctx)
}
