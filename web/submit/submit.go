// Package submit has the one form by which code comes in: pasted, uploaded or named by its URL, to be ranked or only tried.
package submit

import (
	"cmp"
	"context"
	"net/http"
	"slices"
	"strings"
	"time"

	"github.com/a-h/templ"
	"github.com/go-chi/chi/v5"

	"github.com/botarena/botarena/internal/contest"
	"github.com/botarena/botarena/internal/contest/services"
	"github.com/botarena/botarena/internal/contest/submissions"
	"github.com/botarena/botarena/internal/detect"
	"github.com/botarena/botarena/internal/identity"
	"github.com/botarena/botarena/internal/limit"
	"github.com/botarena/botarena/internal/locale"
	"github.com/botarena/botarena/internal/problem"
	"github.com/botarena/botarena/internal/source"
	"github.com/botarena/botarena/web/cache"
	"github.com/botarena/botarena/web/parts"
	"github.com/botarena/botarena/web/ui"
)

// The values of the field "origin". Kept is the files of the earlier submission in the field "from".
const (
	pasted   = "paste"
	linked   = "url"
	uploaded = "upload"
	kept     = "kept"
)

type pages struct {
	contests *services.Services
	cache    *cache.Cache
}

// Routes adds the form to a router.
func Routes(router chi.Router, contests *services.Services, shared *cache.Cache) {
	p := pages{contests, shared}
	router.Method(http.MethodGet, "/contests/{slug}/submit", ui.Heavy(p.show))
	// This is no ui.Handler, which would read the body into memory.
	router.Post("/contests/{slug}/submit", func(w http.ResponseWriter, r *http.Request) {
		if err := p.receive(w, r); err != nil {
			ui.Fail(w, r, err)
		}
	})
}

func (p pages) show(w http.ResponseWriter, r *http.Request) error {
	ctx := r.Context()
	c, err := p.contests.Catalog.Contest(ctx, ui.PathText(r, "slug"))
	err = cmp.Or(err, identity.RequireUser(ui.User(ctx)), c.CheckPlayable())
	if err != nil {
		return err
	}
	f, err := p.form(r, c)
	if err != nil {
		return err
	}
	if err := p.prefill(r, &f); err != nil {
		return err
	}
	return ui.Render(w, r, submitPage(f, ui.Form{Values: r.Form}))
}

// receive reads the whole form before it waits for its turn, so that a slow upload holds up nobody else.
func (p pages) receive(w http.ResponseWriter, r *http.Request) error {
	ctx := r.Context()
	c, err := p.contests.Catalog.Contest(ctx, contest.Storable(ui.PathText(r, "slug")))
	if err != nil {
		return err
	}
	job, err := ui.BeginJob(r)
	if err != nil {
		return err
	}
	defer job.Close()
	reading := time.Now()
	refusal := cmp.Or(identity.RequireUser(ui.User(ctx)), receiveBody(w, r, job), c.CheckPlayable())
	// Unless it is refused, the submission has arrived: its last byte is in, and it has waited for nothing.
	// What the server took before it began to read, as for a database connection in a rush, is not the sender's time.
	came := ui.VisitOf(ctx).Received.Add(time.Since(reading))
	var arrival *submissions.Arrival
	if refusal == nil {
		arrival, refusal = p.contests.Submissions.Arrive(ctx, ui.User(ctx), c, came)
	}
	if arrival != nil {
		defer arrival.Close(ctx)
	}

	if err := job.Wait(ctx, job.BodyLane()); err != nil {
		return err
	}
	files, parseErr := parseBody(r, job)
	refusal = cmp.Or(refusal, parseErr)
	var result outcome
	if refusal == nil {
		result, refusal = p.act(r, job, c, arrival, files)
	}
	if err := p.answer(job, r, c, result, refusal); err != nil {
		return err
	}
	return job.Send(w)
}

// outcome is what came of a form that was not refused.
type outcome struct {
	// next is the page to go on to, or empty after a check.
	next string
	// found, unless nil, is what a check detected.
	found *detect.Result
	note  locale.Text
}

// act does what the pressed button asks: "check" what would be built, "try" it, or else submit it.
func (p pages) act(r *http.Request, job *limit.Job, c contest.Contest, arrival *submissions.Arrival, files source.Files) (result outcome, err error) {
	ctx := r.Context()
	if files.IsArchive() || r.Form.Get("origin") == kept {
		if err := job.Wait(ctx, limit.Uploads); err != nil {
			return result, err
		}
	}
	request, err := p.request(r, files)
	if err != nil {
		return result, err
	}
	request.Divisions, result.note = p.playableDivisions(c, request)
	switch r.Form.Get("intent") {
	case "check":
		result.found, err = p.check(ctx, c, request)
	case "try":
		result.note = locale.Text{} // a try-out enters no division
		result.next, err = p.try(r, c, arrival, request)
	default:
		result.next, err = p.submit(ctx, arrival, request)
	}
	return result, err
}

func (p pages) answer(w http.ResponseWriter, r *http.Request, c contest.Contest, result outcome, refusal error) error {
	if refusal == nil && result.next != "" {
		return ui.Redirect(w, r, result.next, result.note)
	}
	f, err := p.form(r, c)
	if err != nil {
		return err
	}
	f.found, f.note = result.found, result.note
	// What a check finds wrong is its answer, and no failure of the request.
	if refusal == nil || r.Form.Get("intent") == "check" && problem.From(refusal) != nil {
		return ui.Render(w, r, submitPage(f, ui.Form{Values: r.Form, Problem: problem.From(refusal)}))
	}
	return ui.Refuse(w, r, refusal, func(typed ui.Form) templ.Component { return submitPage(f, typed) })
}

func (p pages) request(r *http.Request, files source.Files) (request submissions.Request, err error) {
	ctx, typed := r.Context(), r.Form
	request = submissions.Request{
		Bot: typed.Get("bot"), Divisions: typed["division"], Language: typed.Get("language"), Entry: strings.TrimSpace(typed.Get("entry")),
		Public: typed.Get("public") == "yes", InviteCode: typed.Get("invite"), Owner: strings.TrimSpace(typed.Get("owner")),
	}
	for line := range strings.Lines(typed.Get("include")) {
		if path := strings.TrimSpace(line); path != "" {
			request.Include = append(request.Include, path)
		}
	}
	switch typed.Get("origin") {
	case linked:
		request.URL = strings.TrimSpace(typed.Get("url"))
		if request.URL == "" {
			err = problem.New(problem.Invalid, "give the URL of a GitHub repository, folder, file or gist")
		}
	case uploaded:
		if len(files) == 0 {
			return request, problem.New(problem.Invalid, "choose a file, several files or a zip to upload")
		}
		request.Files, err = source.FromUpload(files, request.Include...)
	case kept:
		request.Files, err = p.contests.Submissions.Source(ctx, ui.User(ctx), ui.FormID(r, "from"))
	default:
		// Browsers send every line end of a text field as CRLF.
		request.Files, err = source.FromPaste([]byte(strings.ReplaceAll(typed.Get("source"), "\r\n", "\n")))
		request.Entry, request.Include = "", nil
	}
	return request, err
}

// check finds the language and entry point, and stores nothing. A URL's are only known once it is fetched.
func (p pages) check(ctx context.Context, c contest.Contest, request submissions.Request) (*detect.Result, error) {
	if request.URL != "" {
		_, err := source.ParseURL(request.URL)
		return nil, err
	}
	var found *detect.Result
	for i, division := range c.Game.Divisions {
		if !slices.Contains(request.Divisions, division.Name) && (i > 0 || len(request.Divisions) > 0) {
			continue
		}
		var err error
		found, err = p.contests.Submissions.Examine(c, division.Role, request)
		if err != nil {
			return nil, err
		}
	}
	if found == nil {
		return nil, nil
	}
	return found, p.contests.Submissions.CheckLanguage(ctx, c, found.Language)
}

func (p pages) submit(ctx context.Context, arrival *submissions.Arrival, request submissions.Request) (next string, err error) {
	ids, err := p.contests.Submissions.Submit(ctx, ui.User(ctx), arrival, request)
	if err != nil {
		return "", err
	}
	return parts.SubmissionsPath(ids), nil
}
