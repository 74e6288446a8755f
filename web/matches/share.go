package matches

import (
	"context"
	"fmt"
	"html"
	"net/http"

	"github.com/botarena/botarena/internal/identity"
	"github.com/botarena/botarena/internal/picture"
	"github.com/botarena/botarena/internal/problem"
	"github.com/botarena/botarena/internal/shapes"
	"github.com/botarena/botarena/web/parts"
	"github.com/botarena/botarena/web/ui"
)

// embedPolicy is the site's, except that any page may frame this one and that it sends no form.
const embedPolicy = "default-src 'none'; script-src 'self'; style-src 'self'; img-src 'self' data:; connect-src 'self'; " +
	"base-uri 'none'; form-action 'none'"

// ownViewerEmbedPolicy also allows what a game's own viewer needs. frame.html refuses to show within another site, so
// here the viewer's frame is made in place, as in an offline page. It inherits this policy, and narrows it to no network.
const ownViewerEmbedPolicy = "default-src 'none'; script-src 'self' 'unsafe-inline' 'unsafe-eval' data: blob:; " +
	"style-src 'self' 'unsafe-inline'; img-src 'self' data: blob:; font-src data:; connect-src 'self' data: blob:; " +
	"base-uri 'none'; form-action 'none'"

// isPublic reports whether a visitor may see a match, so that it can be shared.
func (p pages) isPublic(ctx context.Context, v view) (bool, error) {
	if ui.User(ctx) == nil {
		return true, nil
	}
	_, err := p.contests.Matches.Match(identity.WithReader(ctx, &identity.Reader{}), nil, v.ID)
	if problem.From(err) != nil {
		return false, nil //nolint:nilerr // a refusal is the answer
	}
	return err == nil, err
}

// preview makes the link to a public match unfold, without its result.
func (v view) preview(ctx context.Context) {
	ui.SetPreview(ctx, ui.Preview{
		Description: ui.Tr(ctx, "Watch the replay of this match in %s.", v.contest.Name()),
		Picture:     parts.MatchPath(v.ID) + "/picture.png",
	})
}

// embedCode is the HTML that puts a match on another site's page.
func (v view) embedCode(ctx context.Context) string {
	return fmt.Sprintf(`<iframe src="%s" title="%s" width="800" height="450" style="max-width:100%%;border:0" allowfullscreen loading="lazy"></iframe>`,
		html.EscapeString(ui.VisitOf(ctx).Origin+parts.MatchPath(v.ID)+"/embed"), html.EscapeString(parts.Versus(ctx, v.Match)))
}

// findPlayed finds a match that has a result.
func (p pages) findPlayed(r *http.Request) (view, error) {
	v, err := p.find(r)
	if err == nil && v.Players == nil {
		err = problem.New(problem.NotFound, "this match has not been played, so it has no replay")
	}
	return v, err
}

func (p pages) theatre(w http.ResponseWriter, r *http.Request) error {
	v, err := p.findPlayed(r)
	if err != nil {
		return err
	}
	isPublic, err := p.isPublic(r.Context(), v)
	if err != nil {
		return err
	}
	if isPublic {
		v.preview(r.Context())
	}
	return ui.Render(w, r, theatrePage(v, false))
}

// embed is the only page that another site may frame.
func (p pages) embed(w http.ResponseWriter, r *http.Request) error {
	v, err := p.findPlayed(r)
	if err != nil {
		return err
	}
	// The match may have been played by an earlier version of the game, whose viewer it is shown with.
	played, err := p.contests.Matches.GameOf(r.Context(), v.Match)
	if err != nil {
		return err
	}
	w.Header().Set("Content-Security-Policy", embedPolicy)
	if played.OwnViewer {
		w.Header().Set("Content-Security-Policy", ownViewerEmbedPolicy)
		w.Header().Set("Connection-Allowlist", "(response-origin)")
	}
	ui.VisitOf(r.Context()).Theme = ui.KnownTheme(r.Form.Get("theme"))
	return ui.Render(w, r, theatrePage(v, true))
}

func (p pages) picture(w http.ResponseWriter, r *http.Request) error {
	v, err := p.findPlayed(r)
	if err != nil {
		return err
	}
	png, err := p.pictures.Get(r.Context(), teaserKey{v.ID, p.cache.Relabels()}, func(ctx context.Context) ([]byte, error) {
		position, err := p.earlyPosition(ctx, v)
		// A match whose replay is gone still has its players.
		if err != nil && problem.From(err) == nil {
			return nil, fmt.Errorf("sketch match %d: %w", v.ID, err)
		}
		var entrants []picture.Entrant
		for _, seat := range v.Seated {
			entrants = append(entrants, parts.Pictured(seat.Bot, seat.Owner))
		}
		return picture.Match(parts.PictureTitle(v.contest), entrants, position)
	})
	if err != nil {
		return err
	}
	parts.SendPicture(w, r, png)
	return nil
}

// earlyPosition draws the match a quarter of the way through, which gives nothing away. It has no shapes if the game draws none.
func (p pages) earlyPosition(ctx context.Context, v view) (shapes.Drawing, error) {
	replay, rules, err := p.replay(ctx, v)
	if err != nil {
		return shapes.Drawing{}, err
	}
	transcript, err := replay.Transcript(rules)
	if err != nil {
		return shapes.Drawing{}, err
	}
	early := len(transcript.Frames) / 4
	if sketcher, ok := transcript.Scene.(shapes.Sketcher); ok {
		return sketcher.Sketch(transcript.Frames[early])
	}
	return shapes.Last(transcript.Frames[:early+1]), nil
}
