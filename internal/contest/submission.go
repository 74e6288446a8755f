package contest

import (
	"fmt"
	"time"

	"github.com/botarena/botarena/internal/identity"
	"github.com/botarena/botarena/internal/locale"
	"github.com/botarena/botarena/internal/problem"
)

// Bot is a named entry of one user or team, in one role.
type Bot struct {
	ID          int64
	ContestID   int64
	ContestSlug string
	OwnerID     int64
	Owner       string
	OwnerIsTeam bool
	Role        string
	Name        string
	// Division is where it plays or, until it has Entered one, where it was last sent.
	Division string
	Entered  bool
	// ActiveID is the submission that plays, or 0 before the first one and after a withdrawal.
	ActiveID int64
	// Disqualification is the organiser's reason, or empty.
	Disqualification string
	CreatedAt        time.Time
}

// IsHouse reports whether the bot ships with its game.
func (b Bot) IsHouse() bool { return b.OwnerID == identity.HouseID }

// CheckChangeable refuses all but its owner and the organisers. The house's bots are nobody's to change.
func (b Bot) CheckChangeable(actor *identity.User) error {
	if err := identity.RequireManager(actor, b.ContestID, b.OwnerID); err != nil || !b.IsHouse() {
		return err
	}
	return problem.New(problem.Forbidden, "house bots anchor the ratings, and cannot be changed")
}

// AuditSubject names the bot in the audit log.
func (b Bot) AuditSubject() string {
	return fmt.Sprintf("bot %d (%s/%s in %s)", b.ID, b.Owner, b.Name, b.ContestSlug)
}

// Summary is what anyone may know of a submission, which is one immutable version of a bot.
type Summary struct {
	ID          int64
	BotID       int64
	Bot         string
	Role        string
	OwnerID     int64
	Owner       string
	OwnerIsTeam bool
	ContestID   int64
	// Version counts from 1 within a bot, and is 0 for a draft.
	Version  int
	Status   SubmissionStatus
	Division string
	// Public means that its author has published the source.
	Public     bool
	Language   string
	AcceptedAt time.Time
	// PinnedAt is when a URL was pinned to its commit.
	PinnedAt *time.Time
}

// IsDraft reports whether the submission is only tried, and never ranked.
func (s Summary) IsDraft() bool { return s.Version == 0 }

// AwaitsWorkers reports whether it is still on its way to its first rank or, as a draft, to its build.
func (s Summary) AwaitsWorkers() bool { return s.Status.Pending() || s.Status == Playing }

// Submission is a submission as one reader may see it.
type Submission struct {
	Summary
	// Origin is nil unless the reader may see the source.
	Origin *Origin
	// Report is nil unless the reader is its owner or an organiser.
	Report *Report
}

// Origin says where a submission's source came from.
type Origin struct {
	URL, Commit, Entry string
	// HasSource is false until a URL has been fetched, and after an old draft was cleared away.
	HasSource bool
}

// Report is how a submission has fared. Lists leave out Steps, BuildLog, Traceback and what was left out.
type Report struct {
	Steps    []LogLine
	BuildLog string
	Failure  locale.Text
	// Traceback is what a version that failed its trial wrote to stderr on the turn of its fault.
	Traceback string
	// Candidates are the files that could be the entry point.
	Candidates []string
	HasProgram bool
	// Include is what its author asked to have put back.
	Include []string
	// LeftOut lists files and, with a final slash, folders that the bot does not get. LeftOutFiles counts all the files.
	LeftOut      []string
	LeftOutFiles int
}

// Managed reports whether the reader is the submission's owner or an organiser.
func (s Submission) Managed() bool { return s.Report != nil }

// Level is how much attention a step deserves.
type Level string

// The levels of a step.
const (
	Info    Level = "info"
	Warning Level = "warning"
	Error   Level = "error"
)

// LogLine is one line of a submission's log.
type LogLine struct {
	Status SubmissionStatus
	Level  Level
	Text   locale.Text
	At     time.Time
}

// Note is a step for information, formatted as by locale.Sprintf.
func Note(english string, args ...any) LogLine {
	return LogLine{Level: Info, Text: locale.Sprintf(english, args...)}
}

// Warn is a Note that deserves attention.
func Warn(english string, args ...any) LogLine {
	return LogLine{Level: Warning, Text: locale.Sprintf(english, args...)}
}
