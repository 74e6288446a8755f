package contest

import (
	"cmp"

	"github.com/botarena/botarena/internal/locale"
)

// PublishedID is the run of the rerun that this one revises or goes on from, or else its own id.
func (r Run) PublishedID() int64 { return cmp.Or(r.BaseID, r.ID) }

// Published reports whether the run is the table of a rerun that was published, or a revision of one.
func (r Run) Published() bool { return r.Final || r.RerunID != 0 && r.State.Public() }

// Counts reports whether the matches that were played for some run count in this one.
func (r Run) Counts(runID int64) bool { return runID != 0 && (runID == r.ID || runID == r.BaseID) }

// Ruling is why a final was revised.
type Ruling struct {
	Reason locale.Text
	// RuledBotID or RuledMatchID is what it was about. Both are 0 if it was about neither.
	RuledBotID, RuledMatchID int64
}
