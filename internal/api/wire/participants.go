package wire

import "time"

// Participant is a person in a contest, as its organisers see them.
type Participant struct {
	Name            string           `json:"name"`
	RealName        string           `json:"real_name"`
	StudentID       string           `json:"student_id"`
	Team            string           `json:"team"`
	ExistingAccount bool             `json:"existing_account" doc:"The account was not made by this contest's roster, and gets no first-login link."`
	LoggedIn        bool             `json:"logged_in"`
	State           string           `json:"state" enum:"not_logged_in,not_submitted,withdrawn,broken,waiting,ranked" doc:"That of their best bot, or their team's."`
	Extension       *time.Time       `json:"extension" doc:"Their own deadline, or their team's."`
	Bots            []ParticipantBot `json:"bots"`
}

// ParticipantBot is a bot of a participant or of their team.
type ParticipantBot struct {
	ID       int64                `json:"id"`
	Name     string               `json:"name"`
	Division string               `json:"division"`
	Rank     int                  `json:"rank,omitempty"`
	Versions []ParticipantVersion `json:"versions"`
}

// ParticipantVersion is a submission of a ParticipantBot.
type ParticipantVersion struct {
	ID         int64     `json:"id"`
	Version    int       `json:"version"`
	Status     string    `json:"status"`
	Active     bool      `json:"active"`
	AcceptedAt time.Time `json:"accepted_at"`
}

// Participants is everyone in a contest. It is not paged.
type Participants struct {
	Participants []Participant  `json:"participants"`
	Notes        []RosterRemark `json:"notes,omitempty" doc:"After an import, what was done about unusual rows."`
}

// ParticipantRequest replaces all three fields. One that is left out becomes empty.
type ParticipantRequest struct {
	RealName  string `json:"real_name,omitempty"`
	StudentID string `json:"student_id,omitempty"`
	Team      string `json:"team,omitempty"`
}

// RosterPreview is what importing a file would do.
type RosterPreview struct {
	Sheet     string         `json:"sheet,omitempty"`
	HeaderRow int            `json:"header_row"`
	Columns   []RosterColumn `json:"columns"`
	Rows      []RosterRow    `json:"rows"`
	Troubles  []RosterRemark `json:"troubles" doc:"Nothing is imported while there is one."`
	Notes     []RosterRemark `json:"notes"`
	Digest    string         `json:"digest" doc:"Given to the import, it refuses to do anything but this."`
}

// RosterColumn is a heading, and what it was taken for.
type RosterColumn struct {
	Heading string `json:"heading"`
	Field   string `json:"field" doc:"name, real_name, family_name, given_name, student_id, team, or empty if it is ignored."`
}

// RosterRow is a participant as they would be.
type RosterRow struct {
	Row       int    `json:"row"`
	Name      string `json:"name" doc:"Empty when one will be made up."`
	RealName  string `json:"real_name"`
	StudentID string `json:"student_id"`
	Team      string `json:"team"`
	Action    string `json:"action" enum:"create,add_existing,update,keep"`
}

// RosterRemark is about one row of a file.
type RosterRemark struct {
	Row  int    `json:"row"`
	Text string `json:"text"`
}

// ExtensionRequest gives a participant, and their team, a deadline of their own.
type ExtensionRequest struct {
	Until time.Time `json:"until"`
}

// Extension is a granted extension.
type Extension struct {
	Until   time.Time `json:"until"`
	Warning string    `json:"warning,omitempty" doc:"What more must be done for a final to respect it."`
}

// FirstLoginLinks has one for each account that the roster made and nobody has used.
type FirstLoginLinks struct {
	Links []FirstLoginLink `json:"links"`
}

// FirstLoginLink is the path of a page that lets a participant choose their password.
type FirstLoginLink struct {
	Name      string `json:"name"`
	RealName  string `json:"real_name"`
	StudentID string `json:"student_id"`
	Team      string `json:"team"`
	Path      string `json:"path"`
	Secret    string `json:"secret"`
}

// FirstLoginRequest uses a first-login link.
type FirstLoginRequest struct {
	Secret   string `json:"secret"`
	Password string `json:"password"`
}

// Team owns its members' bots.
type Team struct {
	ID      int64    `json:"id"`
	Name    string   `json:"name"`
	Members []string `json:"members"`
}

// Teams is a contest's teams, with the caller's part in them. It is not paged.
type Teams struct {
	Teams       []Team   `json:"teams"`
	Own         *Team    `json:"own,omitempty"`
	Invited     []string `json:"invited,omitempty" doc:"Whom the caller's team has invited."`
	Invitations []Team   `json:"invitations,omitempty" doc:"The teams that have invited the caller."`
}

// TeamRequest founds a team.
type TeamRequest struct {
	Name string `json:"name"`
}
