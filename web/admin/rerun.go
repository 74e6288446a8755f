package admin

import (
	"cmp"
	"context"
	"net/http"
	"slices"

	"github.com/botarena/botarena/internal/contest"
	"github.com/botarena/botarena/internal/contest/reruns"
	"github.com/botarena/botarena/internal/game"
	"github.com/botarena/botarena/internal/identity"
	"github.com/botarena/botarena/internal/locale"
	"github.com/botarena/botarena/web/ui"
)

// rerunView is a rerun, with one page of one of its divisions.
type rerunView struct {
	reruns.Progress
	load       load
	pinnedLate []contest.Entrant
	division   game.Division
	// run is zero until the entrants are fixed.
	run     contest.Run
	changes []contest.RankChange
	page    int
	more    bool
}

func (v rerunView) working() bool { return v.ClosedAt == nil && v.Status != contest.RerunFinished }

// canRollBack is false once a later rerun has been published over any of its leagues.
func (v rerunView) canRollBack() bool {
	return v.Status == contest.RerunPublished && !slices.ContainsFunc(v.Runs, func(run contest.Run) bool { return run.State != contest.RunCurrent })
}

func (p pages) rerun(w http.ResponseWriter, r *http.Request) (err error) {
	ctx, v := r.Context(), rerunView{page: ui.PageNumber(r)}
	v.Progress, err = p.contests.Reruns.Progress(ctx, ui.User(ctx), ui.PathID(r, "id"))
	if err != nil {
		return err
	}
	v.load, err = p.load(ctx)
	if err != nil {
		return err
	}
	// A URL that was still pending at the start is pinned late only now.
	entrants, _, err := p.contests.Reruns.Field(ctx, v.Progress)
	if err != nil {
		return err
	}
	v.pinnedLate = pinnedLate(entrants)
	v.division, err = v.Contest.Game.Division(cmp.Or(r.Form.Get("division"), v.Request.Divisions[0]))
	if err != nil {
		return err
	}
	if i := slices.IndexFunc(v.Runs, func(run contest.Run) bool { return run.League == v.division.League }); i >= 0 {
		v.run = v.Runs[i]
		changes, err := p.contests.Standings.RankChanges(ctx, contest.Board{Division: v.division, Run: v.run}, (v.page-1)*perPage, perPage+1)
		if err != nil {
			return err
		}
		v.changes, v.more = onePage(changes)
	}
	return ui.Render(w, r, rerunPage(v))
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

func (p pages) publish(ctx context.Context, actor *identity.User, id int64) error {
	return p.contests.Reruns.Publish(ctx, actor, id, nil)
}

func rerunTitle(ctx context.Context, id int64) string {
	return ui.T(ctx, "Rerun %d", "再実行 %d", id)
}

var rerunWords = map[contest.RerunStatus]struct {
	tone          ui.Tone
	word, meaning locale.Text
}{
	contest.RerunWaiting: {ui.Busy, locale.New("Waiting", "待機中"), locale.New(
		"It begins once every submission that was accepted in time has passed or failed.", "期限内に受け付けた提出がすべて処理されると始まります。")},
	contest.RerunBuilding: {ui.Busy, locale.New("Building", "ビルド中"), locale.New(
		"The entrants are being built again.", "参加者をビルドし直しています。")},
	contest.RerunPlaying: {ui.Busy, locale.New("Playing", "対戦中"), locale.New(
		"Only admins see these ranks. You may close this page.", "この順位は管理者にだけ見えます。ページを閉じても続行されます。")},
	contest.RerunFinished: {ui.Warn, locale.New("Ready to publish", "公開待ち"), locale.New(
		"Compare the ranks, then publish or discard. Bots submitted meanwhile are placed after publishing.",
		"順位を見比べて、公開するか破棄してください。実行中に提出されたボットは、公開後に順位が付きます。")},
	contest.RerunPublished: {ui.Good, locale.New("Published", "公開済み"), locale.New(
		"It replaced the leaderboard, and the one before is kept among the past runs.", "順位表を置き換えました。それまでの順位表は過去の順位に残っています。")},
	contest.RerunDiscarded: {ui.Plain, locale.New("Discarded", "破棄済み"), locale.New(
		"The leaderboard was left as it was.", "順位表は変更されていません。")},
	contest.RerunCancelled: {ui.Plain, locale.New("Cancelled", "中止"), locale.New(
		"It was stopped, and the leaderboard was left as it was.", "途中で中止しました。順位表は変更されていません。")},
	contest.RerunRolledBack: {ui.Plain, locale.New("Rolled back", "公開取り消し"), locale.New(
		"The leaderboard that it had replaced was brought back.", "置き換える前の順位表に戻しました。")},
}
