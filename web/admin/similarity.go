package admin

import (
	"net/http"

	"github.com/botarena/botarena/internal/contest"
	"github.com/botarena/botarena/internal/locale"
	"github.com/botarena/botarena/web/parts"
	"github.com/botarena/botarena/web/ui"
)

func (p pages) similarity(w http.ResponseWriter, r *http.Request, c contest.Contest) error {
	report, err := p.contests.Integrity.Similarity(r.Context(), ui.User(r.Context()), c)
	if err != nil {
		return err
	}
	return ui.Render(w, r, similarityPage(c, report))
}

func partsPath(c contest.Contest, pair contest.SimilarPair) string {
	return parts.Query(contestPath(c.Slug)+"/similarity/parts", "a", pair.A.Key, "b", pair.B.Key)
}

func (p pages) matchingParts(w http.ResponseWriter, r *http.Request, c contest.Contest) error {
	found, err := p.contests.Integrity.Parts(r.Context(), ui.User(r.Context()), c, r.Form.Get("a"), r.Form.Get("b"))
	if err != nil {
		return err
	}
	return ui.Render(w, r, partsPage(c, found))
}

func (p pages) answers(w http.ResponseWriter, r *http.Request, c contest.Contest) error {
	report, err := p.contests.Integrity.Answers(r.Context(), ui.User(r.Context()), c)
	if err != nil {
		return err
	}
	return ui.Render(w, r, answersPage(c, report))
}

func (p pages) checkAnswers(w http.ResponseWriter, r *http.Request, c contest.Contest) error {
	if err := p.contests.Integrity.CheckAnswers(r.Context(), ui.User(r.Context()), c); err != nil {
		return err
	}
	return ui.Redirect(w, r, contestPath(c.Slug)+"/answers", locale.Text{})
}
