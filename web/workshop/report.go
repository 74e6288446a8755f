package workshop

import (
	"context"
	"fmt"
	"net/http"
	"slices"
	"time"

	"github.com/botarena/botarena/internal/contest"
	"github.com/botarena/botarena/internal/contest/workshop"
	"github.com/botarena/botarena/internal/diagnostic"
	"github.com/botarena/botarena/web/ui"
)

const (
	// maxWaitSeconds stays below the time after which proxies close a silent request.
	maxWaitSeconds = 20
	recentShown    = 12
)

// report is what the screen says of one match.
type report struct {
	workshop.Result
	desk     *workshop.Desk
	recent   []workshop.Played
	noWorker bool
	// isOffered means that a bot can be written in LooksLike here.
	isOffered bool
}

// result answers once the match is over, or after ?wait= seconds.
func (p pages) result(w http.ResponseWriter, r *http.Request) error {
	d, err := p.desk(r)
	if err != nil {
		return err
	}
	found, err := p.report(r.Context(), d, ui.FormID(r, "match"), time.Duration(min(ui.FormID(r, "wait"), maxWaitSeconds))*time.Second)
	if err != nil {
		return err
	}
	return ui.Render(w, r, found.view())
}

func (p pages) report(ctx context.Context, d *workshop.Desk, matchID int64, patience time.Duration) (*report, error) {
	result, err := d.Result(ctx, ui.User(ctx), matchID, patience)
	if err != nil {
		return nil, err
	}
	if result.ContestID != d.Contest.ID {
		return nil, ui.NoSuchPage()
	}
	found := &report{Result: result, desk: d}
	if result.LooksLike != nil {
		offered, err := d.Offered(ctx)
		if err != nil {
			return nil, err
		}
		found.isOffered = slices.Contains(offered, result.LooksLike)
	}
	found.recent, err = d.Recent(ctx, recentShown)
	if err != nil || result.Over() {
		return found, err
	}
	backlog, err := p.cache.Backlog(ctx)
	found.noWorker = backlog.Workers == 0
	return found, err
}

// again is the setup that plays the match again. A reader who has no bot in it takes the first seat of a role.
func (r *report) again(setup contest.PlaySetup, role string) contest.PlaySetup {
	c, seat := r.desk.Contest, r.Seat
	if seat < 0 {
		seat = slices.Index(c.Seating(role, 1, 0), 1)
	}
	for _, division := range c.DivisionsOf(r.League) {
		if division.Role == c.Game.RoleOf(seat).Name {
			setup.Division = division.Name
		}
	}
	seats := r.SubmissionIDs()
	own := seats[seat]
	setup.Seat, setup.Seed, setup.Opponents = seat+1, r.Seed, slices.Delete(seats, seat, seat+1)
	for i, id := range setup.Opponents {
		if id == own && r.Revision != 0 {
			setup.Opponents[i] = contest.Itself
		}
	}
	return setup
}

var markTones = map[diagnostic.Severity]string{diagnostic.Error: "bad", diagnostic.Warning: "warn"}

var markSigns = map[diagnostic.Severity]string{diagnostic.Error: "✕", diagnostic.Warning: "!", diagnostic.Info: "↳"}

func placeOf(mark diagnostic.Mark) string { return fmt.Sprintf("%s:%d", mark.Path, mark.Line) }
