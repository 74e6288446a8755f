package settings

import (
	"context"
	"crypto/rand"
	"strings"

	"github.com/botarena/botarena/internal/account"
	"github.com/botarena/botarena/internal/contest"
	"github.com/botarena/botarena/internal/identity"
	"github.com/botarena/botarena/internal/problem"
	"github.com/botarena/botarena/internal/store"
	"github.com/botarena/botarena/internal/topic"
)

// SetArchived makes a contest read-only and takes it off the front page, or undoes that. What was accepted before is still played.
func (s *Service) SetArchived(ctx context.Context, actor *identity.User, c contest.Contest, archived bool) error {
	action := "contest.unarchive"
	if archived {
		action = "contest.archive"
	}
	return s.Change(ctx, actor, c, action, func(tx *store.Tx) (string, error) {
		if err := tx.LockContest(ctx, c.ID); err != nil {
			return "", err
		}
		reruns, err := tx.RerunsOf(ctx, c.ID)
		if err != nil {
			return "", err
		}
		if archived && len(reruns) > 0 && reruns[0].ClosedAt == nil {
			return "", problem.New(problem.Conflict, "rerun %d is still open: publish, discard or cancel it first", reruns[0].ID)
		}
		return "", tx.SetArchived(ctx, c.ID, archived)
	})
}

// Copy lets an admin open a contest with another's game version, settings, pictures, reference bots and organisers.
// It has no dates, participants or announcements, and a new invite code if the other has one. An empty title keeps the other's.
func (s *Service) Copy(ctx context.Context, actor *identity.User, from contest.Contest, slug, title string) (contest.Contest, error) {
	return s.open(ctx, actor, slug, "contest.copy", from.Slug, func(tx *store.Tx) (contest.Contest, error) {
		if err := from.CheckGamePresent(); err != nil {
			return contest.Contest{}, err
		}
		settings, err := tx.AllSettings(ctx, from.ID)
		if err != nil {
			return contest.Contest{}, err
		}
		settings.OpensAt, settings.Deadline = nil, nil
		settings.Description = strings.ReplaceAll(settings.Description, contest.PicturesPath(from.Slug), contest.PicturesPath(slug))
		if strings.TrimSpace(title) != "" {
			settings.Title = title
		}
		if settings.InviteCode != "" {
			settings.InviteCode = rand.Text()[:12]
		}
		copied, err := s.create(ctx, tx, slug, from.WholeGame, from.GameVersionID, settings)
		if err != nil {
			return copied, err
		}
		if err := tx.CopyPictures(ctx, from.ID, copied.ID); err != nil {
			return copied, err
		}
		if err := tx.CopyReferenceBots(ctx, from.ID, copied.ID); err != nil {
			return copied, err
		}
		return copied, tx.CopyOrganisers(ctx, from.ID, copied.ID)
	})
}

// Delete lets an admin remove a contest with all that is in it, whole or not at all. The proof is its slug.
// The accounts that it made go too, unless someone has logged in to them or they are in another contest.
func (s *Service) Delete(ctx context.Context, actor *identity.User, c contest.Contest, proof string) (err error) {
	defer problem.Doing(&err, "delete the contest %s", c.Slug)
	if err := identity.RequireAdmin(actor); err != nil {
		return err
	}
	if strings.TrimSpace(proof) != c.Slug {
		return problem.New(problem.Invalid, "to delete the contest, confirm with its address, %s", c.Slug)
	}
	// A large contest takes longer than a browser or a proxy waits.
	ctx = context.WithoutCancel(ctx)
	const attempts = 5 // a worker may store a result at the same moment
	for range attempts {
		err = s.db.InTx(ctx, func(tx *store.Tx) error { return s.delete(ctx, tx, actor, c) })
		if !store.IsOvertaken(err) {
			break
		}
	}
	return err
}

func (s *Service) delete(ctx context.Context, tx *store.Tx, actor *identity.User, c contest.Contest) error {
	if err := tx.FreezeContest(ctx, c.ID); err != nil {
		return err
	}
	if err := tellOfDeletion(ctx, tx, c); err != nil {
		return err
	}
	if err := s.jobs.ForgetContest(ctx, tx, c.ID); err != nil {
		return err
	}
	unused, err := tx.AccountsOnlyFor(ctx, c.ID)
	if err != nil {
		return err
	}
	if err := tx.DeleteContest(ctx, c.ID); err != nil {
		return err
	}
	for _, id := range unused {
		if err := account.Erase(ctx, tx, id); err != nil {
			return err
		}
	}
	return tx.Audit(ctx, actor.ID, "contest.delete", c.Slug, c.Title)
}

// tellOfDeletion lets the scheduler drop the contest's runs, workers its open games, and pages the contest.
func tellOfDeletion(ctx context.Context, tx *store.Tx, c contest.Contest) error {
	topics := []string{topic.Contest.Of(c.ID), topic.Queue, topic.Access}
	runs, err := tx.RunsOf(ctx, c.ID)
	if err != nil {
		return err
	}
	for _, run := range runs {
		topics = append(topics, topic.StaleRun.Of(run.ID))
	}
	unplayed, err := tx.UnplayedMatches(ctx)
	if err != nil {
		return err
	}
	for _, m := range unplayed {
		if m.ContestID == c.ID && m.Kind == contest.HumanMatch {
			topics = append(topics, topic.Match.Of(m.ID))
		}
	}
	return tx.Notify(ctx, topics...)
}
