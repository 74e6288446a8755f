package workshop

import (
	"cmp"
	"context"
	"errors"
	"io"
	"net/http"
	"strconv"
	"strings"
	"time"

	"github.com/a-h/templ"

	"github.com/botarena/botarena/internal/contest"
	"github.com/botarena/botarena/internal/contest/submissions"
	"github.com/botarena/botarena/internal/contest/workshop"
	"github.com/botarena/botarena/internal/locale"
	"github.com/botarena/botarena/internal/problem"
	"github.com/botarena/botarena/web/parts"
	"github.com/botarena/botarena/web/ui"
)

// maxFormBytes fits the longest editable file with every byte escaped.
const maxFormBytes = 3*maxEditableBytes + 64<<10

// outcome is what came of a pressed button.
type outcome struct {
	Match       int64   `json:"match,omitempty"`
	Submissions []int64 `json:"submissions,omitempty"`
}

// receive takes the page's form. The script sends it without the source, which it has saved already.
func (p pages) receive(w http.ResponseWriter, r *http.Request) error {
	if r.Header.Get("Botarena-Script") != "" {
		return forScript(p.withForm(p.answerScript))(w, r)
	}
	return p.withForm(p.answerForm)(w, r)
}

// formHandler gets a parsed form, and the arrival of one that submits, or else the reason why it has none.
type formHandler func(w http.ResponseWriter, r *http.Request, arrival *submissions.Arrival, arrivalErr error) error

func (p pages) withForm(handle formHandler) ui.Handler {
	return func(w http.ResponseWriter, r *http.Request) error {
		ctx, reading := r.Context(), time.Now()
		job, err := readBody(w, r, maxFormBytes)
		if err != nil {
			return err
		}
		defer job.Close()
		// The address says whether it submits, so that its time is recorded before it waits for its turn.
		var arrival *submissions.Arrival
		var arrivalErr error
		if r.URL.Query().Get("intent") == "submit" {
			arrival, arrivalErr = p.arrive(r, ui.VisitOf(ctx).Received.Add(time.Since(reading)))
		}
		if arrival != nil {
			defer arrival.Close(ctx)
		}
		if err := job.Wait(ctx, job.BodyLane()); err != nil {
			return err
		}
		r.Body = io.NopCloser(job.Body())
		if err := ui.ParseForm(job, r, maxFormBytes); err != nil {
			return err
		}
		if err := handle(job, r, arrival, arrivalErr); err != nil {
			return err
		}
		return job.Send(w)
	}
}

func (p pages) arrive(r *http.Request, came time.Time) (*submissions.Arrival, error) {
	c, err := p.contest(r)
	if err != nil {
		return nil, err
	}
	return p.contests.Submissions.Arrive(r.Context(), ui.User(r.Context()), c, came)
}

func (p pages) answerScript(w http.ResponseWriter, r *http.Request, arrival *submissions.Arrival, arrivalErr error) error {
	d, err := p.desk(r)
	if err := cmp.Or(err, arrivalErr); err != nil {
		return err
	}
	done, err := p.act(r, d, ui.FormID(r, "revision"), arrival)
	if err != nil {
		return err
	}
	return sendJSON(w, http.StatusOK, done)
}

// answerForm saves what was typed before it does anything else. If it cannot, it gives the text back.
func (p pages) answerForm(w http.ResponseWriter, r *http.Request, arrival *submissions.Arrival, arrivalErr error) error {
	revision := ui.FormID(r, "revision")
	d, err := p.desk(r)
	if err == nil && r.Form.Has("file") {
		revision, err = saveTyped(r, d)
	}
	switch {
	case err != nil && r.Form.Has("source"):
		return ui.Refuse(w, r, err, func(typed ui.Form) templ.Component { return unsavedPage(retryPath(r), typed, checkLogin(r) != nil) })
	case err != nil:
		return err
	}
	var done outcome
	refusal := arrivalErr
	if refusal == nil {
		done, refusal = p.act(r, d, revision, arrival)
	}
	if refusal != nil {
		s, err := p.screen(r, d)
		if err != nil {
			return err
		}
		return ui.Refuse(w, r, refusal, func(typed ui.Form) templ.Component { return s.page(typed.Problem) })
	}
	if len(done.Submissions) > 0 {
		return ui.Redirect(w, r, parts.SubmissionsPath(done.Submissions), locale.Text{})
	}
	return ui.Redirect(w, r, pathTo(d, "", "file", cmp.Or(r.Form.Get("open"), r.Form.Get("file"))), locale.Text{})
}

// retryPath is where a form was sent, without what it was to do after saving.
func retryPath(r *http.Request) string {
	query := r.URL.Query()
	query.Del("intent")
	query.Del("owner") // the reader has now been told if their team has changed
	return r.URL.EscapedPath() + "?" + query.Encode()
}

// saveTyped saves the one file that the form has. The field "shown" is the hash of the text that it started from.
// It returns the revision that the reader has seen.
func saveTyped(r *http.Request, d *workshop.Desk) (int64, error) {
	ctx, name := r.Context(), r.Form.Get("file")
	opened, err := d.Open(ctx)
	if err != nil {
		return 0, err
	}
	edit := workshop.Edit{Revision: opened.Revision, Contents: opened.Contents}
	current, _ := editable(name, opened.Files[name])
	typed := strings.ReplaceAll(r.Form.Get("source"), "\r\n", "\n") // as browsers send every line end
	if r.Form.Has("source") && typed != current && textHash(typed) != r.Form.Get("shown") {
		edit.Files[name] = []byte(typed)
		if textHash(current) != r.Form.Get("shown") {
			r.Form.Set("shown", textHash(current))
			r.Form.Set("overwrite", "yes")
			return 0, cmp.Or(d.SetAside(ctx, edit), errConflict)
		}
	}
	if r.Form.Get("overwrite") == "yes" {
		edit.Reason = contest.Conflicting
	}
	saved, err := d.Save(ctx, edit)
	if seen := ui.FormID(r, "revision"); seen != opened.Revision {
		return cmp.Or(seen, unseenRevision), err
	}
	return saved.Revision, err
}

// unseenRevision is that of a reader who saw no saved revision, when there is one by now.
const unseenRevision = -1

var errConflict error = problem.New(problem.Conflict,
	"this file was changed elsewhere while you edited it. Your text is kept in the history. Save it again to put it in place of the other, which is then kept too")

func textHash(text string) string { return workshop.Hash([]byte(text)) }

func (p pages) act(r *http.Request, d *workshop.Desk, revision int64, arrival *submissions.Arrival) (done outcome, err error) {
	ctx := r.Context()
	switch intent := r.Form.Get("intent"); {
	case arrival != nil:
		entry := workshop.Entry{Revision: revision, Divisions: r.Form["division"], Public: r.Form.Get("public") == "yes"}
		done.Submissions, err = d.Submit(ctx, arrival, entry)
	case r.Form.Has("restore"):
		err = restore(ctx, d, r.Form.Get("restore"), cmp.Or(r.Form.Get("plays_in"), d.Bot.Division))
	case intent == "join":
		err = p.contests.Settings.Join(ctx, ui.User(ctx), d.Contest, r.Form.Get("invite"))
	case intent == "play":
		done.Match, err = play(r, d)
	case r.Form.Has("opponent"):
		_, err = choose(r, d)
	case intent != "save":
		err = ui.Unreadable(errors.New("no button was pressed"))
	}
	return done, err
}

// play takes the latest revision, so that a teammate who is typing does not keep it from starting.
func play(r *http.Request, d *workshop.Desk) (int64, error) {
	setup, err := choose(r, d)
	if err != nil {
		return 0, err
	}
	return d.Play(r.Context(), setup)
}

func choose(r *http.Request, d *workshop.Desk) (setup contest.PlaySetup, err error) {
	opponents := r.Form["opponent"]
	if players := int(ui.FormID(r, "players")); players > 1 && players <= len(opponents) {
		opponents = opponents[:players-1]
	}
	setup = contest.PlaySetup{
		Division: r.Form.Get("plays_in"), Opponents: parts.ParseOpponents(d.Contest, opponents), Seat: parts.ParseSeat(r.Form.Get("seat")),
	}
	setup.Seed, err = parts.ParseSeed(r.Form.Get("seed"))
	if err != nil {
		return setup, err
	}
	return setup, d.Choose(r.Context(), setup)
}

// restore replaces the working copy by "starter:LANGUAGE", "version:ID", "former:BOT_ID" or "snapshot:ID",
// or by itself as another language: "language:LANGUAGE:ENTRY".
func restore(ctx context.Context, d *workshop.Desk, origin, division string) (err error) {
	var contents workshop.Contents
	switch kind, which, _ := strings.Cut(origin, ":"); kind {
	case "starter":
		contents, err = d.Starter(which, division)
	case "language":
		language, entry, _ := strings.Cut(which, ":")
		contents, err = d.InLanguage(ctx, entry, language)
	case "version":
		contents, err = d.Version(ctx, ui.ParseID(which))
	case "former":
		contents, err = d.Former(ctx, ui.ParseID(which))
	default:
		contents, err = d.Snapshot(ctx, ui.ParseID(which))
	}
	if err != nil {
		return err
	}
	_, err = d.Replace(ctx, contents, 0)
	return err
}

func seedText(seed *int64) string {
	if seed == nil {
		return ""
	}
	return strconv.FormatInt(*seed, 10)
}
