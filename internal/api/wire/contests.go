package wire

import "time"

// Game is a game that contests can be made of.
type Game struct {
	Name       string   `json:"name"`
	Title      string   `json:"title"`
	Summary    string   `json:"summary"`
	Roles      []string `json:"roles" doc:"One when all seats are alike, or else one for each seat."`
	SeatCounts []int    `json:"seat_counts"`
	Options    []Option `json:"options"`
}

// Option is a rule that an organiser may change.
type Option struct {
	Name   string   `json:"name"`
	Title  string   `json:"title"`
	Values []string `json:"values" doc:"The default is first."`
}

// Games lists all games.
type Games struct {
	Games []Game `json:"games"`
}

// Rules are a game's rules and protocol.
type Rules struct {
	Markdown string `json:"markdown"`
}

// Starter is a small legal bot.
type Starter struct {
	Language  string `json:"language"`
	Extension string `json:"extension"`
	Source    string `json:"source"`
}

// Settings are what an organiser chooses. In a request, those left out keep their value.
type Settings struct {
	Title              string            `json:"title" required:"false" doc:"Empty for the game's own."`
	Description        string            `json:"description" required:"false" doc:"Markdown."`
	ContactURL         string            `json:"contact_url" required:"false"`
	Visibility         string            `json:"visibility" required:"false" enum:"public,unlisted,private" doc:"An unlisted contest is in no list. A private one answers 404 to outsiders."`
	RegistrationClosed bool              `json:"registration_closed" required:"false" doc:"Only organisers add participants, even if there is an invite code."`
	FirstAnswerMillis  int32             `json:"first_answer_ms" required:"false"`
	AnswerMillis       int32             `json:"answer_ms" required:"false"`
	GraceMillis        int32             `json:"grace_ms" required:"false"`
	MemoryMiB          int32             `json:"memory_mib" required:"false"`
	Languages          []string          `json:"languages" required:"false" doc:"Empty allows all."`
	Options            map[string]string `json:"options" required:"false"`
	Seats              int               `json:"seats" required:"false" doc:"The bots in a rated match. It cannot be changed once the contest is created."`
	BotsPerUser        int               `json:"bots_per_user" required:"false" doc:"In each role; 0 sets no limit."`
	TeamSize           int               `json:"team_size" required:"false" doc:"Participants may form teams of up to this many. With 0, only organisers form teams."`
	LadderGames        int               `json:"ladder_games" required:"false" doc:"How many games each new version is given."`
	DirectEntry        bool              `json:"direct_entry" required:"false" doc:"Whether a bot may start above the lowest league."`
	League             string            `json:"league" required:"false" doc:"The only league that is played. Empty plays all."`
	HideHouseSource    bool              `json:"hide_house_source" required:"false" doc:"Only organisers read the house bots' source, in every contest of this game."`
	PublishAfterEnd    bool              `json:"publish_after_end" required:"false" doc:"No source is published before the last deadline or, without one, the final."`
	InviteCode         string            `json:"invite_code,omitempty" doc:"Shown to organisers only. Empty means open registration."`
	OpensAt            *time.Time        `json:"opens_at" required:"false"`
	Deadline           *time.Time        `json:"deadline" required:"false"`
	Revision           int               `json:"revision,omitempty" doc:"Shown to organisers only. A PATCH that sends it is refused if the settings have changed since."`
}

// ContestRequest creates a contest.
type ContestRequest struct {
	Slug string `json:"slug"`
	Game string `json:"game"`
	Settings
}

// Contest is one game with an organiser's settings.
type Contest struct {
	Slug string `json:"slug"`
	Game string `json:"game"`
	Name string `json:"name" doc:"The title, or else the game's."`
	Settings
	GameVersionID int64      `json:"game_version_id"`
	GameMissing   bool       `json:"game_missing,omitempty" doc:"The server no longer has the game, so the contest can only be read."`
	GamePaused    bool       `json:"game_paused,omitempty" doc:"The game's referee kept failing, so no new match is started."`
	ArchivedAt    *time.Time `json:"archived_at,omitempty" doc:"Since then it can only be read."`
	NeedsInvite   bool       `json:"needs_invite" doc:"Whether the caller has yet to give the invite code."`
	Divisions     []Division `json:"divisions" doc:"Leagues from the lowest up, or roles in seat order."`
	Runtimes      []Runtime  `json:"runtimes" doc:"The allowed languages that the live workers have."`
	CreatedAt     time.Time  `json:"created_at"`
}

// Contests is a page of contests.
type Contests struct {
	Contests []Contest `json:"contests"`
	Page
}

// Division is one leaderboard of a contest.
type Division struct {
	Name  string `json:"name"`
	Title string `json:"title"`
	Role  string `json:"role"`
	Boss  string `json:"boss,omitempty" doc:"The house bot to beat for promotion."`
	Open  bool   `json:"open" doc:"Whether a new bot may start here."`
}

// Runtime is a language as a worker has it.
type Runtime struct {
	Name    string `json:"name"`
	Title   string `json:"title"`
	Version string `json:"version"`
	Flags   string `json:"flags"`
}

// JoinRequest enters a contest that has an invite code.
type JoinRequest struct {
	InviteCode string `json:"invite_code"`
}

// AnnouncementRequest posts a message.
type AnnouncementRequest struct {
	Body string `json:"body" doc:"Markdown."`
}

// Announcement is an organiser's message.
type Announcement struct {
	ID        int64      `json:"id"`
	Body      string     `json:"body"`
	EditedAt  *time.Time `json:"edited_at,omitempty"`
	CreatedAt time.Time  `json:"created_at"`
}

// Announcements is a page of messages, newest first.
type Announcements struct {
	Announcements []Announcement `json:"announcements"`
	Page
}
