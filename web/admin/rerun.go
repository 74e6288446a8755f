package admin

import (
	"cmp"
	"context"
	"net/http"
	"net/url"
	"slices"
	"time"

	"github.com/botarena/botarena/internal/contest"
	"github.com/botarena/botarena/internal/contest/reruns"
	"github.com/botarena/botarena/internal/game"
	"github.com/botarena/botarena/internal/identity"
	"github.com/botarena/botarena/internal/locale"
	"github.com/botarena/botarena/internal/problem"
	"github.com/botarena/botarena/web/parts"
	"github.com/botarena/botarena/web/ui"
)

// rerunView is a rerun, with one page of one of its divisions.
type rerunView struct {
	reruns.Progress
	workload   workload
	pinnedLate []contest.Entrant
	omissions  []contest.Omission
	// present are the contest's leaderboards.
	present  []contest.Board
	division game.Division
	// run is zero until the entrants are fixed.
	run     contest.Run
	changes []contest.RankChange
	page    int
	more    bool
}

func (v rerunView) working() bool { return v.ClosedAt == nil && v.Status != contest.RerunFinished }

// canRollBack is false once a later rerun has been published over any of its leagues.
func (v rerunView) canRollBack() bool {
	replaced := func(run contest.Run) bool {
		return run.State != contest.RunCurrent && !slices.ContainsFunc(v.present, func(board contest.Board) bool { return board.Run.Counts(run.ID) })
	}
	return v.Status == contest.RerunPublished && !slices.ContainsFunc(v.Runs, replaced)
}

func (v rerunView) isFinal() bool {
	return slices.ContainsFunc(v.Runs, func(run contest.Run) bool { return run.Final })
}

// isFrozen reports whether a leaderboard that it would replace is frozen.
func (v rerunView) isFrozen() bool {
	return slices.ContainsFunc(v.present, func(board contest.Board) bool {
		return board.Run.FrozenAt != nil && slices.Contains(v.Request.Divisions, board.Division.Name)
	})
}

// divisions names those of the rerun that the game still has.
func (v rerunView) divisions() []string {
	return slices.DeleteFunc(slices.Clone(v.Request.Divisions), func(name string) bool { return !parts.HasDivision(v.Contest, name) })
}

func (p pages) rerun(w http.ResponseWriter, r *http.Request) (err error) {
	ctx, v := r.Context(), rerunView{page: ui.PageNumber(r)}
	v.Progress, err = p.contests.Reruns.Progress(ctx, ui.User(ctx), ui.PathID(r, "id"))
	if err != nil {
		return err
	}
	v.workload, err = p.contestWorkload(ctx, v.Contest)
	if err != nil {
		return err
	}
	v.present, err = p.contests.Standings.Boards(ctx, v.Contest)
	if err != nil {
		return err
	}
	// A URL that was still pending at the start is pinned late only now.
	entrants, omissions, err := p.contests.Reruns.Field(ctx, v.Progress)
	if err != nil {
		return err
	}
	v.pinnedLate, v.omissions = pinnedLate(entrants), omissions
	if divisions := v.divisions(); len(divisions) > 0 {
		if err := p.loadRanks(ctx, &v, cmp.Or(r.Form.Get("division"), divisions[0])); err != nil {
			return err
		}
	}
	return ui.Render(w, r, rerunPage(v))
}

func (p pages) loadRanks(ctx context.Context, v *rerunView, division string) (err error) {
	v.division, err = v.Contest.Game.Division(division)
	if err != nil {
		return err
	}
	i := slices.IndexFunc(v.Runs, func(run contest.Run) bool { return run.League == v.division.League })
	if i < 0 {
		return nil
	}
	v.run = v.Runs[i]
	changes, err := p.contests.Standings.RankChanges(ctx, contest.Board{Division: v.division, Run: v.run}, (v.page-1)*perPage, perPage+1)
	v.changes, v.more = onePage(changes)
	return err
}

// closeRerun leads back to the rerun's page, which says what has become of it.
func closeRerun(act func(context.Context, *identity.User, int64) error) ui.Handler {
	return func(w http.ResponseWriter, r *http.Request) error {
		id := ui.PathID(r, "id")
		if err := act(r.Context(), ui.User(r.Context()), id); err != nil {
			return err
		}
		return ui.Redirect(w, r, rerunPath(id), locale.Text{})
	}
}

// publish reads the field "final". Without it, a rerun is the final once the deadline has passed.
func (p pages) publish(w http.ResponseWriter, r *http.Request) error {
	final, known := map[string]*bool{"": nil, "yes": new(true), "no": new(false)}[r.Form.Get("final")]
	if !known {
		return problem.New(problem.Invalid, "say whether this is the final: yes or no")
	}
	return closeRerun(func(ctx context.Context, actor *identity.User, id int64) error {
		return p.contests.Reruns.Publish(ctx, actor, id, final)
	})(w, r)
}

// publishForm chooses the final once the deadline has passed, and for a rerun for everyone.
func publishForm(v rerunView) ui.Form {
	if v.Contest.Closed(time.Now()) || v.Request.Everyone {
		return ui.Form{Values: url.Values{"final": {"yes"}}}
	}
	return ui.Form{Values: url.Values{"final": {"no"}}}
}

func rerunTitle(ctx context.Context, id int64) string {
	return ui.Tr(ctx, "Rerun %d", id)
}

var rerunWords = map[contest.RerunStatus]struct {
	tone          ui.Tone
	word, meaning locale.Text
}{
	contest.RerunWaiting: {ui.Busy, locale.New("Waiting"), locale.New(
		"It begins once all extensions have ended, and every submission that was accepted in time has passed or failed.")},
	contest.RerunBuilding: {ui.Busy, locale.New("Building"), locale.New("The entrants are being built again.")},
	contest.RerunPlaying:  {ui.Busy, locale.New("Playing"), locale.New("Only organisers see these ranks. You may close this page.")},
	contest.RerunFinished: {ui.Warn, locale.New("Ready to publish"), locale.New("Compare the ranks, then publish or discard.")},
	contest.RerunPublished: {ui.Good, locale.New("Published"), locale.New(
		"It replaced the leaderboard, and the one before is kept among the past runs.")},
	contest.RerunDiscarded: {ui.Plain, locale.New("Discarded"), locale.New("The leaderboard was left as it was.")},
	contest.RerunCancelled: {ui.Plain, locale.New("Cancelled"), locale.New(
		"It was stopped, and the leaderboard was left as it was.")},
	contest.RerunRolledBack: {ui.Plain, locale.New("Rolled back"), locale.New(
		"The leaderboard that it had replaced was brought back.")},
}
