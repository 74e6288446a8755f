package store

import (
	"context"
	"time"

	"github.com/botarena/botarena/internal/contest"
	"github.com/botarena/botarena/internal/identity"
)

// BackupState is how much a lost disk would cost.
type BackupState struct {
	// MadeAt is nil if no backup is known.
	MadeAt *time.Time
	// Failure is why the latest scheduled one failed, or "".
	Failure string
	// UnsavedFor is the age of the oldest submission of a user that is in no backup, or 0.
	UnsavedFor time.Duration
}

// BackupState returns what is known of backups.
func (q Queries) BackupState(ctx context.Context) (BackupState, error) {
	found, err := list[BackupState](ctx, q, `SELECT made_at, coalesce(failure, '') AS failure, coalesce((
			SELECT now() - s.accepted_at FROM submissions s JOIN bots b ON b.id = s.bot_id
			WHERE s.accepted_at > coalesce(made_at, '-infinity') AND b.owner_id <> $1 ORDER BY s.accepted_at LIMIT 1), '0') AS unsaved_for
		FROM (SELECT) always LEFT JOIN last_backup ON true`, identity.HouseID)
	if err != nil {
		return BackupState{}, err
	}
	return found[0], nil
}

// RecordBackup notes that a backup, which took some time, has just been written.
func (q Queries) RecordBackup(ctx context.Context, took time.Duration) error {
	return q.exec(ctx, `INSERT INTO last_backup (made_at) VALUES (now() - $1::interval)
		ON CONFLICT (only_row) DO UPDATE SET made_at = excluded.made_at, failure = ''`, took)
}

// RecordBackupFailure notes why a scheduled backup was not written.
func (q Queries) RecordBackupFailure(ctx context.Context, failure string) error {
	return q.exec(ctx, `INSERT INTO last_backup (failure) VALUES ($1) ON CONFLICT (only_row) DO UPDATE SET failure = $1`, contest.Storable(failure))
}

// LanguagesInUse lists the languages of the versions that play, or wait to, in contests whose deadline has not long passed.
func (q Queries) LanguagesInUse(ctx context.Context) ([]string, error) {
	return column[string](ctx, q, `SELECT s.language FROM bots b JOIN submissions s ON s.id = b.active_id JOIN contests c ON c.id = b.contest_id
			WHERE c.deadline IS NULL OR c.deadline > now() - interval '30 days'
		UNION SELECT language FROM submissions WHERE status IN `+pendingStatuses+` AND language <> ''`)
}
