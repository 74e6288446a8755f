// Package questions lets participants ask a contest's organisers, who answer the asker alone or everyone.
package questions

import (
	"context"
	"fmt"

	"github.com/botarena/botarena/internal/contest"
	"github.com/botarena/botarena/internal/contest/settings"
	"github.com/botarena/botarena/internal/identity"
	"github.com/botarena/botarena/internal/locale"
	"github.com/botarena/botarena/internal/problem"
	"github.com/botarena/botarena/internal/store"
)

// A question has at most MaxLength characters, and a user at most MaxWaiting without an answer in one contest.
const (
	MaxLength  = 4000
	MaxWaiting = 5
)

// Service is safe for concurrent use.
type Service struct {
	db       *store.Store
	settings *settings.Service
}

// New returns the service.
func New(db *store.Store, members *settings.Service) *Service {
	return &Service{db: db, settings: members}
}

// List lists what the actor may read, the unanswered first and then the newest. Organisers read all, and others
// their own and, without the asker's name, those whose answer went to all.
func (s *Service) List(ctx context.Context, actor *identity.User, c contest.Contest) ([]contest.Question, error) {
	rows, err := s.db.ContestQuestions(ctx, c.ID)
	var seen []contest.Question
	for _, row := range rows {
		switch {
		case identity.Organises(actor, c.ID) || actor != nil && actor.ID == row.AskerID:
			seen = append(seen, row.Question)
		case row.ToAll:
			row.Asker = ""
			seen = append(seen, row.Question)
		}
	}
	return seen, problem.While(err, "list the questions of %s", c.Slug)
}

// Ask sends a question from someone who may take part, and returns its id. Sent again while it waits, it is not doubled.
func (s *Service) Ask(ctx context.Context, actor *identity.User, c contest.Contest, body string) (id int64, err error) {
	defer problem.Doing(&err, "ask a question in %s", c.Slug)
	if err := identity.RequireUser(actor); err != nil {
		return 0, err
	}
	if err := c.CheckNotArchived(); err != nil {
		return 0, err
	}
	if err := s.settings.Admit(ctx, actor, c, ""); err != nil {
		return 0, err
	}
	body, err = contest.RequiredText(body, locale.New("question"), MaxLength)
	if err != nil {
		return 0, err
	}
	err = s.db.InTx(ctx, func(tx *store.Tx) error {
		id, err = add(ctx, tx, c, actor.ID, body)
		return err
	})
	return id, err
}

func add(ctx context.Context, tx *store.Tx, c contest.Contest, askerID int64, body string) (int64, error) {
	if err := tx.LockOwner(ctx, askerID); err != nil {
		return 0, err
	}
	earlier, err := tx.ContestQuestions(ctx, c.ID)
	if err != nil {
		return 0, err
	}
	waiting := 0
	for _, question := range earlier {
		if question.AskerID != askerID || question.AnsweredAt != nil {
			continue
		}
		if question.Body == body {
			return question.ID, nil
		}
		waiting++
	}
	if waiting >= MaxWaiting {
		return 0, problem.New(problem.RateLimited, "%d of your questions wait for an answer, which is the limit; ask again once one is answered", waiting)
	}
	return tx.AddContestQuestion(ctx, c.ID, askerID, body)
}

// Answer gives or replaces an organiser's answer. With toAll, everyone who sees the contest reads it with its question.
func (s *Service) Answer(ctx context.Context, actor *identity.User, c contest.Contest, id int64, answer string, toAll bool) error {
	return s.settings.Change(ctx, actor, c, "question.answer", func(tx *store.Tx) (string, error) {
		answer, err := contest.RequiredText(answer, locale.New("answer##to a question"), contest.MaxText)
		if err != nil {
			return "", err
		}
		return fmt.Sprint(id), orNotFound(tx.AnswerContestQuestion(ctx, c.ID, id, answer, toAll))
	})
}

// Delete lets an organiser remove a question with its answer.
func (s *Service) Delete(ctx context.Context, actor *identity.User, c contest.Contest, id int64) error {
	return s.settings.Change(ctx, actor, c, "question.delete", func(tx *store.Tx) (string, error) {
		return fmt.Sprint(id), orNotFound(tx.DeleteContestQuestion(ctx, c.ID, id))
	})
}

func orNotFound(found bool, err error) error {
	if err == nil && !found {
		return problem.New(problem.NotFound, "there is no such question")
	}
	return err
}
