package workshop

import (
	"bytes"
	"context"
	"time"

	"github.com/botarena/botarena/internal/contest"
	"github.com/botarena/botarena/internal/contest/lifecycle"
	"github.com/botarena/botarena/internal/diagnostic"
	"github.com/botarena/botarena/internal/identity"
	"github.com/botarena/botarena/internal/problem"
	"github.com/botarena/botarena/internal/toolchain"
	"github.com/botarena/botarena/internal/topic"
)

// Result is what has come of a match for the actor's bot in it.
type Result struct {
	// Played has the seat -1 if the actor has no bot in the match, and then all else is zero.
	Played
	// BotID is the bot whose working copy or version played, and Revision is that of the working copy, or 0.
	BotID, Revision int64
	Version         contest.Submission
	// LastWords is what a bot that faulted wrote to stderr in its last turn.
	LastWords string
	// Marks are the lines that the compiler or a stack trace points at.
	Marks []diagnostic.Mark
	// LooksLike is the language that the entry point is plainly in, if it failed as another. It is nil otherwise.
	LooksLike *toolchain.Language
}

// Over reports whether nothing more will happen without an admin.
func (r Result) Over() bool { return r.Status != contest.MatchPending || r.BuildFailed() }

// BuildFailed reports whether the actor's bot never became a program.
func (r Result) BuildFailed() bool {
	return r.Version.Status == contest.Failed && !r.Version.Report.HasProgram
}

// Faulted reports whether the actor's bot played and broke a rule or a limit.
func (r Result) Faulted() bool { return r.Players != nil && r.Seat >= 0 && r.Players[r.Seat].Faulted() }

// Result tells of any match that the actor may see. It first waits for it to be over, for at most some time.
func (s *Service) Result(ctx context.Context, actor *identity.User, matchID int64, patience time.Duration) (_ Result, err error) {
	defer problem.Doing(&err, "read the result of match %d", matchID)
	result, err := s.look(ctx, actor, matchID)
	if err != nil {
		return result, err
	}
	if !result.Over() && patience > 0 {
		result, err = s.await(ctx, actor, result, patience)
	}
	if err != nil || result.Seat < 0 {
		return result, err
	}
	return s.explain(ctx, actor, result)
}

func (s *Service) await(ctx context.Context, actor *identity.User, first Result, patience time.Duration) (Result, error) {
	changes, cancel := s.with.Live.Subscribe(topic.Match.Of(first.ID), topic.Submission.Of(first.Version.ID))
	defer cancel()
	timeout := time.After(patience)
	for {
		result, err := s.look(ctx, actor, first.ID)
		if err != nil || result.Over() {
			return result, err
		}
		select {
		case <-changes:
		case <-timeout:
			return result, nil
		case <-ctx.Done():
			return result, ctx.Err()
		}
	}
}

func (s *Service) look(ctx context.Context, actor *identity.User, matchID int64) (result Result, err error) {
	result.Match, err = s.with.Matches.Match(ctx, actor, matchID)
	if err != nil {
		return result, err
	}
	result.Seat = result.NewestSeatOf(identity.OwnerIn(actor, result.ContestID))
	if result.Seat < 0 {
		return result, nil
	}
	result.BotID = result.Seated[result.Seat].BotID
	play, err := s.with.DB.PlayOfMatch(ctx, matchID)
	if err != nil {
		return result, err
	}
	if play.MatchID != 0 && result.Seated[play.Seat].OwnerID == result.Seated[result.Seat].OwnerID {
		result.Seat, result.BotID, result.Revision = play.Seat, play.BotID, play.Revision
	}
	result.Version, err = s.with.Submissions.Submission(ctx, actor, result.Seated[result.Seat].SubmissionID)
	return result, err
}

// explain adds where the code went wrong.
func (s *Service) explain(ctx context.Context, actor *identity.User, result Result) (Result, error) {
	if result.Faulted() {
		logs, err := s.with.Matches.Stderr(ctx, actor, result.Match)
		if err != nil {
			return result, err
		}
		if log := logs[result.Seat]; len(log) > 0 {
			result.LastWords = string(bytes.ToValidUTF8(log[len(log)-1], []byte("\uFFFD")))
		}
	}
	selection, err := lifecycle.Selection(ctx, s.with.DB.Queries, result.Version.ID)
	if err != nil || selection == nil {
		return result, err
	}
	likely, unknown := s.with.Languages.Find(selection.LooksLike)
	if unknown == nil && (result.BuildFailed() || result.Faulted()) {
		result.LooksLike = likely
	}
	if result.LooksLike != nil && result.BuildFailed() {
		return result, nil // the wrong compiler's errors would mark every line
	}
	files := diagnostic.Files(selection.Code)
	result.Marks = append(files.InTrace(result.LastWords), files.InBuildLog(result.Version.Report.BuildLog)...)
	return result, nil
}
