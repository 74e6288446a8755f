package contest

import "time"

// EventKind is what happened to a bot.
type EventKind string

// The kinds of event.
const (
	// BotPassed means that a starred rival, which was behind, is now ahead.
	BotPassed   EventKind = "passed"
	BotPromoted EventKind = "promoted"
	// BotFailed means that a new version did not build, or did not pass its trial.
	BotFailed EventKind = "failed"
	// BotFaulting means that the version that plays has had its first, tenth, hundredth… fault in rated matches.
	BotFaulting EventKind = "faulting"
)

// Event is something that a bot's owner, or a follower, wants to hear of.
type Event struct {
	Kind      EventKind
	ContestID int64
	Division  string
	Subject   Occupant `db:"-"`
	// Rival is set for BotPassed, and Faults and Games for BotFaulting.
	Rival         Occupant `db:"-"`
	Faults, Games int
	At            time.Time
}
