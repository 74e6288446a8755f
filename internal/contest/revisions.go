package contest

import (
	"cmp"
	"regexp"
	"strconv"
)

// PublishedID is the run of the rerun that this one revises or goes on from, or else its own id.
func (r Run) PublishedID() int64 { return cmp.Or(r.BaseID, r.ID) }

// Published reports whether the run is the table of a rerun that was published, or a revision of one.
func (r Run) Published() bool { return r.Final || r.RerunID != 0 && r.State.Public() }

// Counts reports whether the matches that were played for some run count in this one.
func (r Run) Counts(runID int64) bool { return runID != 0 && (runID == r.ID || runID == r.BaseID) }

// rulingSubject is how package rulings begins the reason of a revision.
var rulingSubject = regexp.MustCompile(`^(Bot|Match) (\d{1,18}) was `)

// RevisedFor returns the bot or the match whose ruling made a revision. Both are 0 if it had another cause.
func (r Run) RevisedFor() (botID, matchID int64) {
	found := rulingSubject.FindStringSubmatch(r.Reason.String())
	if found == nil {
		return 0, 0
	}
	id, _ := strconv.ParseInt(found[2], 10, 64) // 18 digits always fit
	if found[1] == "Bot" {
		return id, 0
	}
	return 0, id
}
