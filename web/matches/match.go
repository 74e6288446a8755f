package matches

import (
	"bytes"
	"context"
	"encoding/json"
	"fmt"
	"net/http"
	"slices"

	"github.com/botarena/botarena/internal/contest"
	"github.com/botarena/botarena/internal/game"
	"github.com/botarena/botarena/internal/identity"
	"github.com/botarena/botarena/internal/locale"
	"github.com/botarena/botarena/internal/match"
	"github.com/botarena/botarena/internal/player"
	"github.com/botarena/botarena/internal/problem"
	"github.com/botarena/botarena/internal/topic"
	"github.com/botarena/botarena/web/parts"
	"github.com/botarena/botarena/web/ui"
)

// view is a match in its contest.
type view struct {
	contest.Match
	contest contest.Contest
	// isPublic, on a played match's page, means that it can be shared.
	isPublic bool
}

func (p pages) find(r *http.Request) (v view, err error) {
	v.Match, err = p.contests.Matches.Match(r.Context(), ui.User(r.Context()), ui.PathID(r, "id"))
	if err != nil {
		return v, err
	}
	v.contest, err = p.contests.Catalog.ContestByID(r.Context(), v.ContestID)
	return v, err
}

func (p pages) match(w http.ResponseWriter, r *http.Request) error {
	ctx := r.Context()
	v, err := p.find(r)
	if err != nil {
		return err
	}
	if v.Players != nil {
		v.isPublic, err = p.isPublic(ctx, v)
		if err != nil {
			return err
		}
		if v.isPublic {
			v.preview(ctx)
		}
		return ui.Render(w, r, p.matchPage(v))
	}
	if v.HasPerson() && v.Status.Unplayed() && v.Seated[v.SeatOf(contest.Person)].OwnerID == ui.UserID(ctx) {
		return ui.Redirect(w, r, "/play/"+parts.ID(v.ID), locale.Text{})
	}
	// A try-out may wait for a build, or have been called off because that failed.
	var unready []contest.Submission
	for _, id := range slices.Compact(slices.Sorted(slices.Values(v.SubmissionIDs()))) {
		if id == contest.Person {
			continue
		}
		version, err := p.contests.Submissions.Brief(ctx, ui.User(ctx), id)
		if err != nil {
			return err
		}
		if version.Status.Pending() || version.Status == contest.Failed {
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
	topics := []string{topic.Match.Of(v.ID)}
	for _, version := range unready {
		topics = append(topics, topic.Submission.Of(version.ID))
	}
	return parts.Events(topics...)
}

// checkReplayable refuses a match whose rules are gone, since a replay is played through by them.
func (v view) checkReplayable() error {
	if err := v.contest.CheckGamePresent(); err != nil {
		return err
	}
	if v.League != "" && len(v.contest.DivisionsOf(v.League)) == 0 {
		return problem.New(problem.Conflict, "the game no longer has the league %s, so only the result of this match can be shown", v.League)
	}
	return nil
}

func (p pages) replay(ctx context.Context, v view) (*match.Replay, *game.Game, error) {
	if err := v.checkReplayable(); err != nil {
		return nil, nil, err
	}
	return p.contests.Matches.Replay(ctx, v.Match)
}

// recording is a played match's replay, with the rules that it was played by and the stderr that the reader may see.
type recording struct {
	replay *match.Replay
	rules  *game.Game
	stderr []match.Log
}

func (p pages) recording(ctx context.Context, v view) (found recording, err error) {
	found.replay, found.rules, err = p.replay(ctx, v)
	if err != nil {
		return found, err
	}
	found.stderr, err = p.contests.Matches.Stderr(ctx, ui.User(ctx), v.Match)
	return found, err
}

type teaserKey struct{ match, relabels int64 }

func (p pages) frames(w http.ResponseWriter, r *http.Request) error {
	v, err := p.find(r)
	if err != nil {
		return err
	}
	var body []byte
	if r.Form.Has("teaser") {
		key := teaserKey{v.ID, p.cache.Relabels()}
		body, err = p.teasers.Get(r.Context(), key, func(ctx context.Context) ([]byte, error) { return p.teaserFrames(ctx, v) })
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
	played, err := p.recording(ctx, v)
	if err != nil {
		return nil, err
	}
	data, err := player.Document(played.rules, played.replay, played.stderr)
	if err != nil {
		return nil, err
	}
	return json.Marshal(data)
}

// teaserFrames is the same for every reader: it has no input, answers or stderr.
func (p pages) teaserFrames(ctx context.Context, v view) ([]byte, error) {
	replay, rules, err := p.replay(ctx, v)
	if err != nil {
		return nil, err
	}
	return player.SpectatorJSON(rules, replay)
}

func (p pages) download(w http.ResponseWriter, r *http.Request) error {
	v, err := p.find(r)
	if err != nil {
		return err
	}
	played, err := p.recording(r.Context(), v)
	if err != nil {
		return err
	}
	if r.Form.Get("stderr") == "no" {
		played.stderr = nil
	}
	var file bytes.Buffer
	if err := player.WriteHTML(&file, played.rules, played.replay, played.stderr, ui.VisitOf(r.Context()).Language); err != nil {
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
	replay, rules, err := p.replay(r.Context(), v)
	if err != nil {
		return err
	}
	transcript, err := replay.Transcript(rules)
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
	logs, err := p.contests.Matches.Stderr(r.Context(), ui.User(r.Context()), v.Match)
	if err != nil {
		return err
	}
	if logs[seat] == nil {
		return problem.New(problem.Forbidden, "a bot's stderr is for its owner and admins only")
	}
	return ui.Download(w, r, fmt.Sprintf("stderr-%d-%d.txt", v.ID, seat+1), "text/plain; charset=utf-8", bytes.Join(logs[seat], nil))
}

// sameAgain is the form for a try-out with the same seats, league and seed.
func (v view) sameAgain() string {
	fields := []string{"league", v.League, "seed", parts.ID(*v.Seed)}
	for seat, id := range v.SubmissionIDs() {
		fields = append(fields, seatField(seat), parts.ID(id))
	}
	return parts.Query(parts.ContestPath(v.contest.Slug)+"/try", fields...)
}

// editAndTry is the workshop of the reader's bot in the match, set to play it again: the same seat, opponents, league and seed.
func (v view) editAndTry(ctx context.Context) string {
	own := v.NewestSeatOf(identity.OwnerIn(ui.User(ctx), v.ContestID))
	if own < 0 || v.HasPerson() {
		return ""
	}
	return parts.WorkshopPath(ctx, v.contest, "match", parts.ID(v.ID), "from", parts.ID(v.Seated[own].SubmissionID))
}
