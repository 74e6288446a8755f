package contest

import (
	"slices"
	"time"

	"github.com/botarena/botarena/internal/locale"
	"github.com/botarena/botarena/internal/problem"
)

// InstallStatus is how far a game's version has come.
type InstallStatus string

// The statuses of an installation. It ends as InstallReady or InstallFailed.
const (
	InstallQueued   InstallStatus = "queued"
	InstallChecking InstallStatus = "checking"
	// InstallAsking waits for an admin to answer its Offer.
	InstallAsking InstallStatus = "asking"
	InstallReady  InstallStatus = "ready"
	InstallFailed InstallStatus = "failed"
)

// Ended reports whether the status is final.
func (s InstallStatus) Ended() bool { return s == InstallReady || s == InstallFailed }

// FailuresToPause is the number of trials and rated deals in a row that a referee must fail in for its game to be paused.
const FailuresToPause = 10

// Installation is a version of a game that was not built in. It is for admins only.
type Installation struct {
	ID int64
	// Game is empty until the manifest has been read. Number counts the game's ready versions, and is 0 in any other.
	Game   string
	Number int
	Status InstallStatus
	// URL is where it came from, or empty.
	URL       string
	Log       []InstallStep
	PausedAt  *time.Time
	CreatedAt time.Time
	// Offer is nil unless it is a game of CodinGame's SDK, and Choices until an admin has answered that.
	Offer   *SDKOffer
	Choices *SDKChoices
}

// InstallStep is one line of an installation's log.
type InstallStep struct {
	Level Level       `json:"level"`
	Text  locale.Text `json:"text"`
	// Detail is a compiler's log or a program's stderr.
	Detail string `json:"detail,omitempty"`
}

// RefereeFailure is a match that its game could not finish. It is for admins only.
type RefereeFailure struct {
	MatchID int64
	Seed    int64
	Reason  locale.Text
	Stderr  string
	At      time.Time
}

// GameMove is what moving a contest to another version of its game would do.
type GameMove struct {
	Changes []locale.Text
	// Obstacle, unless zero, says why it cannot be done now.
	Obstacle locale.Text
}

// CheckNotPaused refuses new matches while the game is paused.
func (c Contest) CheckNotPaused() error {
	if !c.GamePaused {
		return nil
	}
	return problem.New(problem.Conflict, "the referee of %s kept failing, so its matches are paused until the organiser has looked at it; submissions are kept, and no bot is blamed",
		c.Game.Title)
}

// WithReferee adds to the languages of a match's bots that of its referee, which its worker needs too.
func (c Contest) WithReferee(languages ...string) []string {
	if c.Game.BuiltIn() {
		return languages
	}
	return append(slices.Clone(languages), c.Game.Referee.Language)
}

// MoveHelp helps a person to type a move in an installed game.
type MoveHelp struct {
	// Input is what a bot would have read.
	Input  string `json:"input,omitempty"`
	Prompt string `json:"prompt,omitempty"`
	// Choices, unless empty, are all the legal moves.
	Choices []string `json:"choices,omitempty"`
	Lines   int      `json:"lines,omitempty"`
}
