package api

import (
	"net/http"

	"github.com/botarena/botarena/internal/api/wire"
	"github.com/botarena/botarena/internal/contest"
)

type partsInput struct {
	Slug string `path:"slug"`
	A    string `query:"a" required:"true" doc:"A key from the report."`
	B    string `query:"b" required:"true"`
}

func (s *server) addIntegrity() {
	answer(s, route{
		id: "get-similarity", pattern: "GET /contests/{slug}/similarity", access: organisers, summary: "The pairs whose source is most alike", weight: heavyView,
	}, s.getSimilarity)
	answer(s, route{
		id: "get-matching-parts", pattern: "GET /contests/{slug}/similarity/parts", access: organisers, summary: "Where two sources match", weight: heavyView,
	}, s.getMatchingParts)
	perform(s, route{
		id: "check-answers", pattern: "POST /contests/{slug}/answers", access: organisers,
		summary: "Give every bot the same recorded inputs", status: http.StatusAccepted, weight: heavyView,
	}, s.checkAnswers)
	answer(s, route{id: "get-answers", pattern: "GET /contests/{slug}/answers", access: organisers, summary: "The pairs that answered them alike"}, s.getAnswers)
}

func comparedOf(bot contest.Compared) wire.Compared {
	return wire.Compared{Key: bot.Key, SubmissionID: bot.SubmissionID, Bot: bot.Bot, Owner: bot.Owner, Role: bot.Role, Contest: bot.Contest}
}

func similarPairOf(pair contest.SimilarPair) wire.SimilarPair {
	return wire.SimilarPair{A: comparedOf(pair.A), B: comparedOf(pair.B), Score: pair.Score}
}

func (s *server) getSimilarity(c caller, in *bySlug) (wire.SimilarityReport, error) {
	found, err := s.Contests.Catalog.Contest(c, in.Slug)
	if err != nil {
		return wire.SimilarityReport{}, err
	}
	report, err := s.Contests.Integrity.Similarity(c, c.user, found)
	return wire.SimilarityReport{Pairs: each(report.Pairs, similarPairOf), Entrants: report.Entrants, House: report.House, Earlier: report.Earlier}, err
}

func (s *server) getMatchingParts(c caller, in *partsInput) (wire.MatchingParts, error) {
	found, err := s.Contests.Catalog.Contest(c, in.Slug)
	if err != nil {
		return wire.MatchingParts{}, err
	}
	matching, err := s.Contests.Integrity.Parts(c, c.user, found, in.A, in.B)
	return wire.MatchingParts{More: matching.More, Parts: each(matching.Parts, func(part [2]contest.Excerpt) wire.MatchingPart {
		return wire.MatchingPart{A: wire.Excerpt(part[0]), B: wire.Excerpt(part[1])}
	})}, err
}

func (s *server) checkAnswers(c caller, in *bySlug) error {
	found, err := s.Contests.Catalog.Contest(c, in.Slug)
	if err != nil {
		return err
	}
	return s.Contests.Integrity.CheckAnswers(c, c.user, found)
}

func (s *server) getAnswers(c caller, in *bySlug) (wire.AnswersReport, error) {
	found, err := s.Contests.Catalog.Contest(c, in.Slug)
	if err != nil {
		return wire.AnswersReport{}, err
	}
	report, err := s.Contests.Integrity.Answers(c, c.user, found)
	return wire.AnswersReport{
		StartedAt: report.StartedAt, Done: report.Done, Total: report.Total, Silent: each(report.Silent, comparedOf),
		Pairs: each(report.Pairs, func(pair contest.AlikePair) wire.AlikePair {
			return wire.AlikePair{SimilarPair: similarPairOf(pair.SimilarPair), Asked: pair.Asked, Same: pair.Same, Telling: pair.Telling}
		}),
	}, err
}
