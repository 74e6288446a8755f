package store

import (
	"context"
	"time"

	"github.com/botarena/botarena/internal/contest"
)

// cutOff is the time by which a bot b must have been submitted, for a rerun that takes its entrants as of a time.
// Once that time is the deadline or later, an extension of the bot's owner counts.
func cutOff(asOf string) string {
	return `greatest(` + asOf + `::timestamptz, (SELECT x.until FROM extensions x JOIN contests extended ON extended.id = x.contest_id
		WHERE x.contest_id = b.contest_id AND x.owner_id = b.owner_id AND extended.deadline <= ` + asOf + `))`
}

// selectExtensions leaves out those of owners who no longer play: a team that everyone has left, and someone who has joined one.
const selectExtensions = `SELECT u.name AS owner, x.until FROM extensions x JOIN users u ON u.id = x.owner_id JOIN contests c ON c.id = x.contest_id
	WHERE x.contest_id = $1 AND x.until > c.deadline
		AND EXISTS (SELECT FROM participants p WHERE p.contest_id = $1 AND coalesce(p.team_id, p.user_id) = x.owner_id) `

// ExtensionsBeyond lists the extensions that a rerun as of a time must respect, the one that ends last first.
func (q Queries) ExtensionsBeyond(ctx context.Context, contestID int64, asOf time.Time) ([]contest.Extension, error) {
	return list[contest.Extension](ctx, q, selectExtensions+`AND c.deadline <= $2 AND x.until > $2 ORDER BY x.until DESC, u.name`, contestID, asOf)
}

// ExtensionsMissed lists the extensions that publishing a rerun as a final would break: those that have not ended, and
// those that were granted after its entrants were fixed and have been used, or may be being used by a request on its way.
func (q Queries) ExtensionsMissed(ctx context.Context, contestID, rerunID int64) ([]contest.Extension, error) {
	return list[contest.Extension](ctx, q, selectExtensions+`AND c.deadline < clock_timestamp() AND (x.until + $3::interval > clock_timestamp()
			OR EXISTS (SELECT FROM reruns JOIN runs r ON r.rerun_id = reruns.id WHERE reruns.id = $2 AND x.granted_at > r.created_at AND (
				EXISTS (SELECT FROM arrivals WHERE contest_id = $1 AND arrived_at <= x.until)
				OR EXISTS (SELECT FROM activations a JOIN bots b ON b.id = a.bot_id WHERE b.contest_id = $1 AND b.owner_id = x.owner_id
					AND a.effective_at > reruns.entrants_as_of AND a.effective_at <= x.until))))
		ORDER BY x.until DESC, u.name`, contestID, rerunID, contest.RecordingTime)
}

// SetExtension gives an owner a deadline of their own, or with nil takes it away. Hold the contest's lock.
func (tx *Tx) SetExtension(ctx context.Context, contestID, ownerID int64, until *time.Time) error {
	if until == nil {
		return tx.exec(ctx, `DELETE FROM extensions WHERE contest_id = $1 AND owner_id = $2`, contestID, ownerID)
	}
	return tx.exec(ctx, `INSERT INTO extensions (contest_id, owner_id, until) VALUES ($1, $2, $3)
		ON CONFLICT (contest_id, owner_id) DO UPDATE SET until = $3, granted_at = clock_timestamp() WHERE extensions.until <> $3`, contestID, ownerID, until)
}

// HasExtension reports whether an owner's extension is still running.
func (q Queries) HasExtension(ctx context.Context, contestID, ownerID int64) (bool, error) {
	return value[bool](ctx, q, `SELECT EXISTS (SELECT FROM extensions WHERE contest_id = $1 AND owner_id = $2 AND until >= clock_timestamp())`,
		contestID, ownerID)
}
