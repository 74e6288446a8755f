package matches

import (
	"bytes"
	"context"
	"encoding/json"
	"fmt"
	"net/http"
	"slices"
	"strconv"

	"github.com/botarena/botarena/internal/contest"
	"github.com/botarena/botarena/internal/locale"
	"github.com/botarena/botarena/internal/match"
	"github.com/botarena/botarena/internal/player"
	"github.com/botarena/botarena/internal/problem"
	"github.com/botarena/botarena/internal/store"
	"github.com/botarena/botarena/web/parts"
	"github.com/botarena/botarena/web/ui"
)

// view is a match in its contest.
type view struct {
	contest.Match
	contest contest.Contest
}

func (p pages) find(r *http.Request) (v view, err error) {
	v.Match, err = p.contests.Match(r.Context(), ui.User(r.Context()), ui.PathID(r, "id"))
	if err != nil {
		return v, err
	}
	v.contest, err = p.contests.ContestByID(r.Context(), v.ContestID)
	return v, err
}

func (p pages) match(w http.ResponseWriter, r *http.Request) error {
	ctx := r.Context()
	v, err := p.find(r)
	if err != nil {
		return err
	}
	if v.Players != nil {
		return ui.Render(w, r, p.matchPage(v))
	}
	if v.Kind == store.HumanMatch && v.Status.Unplayed() && v.RequestedBy == ui.UserID(ctx) {
		return ui.Redirect(w, r, "/play/"+parts.ID(v.ID), locale.Text{})
	}
	// A try-out may wait for a build, or have been called off because that failed.
	var unready []contest.Submission
	for _, id := range slices.Compact(slices.Sorted(slices.Values(v.Seats))) {
		if id == store.Person {
			continue
		}
		version, err := p.contests.Submission(ctx, ui.User(ctx), id)
		if err != nil {
			return err
		}
		if version.Status.Pending() || version.Status == store.Failed {
			unready = append(unready, version)
		}
	}
	backlog, err := p.cache.Backlog(ctx)
	if err != nil {
		return err
	}
	return ui.Render(w, r, unplayedPage(v, unready, backlog.Workers))
}

// events tells when an unplayed match has moved on. It is empty for a rated one, which sends no notification.
func (v view) events(unready []contest.Submission) string {
	if v.RunID != 0 {
		return ""
	}
	topics := []string{store.MatchChanged.Of(v.ID)}
	for _, version := range unready {
		topics = append(topics, store.SubmissionChanged.Of(version.ID))
	}
	return parts.Events(topics...)
}

// recording returns a played match's replay with the stderr that the reader may see.
func (p pages) recording(ctx context.Context, v view) (*match.Replay, []match.Log, error) {
	replay, err := p.contests.Replay(ctx, v.Match)
	if err != nil {
		return nil, nil, err
	}
	stderr, err := p.contests.Stderr(ctx, ui.User(ctx), v.Match)
	return replay, stderr, err
}

func (p pages) frames(w http.ResponseWriter, r *http.Request) error {
	v, err := p.find(r)
	if err != nil {
		return err
	}
	var body []byte
	if r.Form.Has("teaser") {
		body, err = p.teasers.Get(r.Context(), v.ID, func(ctx context.Context) ([]byte, error) { return p.teaserFrames(ctx, v) })
	} else {
		body, err = p.playerFrames(r.Context(), v)
	}
	if err != nil {
		return err
	}
	w.Header().Set("Content-Type", "application/json")
	_, _ = w.Write(body) // A reader who has left needs no error page.
	return nil
}

func (p pages) playerFrames(ctx context.Context, v view) ([]byte, error) {
	replay, stderr, err := p.recording(ctx, v)
	if err != nil {
		return nil, err
	}
	data, err := player.Document(v.contest.Rules, replay, stderr)
	if err != nil {
		return nil, err
	}
	return json.Marshal(data)
}

// teaserFrames is the same for every reader: it has no input, answers or stderr.
func (p pages) teaserFrames(ctx context.Context, v view) ([]byte, error) {
	replay, err := p.contests.Replay(ctx, v.Match)
	if err != nil {
		return nil, err
	}
	data, err := player.Document(v.contest.Rules, replay, nil)
	if err != nil {
		return nil, err
	}
	data.Steps = nil
	return json.Marshal(data)
}

func (p pages) download(w http.ResponseWriter, r *http.Request) error {
	v, err := p.find(r)
	if err != nil {
		return err
	}
	replay, stderr, err := p.recording(r.Context(), v)
	if err != nil {
		return err
	}
	if r.Form.Get("stderr") == "no" {
		stderr = nil
	}
	var file bytes.Buffer
	if err := player.WriteHTML(&file, v.contest.Rules, replay, stderr, ui.VisitOf(r.Context()).Language); err != nil {
		return err
	}
	return ui.Download(w, r, fmt.Sprintf("%s-%d.html", v.contest.Slug, v.ID), "text/html; charset=utf-8", file.Bytes())
}

// findSeat reads a seat from the address, where seats count from 1.
func (p pages) findSeat(r *http.Request) (v view, seat int, err error) {
	v, err = p.find(r)
	number := ui.PathID(r, "seat")
	if err == nil && (number < 1 || number > int64(len(v.Players))) {
		err = ui.NoSuchPage()
	}
	return v, int(number) - 1, err
}

// input is all that a seat was sent, ready to be piped into the bot.
func (p pages) input(w http.ResponseWriter, r *http.Request) error {
	v, seat, err := p.findSeat(r)
	if err != nil {
		return err
	}
	replay, err := p.contests.Replay(r.Context(), v.Match)
	if err != nil {
		return err
	}
	transcript, err := replay.Transcript(v.contest.Rules)
	if err != nil {
		return err
	}
	return ui.Download(w, r, fmt.Sprintf("input-%d-%d.txt", v.ID, seat+1), "text/plain; charset=utf-8", transcript.Input(seat))
}

func (p pages) stderr(w http.ResponseWriter, r *http.Request) error {
	v, seat, err := p.findSeat(r)
	if err != nil {
		return err
	}
	logs, err := p.contests.Stderr(r.Context(), ui.User(r.Context()), v.Match)
	if err != nil {
		return err
	}
	if logs[seat] == nil {
		return problem.New(problem.Forbidden, "a bot's stderr is for its owner and admins only", "標準エラー出力を見られるのは、ボットの所有者と管理者だけです")
	}
	return ui.Download(w, r, fmt.Sprintf("stderr-%d-%d.txt", v.ID, seat+1), "text/plain; charset=utf-8", bytes.Join(logs[seat], nil))
}

// sameAgain is the form for a try-out with the same seats, league and seed.
func (v view) sameAgain() string {
	fields := []string{"league", v.League, "seed", parts.ID(v.Seed)}
	for seat, id := range v.Seats {
		fields = append(fields, seatField(seat), parts.ID(id))
	}
	return parts.Query(parts.ContestPath(v.contest.Slug)+"/try", fields...)
}

// editAndTry is the submit form with the source of the reader's newest version in the match,
// set to play it again: the same seat, opponents, league and seed.
func (v view) editAndTry(ctx context.Context) string {
	own := -1
	for seat, seated := range v.Seated {
		if seated.OwnerID == ui.UserID(ctx) && (own < 0 || v.Seats[seat] > v.Seats[own]) {
			own = seat
		}
	}
	if own < 0 || slices.Contains(v.Seats, store.Person) {
		return ""
	}
	fields := []string{"from", parts.ID(v.Seats[own]), "seat", strconv.Itoa(own + 1), "league", v.League, "seed", parts.ID(v.Seed)}
	for seat, id := range v.Seats {
		if seat != own {
			fields = append(fields, "opponent", parts.ID(id))
		}
	}
	return parts.SubmitPath(ctx, v.contest, fields...)
}
