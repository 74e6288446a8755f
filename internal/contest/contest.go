// Package contest has the words of a contest as plain types, and the rules that need no database: which
// status may follow which, who may enter where, what a valid setting is.
//
// These are the types that pages and the API are given, so each holds only what its reader may see. The rows
// of package store embed them and add what is private. The use cases are in the packages below this one,
// where a method that takes an actor checks the actor's rights itself, and a nil actor is a visitor.
package contest

import (
	"cmp"
	"slices"
	"strings"
	"time"

	"github.com/botarena/botarena/internal/game"
	"github.com/botarena/botarena/internal/identity"
	"github.com/botarena/botarena/internal/locale"
	"github.com/botarena/botarena/internal/problem"
)

// Contest is one version of a game with an organiser's settings.
type Contest struct {
	ID            int64
	Slug          string
	GameVersionID int64
	Settings
	// InviteOnly means that joining takes the invite code.
	InviteOnly bool
	CreatedAt  time.Time
	// ArchivedAt is when it became read-only, or nil.
	ArchivedAt *time.Time
	// News is what its pages point out to the reader. Lists of contests leave it out.
	News []News
	// GamePaused means that its game's referee kept failing, so no new match is started.
	GamePaused bool
	// FinalLeagues names the leagues whose leaderboard is a final, and FinalForEveryone means that one of those took
	// the entrants of all leagues. Like News, they are read only for pages and the API.
	FinalLeagues     []string
	FinalForEveryone bool

	// HouseHidden means that this or another contest of the game has HideHouseSource.
	HouseHidden bool
	// PublishingBarred means that it has PublishAfterEnd, and has not ended.
	PublishingBarred bool

	// Game is what the settings leave of WholeGame: perhaps one league, and no file that is a hidden house bot's.
	Game      *game.Game `db:"-"`
	WholeGame *game.Game `db:"-"`
	// GameMissing means that this botarena cannot play the game. Game then only describes it, and the contest is read-only.
	GameMissing bool `db:"-"`
}

// Announcement is an organiser's message to a contest.
type Announcement struct {
	ID        int64
	Body      string
	CreatedAt time.Time
	EditedAt  *time.Time
}

// Name is the organiser's title, or else the game's.
func (c Contest) Name() locale.Text { return cmp.Or(locale.Verbatim(c.Title), c.Game.Title) }

// OpenToAll reports whether any user may take part, without an invitation.
func (c Contest) OpenToAll() bool {
	return !c.InviteOnly && !c.RegistrationClosed && c.Visibility != Private
}

// Upcoming reports whether the contest has yet to open.
func (c Contest) Upcoming(now time.Time) bool { return c.OpensAt != nil && now.Before(*c.OpensAt) }

// Closed reports whether the deadline has passed.
func (c Contest) Closed(now time.Time) bool { return c.Deadline != nil && now.After(*c.Deadline) }

// Decided reports whether the finals leave nothing to play for, whatever the deadline. Submissions are still taken.
func (c Contest) Decided() bool {
	isOpen := func(division game.Division) bool { return !slices.Contains(c.FinalLeagues, division.League) }
	return c.FinalForEveryone || len(c.FinalLeagues) > 0 && !slices.ContainsFunc(c.Game.Divisions, isOpen)
}

// TimeLayout writes a time in UTC for a message.
const TimeLayout = "2006-01-02 15:04:05 UTC"

// CheckOpen refuses a contestant's change outside the contest's dates, and anyone's once it is archived.
func (c Contest) CheckOpen(actor *identity.User, now time.Time) error {
	switch {
	case c.ArchivedAt != nil:
		return c.CheckNotArchived()
	case identity.Organises(actor, c.ID):
		return nil
	case c.Upcoming(now):
		return problem.New(problem.Forbidden, "the contest opens at %s", c.OpensAt.UTC().Format(TimeLayout))
	case c.ClosedFor(actor, now):
		return problem.New(problem.Forbidden, "the deadline passed at %s", c.DeadlineFor(actor).UTC().Format(TimeLayout))
	}
	return nil
}

// CheckPlayable refuses new bots and matches in a contest that can only be read.
func (c Contest) CheckPlayable() error { return cmp.Or(c.CheckGamePresent(), c.CheckNotArchived()) }

// Playable reports whether CheckPlayable passes.
func (c Contest) Playable() bool { return !c.GameMissing && c.ArchivedAt == nil }

// CheckNotArchived refuses a change to an archived contest.
func (c Contest) CheckNotArchived() error {
	if c.ArchivedAt == nil {
		return nil
	}
	return problem.New(problem.Conflict, "this contest is archived, so it can only be read")
}

// CheckGamePresent refuses whatever needs the game's rules while they are missing.
func (c Contest) CheckGamePresent() error {
	if !c.GameMissing {
		return nil
	}
	return problem.New(problem.Conflict, "this server no longer has the game %s, so the contest can only be read", c.Game.Name)
}

// Allows reports whether bots may be written in a language.
func (c Contest) Allows(language string) bool {
	return len(c.Languages) == 0 || slices.Contains(c.Languages, language)
}

// CheckAllowed refuses a language that the organiser has barred.
func (c Contest) CheckAllowed(language string) error {
	if c.Allows(language) {
		return nil
	}
	return problem.New(problem.Invalid, "this contest does not allow %s; use one of %s", language, strings.Join(c.Languages, ", "))
}

// MatchesPerDeal is one for each seat where seats are alike, since everyone then takes each seat on the seed.
func (c Contest) MatchesPerDeal() int64 {
	if c.Game.Symmetric() {
		return int64(c.Seats)
	}
	return 1
}

// Seating puts a bot of a role in one seat and its opponent in all others. Where seats are alike, the bot takes the first.
func (c Contest) Seating(role string, own, opponent int64) []int64 {
	seats := slices.Repeat([]int64{opponent}, c.Seats)
	if c.Game.RoleOf(0).Name == role {
		seats[0] = own
	} else {
		seats[1] = own
	}
	return seats
}
