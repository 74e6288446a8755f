package bots

import (
	"cmp"
	"net/http"
	"slices"

	"github.com/botarena/botarena/internal/contest"
	"github.com/botarena/botarena/internal/contest/matches"
	"github.com/botarena/botarena/internal/identity"
	"github.com/botarena/botarena/internal/locale"
	"github.com/botarena/botarena/web/parts"
	"github.com/botarena/botarena/web/ui"
)

func rematchPath(r contest.Rematch) string {
	return parts.BotPath(r.BotID) + "/rematches/" + parts.ID(r.ID)
}

func (p pages) startRematch(w http.ResponseWriter, r *http.Request) error {
	ctx := r.Context()
	b, err := p.profile(r)
	if err := cmp.Or(err, identity.RequireUser(ui.User(ctx))); err != nil {
		return err
	}
	draft, err := p.contests.Workshop.Draft(ctx, ui.User(ctx), b.ID)
	if err != nil {
		return err
	}
	id, err := p.contests.Matches.StartRematch(ctx, ui.User(ctx), b.version.ID, draft)
	if err != nil {
		return err
	}
	return ui.Redirect(w, r, rematchPath(contest.Rematch{ID: id, BotID: b.ID}), locale.Text{})
}

func (p pages) stopRematch(w http.ResponseWriter, r *http.Request) error {
	ctx, id := r.Context(), ui.PathID(r, "rematch")
	bot, err := p.contests.Submissions.Bot(ctx, ui.PathID(r, "id"))
	if err != nil {
		return err
	}
	if err := p.contests.Matches.StopRematch(ctx, ui.User(ctx), bot, id); err != nil {
		return err
	}
	return ui.Redirect(w, r, rematchPath(contest.Rematch{ID: id, BotID: bot.ID}), locale.Text{})
}

// rematchView is what became of a version's lost matches.
type rematchView struct {
	profile
	rematch      contest.Rematch
	older, newer contest.Submission
	// played has the matches that changed most first.
	played []matches.Change
	// These count the matches that are now won or drawn, those that are still lost, and those without a result.
	mended, stillLost, faults, waiting, calledOff int
	noWorker                                      bool
}

func (p pages) rematch(w http.ResponseWriter, r *http.Request) (err error) {
	ctx := r.Context()
	var v rematchView
	v.profile, err = p.profile(r)
	if err != nil {
		return err
	}
	v.rematch, err = p.contests.Matches.Rematch(ctx, ui.User(ctx), v.Bot, ui.PathID(r, "rematch"))
	if err != nil {
		return err
	}
	v.older, err = p.contests.Submissions.Brief(ctx, ui.User(ctx), v.rematch.OldID)
	if err != nil {
		return err
	}
	v.newer, err = p.contests.Submissions.Brief(ctx, ui.User(ctx), v.rematch.NewID)
	if err != nil {
		return err
	}
	changes, err := p.contests.Matches.Changes(ctx, v.rematch)
	if err != nil {
		return err
	}
	v.count(changes)
	backlog, err := p.cache.Backlog(ctx)
	if err != nil {
		return err
	}
	v.noWorker = backlog.Workers == 0
	return ui.Render(w, r, rematchPage(v))
}

func (v *rematchView) count(changes []matches.Change) {
	for _, change := range changes {
		switch again := change.Again; {
		case again.Status == contest.MatchPending:
			v.waiting++
		case again.Players == nil:
			v.calledOff++
		default:
			v.addPlayed(change)
		}
	}
	slices.SortStableFunc(v.played, func(a, b matches.Change) int {
		return cmp.Or(cmp.Compare(placesGained(b), placesGained(a)), cmp.Compare(pointsGained(b), pointsGained(a)))
	})
}

func (v *rematchView) addPlayed(change matches.Change) {
	v.played = append(v.played, change)
	own := change.Again.Players[change.Seat]
	if own.Rank == 1 {
		v.mended++
	} else {
		v.stillLost++
	}
	if own.Faulted() {
		v.faults++
	}
}

func placesGained(c matches.Change) float64 { return c.Again.Share(c.Seat) - c.Lost.Share(c.Seat) }

// pointsGained is the change in the lead over the best opponent.
func pointsGained(c matches.Change) int {
	lead := func(m contest.Match) int { return m.Players[c.Seat].Score - m.BestOpponent(c.Seat).Score }
	return lead(c.Again) - lead(c.Lost)
}
