package participants

import (
	"cmp"
	"context"
	"slices"
	"time"

	"github.com/botarena/botarena/internal/contest"
	"github.com/botarena/botarena/internal/identity"
	"github.com/botarena/botarena/internal/locale"
	"github.com/botarena/botarena/internal/problem"
	"github.com/botarena/botarena/internal/store"
	"github.com/botarena/botarena/internal/topic"
)

// Extend gives a participant, with all their team, a deadline of their own. Nil takes it away.
// The warning, unless zero, says what more the organiser must do for it to count.
func (s *Service) Extend(ctx context.Context, actor *identity.User, c contest.Contest, name string, until *time.Time) (warning locale.Text, err error) {
	defer problem.Doing(&err, "change an extension in %s", c.Slug)
	err = s.manage(ctx, actor, c, func(tx *store.Tx) error {
		person, err := find(ctx, tx.Queries, c, name)
		if err != nil {
			return err
		}
		if err := checkExtension(c, until); err != nil {
			return err
		}
		if err := tx.SetExtension(ctx, c.ID, person.OwnerID, until); err != nil {
			return err
		}
		ends := "none"
		if until != nil {
			ends = until.UTC().Format(time.RFC3339)
			warning, err = finalsWithout(ctx, tx, c)
			if err != nil {
				return err
			}
		}
		if err := tx.Audit(ctx, actor.ID, "participant.extend", c.Slug, cmp.Or(person.Team, person.Name)+": "+ends); err != nil {
			return err
		}
		return announce(ctx, tx, c)
	})
	return warning, err
}

func checkExtension(c contest.Contest, until *time.Time) error {
	switch {
	case until == nil:
		return nil
	case c.Deadline == nil:
		return problem.New(problem.Invalid, "this contest has no deadline to extend")
	case !until.After(*c.Deadline):
		return problem.New(problem.Invalid, "an extension must end after the deadline, which is %s", c.Deadline.UTC().Format(contest.TimeLayout))
	}
	return contest.CheckTime(locale.New("extension"), until)
}

// finalsWithout warns of a rerun that fixed its entrants before this extension was granted.
func finalsWithout(ctx context.Context, tx *store.Tx, c contest.Contest) (locale.Text, error) {
	reruns, err := tx.RerunsOf(ctx, c.ID)
	if err != nil {
		return locale.Text{}, err
	}
	if len(reruns) > 0 && reruns[0].ClosedAt == nil && reruns[0].Status != contest.RerunWaiting {
		return locale.Sprintf("Rerun %d has already fixed its entrants. To respect this extension, cancel it and start another.", reruns[0].ID), nil
	}
	runs, err := tx.RunsOf(ctx, c.ID)
	if slices.ContainsFunc(runs, func(run store.Run) bool { return run.Final && run.State == contest.RunCurrent }) {
		return locale.New("A final has already been published. To respect this extension, run another."), err
	}
	return locale.Text{}, err
}

// announce wakes what an extension bears on: a rerun that waits for it, and promotions.
func announce(ctx context.Context, tx *store.Tx, c contest.Contest) error {
	reruns, err := tx.RerunsOf(ctx, c.ID)
	if err != nil {
		return err
	}
	if len(reruns) > 0 {
		if err := tx.Notify(ctx, topic.Rerun.Of(reruns[0].ID)); err != nil {
			return err
		}
	}
	for _, league := range c.Game.Leagues() {
		if err := tx.StaleRuns(ctx, c.ID, league, 0); err != nil {
			return err
		}
	}
	return nil
}
