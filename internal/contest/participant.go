package contest

import (
	"slices"
	"time"

	"github.com/botarena/botarena/internal/identity"
	"github.com/botarena/botarena/internal/problem"
)

// CheckTeamSize refuses what Settings.TeamSize cannot be.
func CheckTeamSize(size int) error {
	const most = 20
	if size != 0 && (size < 2 || size > most) {
		return problem.New(problem.Invalid, "the team size must be from 2 to %d, or 0 if only organisers form teams, not %d", most, size)
	}
	return nil
}

// Participant is a person in a contest, as only its organisers may see them.
type Participant struct {
	UserID              int64
	Name                string
	RealName, StudentID string
	// OwnerID owns the participant's bots: it is their team, or else UserID.
	OwnerID int64
	// Team is empty for someone who is in none.
	Team string
	// ExistingAccount means that the account was not made by this contest's roster.
	ExistingAccount bool
	LoggedIn        bool
	// Extension is their owner's own deadline, or nil.
	Extension *time.Time
}

// Team is what anyone who may read a contest may know of a team in it. Its ID is the owner of its bots.
type Team struct {
	ID   int64
	Name string
	// Members are account names.
	Members []string
}

// Extension is an owner's own deadline.
type Extension struct {
	Owner string
	Until time.Time
}

// DeadlineFor is the contest's deadline, or the end of the actor's extension if that is later. It is nil if there is none.
func (c Contest) DeadlineFor(actor *identity.User) *time.Time {
	if actor == nil || c.Deadline == nil {
		return c.Deadline
	}
	if until := actor.Extensions[c.ID]; until.After(*c.Deadline) {
		return &until
	}
	return c.Deadline
}

// ClosedFor is Closed for someone who may have an extension.
func (c Contest) ClosedFor(actor *identity.User, now time.Time) bool {
	return c.Closed(now) && now.After(*c.DeadlineFor(actor))
}

// BotProgress is how far one of a participant's bots has come.
type BotProgress struct {
	ID, OwnerID  int64
	Name         string
	ActiveID     int64
	Disqualified bool
	// Rank is 0 unless it is on a leaderboard, which is Division's. Games and Faults are counted there.
	Division            string
	Rank, Games, Faults int
	// Versions are oldest first, and there is at least one.
	Versions []VersionProgress
}

// VersionProgress is one version of a BotProgress.
type VersionProgress struct {
	ID         int64            `json:"id"`
	Version    int              `json:"version"`
	Status     SubmissionStatus `json:"status"`
	AcceptedAt time.Time        `json:"accepted_at"`
}

// ParticipantState is how far a participant has come.
type ParticipantState string

// The states of a participant.
const (
	StateNotLoggedIn  ParticipantState = "not_logged_in"
	StateNotSubmitted ParticipantState = "not_submitted"
	// StateWithdrawn also covers a disqualified bot.
	StateWithdrawn ParticipantState = "withdrawn"
	// StateBroken means that no version has passed its trial, or that the one which plays faults in most of its games.
	StateBroken ParticipantState = "broken"
	// StateWaiting means that a version is being checked, or has no rank yet.
	StateWaiting ParticipantState = "waiting"
	StateRanked  ParticipantState = "ranked"
)

// ParticipantStates lists the states, from the least progress to the most.
var ParticipantStates = []ParticipantState{StateNotLoggedIn, StateNotSubmitted, StateWithdrawn, StateBroken, StateWaiting, StateRanked}

// State is the state of a participant who has only this bot.
func (b BotProgress) State() ParticipantState {
	latest := b.Versions[len(b.Versions)-1].Status
	switch {
	case b.Disqualified:
		return StateWithdrawn
	case b.Rank > 0 && 2*b.Faults > b.Games:
		return StateBroken
	case b.Rank > 0:
		return StateRanked
	case b.ActiveID != 0 || latest.Pending():
		return StateWaiting
	case latest == Failed:
		return StateBroken
	}
	return StateWithdrawn
}

// ParticipantProgress is a participant with their owner's bots.
type ParticipantProgress struct {
	Participant
	Bots []BotProgress
}

// State is that of the participant's best bot. So a member of a team may be ranked without having logged in.
func (p ParticipantProgress) State() ParticipantState {
	best := StateNotLoggedIn
	if p.LoggedIn {
		best = StateNotSubmitted
	}
	for _, bot := range p.Bots {
		if state := bot.State(); slices.Index(ParticipantStates, state) > slices.Index(ParticipantStates, best) {
			best = state
		}
	}
	return best
}

// FirstLoginLink is the path of a page that lets a participant choose their first password.
type FirstLoginLink struct {
	Participant
	Path string
}
