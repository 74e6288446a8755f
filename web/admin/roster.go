package admin

import (
	"encoding/base64"
	"errors"
	"io"
	"net/http"
	"slices"

	"github.com/a-h/templ"

	"github.com/botarena/botarena/internal/contest"
	"github.com/botarena/botarena/internal/contest/participants"
	"github.com/botarena/botarena/internal/locale"
	"github.com/botarena/botarena/internal/problem"
	"github.com/botarena/botarena/internal/roster"
	"github.com/botarena/botarena/web/ui"
)

func rosterPath(slug string) string { return contestPath(slug) + "/roster" }

var fieldWords = map[roster.Field]locale.Text{
	roster.Ignored:    locale.New("Ignored"),
	roster.Name:       locale.New("Account name"),
	roster.RealName:   locale.New("Real name"),
	roster.FamilyName: locale.New("Family name"),
	roster.GivenName:  locale.New("Given name"),
	roster.StudentID:  locale.New("Student id"),
	roster.Team:       locale.New("Team"),
}

var rosterActionWords = map[participants.Action]struct {
	label locale.Text
	tone  ui.Tone
}{
	participants.Create:      {locale.New("New account"), ui.Good},
	participants.AddExisting: {locale.New("Existing account"), ui.Warn},
	participants.Update:      {locale.New("Updated##a participant"), ui.Good},
	participants.Keep:        {locale.New("Unchanged"), ui.Plain},
}

// preview is a file and what was understood of it. The page carries the file, so that nothing is stored before it is applied.
type preview struct {
	participants.Plan
	file participants.File
}

func (v preview) guessed() bool {
	return v.file.RealNames || slices.ContainsFunc(v.Columns, func(c roster.Column) bool { return c.Guessed })
}

func sheetChoices(names []string) (choices []ui.Choice) {
	for _, name := range names {
		choices = append(choices, ui.Choice{Value: name, Label: name})
	}
	return choices
}

// readRosterForm takes the file from an upload, or from the preview's hidden field.
func readRosterForm(w http.ResponseWriter, r *http.Request) (file participants.File, err error) {
	const mostBytes = 2 * roster.MaxBytes
	r.Body = http.MaxBytesReader(w, r.Body, mostBytes)
	err = r.ParseMultipartForm(mostBytes)
	if _, tooLarge := errors.AsType[*http.MaxBytesError](err); tooLarge {
		return file, roster.TooLarge()
	}
	if err != nil {
		return file, ui.Unreadable(err)
	}
	file.Options = roster.Options{Sheet: r.Form.Get("sheet"), RealNames: r.Form.Has("real_names")}
	if upload, _, missing := r.FormFile("file"); missing == nil {
		defer upload.Close()
		file.Content, err = io.ReadAll(upload)
	} else {
		file.Content, err = base64.StdEncoding.DecodeString(r.Form.Get("content"))
	}
	if err != nil {
		return file, ui.Unreadable(err)
	}
	return file, nil
}

// importRoster shows what a file would do. It applies it once the form carries the digest of that preview.
func (p pages) importRoster(w http.ResponseWriter, r *http.Request, c contest.Contest) error {
	file, err := readRosterForm(w, r)
	if err != nil {
		return p.refuseInClass(w, r, c, err)
	}
	return ui.Heavy(func(w http.ResponseWriter, r *http.Request) error {
		ctx := r.Context()
		digest := r.Form.Get("digest")
		if digest == "" {
			plan, err := p.contests.Participants.Preview(ctx, ui.User(ctx), c, file)
			return p.showPreview(w, r, c, preview{plan, file}, err)
		}
		plan, err := p.contests.Participants.Import(ctx, ui.User(ctx), c, file, digest)
		if err != nil {
			return p.showPreview(w, r, c, preview{plan, file}, err)
		}
		return ui.Redirect(w, r, participantsPath(c.Slug), locale.Sprintf("The roster is imported. New accounts: %d. Existing accounts added: %d. Updated: %d.",
			plan.Count(participants.Create), plan.Count(participants.AddExisting), plan.Count(participants.Update)))
	})(w, r)
}

func (p pages) showPreview(w http.ResponseWriter, r *http.Request, c contest.Contest, v preview, err error) error {
	if err == nil {
		r.Form.Set("sheet", v.Sheet)
		return ui.Render(w, r, previewPage(c, v, ui.Form{Values: r.Form}))
	}
	if refusal := problem.From(err); refusal != nil && len(refusal.Choices) > 0 {
		v.Sheets = refusal.Choices
	}
	if len(v.Sheets)+len(v.Lines) == 0 {
		return p.refuseInClass(w, r, c, err)
	}
	return ui.Refuse(w, r, err, func(f ui.Form) templ.Component { return previewPage(c, v, f) })
}
