package admin

import (
	"context"
	"io"
	"mime/multipart"
	"net/http"
	"net/url"
	"slices"
	"strconv"

	"github.com/a-h/templ"

	"github.com/botarena/botarena/internal/contest"
	"github.com/botarena/botarena/internal/contest/grades"
	"github.com/botarena/botarena/internal/locale"
	"github.com/botarena/botarena/internal/source"
	"github.com/botarena/botarena/web/ui"
)

var referenceSeedsLabel = locale.New("Seeds for each entrant")

func referencesPath(c contest.Contest) string { return contestPath(c.Slug) + "/references" }

func (p pages) references(w http.ResponseWriter, r *http.Request, c contest.Contest) error {
	bots, err := p.contests.Grades.References(r.Context(), ui.User(r.Context()), c)
	if err != nil {
		return err
	}
	return ui.Render(w, r, p.referencesPage(c, bots, ui.Form{Values: url.Values{"seeds": {strconv.Itoa(grades.DefaultSeeds)}}}))
}

func (p pages) addReference(w http.ResponseWriter, r *http.Request, c contest.Contest) error {
	ctx := r.Context()
	request, err := readReference(w, r)
	if err == nil {
		_, err = p.contests.Grades.AddReference(ctx, ui.User(ctx), c, request)
	}
	if err == nil {
		return ui.Redirect(w, r, referencesPath(c), locale.New("The reference bot is added."))
	}
	bots, listErr := p.contests.Grades.References(ctx, ui.User(ctx), c)
	if listErr != nil {
		return listErr
	}
	return ui.Refuse(w, r, err, func(f ui.Form) templ.Component { return p.referencesPage(c, bots, f) })
}

func readReference(w http.ResponseWriter, r *http.Request) (request grades.ReferenceRequest, err error) {
	uploaded, err := uploadedFiles(w, r)
	if err != nil {
		return request, err
	}
	f := fields{Values: r.Form}
	request = grades.ReferenceRequest{
		Name: f.Get("name"), Role: f.Get("role"), House: f.Get("house"), Entry: f.Get("entry"), Seeds: f.number("seeds", referenceSeedsLabel),
	}
	if f.err != nil || len(uploaded) == 0 {
		return request, f.err
	}
	request.Files, err = source.FromUpload(uploaded)
	return request, err
}

// readField adds a short field of a multipart form to r.Form.
func readField(w http.ResponseWriter, r *http.Request, part *multipart.Part) error {
	const longest = 4096
	value, err := io.ReadAll(http.MaxBytesReader(w, part, longest))
	if err != nil {
		return ui.Unreadable(err)
	}
	if !ui.IsText(string(value)) {
		return ui.NotText(part.FormName())
	}
	r.Form.Add(part.FormName(), string(value))
	return nil
}

func (p pages) removeReference(w http.ResponseWriter, r *http.Request, c contest.Contest) error {
	if err := p.contests.Grades.RemoveReference(r.Context(), ui.User(r.Context()), c, ui.PathID(r, "id")); err != nil {
		return err
	}
	return ui.Redirect(w, r, referencesPath(c), locale.New("The reference bot is removed."))
}

func houseChoices(ctx context.Context, c contest.Contest) []ui.Choice {
	choices := []ui.Choice{{Label: ui.Tr(ctx, "None: use the files")}}
	for _, house := range c.Game.HouseBots {
		if choice := (ui.Choice{Value: house.Name, Label: house.Name}); !slices.Contains(choices, choice) {
			choices = append(choices, choice)
		}
	}
	return choices
}

func roleChoices(ctx context.Context, c contest.Contest) (choices []ui.Choice) {
	for _, role := range c.Game.Roles {
		choices = append(choices, ui.Choice{Value: role.Name, Label: ui.In(ctx, role.Title)})
	}
	return choices
}

func roleTitle(ctx context.Context, c contest.Contest, name string) string {
	for _, role := range c.Game.Roles {
		if role.Name == name {
			return ui.In(ctx, role.Title)
		}
	}
	return name
}
