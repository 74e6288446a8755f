package remote

import (
	"context"
	"errors"
	"fmt"
	"io"
	"net/http"
	"net/url"
	"strings"

	"github.com/botarena/botarena/internal/api/client"
)

const tokenLabel = "botarena login"

// Login says how to prove who one is. What is missing is asked for, or read from standard input.
type Login struct {
	Name string
	// Register creates the account first.
	Register bool
	// WithToken takes a token made on the site, which suits an account that has no password.
	WithToken bool
}

// Login gets a token and saves it.
func (s *Session) Login(ctx context.Context, login Login) error {
	if address, _ := url.Parse(s.Server); address.Scheme == "http" && !isThisMachine(address) {
		s.console.Notef("%s does not use HTTPS, so others on the network can read what you send.", s.Server)
	}
	token, err := s.obtainToken(ctx, login)
	if errors.Is(err, io.EOF) {
		return errors.New("the input ended: in a script, give --name, and the password on standard input")
	} else if err != nil {
		return err
	}
	me, err := client.New(s.Server, token).Me(ctx)
	if err != nil {
		return err
	}
	path, err := saveToken(s.Server, token)
	if err != nil {
		return fmt.Errorf("cannot save the login: %w", err)
	}
	s.console.Notef("The token is in %s.", path)
	if s.JSON {
		return s.console.JSON(map[string]string{"server": s.Server, "name": me.Name})
	}
	s.console.Printf("Logged in to %s as %s.", s.Server, me.Name)
	return s.console.Err()
}

func (s *Session) obtainToken(ctx context.Context, login Login) (token string, err error) {
	if login.WithToken {
		token, err = s.console.AskSecret(ctx, "Token: ")
		return strings.TrimSpace(token), err
	}
	if login.Name == "" {
		login.Name, err = s.console.Ask(ctx, "Name: ")
		if err != nil {
			return "", err
		}
	}
	password, err := s.console.AskSecret(ctx, "Password: ")
	if err != nil {
		return "", err
	}
	visitor := client.New(s.Server, "")
	if login.Register {
		if err := s.register(ctx, visitor, login.Name, password); err != nil {
			return "", err
		}
	}
	return visitor.CreateToken(ctx, login.Name, password, tokenLabel)
}

func (s *Session) register(ctx context.Context, visitor *client.Client, name, password string) error {
	if s.console.Interactive() {
		again, err := s.console.AskSecret(ctx, "The same again: ")
		if err != nil {
			return err
		}
		if again != password {
			return errors.New("the two passwords differ")
		}
	}
	return visitor.Register(ctx, name, password)
}

// Logout revokes the saved token, and forgets it even if the server cannot be told.
func (s *Session) Logout(ctx context.Context) error {
	if s.Token == "" {
		return fmt.Errorf("you are not logged in to %s", s.Server)
	}
	if _, err := saveToken(s.Server, ""); err != nil {
		return err
	}
	if err := s.api.RevokeToken(ctx); err != nil && client.Status(err) != http.StatusUnauthorized {
		return fmt.Errorf("the token is forgotten here, but still valid: revoke it in your settings on the site (%w)", err)
	}
	s.console.Notef("Logged out of %s.", s.Server)
	return nil
}
