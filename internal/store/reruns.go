package store

import (
	"context"
	"time"

	"github.com/botarena/botarena/internal/locale"
)

var aRerun = locale.New("rerun", "再実行")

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
	// SeedsPerPair applies to a round robin.
	SeedsPerPair int `json:"seeds_per_pair,omitempty"`
	// Budget is the number of matches in each league's finals.
	Budget     int  `json:"budget,omitempty"`
	ReuseSeeds bool `json:"reuse_seeds"`
	Rebuild    bool `json:"rebuild"`
}

// Rerun plays some leagues afresh beside the public leaderboards.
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

// RerunByID finds a rerun.
func (q Queries) RerunByID(ctx context.Context, id int64) (Rerun, error) {
	return one[Rerun](ctx, q, aRerun, `SELECT * FROM reruns WHERE id = $1`, id)
}

// LockRerun finds a rerun and keeps others from changing any rerun of its contest.
func (tx *Tx) LockRerun(ctx context.Context, id int64) (Rerun, error) {
	err := tx.exec(ctx, `SELECT FROM contests WHERE id = (SELECT contest_id FROM reruns WHERE id = $1) FOR NO KEY UPDATE`, id)
	if err != nil {
		return Rerun{}, err
	}
	return tx.RerunByID(ctx, id)
}

// LockContest makes changes to a contest's reruns happen one after another.
func (tx *Tx) LockContest(ctx context.Context, id int64) error {
	return tx.exec(ctx, `SELECT FROM contests WHERE id = $1 FOR NO KEY UPDATE`, id)
}

// RerunsOf lists a contest's reruns, newest first.
func (q Queries) RerunsOf(ctx context.Context, contestID int64) ([]Rerun, error) {
	return list[Rerun](ctx, q, `SELECT * FROM reruns WHERE contest_id = $1 ORDER BY id DESC`, contestID)
}

// UnfinishedReruns lists the reruns that have work left.
func (q Queries) UnfinishedReruns(ctx context.Context) ([]Rerun, error) {
	return list[Rerun](ctx, q, `SELECT * FROM reruns WHERE closed_at IS NULL AND status <> 'finished' ORDER BY id`)
}

// CreateRerun adds a waiting rerun.
func (q Queries) CreateRerun(ctx context.Context, contestID int64, request RerunRequest) (Rerun, error) {
	return one[Rerun](ctx, q, aRerun, `INSERT INTO reruns (contest_id, status, request, entrants_as_of)
		VALUES ($1, 'waiting', $2, coalesce($3, clock_timestamp())) RETURNING *`, contestID, request, request.AsOf)
}

// SetRerunStatus moves a rerun on, closing it when the status is a final one.
func (q Queries) SetRerunStatus(ctx context.Context, id int64, status RerunStatus) error {
	return q.exec(ctx, `UPDATE reruns SET status = $2,
		closed_at = CASE WHEN $2 NOT IN ('waiting', 'building', 'playing', 'finished') THEN now() END WHERE id = $1
		RETURNING pg_notify($3, $4)`, id, status, channel, RerunChanged.Of(id))
}

// Entrant is the version with which a bot takes part in a rerun.
type Entrant struct {
	SubmissionID int64
	Division     string
	BotID        int64
	Bot, Owner   string
	Language     string
	// PinnedLate marks a URL that was pinned to its commit only after the time that counts.
	PinnedLate bool
}

// Entrants lists who stood in some divisions at a time. The house's bots always do.
func (q Queries) Entrants(ctx context.Context, contestID int64, divisions []string, asOf time.Time) ([]Entrant, error) {
	return list[Entrant](ctx, q, `SELECT s.id AS submission_id, move.division, b.id AS bot_id, b.name AS bot, u.name AS owner,
			s.language, EXISTS (SELECT FROM submissions sent WHERE sent.bot_id = b.id AND s.id IN (sent.id, sent.same_as)
				AND sent.accepted_at = activation.effective_at AND sent.pinned_at > $3) AS pinned_late
		FROM bots b JOIN users u ON u.id = b.owner_id,
		LATERAL (SELECT * FROM activations WHERE bot_id = b.id AND (effective_at <= $3 OR b.owner_id = $4)
			ORDER BY effective_at DESC, id DESC LIMIT 1) activation JOIN submissions s ON s.id = activation.submission_id,
		LATERAL (SELECT division FROM division_moves WHERE bot_id = b.id AND (effective_at <= $3 OR b.owner_id = $4)
			ORDER BY id DESC LIMIT 1) move
		WHERE b.contest_id = $1 AND b.disqualification = '' AND move.division = ANY($2) ORDER BY s.id`,
		contestID, divisions, asOf, HouseUserID)
}

// FreezeEntrants enters a rerun's entrants into its run.
func (q Queries) FreezeEntrants(ctx context.Context, runID int64, entrants []Entrant, rebuild bool) error {
	ids, divisions := make([]int64, len(entrants)), make([]string, len(entrants))
	for i, entrant := range entrants {
		ids[i], divisions[i] = entrant.SubmissionID, entrant.Division
	}
	return q.exec(ctx, `INSERT INTO entries (run_id, submission_id, division, frozen, rebuild_due)
		SELECT $1, id, division, true, $4 FROM unnest($2::bigint[], $3::text[]) AS entrant (id, division)`, runID, ids, divisions, rebuild)
}

// FrozenIDs lists the entrants of a rerun's run, in the order of Entrants.
func (q Queries) FrozenIDs(ctx context.Context, runID int64) ([]int64, error) {
	return column[int64](ctx, q, `SELECT submission_id FROM entries WHERE run_id = $1 AND frozen ORDER BY submission_id`, runID)
}

// CountRebuildsDue counts the entrants that a rerun has yet to build again.
func (q Queries) CountRebuildsDue(ctx context.Context, rerunID int64) (int, error) {
	return value[int](ctx, q, `SELECT count(*) FROM entries e JOIN runs r ON r.id = e.run_id WHERE r.rerun_id = $1 AND e.rebuild_due`, rerunID)
}

// RankChange is a row of a rerun beside the same bot's place before it. OldRank is 0 if it had none.
type RankChange struct {
	Row
	OldRank   int
	OldRating float64
}

// RankChanges returns a page of a division of one run, beside the ranks in another.
func (q Queries) RankChanges(ctx context.Context, runID int64, division string, oldRunID int64, offset, limit int) ([]RankChange, error) {
	return list[RankChange](ctx, q, rowColumns+`, coalesce(old.rank, 0) AS old_rank, coalesce(old.rating, 0) AS old_rating
		FROM (SELECT *`+shownRows+rowOrder+`OFFSET $4 LIMIT $5) e`+rowJoins+`
		LEFT JOIN LATERAL (SELECT o.rank, o.rating FROM submissions os JOIN entries o ON o.submission_id = os.id
			WHERE os.bot_id = s.bot_id AND o.run_id = $3 AND o.shown LIMIT 1) old ON true`+rowOrder,
		runID, division, oldRunID, offset, limit)
}
