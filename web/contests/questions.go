package contests

import (
	"net/http"
	"time"

	"github.com/a-h/templ"

	"github.com/botarena/botarena/internal/contest"
	"github.com/botarena/botarena/internal/locale"
	"github.com/botarena/botarena/internal/problem"
	"github.com/botarena/botarena/web/markdown"
	"github.com/botarena/botarena/web/parts"
	"github.com/botarena/botarena/web/ui"
)

// question is a question with its answer rendered.
type question struct {
	contest.Question
	answer markdown.Document
}

// showQuestions answers with the page, on which a refusal, unless nil, stands at the form that the path names.
func (p pages) showQuestions(w http.ResponseWriter, r *http.Request, c contest.Contest, refusal error) error {
	ctx := r.Context()
	stored, err := p.contests.Questions.List(ctx, ui.User(ctx), c)
	if err != nil {
		return err
	}
	listed := make([]question, len(stored))
	for i, one := range stored {
		listed[i].Question = one
		listed[i].answer, err = p.document(ctx, one.Answer)
		if err != nil {
			return err
		}
	}
	if refusal == nil {
		return ui.Render(w, r, questionsPage(c, listed, nil))
	}
	return ui.Refuse(w, r, refusal, func(f ui.Form) templ.Component {
		return questionsPage(c, listed, map[int64]ui.Form{ui.PathID(r, "id"): f})
	})
}

func (p pages) questions(w http.ResponseWriter, r *http.Request, c contest.Contest) error {
	return p.showQuestions(w, r, c, nil)
}

func (p pages) ask(w http.ResponseWriter, r *http.Request, c contest.Contest) error {
	if _, err := p.contests.Questions.Ask(r.Context(), ui.User(r.Context()), c, r.PostForm.Get("body")); err != nil {
		return p.showQuestions(w, r, c, err)
	}
	return ui.Redirect(w, r, parts.QuestionsPath(c.Slug), locale.New("Your question is sent. The contest's pages will tell you when it is answered."))
}

func (p pages) answer(w http.ResponseWriter, r *http.Request, c contest.Contest) error {
	err := p.contests.Questions.Answer(r.Context(), ui.User(r.Context()), c, ui.PathID(r, "id"), r.PostForm.Get("answer"), r.PostForm.Get("to") == "all")
	if problem.Is(err, problem.Invalid) {
		return p.showQuestions(w, r, c, err)
	}
	if err != nil {
		return err
	}
	return ui.Redirect(w, r, parts.QuestionsPath(c.Slug), locale.New("The answer is sent."))
}

func (p pages) deleteQuestion(w http.ResponseWriter, r *http.Request, c contest.Contest) error {
	if err := p.contests.Questions.Delete(r.Context(), ui.User(r.Context()), c, ui.PathID(r, "id")); err != nil {
		return err
	}
	return ui.Redirect(w, r, parts.QuestionsPath(c.Slug), locale.New("The question is deleted."))
}

// readNews leads back to the page that pointed the news out.
func (p pages) readNews(w http.ResponseWriter, r *http.Request, c contest.Contest) error {
	const longerThanATerm = 365 * 24 * time.Hour
	ui.SetCookie(w, r, parts.NewsCookie(c), parts.NewsRead(r.Context(), ui.FormID(r, "until")), longerThanATerm)
	return ui.Redirect(w, r, ui.With(r.Context()), locale.Text{})
}
