package account

import (
	"context"
	"crypto/rand"
	"crypto/sha256"
	"time"

	"github.com/botarena/botarena/internal/identity"
	"github.com/botarena/botarena/internal/problem"
	"github.com/botarena/botarena/internal/store"
)

// How long secrets last. API tokens last until they are revoked.
const (
	LoginLifetime = 30 * 24 * time.Hour
	ResetLifetime = 24 * time.Hour
)

const (
	// tokenPrefix lets people and secret scanners recognise a token.
	tokenPrefix = "botarena_"
	maxTokens   = 1000
)

// digest needs no salt or stretching, because secrets have 128 random bits.
func digest(secret string) []byte {
	sum := sha256.Sum256([]byte(secret))
	return sum[:]
}

func (s *Service) userBySecret(ctx context.Context, kind store.CredentialKind, secret string, refusal error) (*identity.User, error) {
	user, err := s.store.UserByCredential(ctx, kind, digest(secret))
	if problem.Is(err, problem.NotFound) {
		return nil, refusal
	}
	return user, problem.While(err, "find the user of a %s secret", kind)
}

func revokeAll(ctx context.Context, tx *store.Tx, userID int64) error {
	err := tx.DeleteCredentials(ctx, userID, store.LoginCredential, store.TokenCredential, store.ResetCredential, store.FirstLoginCredential)
	return problem.While(err, "revoke logins, tokens and reset links")
}

// StartLogin returns the secret by which a browser is known as a user who has proved who they are.
func (s *Service) StartLogin(ctx context.Context, user *identity.User) (string, error) {
	secret := rand.Text()
	err := s.store.CreateCredential(ctx, user.ID, store.LoginCredential, digest(secret), "", LoginLifetime)
	return secret, problem.While(err, "log user %d in", user.ID)
}

// UserByLogin returns whose login a secret is.
func (s *Service) UserByLogin(ctx context.Context, secret string) (*identity.User, error) {
	return s.userBySecret(ctx, store.LoginCredential, secret,
		problem.New(problem.Unauthorized, "your login has ended; log in again"))
}

// EndLogin logs a browser out.
func (s *Service) EndLogin(ctx context.Context, secret string) error {
	_, err := s.store.DeleteCredentialByHash(ctx, digest(secret))
	return problem.While(err, "end a login")
}

// CreateToken returns a new API token, which cannot be shown again. The label may be empty.
func (s *Service) CreateToken(ctx context.Context, actor *identity.User, label string) (string, error) {
	tokens, err := s.Tokens(ctx, actor)
	if err != nil {
		return "", err
	}
	if len(tokens) >= maxTokens {
		return "", problem.New(problem.Conflict, "you have %d tokens; revoke one in your settings first", len(tokens))
	}
	if label != "" {
		label, err = CleanName(label)
		if err != nil {
			return "", err
		}
	}
	token := tokenPrefix + rand.Text()
	err = s.store.CreateCredential(ctx, actor.ID, store.TokenCredential, digest(token), label, 0)
	return token, problem.While(err, "create a token for user %d", actor.ID)
}

// UserByToken returns whose API token this is.
func (s *Service) UserByToken(ctx context.Context, token string) (*identity.User, error) {
	user, err := s.userBySecret(ctx, store.TokenCredential, token,
		problem.New(problem.Unauthorized, "this token is unknown or revoked; create a new one"))
	if err != nil {
		return nil, err
	}
	return user, problem.While(s.store.TouchCredential(ctx, digest(token)), "note the use of a token of user %d", user.ID)
}

// Tokens lists the actor's API tokens, newest first.
func (s *Service) Tokens(ctx context.Context, actor *identity.User) ([]identity.Credential, error) {
	if err := identity.RequireUser(actor); err != nil {
		return nil, err
	}
	tokens, err := s.store.Credentials(ctx, actor.ID, store.TokenCredential)
	return tokens, problem.While(err, "list the tokens of user %d", actor.ID)
}

// RevokeToken ends one of the actor's API tokens.
func (s *Service) RevokeToken(ctx context.Context, actor *identity.User, id int64) error {
	if err := identity.RequireUser(actor); err != nil {
		return err
	}
	found, err := s.store.DeleteCredential(ctx, actor.ID, store.TokenCredential, id)
	if err == nil && !found {
		return problem.New(problem.NotFound, "you have no such token")
	}
	return problem.While(err, "revoke token %d", id)
}
