package admin

import (
	"net/http"
	"net/url"
	"path"
	"strconv"
	"strings"

	"github.com/a-h/templ"

	"github.com/botarena/botarena/internal/contest"
	"github.com/botarena/botarena/internal/contest/games"
	"github.com/botarena/botarena/internal/locale"
	"github.com/botarena/botarena/internal/problem"
	"github.com/botarena/botarena/web/ui"
)

// proposalForm fills the form of an installation that is asking.
func proposalForm(v contest.Installation) ui.Form {
	if v.Status != contest.InstallAsking {
		return ui.Form{}
	}
	proposal := v.Proposal()
	values := url.Values{"name": {proposal.Name}, "title": {proposal.Title}, "sdk": {proposal.SDK}}
	for _, level := range proposal.Levels {
		values.Add("level", strconv.Itoa(level))
	}
	return ui.Form{Values: values}
}

func (p pages) confirmGame(w http.ResponseWriter, r *http.Request) error {
	ctx, id := r.Context(), ui.PathID(r, "id")
	confirmation, err := readConfirmation(w, r)
	if err == nil {
		err = p.contests.Games.Confirm(ctx, ui.User(ctx), id, confirmation)
	}
	if err == nil {
		return ui.Redirect(w, r, gameVersionPath(id), locale.Text{})
	}
	v, findErr := p.findGameVersion(ctx, id)
	if findErr != nil {
		return findErr
	}
	if v.Status != contest.InstallAsking {
		return err
	}
	return ui.Refuse(w, r, err, func(f ui.Form) templ.Component { return gameVersionPage(v, f) })
}

func readConfirmation(w http.ResponseWriter, r *http.Request) (confirmation games.Confirmation, err error) {
	confirmation.Files, err = uploadedFilesAs(w, r, func(field, name string) string {
		if strings.HasPrefix(field, "boss") {
			return field + path.Ext(name)
		}
		return name
	})
	if err != nil {
		return confirmation, err
	}
	confirmation.AcceptLicences = r.Form.Has("accept_licences")
	confirmation.Name, confirmation.Title, confirmation.SDK = r.Form.Get("name"), r.Form.Get("title"), r.Form.Get("sdk")
	for typed := range strings.FieldsSeq(strings.ReplaceAll(strings.Join(r.Form["level"], " ")+" "+r.Form.Get("other_levels"), ",", " ")) {
		level, err := strconv.Atoi(typed)
		if err != nil {
			return confirmation, problem.New(problem.Invalid, "%.40q is not the number of a level", typed)
		}
		confirmation.Levels = append(confirmation.Levels, level)
	}
	if len(confirmation.Levels) == 0 {
		return confirmation, problem.New(problem.Invalid, "choose at least one level")
	}
	return confirmation, nil
}

func (p pages) declineGame(w http.ResponseWriter, r *http.Request) error {
	id := ui.PathID(r, "id")
	if err := p.contests.Games.Decline(r.Context(), ui.User(r.Context()), id); err != nil {
		return err
	}
	return ui.Redirect(w, r, gameVersionPath(id), locale.Text{})
}
