package contest

import (
	"time"

	"github.com/botarena/botarena/internal/game"
)

// Visibility is who may see a contest, with all that is in it.
type Visibility string

// The visibilities. Its participants, its organisers and admins always see a contest and find it listed.
const (
	Public Visibility = "public"
	// Unlisted is open to anyone who has the address, and is in no list.
	Unlisted Visibility = "unlisted"
	// Private does not exist for anyone else.
	Private Visibility = "private"
)

// Settings is what an organiser chooses for a contest, as far as anyone may read it.
type Settings struct {
	// Title and Description may be empty, and the game's own are then shown.
	Title       string
	Description string
	ContactURL  string
	Visibility  Visibility
	// RegistrationClosed means that nobody joins by themselves, even with the invite code.
	RegistrationClosed bool
	Limits             game.Limits
	// Languages that may be submitted; empty allows all.
	Languages []string
	Options   map[string]string
	// Seats is the number of bots in a rated match. It is chosen when the contest is created.
	Seats int
	// BotsPerUser applies to each role; 0 sets no limit.
	BotsPerUser int
	// TeamSize is the most members of a team. With 0, only organisers form teams, of any size.
	TeamSize int
	// LadderGames is how many games each new version is given.
	LadderGames int
	// DirectEntry lets contestants start above the lowest league.
	DirectEntry bool
	// League, unless empty, is the only one of the game's leagues that is played.
	League string
	// HideHouseSource keeps the house bots' source from all but organisers, in every contest of the game.
	HideHouseSource bool
	// PublishAfterEnd keeps contestants' source private until the contest has ended.
	PublishAfterEnd bool
	OpensAt         *time.Time
	Deadline        *time.Time
}

// AllSettings adds what only organisers may read.
type AllSettings struct {
	Settings
	// InviteCode, unless empty, is needed to join.
	InviteCode string
	// Revision counts the changes. A form sends back the one that it showed, so that it cannot undo a later change.
	Revision int
}

// DefaultSettings are those of a new contest.
func DefaultSettings(g *game.Game) AllSettings {
	return AllSettings{Settings: Settings{Visibility: Public, Limits: g.Limits, Seats: g.SeatCounts[0], LadderGames: 100, DirectEntry: true}}
}
