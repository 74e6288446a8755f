package store

import (
	"context"

	"github.com/botarena/botarena/internal/contest"
	"github.com/botarena/botarena/internal/game"
	"github.com/botarena/botarena/internal/identity"
	"github.com/botarena/botarena/internal/locale"
	"github.com/botarena/botarena/internal/topic"
)

var anInstalledVersion = locale.New("version of an installed game")

const (
	selectInstallations = `SELECT id, game, coalesce(number, 0) AS number, status, url, log, paused_at, created_at, offer, choices
		FROM game_versions WHERE rules_version IS NULL `
	beingInstalled = ` AND status IN ('queued', 'checking') `
)

// CreateInstallation adds a queued version of a game, with its packed folder or the URL to get that from.
func (q Queries) CreateInstallation(ctx context.Context, url string, folder []byte) (int64, error) {
	return value[int64](ctx, q, `INSERT INTO game_versions (game, status, url, folder) VALUES ('', 'queued', $1, $2) RETURNING id`, url, folder)
}

// Installation finds a version of an installed game.
func (q Queries) Installation(ctx context.Context, id int64) (contest.Installation, error) {
	return one[contest.Installation](ctx, q, anInstalledVersion, selectInstallations+`AND id = $1`, id)
}

// Installations lists the versions of all installed games, newest first.
func (q Queries) Installations(ctx context.Context) ([]contest.Installation, error) {
	return list[contest.Installation](ctx, q, selectInstallations+`ORDER BY id DESC`)
}

// NewestInstalled lists the newest ready version of each installed game, by name. A name, unless empty, chooses one game.
func (q Queries) NewestInstalled(ctx context.Context, name string) ([]int64, error) {
	return column[int64](ctx, q, `SELECT DISTINCT ON (game) id FROM game_versions WHERE number IS NOT NULL AND $1 IN ('', game)
		ORDER BY game, number DESC`, contest.Storable(name))
}

// GameFolder returns a version's packed folder, or nil if it has none yet.
func (q Queries) GameFolder(ctx context.Context, id int64) ([]byte, error) {
	return value[[]byte](ctx, q, `SELECT folder FROM game_versions WHERE id = $1`, id)
}

// changeInstallation changes nothing, and reports false, once an installation has ended.
func (q Queries) changeInstallation(ctx context.Context, id int64, assignments string, args ...any) (bool, error) {
	changed, err := q.changed(ctx, `UPDATE game_versions SET `+assignments+` WHERE id = $1`+beingInstalled, append([]any{id}, args...)...)
	if err != nil || !changed {
		return false, err
	}
	return true, q.Notify(ctx, topic.GameVersion.Of(id))
}

// StartInstalling clears the log of any earlier attempt, and reports false if the installation has ended.
func (q Queries) StartInstalling(ctx context.Context, id int64) (bool, error) {
	return q.changeInstallation(ctx, id, `status = 'checking', log = '[]'`)
}

// AddInstallStep adds a line to an installation's log.
func (q Queries) AddInstallStep(ctx context.Context, id int64, step contest.InstallStep) error {
	step.Text, step.Detail = storable(step.Text), contest.Storable(step.Detail)
	_, err := q.changeInstallation(ctx, id, `log = log || $2::jsonb`, []contest.InstallStep{step})
	return err
}

// SetGameFolder stores the folder that a URL gave, so that another attempt checks the same files.
func (q Queries) SetGameFolder(ctx context.Context, id int64, folder []byte) error {
	_, err := q.changeInstallation(ctx, id, `folder = $2`, folder)
	return err
}

// NameInstallation records which game is being installed.
func (q Queries) NameInstallation(ctx context.Context, id int64, name string) error {
	_, err := q.changeInstallation(ctx, id, `game = $2`, name)
	return err
}

// FailInstallation ends an installation, and frees its files.
func (q Queries) FailInstallation(ctx context.Context, id int64) error {
	_, err := q.changeInstallation(ctx, id, `status = 'failed', folder = NULL`)
	return err
}

// FinishInstallation makes a version its game's newest.
func (tx *Tx) FinishInstallation(ctx context.Context, id int64, description game.Description) error {
	// Two versions that pass at once must not take the same number.
	if err := tx.exec(ctx, `SELECT FROM game_versions WHERE game = $1 ORDER BY id FOR NO KEY UPDATE`, description.Name); err != nil {
		return err
	}
	_, err := tx.changeInstallation(ctx, id, `status = 'ready', description = $2,
		number = (SELECT coalesce(max(number), 0) + 1 FROM game_versions WHERE game = $3)`, description, description.Name)
	return err
}

// keptFailures is how many of a version's latest failures are kept.
const keptFailures = 50

// AddRefereeFailure records why a match could not be finished.
func (q Queries) AddRefereeFailure(ctx context.Context, m Match, failure *game.RefereeError) error {
	return q.exec(ctx, `WITH oldest AS (
			DELETE FROM referee_failures WHERE id IN (SELECT id FROM referee_failures WHERE game_version_id = $1 ORDER BY id DESC OFFSET $5)
		) INSERT INTO referee_failures (game_version_id, match_id, reason, stderr) VALUES ($1, $2, $3, $4)`,
		m.GameVersionID, m.ID, storable(failure.Reason), contest.Storable(failure.Stderr), keptFailures-1)
}

// RefereeFailures lists a version's latest failures in one contest or, with 0, in all, newest first.
func (q Queries) RefereeFailures(ctx context.Context, gameVersionID, contestID int64) ([]contest.RefereeFailure, error) {
	return list[contest.RefereeFailure](ctx, q, `SELECT match_id, seed, reason, stderr, at
		FROM referee_failures f JOIN matches m ON m.id = match_id WHERE f.game_version_id = $1 AND $2::bigint IN (0, m.contest_id)
		ORDER BY f.id DESC`, gameVersionID, contestID)
}

// CountFailedDeal lengthens the streak of failures of a match's game version, and reports whether that is paused. A streak of
// contest.FailuresToPause pauses it, unless one owner had a bot in all of its deals: nobody may stop a contest by themselves.
func (q Queries) CountFailedDeal(ctx context.Context, m Match) (bool, error) {
	return value[bool](ctx, q, `UPDATE game_versions SET (failure_streak, streak_owners, paused_at) = (
			SELECT failure_streak + 1, owners, coalesce(paused_at, CASE WHEN failure_streak + 1 >= $2 AND owners = '{}' THEN now() END)
			FROM (SELECT ARRAY(
				SELECT DISTINCT b.owner_id FROM submissions s JOIN bots b ON b.id = s.bot_id
				WHERE s.id = ANY($3) AND b.owner_id <> $4 AND (failure_streak = 0 OR b.owner_id = ANY(streak_owners))
			) AS owners) common
		) WHERE id = $1 RETURNING paused_at IS NOT NULL`, m.GameVersionID, contest.FailuresToPause, m.Seats, identity.HouseID)
}

// EndFailureStreak writes nothing in the usual case, in which there is none.
func (q Queries) EndFailureStreak(ctx context.Context, gameVersionID int64) error {
	return q.exec(ctx, `UPDATE game_versions SET failure_streak = 0 WHERE id = $1 AND failure_streak > 0`, gameVersionID)
}

// ResumeGame lets a paused version be played again, and reports whether it was paused.
func (q Queries) ResumeGame(ctx context.Context, gameVersionID int64) (bool, error) {
	return q.changed(ctx, `UPDATE game_versions SET paused_at = NULL, failure_streak = 0 WHERE id = $1 AND paused_at IS NOT NULL`, gameVersionID)
}

// NotifyOfPause tells pages and the scheduler that a version was paused or resumed.
func (q Queries) NotifyOfPause(ctx context.Context, gameVersionID int64) error {
	return q.exec(ctx, `SELECT pg_notify($1, subject || ':' || id) FROM (
			SELECT $3::text AS subject, id FROM contests WHERE game_version_id = $2
			UNION ALL SELECT $4::text, id FROM runs WHERE game_version_id = $2 AND state IN ('current', 'rerun')
			UNION ALL SELECT $5::text, $2
		) changed`, channel, gameVersionID, topic.Contest, topic.StaleRun, topic.GameVersion)
}

// SetGameVersion moves a contest to another version of its game. Hold the contest's lock.
func (tx *Tx) SetGameVersion(ctx context.Context, contestID, gameVersionID int64) error {
	return tx.exec(ctx, `UPDATE contests SET game_version_id = $2 WHERE id = $1`, contestID, gameVersionID)
}

// CancelOutdatedTrials calls off a contest's unplayed trials under other versions of its game, so that they are planned again.
func (tx *Tx) CancelOutdatedTrials(ctx context.Context, contestID, gameVersionID int64) error {
	// A worker that is storing their results has them locked, and waits for an owner's lock.
	return tx.exec(ctx, `UPDATE matches SET status = 'cancelled' WHERE id IN (SELECT id FROM matches
		WHERE status IN `+unplayedStatuses+` AND kind = 'trial' AND contest_id = $1 AND game_version_id <> $2 FOR UPDATE SKIP LOCKED)`,
		contestID, gameVersionID)
}

// DivisionsInUse lists the divisions of a contest that hold a bot of any owner but one.
func (q Queries) DivisionsInUse(ctx context.Context, contestID, exceptOwnerID int64) ([]string, error) {
	return column[string](ctx, q, `SELECT DISTINCT division FROM bots WHERE contest_id = $1 AND owner_id <> $2 ORDER BY division`, contestID, exceptOwnerID)
}

// TrimRecordedReplays deletes the oldest replays of installed games until the rest fit in a number of bytes.
// Those of finals, and of reruns that may become finals, are neither deleted nor counted.
func (q Queries) TrimRecordedReplays(ctx context.Context, keepBytes int64) error {
	return q.exec(ctx, `DELETE FROM replays WHERE match_id IN (
		SELECT match_id FROM (
			SELECT match_id, sum(octet_length(data)) OVER (ORDER BY match_id DESC) AS kept
			FROM replays JOIN matches m ON m.id = match_id
			WHERE recorded AND coalesce(m.run_id, 0) NOT IN (SELECT id FROM runs WHERE final OR state = 'rerun')
		) newest WHERE kept > $1)`, keepBytes)
}
