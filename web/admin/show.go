package admin

import (
	"net/http"
	"net/url"
	"slices"
	"strconv"
	"time"

	"github.com/a-h/templ"

	"github.com/botarena/botarena/internal/contest"
	"github.com/botarena/botarena/internal/locale"
	"github.com/botarena/botarena/web/parts"
	"github.com/botarena/botarena/web/ui"
)

var (
	topLabel    = locale.New("Places to reveal one by one")
	freezeLabel = locale.New("Freeze at")
)

// finale is a contest's freeze and its show.
type finale struct {
	contest.Contest
	freezeAt *time.Time
	scene    contest.Scene
	// showable are the reruns that have finished or been published, newest first.
	showable []contest.Rerun
}

func (f finale) frozen() bool { return f.freezeAt != nil && !f.freezeAt.After(time.Now()) }

func showPath(slug string) string { return contestPath(slug) + "/show" }

func (p pages) loadFinale(r *http.Request, c contest.Contest) (f finale, err error) {
	ctx := r.Context()
	f.Contest = c
	f.freezeAt, err = p.contests.Shows.FreezeTime(ctx, c)
	if err != nil {
		return f, err
	}
	f.scene, err = p.contests.Shows.Scene(ctx, c)
	if err != nil {
		return f, err
	}
	reruns, err := p.contests.Reruns.List(ctx, ui.User(ctx), c)
	f.showable = slices.DeleteFunc(reruns, func(rerun contest.Rerun) bool { return !rerun.Showable() })
	return f, err
}

func (p pages) finale(w http.ResponseWriter, r *http.Request, c contest.Contest) error {
	f, err := p.loadFinale(r, c)
	if err != nil {
		return err
	}
	values := url.Values{"top": {strconv.Itoa(contest.DefaultShowTop)}, "rerun": {r.Form.Get("rerun")}, "at": {timeValue(f.freezeAt)}, zoneField: {"UTC"}}
	return ui.Render(w, r, finalePage(f, ui.Form{Values: values}))
}

// answerFinale goes on to a path, or shows the page again with what was typed and why it was refused.
func (p pages) answerFinale(w http.ResponseWriter, r *http.Request, c contest.Contest, refusal error, next string) error {
	if refusal == nil {
		return ui.Redirect(w, r, next, locale.Text{})
	}
	f, err := p.loadFinale(r, c)
	if err != nil {
		return err
	}
	if !r.Form.Has("top") {
		r.Form.Set("top", strconv.Itoa(contest.DefaultShowTop))
	}
	return ui.Refuse(w, r, refusal, func(form ui.Form) templ.Component { return finalePage(f, form) })
}

// freeze takes an empty time for now.
func (p pages) freeze(w http.ResponseWriter, r *http.Request, c contest.Contest) error {
	f := fields{Values: r.Form}
	at := f.time("at", freezeLabel, nil)
	if f.err == nil {
		f.err = p.contests.Shows.Freeze(r.Context(), ui.User(r.Context()), c, at)
	}
	return p.answerFinale(w, r, c, f.err, showPath(c.Slug))
}

func (p pages) unfreeze(w http.ResponseWriter, r *http.Request, c contest.Contest) error {
	return p.answerFinale(w, r, c, p.contests.Shows.Unfreeze(r.Context(), ui.User(r.Context()), c), showPath(c.Slug))
}

func (p pages) startShow(w http.ResponseWriter, r *http.Request, c contest.Contest) error {
	f := fields{Values: r.Form}
	top := f.number("top", topLabel)
	if f.err == nil {
		f.err = p.contests.Shows.Start(r.Context(), ui.User(r.Context()), c, ui.FormID(r, "rerun"), top)
	}
	return p.answerFinale(w, r, c, f.err, parts.ShowPath(c.Slug))
}

func (p pages) endShow(w http.ResponseWriter, r *http.Request, c contest.Contest) error {
	return p.answerFinale(w, r, c, p.contests.Shows.End(r.Context(), ui.User(r.Context()), c), showPath(c.Slug))
}

func (p pages) moveShow(w http.ResponseWriter, r *http.Request, c contest.Contest) error {
	f := fields{Values: r.Form}
	from, to := f.number("from", locale.Verbatim("from")), f.number("to", locale.Verbatim("to"))
	if f.err != nil {
		return f.err
	}
	if err := p.contests.Shows.Move(r.Context(), ui.User(r.Context()), c, from, to); err != nil {
		return err
	}
	return ui.Redirect(w, r, parts.ShowPath(c.Slug), locale.Text{})
}

func (p pages) playShow(w http.ResponseWriter, r *http.Request, c contest.Contest) error {
	number := func(name string) float64 {
		value, err := strconv.ParseFloat(r.Form.Get(name), 64)
		if err != nil {
			return -1 // which is out of range
		}
		return value
	}
	playback := contest.Playback{Position: number("position"), Playing: r.Form.Get("playing") == "true", Speed: number("speed")}
	if err := p.contests.Shows.Play(r.Context(), ui.User(r.Context()), c, int(ui.FormID(r, "step")), playback); err != nil {
		return err
	}
	w.WriteHeader(http.StatusNoContent)
	return nil
}
