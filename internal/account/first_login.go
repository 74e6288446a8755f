package account

import (
	"context"
	"crypto/rand"
	"strings"
	"time"

	"github.com/botarena/botarena/internal/identity"
	"github.com/botarena/botarena/internal/problem"
	"github.com/botarena/botarena/internal/store"
)

const (
	// FirstLoginPath followed by a secret is the page where a first-login link is used.
	FirstLoginPath = "/welcome/"
	// FirstLoginLifetime lets links be printed well before a term begins.
	FirstLoginLifetime = 30 * 24 * time.Hour
)

// RosterName checks a name on a roster. One that is reserved may belong to an account, and cannot be given to a new one.
func RosterName(raw string) (name store.UserName, reserved bool, err error) {
	cleaned, err := CleanName(raw)
	if err != nil {
		return name, false, err
	}
	_, refusal := newUserName(cleaned)
	return keysOf(cleaned), refusal != nil, nil
}

// AwaitsFirstLogin reports whether a contest's roster made an account, and nobody has used it or given it any rights since.
// Only such an account may be opened by a link of the contest's organisers, or renamed by them.
func AwaitsFirstLogin(user *identity.User, contestID int64) bool {
	return user.CreatedFor == contestID && identity.Participates(user, contestID) &&
		!user.CanLogIn() && !user.IsAdmin && len(user.OrganiserOf) == 0 && !user.Suspended && !user.Deleted
}

// IssueFirstLogin returns the path of a page that sets the first password of an account that AwaitsFirstLogin.
// Earlier links go on working until one of them is used.
func IssueFirstLogin(ctx context.Context, tx *store.Tx, userID int64) (string, error) {
	secret := rand.Text()
	err := tx.CreateCredential(ctx, userID, store.FirstLoginCredential, digest(secret), "", FirstLoginLifetime)
	return FirstLoginPath + secret, problem.While(err, "make a first-login link for user %d", userID)
}

// UserByFirstLogin returns whose account a first-login link would open.
func (s *Service) UserByFirstLogin(ctx context.Context, secret string) (*identity.User, error) {
	return userByFirstLogin(ctx, s.store.Queries, secret)
}

// userByFirstLogin looks at the account as it is now, so a link dies however the account has come into use.
func userByFirstLogin(ctx context.Context, q store.Queries, secret string) (*identity.User, error) {
	// It may have been typed from paper, and no secret has these digits or small letters.
	secret = strings.NewReplacer("0", "O", "1", "I", "8", "B").Replace(strings.ToUpper(secret))
	user, err := q.UserByCredential(ctx, store.FirstLoginCredential, digest(secret))
	if problem.Is(err, problem.NotFound) || err == nil && !AwaitsFirstLogin(user, user.CreatedFor) {
		return nil, problem.New(problem.NotFound, "this link has been used or has expired; log in with your password, or ask the organiser for a new link")
	}
	return user, problem.While(err, "find the user of a first-login link")
}

// FirstLogin uses up a first-login link. It returns the account, and the slug of the contest that made it.
func (s *Service) FirstLogin(ctx context.Context, secret, password string) (user *identity.User, slug string, err error) {
	defer problem.Doing(&err, "use a first-login link")
	user, err = s.UserByFirstLogin(ctx, secret)
	if err != nil {
		return nil, "", err
	}
	if err := checkNewPassword(password); err != nil {
		return nil, "", err
	}
	hash, err := s.passwords.hash(ctx, password)
	if err != nil {
		return nil, "", err
	}
	err = s.store.InTx(ctx, func(tx *store.Tx) error {
		if err := tx.LockOwner(ctx, user.ID); err != nil {
			return err
		}
		if _, err := userByFirstLogin(ctx, tx.Queries, secret); err != nil {
			return err
		}
		if err := tx.SetPasswordHash(ctx, user.ID, hash); err != nil {
			return err
		}
		return revokeAll(ctx, tx, user.ID)
	})
	if err != nil {
		return nil, "", err
	}
	c, err := s.store.ContestByID(identity.WithoutReader(ctx), user.CreatedFor)
	return user, c.Slug, err
}
