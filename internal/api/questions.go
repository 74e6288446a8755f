package api

import (
	"net/http"

	"github.com/botarena/botarena/internal/api/wire"
	"github.com/botarena/botarena/internal/contest"
)

func (s *server) addQuestions() {
	const questions = "/contests/{slug}/questions"
	answer(s, route{id: "list-questions", pattern: "GET " + questions, summary: "Your questions, and those answered for everyone"}, s.listQuestions)
	answer(s, route{id: "ask", pattern: "POST " + questions, access: users, summary: "Ask the organisers", status: http.StatusCreated}, s.ask)
	perform(s, route{id: "answer-question", pattern: "PUT " + questions + "/{id}/answer", access: organisers, summary: "Answer the asker, or everyone"},
		func(c caller, in *bySlugAndIDWith[wire.AnswerRequest]) error {
			return s.within(c, in.Slug, func(found contest.Contest) error {
				return s.Contests.Questions.Answer(c, c.user, found, in.ID, in.Body.Answer, in.Body.ToAll)
			})
		})
	perform(s, route{id: "delete-question", pattern: "DELETE " + questions + "/{id}", access: organisers, summary: "Delete a question"},
		func(c caller, in *bySlugAndID) error {
			return s.within(c, in.Slug, func(found contest.Contest) error { return s.Contests.Questions.Delete(c, c.user, found, in.ID) })
		})
}

func (s *server) listQuestions(c caller, in *contestListInput) (wire.Questions, error) {
	found, err := s.Contests.Catalog.Contest(c, in.Slug)
	if err != nil {
		return wire.Questions{}, err
	}
	all, err := s.Contests.Questions.List(c, c.user, found)
	all, page := pageOf(in.Paging, all)
	return wire.Questions{Page: page, Questions: each(all, func(q contest.Question) wire.Question { return wire.Question(q) })}, err
}

func (s *server) ask(c caller, in *bySlugWith[wire.QuestionRequest]) (wire.Created, error) {
	found, err := s.Contests.Catalog.Contest(c, in.Slug)
	if err != nil {
		return wire.Created{}, err
	}
	return created(s.Contests.Questions.Ask(c, c.user, found, in.Body.Body))
}
