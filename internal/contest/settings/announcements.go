package settings

import (
	"context"
	"fmt"

	"github.com/botarena/botarena/internal/contest"
	"github.com/botarena/botarena/internal/identity"
	"github.com/botarena/botarena/internal/locale"
	"github.com/botarena/botarena/internal/problem"
	"github.com/botarena/botarena/internal/store"
)

// Announcements lists a contest's announcements, newest first.
func (s *Service) Announcements(ctx context.Context, c contest.Contest) ([]contest.Announcement, error) {
	return s.db.Announcements(ctx, c.ID)
}

// Announce posts a message to a contest.
func (s *Service) Announce(ctx context.Context, actor *identity.User, c contest.Contest, body string) error {
	return s.Change(ctx, actor, c, "announcement.post", func(tx *store.Tx) (string, error) {
		body, err := contest.RequiredText(body, locale.New("announcement"), contest.MaxText)
		if err != nil {
			return "", err
		}
		return fmt.Sprintf("%.100s", body), tx.AddAnnouncement(ctx, c.ID, body)
	})
}

// EditAnnouncement replaces a message's text, which makes it news again.
func (s *Service) EditAnnouncement(ctx context.Context, actor *identity.User, c contest.Contest, id int64, body string) error {
	return s.Change(ctx, actor, c, "announcement.edit", func(tx *store.Tx) (string, error) {
		body, err := contest.RequiredText(body, locale.New("announcement"), contest.MaxText)
		if err != nil {
			return "", err
		}
		return fmt.Sprintf("%.100s", body), announcementFound(tx.EditAnnouncement(ctx, c.ID, id, body))
	})
}

// DeleteAnnouncement takes a message down.
func (s *Service) DeleteAnnouncement(ctx context.Context, actor *identity.User, c contest.Contest, id int64) error {
	return s.Change(ctx, actor, c, "announcement.delete", func(tx *store.Tx) (string, error) {
		return fmt.Sprint(id), announcementFound(tx.DeleteAnnouncement(ctx, c.ID, id))
	})
}

func announcementFound(found bool, err error) error {
	if err == nil && !found {
		return problem.New(problem.NotFound, "there is no such announcement")
	}
	return err
}
