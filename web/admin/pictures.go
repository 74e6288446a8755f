package admin

import (
	"context"
	"maps"
	"net/http"
	"path"
	"slices"
	"strings"

	"github.com/a-h/templ"

	"github.com/botarena/botarena/internal/contest"
	"github.com/botarena/botarena/internal/locale"
	"github.com/botarena/botarena/internal/problem"
	"github.com/botarena/botarena/web/ui"
)

// addPicture stores the one file of a form. It returns the picture's name, and the Markdown that shows it.
func (p pages) addPicture(w http.ResponseWriter, r *http.Request, c contest.Contest) (name, markdown string, err error) {
	files, err := uploadedFiles(w, r)
	if err != nil {
		return "", "", err
	}
	if len(files) != 1 {
		return "", "", problem.New(problem.Invalid, "choose one picture to upload")
	}
	fileName := slices.Collect(maps.Keys(files))[0]
	name, err = p.contests.Pictures.Add(r.Context(), ui.User(r.Context()), c, files[fileName])
	return name, pictureMarkdown(c, name, strings.TrimSuffix(fileName, path.Ext(fileName))), err
}

func pictureMarkdown(c contest.Contest, name, description string) string {
	description = strings.NewReplacer("[", "(", "]", ")", `\`, " ", "`", "'", "\n", " ").Replace(description)
	return "![" + description + "](" + contest.PicturesPath(c.Slug) + name + ")"
}

func (p pages) loadPictures(ctx context.Context, c contest.Contest) (formPage, error) {
	stored, err := p.contests.Pictures.List(ctx, ui.User(ctx), c)
	return func(f ui.Form) templ.Component { return picturesPage(c, stored, f) }, err
}

func (p pages) pictures(w http.ResponseWriter, r *http.Request, c contest.Contest) error {
	page, err := p.loadPictures(r.Context(), c)
	return respond(w, r, page, err, nil)
}

// uploadPicture also puts the picture at the end of the description, where its author sees how to place it.
func (p pages) uploadPicture(w http.ResponseWriter, r *http.Request, c contest.Contest) error {
	name, markdown, refusal := p.addPicture(w, r, c)
	if refusal == nil {
		refusal = p.contests.Settings.Update(r.Context(), ui.User(r.Context()), c, func(s contest.AllSettings) (contest.AllSettings, error) {
			s.Description = withPicture(s.Description, name, markdown)
			return s, nil
		})
	}
	if refusal == nil {
		return ui.Redirect(w, r, contestPath(c.Slug)+"/pictures", locale.New("The picture is uploaded, and stands at the end of the text."))
	}
	page, err := p.loadPictures(r.Context(), c)
	return respond(w, r, page, err, refusal)
}

func withPicture(text, name, markdown string) string {
	if strings.Contains(text, name) {
		return text
	}
	return text + "\n\n" + markdown
}

func (p pages) deletePicture(w http.ResponseWriter, r *http.Request, c contest.Contest) error {
	if err := p.contests.Pictures.Delete(r.Context(), ui.User(r.Context()), c, ui.PathText(r, "picture")); err != nil {
		return err
	}
	return ui.Redirect(w, r, contestPath(c.Slug)+"/pictures", locale.New("The picture is deleted."))
}
