package contest

import (
	"time"

	"github.com/botarena/botarena/internal/locale"
)

// ArrivalLifetime is how long a rerun waits for a request that has arrived to be accepted. One that takes longer
// must have died with its process: the longest honest wait is behind a queue of archives.
const ArrivalLifetime = 10 * time.Minute

// RecordingTime is how long a request that arrived just before a deadline gets to be recorded as on its way.
const RecordingTime = 2 * time.Second

// RerunShare is the part of the workers' time that reruns get beside the ladder, before their contest's deadline.
const RerunShare = 0.25

// RerunStatus is how far a rerun has come.
type RerunStatus string

// The statuses of a rerun. It is open up to RerunFinished, and a contest has at most one that is open.
const (
	RerunWaiting    RerunStatus = "waiting"
	RerunBuilding   RerunStatus = "building"
	RerunPlaying    RerunStatus = "playing"
	RerunFinished   RerunStatus = "finished"
	RerunPublished  RerunStatus = "published"
	RerunDiscarded  RerunStatus = "discarded"
	RerunCancelled  RerunStatus = "cancelled"
	RerunRolledBack RerunStatus = "rolled_back"
)

// RerunRequest is what an admin chooses for a rerun.
type RerunRequest struct {
	// Divisions that share a run, such as the two roles of a game, are always rerun together.
	Divisions []string `json:"divisions"`
	// AsOf takes the entrants as they stood then; nil means now.
	AsOf   *time.Time `json:"as_of,omitempty"`
	Format Format     `json:"format"`
	// SeedsPerPair applies to a round robin, and to each tie of a knockout.
	SeedsPerPair int `json:"seeds_per_pair,omitempty"`
	// DoubleElimination and SeededFrom apply to a knockout. The latter names a run, or with 0 the present leaderboard.
	DoubleElimination bool  `json:"double_elimination,omitempty"`
	SeededFrom        int64 `json:"seeded_from,omitempty"`
	// Budget is the number of matches in each league's finals.
	Budget     int  `json:"budget,omitempty"`
	ReuseSeeds bool `json:"reuse_seeds"`
	Rebuild    bool `json:"rebuild"`
	// Everyone brings the entrants of all leagues into the one that Divisions names. It can only be published as a final.
	Everyone bool `json:"everyone,omitempty"`
	// WithoutHouse leaves the house bots out.
	WithoutHouse bool `json:"without_house,omitempty"`
}

// Rerun plays some leagues afresh beside the public leaderboards. Only admins see it.
type Rerun struct {
	ID           int64
	ContestID    int64
	Status       RerunStatus
	Request      RerunRequest
	EntrantsAsOf time.Time
	CreatedAt    time.Time
	// ClosedAt is nil while the rerun is open.
	ClosedAt *time.Time
}

// Entrant is the version with which a bot takes part in a rerun.
type Entrant struct {
	SubmissionID int64
	Division     string
	BotID        int64
	Bot, Owner   string
	Language     string
	House        bool
	// PinnedLate marks a URL that was pinned to its commit only after the time that counts.
	PinnedLate bool
}

// Omission is a bot that a rerun leaves out.
type Omission struct {
	BotID      int64
	Bot, Owner string
	Division   string
	Cause      OmissionCause
}

// OmissionCause is why a bot is left out of a rerun.
type OmissionCause string

// The causes of an omission.
const (
	OmittedDisqualified OmissionCause = "disqualified"
	OmittedSuspended    OmissionCause = "suspended"
	OmittedDeleted      OmissionCause = "deleted"
	OmittedJoinedTeam   OmissionCause = "joined_team"
	OmittedEmptyTeam    OmissionCause = "empty_team"
	OmittedWithdrawn    OmissionCause = "withdrawn"
	OmittedPending      OmissionCause = "pending"
	OmittedFailed       OmissionCause = "failed"
	OmittedLate         OmissionCause = "late"
	OmittedDraftsOnly   OmissionCause = "drafts_only"
	OmittedUnpaired     OmissionCause = "unpaired"
	OmittedOtherLeague  OmissionCause = "other_league"
)

// Text explains the cause to an organiser.
func (c OmissionCause) Text() locale.Text {
	switch c {
	case OmittedDisqualified:
		return locale.New("It is disqualified")
	case OmittedSuspended:
		return locale.New("Its owner is suspended")
	case OmittedDeleted:
		return locale.New("Its owner's account was deleted")
	case OmittedJoinedTeam:
		return locale.New("Its owner has joined a team")
	case OmittedEmptyTeam:
		return locale.New("Everyone has left its team")
	case OmittedWithdrawn:
		return locale.New("It was withdrawn")
	case OmittedPending:
		return locale.New("Its submission is still being checked, and will play if it passes")
	case OmittedFailed:
		return locale.New("None of its submissions passed")
	case OmittedLate:
		return locale.New("It was first submitted after the cut-off")
	case OmittedDraftsOnly:
		return locale.New("It was only tried, and never submitted")
	case OmittedUnpaired:
		return locale.New("A knockout is played on both sides, and its owner has no bot left for the other role")
	case OmittedOtherLeague:
		return locale.New("It plays in a league that is not being rerun")
	}
	return locale.Verbatim(string(c))
}

// Awaited is something that a rerun cannot go on without.
type Awaited struct {
	// Submission is nil when the wait is not for one in particular.
	Submission *Summary
	// Why says what is missing, and what an organiser can do about it.
	Why locale.Text
}
