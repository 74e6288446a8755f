package wire

import "time"

// InstallRequest installs a game, or a new version of one. It has one of its fields.
type InstallRequest struct {
	Files   map[string][]byte `json:"files,omitempty" doc:"The game's folder by path, or one zip or tar.gz, in base64."`
	URL     string            `json:"url,omitempty" doc:"A GitHub repository, or a folder in one."`
	Shipped string            `json:"shipped,omitempty" doc:"The name of a game folder that ships with botarena."`
}

// The statuses that an installation ends in.
const (
	GameReady  = "ready"
	GameFailed = "failed"
)

// GameVersion is one installation of a game.
type GameVersion struct {
	ID        int64         `json:"id"`
	Game      string        `json:"game" doc:"The game's name. It is empty until the manifest has been read."`
	Number    int           `json:"number" doc:"Counts the game's ready versions from 1. It is 0 in any other."`
	Status    string        `json:"status" enum:"queued,checking,asking,ready,failed"`
	Log       string        `json:"log" doc:"The steps as plain text."`
	Steps     []InstallStep `json:"steps"`
	URL       string        `json:"url,omitempty"`
	Paused    bool          `json:"paused" doc:"Its referee kept failing, so no new match of it is started."`
	CreatedAt time.Time     `json:"created_at"`
	Offer     *GameOffer    `json:"offer,omitempty" doc:"What a game of CodinGame's SDK asks, while its status is asking."`
}

// GameAsking is the status of an installation that waits for a GameConfirmation.
const GameAsking = "asking"

// GameOffer is what an admin should know before a game of CodinGame's SDK is installed.
type GameOffer struct {
	SDK      string      `json:"sdk" doc:"The version of the SDK."`
	Licences []string    `json:"licences" doc:"What was found of the game's licence and the SDK's."`
	Levels   []int       `json:"levels" doc:"The levels that the game declares."`
	Proposal GameChoices `json:"proposal" doc:"What a confirmation takes for the choices that it leaves out."`
}

// GameChoices say how a game of CodinGame's SDK is offered.
type GameChoices struct {
	Name   string `json:"name,omitempty"`
	Title  string `json:"title,omitempty"`
	Levels []int  `json:"levels,omitempty" doc:"The levels that become leagues."`
	SDK    string `json:"sdk,omitempty" doc:"The version of the SDK to build with, if that of the game cannot be had."`
}

// GameConfirmation answers a GameOffer.
type GameConfirmation struct {
	AcceptLicences bool `json:"accept_licences" doc:"You have read the offer's licences, and may host the game."`
	GameChoices
	Files map[string][]byte `json:"files,omitempty" doc:"Jars that Maven cannot get, and bosses named boss.EXT or bossLEVEL.EXT, in base64."`
}

// InstallStep is one finding of a game's check.
type InstallStep struct {
	Level  string `json:"level" enum:"info,warning,error"`
	Text   string `json:"text"`
	Detail string `json:"detail,omitempty" doc:"A compiler's log or a program's stderr."`
}

// GameVersions is a page of installations, newest first.
type GameVersions struct {
	GameVersions []GameVersion `json:"game_versions"`
	Page
}

// RefereeFailure is a match that its referee could not finish.
type RefereeFailure struct {
	MatchID int64     `json:"match_id"`
	Seed    string    `json:"seed"`
	Reason  string    `json:"reason"`
	Stderr  string    `json:"stderr"`
	At      time.Time `json:"at"`
}

// RefereeFailures are the latest of a game's version, newest first.
type RefereeFailures struct {
	Failures []RefereeFailure `json:"failures"`
}

// GameMove is what moving a contest to another version of its game would do.
type GameMove struct {
	Changes  []string `json:"changes"`
	Obstacle string   `json:"obstacle,omitempty" doc:"Why it cannot be done now."`
}
