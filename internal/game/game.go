// Package game is what a game gives the platform: a description of itself, and a referee for each match.
// It knows nothing of processes, clocks, the database or the web.
package game

import (
	"context"
	"io/fs"
	"regexp"
	"time"

	"github.com/botarena/botarena/internal/locale"
)

// Game is one game: built in, with its rules in Go, or installed, with a program for a referee.
type Game struct {
	Description
	Detection

	// Files holds rules.en.md, rules.ja.md, the pictures and downloads they link to under public/,
	// starters/LANGUAGE.EXT, a built-in game's viewer.js, and every path that the description names.
	Files fs.FS

	// Start deals a match of a built-in game. Callers go through Open or Begin, which check the setup first.
	Start func(Setup) (State, error)
	// Connect gives a match of an installed game its referee. It is nil in a process that only shows the game.
	Connect func(context.Context, Setup) (Referee, error)
}

// Description is all that is known of a game without running any of it. It is plain data.
type Description struct {
	Name    string
	Title   locale.Text
	Summary locale.Text

	// RulesVersion is stored in replays. A built-in game raises it when the same answers would give
	// another game, and keeps the older behaviour for an older Setup.Version.
	RulesVersion int
	// Roles has one entry when all seats are alike, or else one per seat, in seat order.
	Roles []Role
	// SeatCounts lists the numbers of players that the rules allow, the default first.
	SeatCounts []int
	// Divisions run from the lowest up when they are leagues, or follow Roles.
	Divisions []Division
	// DefaultLeague is played when none is named. It is empty in a game without leagues.
	DefaultLeague string
	HouseBots     []HouseBot
	Options       []Option
	Limits        Limits
	// Human means that a person may take a seat. A built-in game's State is then Playable.
	Human bool
	// Keywords are words of the protocol, by which a bot is told from other programs in a repository.
	Keywords []string

	// Referee is an installed game's rules, and zero in a built-in game.
	Referee RefereeProgram
	// OwnStarters lists the languages in which an installed game's author wrote the starter.
	OwnStarters []string
	// OwnViewer means that an installed game brings a viewer, which Files hold as ViewerScript and ViewerStyle.
	OwnViewer bool
}

// Detection lets a built-in game take entries that are not whole programs. Both hooks may be nil.
type Detection struct {
	// EntryPattern matches source that is an entry although it has no main function.
	EntryPattern *regexp.Regexp
	// Wrap returns how to build such an entry, or nil for an ordinary program.
	// Its error is a problem that the contestant reads.
	Wrap func(Unwrapped) (*Wrapper, error)
}

// RefereeProgram says where an installed game's referee is.
type RefereeProgram struct {
	// Unwrapped is its entry point, within AuthorsFolder.
	Entry    string
	Language string
	// ManyMatches means that it takes another start after the end of a match.
	ManyMatches bool
	// FolderHash tells this state of the game's folder from every other.
	FolderHash string
	// SDK is the version of CodinGame's SDK that the game is written with, or empty for botarena's own protocol.
	SDK string `json:",omitempty"`
}

// Role is a part that a bot can play.
type Role struct {
	Name  string      `json:"name"`
	Title locale.Text `json:"title"`
}

// Division is one leaderboard: a role, or a league.
type Division struct {
	Name  string
	Title locale.Text
	Role  string
	// League is the Setup.League of its matches. Divisions with the same League share a run.
	League string
	// HouseBots names the house bots that play here. The first anchors the ratings.
	// An installed game may have none.
	HouseBots []string
	// Boss is the house bot to beat for promotion to the next division; empty when there is none.
	Boss string
	// PromotionOnly closes the division to direct entry.
	PromotionOnly bool
}

// HouseBot is an opponent that ships with the game, built and run like any submission.
type HouseBot struct {
	Name string
	Role string
	// Paths are its files in Game.Files, the entry point first.
	Paths []string
	// Language is known beforehand only in an installed game.
	Language string
	// Root is the folder from which Paths keep their layout. Without one they are built side by side.
	Root string
}

// Option is a rule that an organiser may change.
type Option struct {
	Name  string
	Title locale.Text
	// Values lists what it may be set to, the default first.
	Values []string
}

// Limits bound one bot in one match. Times are CPU time.
type Limits struct {
	// FirstAnswer covers start-up and the first request.
	FirstAnswer time.Duration `json:"first_answer"`
	Answer      time.Duration `json:"answer"`
	// Grace is a bank for the whole match that absorbs small overruns.
	Grace       time.Duration `json:"grace"`
	MemoryBytes int64         `json:"memory_bytes"`
}

// Unwrapped is a submission about to be built.
type Unwrapped struct {
	Role     string
	Language string
	// Path and Source are the entry point's, in UTF-8.
	Path   string
	Source []byte
}

// Wrapper turns an entry into a program.
type Wrapper struct {
	// Attempts are built in order until one succeeds. If all fail, the first one's log is reported.
	Attempts []Attempt
	// Explain rewrites a compiler's log so that it speaks of the contestant's code only,
	// and may add advice.
	Explain func(log string) (cleaned string, advice locale.Text)
}

// Attempt is one reading of an entry: an entry point, compiled from the root of the submission's files.
type Attempt struct {
	Path   string
	Source []byte
	// Probe, unless nil, tells whether the program that was built is the bot.
	Probe *Probe
}

// Probe is the first requests of a match. A program that answers them as no bot would is passed
// over for the next attempt that builds.
type Probe struct {
	Requests []Request
	// Accepts is given an answer to each.
	Accepts func(answers []string) bool
}
