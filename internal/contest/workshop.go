package contest

import (
	"slices"
	"time"
)

// BuildChoices override what would be detected in a bot's files, as in a submission.
type BuildChoices struct {
	Language string   `json:"language"`
	Entry    string   `json:"entry"`
	Include  []string `json:"include,omitempty"`
}

// Listing is one state of a working copy, without the contents of its files.
type Listing struct {
	// Hashes are by path.
	Hashes map[string]string `json:"hashes"`
	BuildChoices
}

// SnapshotReason says why a state of a working copy was kept.
type SnapshotReason string

// The reasons for a snapshot.
const (
	// Checkpoint is made every few minutes while someone edits.
	Checkpoint SnapshotReason = "checkpoint"
	// Replaced was overwritten as a whole, as by a starter.
	Replaced SnapshotReason = "replaced"
	// Conflicting is one side of two edits that could not be merged.
	Conflicting SnapshotReason = "conflict"
)

// Snapshot is an earlier state of a working copy, to which its owner can go back.
type Snapshot struct {
	ID      int64
	Reason  SnapshotReason
	Listing Listing
	MadeAt  time.Time
}

// Itself stands for the bot that is being edited, among its opponents.
const Itself int64 = -1

// PlaySetup is how a user wants their working copy to be played. The zero value is a usual match against the house.
type PlaySetup struct {
	// Division gives the role and the league's rules. Empty means the bot's.
	Division string `json:"division,omitempty"`
	// Opponents are versions in the order of their seats, with 0 for the division's anchor. None fills a rated match's table.
	Opponents []int64 `json:"opponents,omitempty"`
	// Seat counts from 1. With 0 it is the first that the role may take.
	Seat int `json:"seat,omitempty"`
	// Seed is drawn for each match when it is nil.
	Seed *int64 `json:"seed,omitempty"`
}

// FitOpponents returns as many opponents as the game can seat, adding 0 for the house bot where there are too few.
// With none at all, it fills the table of a rated match.
func (c Contest) FitOpponents(opponents []int64) []int64 {
	seats := c.Seats
	if len(opponents) > 0 {
		seats = min(max(len(opponents)+1, slices.Min(c.Game.SeatCounts)), slices.Max(c.Game.SeatCounts))
	}
	fitted := make([]int64, seats-1)
	copy(fitted, opponents)
	return fitted
}

// NewestSeatOf returns the seat of an owner's newest version in the match, or -1.
func (m Match) NewestSeatOf(ownerID int64) int {
	own := -1
	for seat, seated := range m.Seated {
		if seated.OwnerID == ownerID && !seated.IsPerson() && (own < 0 || seated.SubmissionID > m.Seated[own].SubmissionID) {
			own = seat
		}
	}
	return own
}
