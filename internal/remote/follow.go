package remote

import (
	"context"
	"fmt"
	"net/http"
	"strings"
	"time"

	"github.com/botarena/botarena/internal/api/client"
	"github.com/botarena/botarena/internal/api/wire"
	"github.com/botarena/botarena/internal/terminal"
)

// Stage is how far a submission is followed.
type Stage string

// The stages, in order. A submission is Ranked from its first rank, and Placed once that is no longer provisional.
const (
	Accepted Stage = "accepted"
	Ranked   Stage = "ranked"
	Placed   Stage = "placed"
)

const (
	// The pause between two looks grows from shortestPause while nothing happens.
	shortestPause = 100 * time.Millisecond
	longestPause  = time.Second
	// patience outlasts a server's restart.
	patience = 2 * time.Minute
)

// follow reports a submission's steps as they happen, and then its result.
func (s *Session) follow(ctx context.Context, id int64, until Stage, ladderGames int) error {
	var last wire.Submission
	for pause := shortestPause; ; pause = min(pause+pause/4, longestPause) {
		now, err := s.look(ctx, id)
		if err != nil {
			return err
		}
		if now.ID != last.ID {
			last = wire.Submission{} // a URL turned out to hold an earlier version
		}
		for _, step := range now.Steps[min(len(last.Steps), len(now.Steps)):] {
			if step.Text != now.Failure {
				s.console.Notef("%s", describeStep(step))
			}
			pause = shortestPause
		}
		if reached(now, until, ladderGames) {
			return s.conclude(now)
		}
		if now.Standing != nil && (last.Standing == nil || last.Standing.Games != now.Standing.Games) {
			s.console.Notef("%-9s %s", now.Status, describeStanding(now.Standing))
		}
		last = now
		if !sleep(ctx, pause) {
			return ctx.Err()
		}
	}
}

// look reads a submission, and waits for a server that is away.
func (s *Session) look(ctx context.Context, id int64) (wire.Submission, error) {
	for started, warned := time.Now(), false; ; warned = true {
		submission, err := s.api.Submission(ctx, id)
		if status := client.Status(err); err == nil || status != 0 && status < http.StatusInternalServerError || ctx.Err() != nil {
			return submission, s.advise(err)
		}
		if !warned {
			s.console.Notef("%v; trying again", err)
		}
		if time.Since(started) > patience || !sleep(ctx, longestPause) {
			return submission, fmt.Errorf("%w\nThe submission is safe; see `botarena status %d` later", err, id)
		}
	}
}

func sleep(ctx context.Context, pause time.Duration) bool {
	select {
	case <-ctx.Done():
		return false
	case <-time.After(pause):
		return true
	}
}

func reached(submission wire.Submission, stage Stage, ladderGames int) bool {
	passed := submission.Status == wire.StatusPlaying || submission.Status == wire.StatusRanked
	switch standing := submission.Standing; {
	case stage == Accepted, submission.Status == wire.StatusFailed, passed && !submission.Active:
		return true
	case submission.Status != wire.StatusRanked:
		return false
	default:
		return stage == Ranked || standing != nil && (!standing.Provisional || standing.Games >= ladderGames)
	}
}

func (s *Session) conclude(submission wire.Submission) error {
	if s.JSON {
		if err := s.console.JSON(submission); err != nil {
			return err
		}
	}
	if submission.Status == wire.StatusFailed {
		return fmt.Errorf("submission %d failed: %s", submission.ID, strings.TrimSpace(submission.Failure+"\n"+submission.BuildLog+submission.Traceback))
	}
	if !s.JSON {
		s.console.Styledf(terminal.Bold, "%s", describeSubmission(submission))
	}
	return s.console.Err()
}

func describeStep(step wire.Step) string {
	if step.Level != "info" {
		step.Text = step.Level + ": " + step.Text
	}
	return fmt.Sprintf("%-9s %s", step.Status, step.Text)
}

func describeSubmission(s wire.Submission) string {
	state := s.Status
	switch {
	case s.Active && s.Standing != nil && s.Standing.Rank > 0:
		state = describeStanding(s.Standing)
	case !s.Active && (s.Status == wire.StatusPlaying || s.Status == wire.StatusRanked):
		state = "passed its trial, but is not the version that plays"
	}
	return terminal.Line(fmt.Sprintf("Submission %d, %s version %d: %s", s.ID, s.Bot, s.Version.Version, state))
}

func describeStanding(row *wire.Row) string {
	games := fmt.Sprint(row.Games, " games")
	if row.Games == 1 {
		games = "1 game"
	}
	text := fmt.Sprintf("rank %d in %s, rated %.0f (%.0f to %.0f) after %s", row.Rank, row.Division, row.Rating, row.Low, row.High, games)
	if row.Provisional {
		text += ", provisional"
	}
	return text
}
