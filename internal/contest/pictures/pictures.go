// Package pictures keeps the pictures that organisers upload for descriptions, and admins for the site.
// Where a method takes a contest, the zero Contest stands for the site.
package pictures

import (
	"cmp"
	"context"
	"crypto/sha256"
	"fmt"
	"slices"

	"github.com/botarena/botarena/internal/contest"
	"github.com/botarena/botarena/internal/identity"
	"github.com/botarena/botarena/internal/problem"
	"github.com/botarena/botarena/internal/store"
)

// A picture has at most MaxBytes, which is enough for a phone's photograph. A contest, and the site, has at most MaxCount.
const (
	MaxBytes = 8 << 20
	MaxCount = 50
)

// Service is safe for concurrent use.
type Service struct{ db *store.Store }

// New returns the service.
func New(db *store.Store) *Service { return &Service{db: db} }

func requireKeeper(actor *identity.User, c contest.Contest) error {
	if c.ID == 0 {
		return identity.RequireAdmin(actor)
	}
	return identity.RequireOrganiser(actor, c.ID)
}

// List lists the pictures, newest first, for those who may change them.
func (s *Service) List(ctx context.Context, actor *identity.User, c contest.Contest) ([]contest.Picture, error) {
	if err := requireKeeper(actor, c); err != nil {
		return nil, err
	}
	return s.db.Pictures(ctx, c.ID)
}

// Read returns a picture and its media type to anyone who sees the contest.
func (s *Service) Read(ctx context.Context, c contest.Contest, name string) (data []byte, mediaType string, err error) {
	data, err = s.db.PictureData(ctx, c.ID, name)
	return data, mediaTypeOf(data), problem.While(err, "read picture %.40q", name)
}

// Add stores a picture and returns its name. The same picture is stored once.
func (s *Service) Add(ctx context.Context, actor *identity.User, c contest.Contest, data []byte) (name string, err error) {
	extension := extensions[mediaTypeOf(data)]
	name = fmt.Sprintf("%.8x%s", sha256.Sum256(data), extension)
	return name, s.change(ctx, actor, c, "picture.add", name, func(tx *store.Tx) error {
		if len(data) > MaxBytes {
			return problem.New(problem.TooLarge, "a picture has at most %d MiB; save it smaller", MaxBytes>>20)
		}
		if extension == "" {
			return problem.New(problem.Invalid, "that file is not a PNG, JPEG, GIF, WebP or SVG picture; save it as one of those")
		}
		stored, err := tx.Pictures(ctx, c.ID)
		if err != nil {
			return err
		}
		if len(stored) >= MaxCount && !slices.ContainsFunc(stored, func(p contest.Picture) bool { return p.Name == name }) {
			return problem.New(problem.Conflict, "there are %d pictures, which is the limit; delete one first", len(stored))
		}
		return tx.AddPicture(ctx, c.ID, name, data)
	})
}

// Delete removes a picture, unless it is the site's logo.
func (s *Service) Delete(ctx context.Context, actor *identity.User, c contest.Contest, name string) error {
	return s.change(ctx, actor, c, "picture.delete", name, func(tx *store.Tx) error {
		site, err := tx.Site(ctx)
		if err != nil {
			return err
		}
		if c.ID == 0 && site.Logo == name {
			return problem.New(problem.Conflict, "this picture is the logo; choose another logo first")
		}
		found, err := tx.DeletePicture(ctx, c.ID, name)
		if err == nil && !found {
			err = problem.New(problem.NotFound, "there is no such picture")
		}
		return err
	})
}

func (s *Service) change(ctx context.Context, actor *identity.User, c contest.Contest, action, name string, do func(*store.Tx) error) (err error) {
	defer problem.Doing(&err, "%s %.40q", action, name)
	if err := requireKeeper(actor, c); err != nil {
		return err
	}
	return s.db.InTx(ctx, func(tx *store.Tx) error {
		if err := lock(ctx, tx, c); err != nil {
			return err
		}
		if err := do(tx); err != nil {
			return err
		}
		return tx.Audit(ctx, actor.ID, action, cmp.Or(c.Slug, "site"), name)
	})
}

func lock(ctx context.Context, tx *store.Tx, c contest.Contest) error {
	if c.ID == 0 {
		return tx.LockSite(ctx)
	}
	return tx.LockContest(ctx, c.ID)
}
