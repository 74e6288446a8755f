package backup

import (
	"context"
	"errors"
	"fmt"
	"log/slog"
	"os"
	"path/filepath"
	"strings"
	"time"

	"github.com/botarena/botarena/internal/store"
)

const (
	// nameLayout sorts by time, and has no colon, which some file systems refuse.
	nameLayout = "botarena-20060102T150405Z.backup"
	// longestPause bounds the wait after a failure, and how long a change to the clock or the folder goes unseen.
	longestPause = 10 * time.Minute
	// abandonedAfter is the age at which an unfinished file is taken for that of a process that was killed.
	abandonedAfter = time.Hour
)

// Schedule is where backups go, how often, and how many are kept.
type Schedule struct {
	Folder string
	Every  time.Duration
	Keep   int
}

// Check makes the folder, and refuses a schedule that could not work.
func (s Schedule) Check() error {
	if s.Every < time.Second {
		return fmt.Errorf("--backup-every must be a time such as 24h, not %v", s.Every)
	}
	if s.Keep < 1 {
		return fmt.Errorf("--backup-keep must be at least 1, not %d", s.Keep)
	}
	if err := os.MkdirAll(s.Folder, 0o700); err != nil {
		return fmt.Errorf("--backup-dir: %w", err)
	}
	trial, err := os.CreateTemp(s.Folder, draftPrefix+"*")
	if err != nil {
		return fmt.Errorf("--backup-dir: cannot write in %s: %w", s.Folder, errors.Unwrap(err))
	}
	return errors.Join(trial.Close(), os.Remove(trial.Name()))
}

// Run writes a backup whenever the newest in the folder is due, so a restart neither skips nor repeats one.
func (s Schedule) Run(ctx context.Context, db *store.Store) {
	for {
		wait, err := s.step(ctx, db)
		if err != nil && ctx.Err() == nil {
			slog.Error("the scheduled backup failed", "error", errors.Join(err, db.RecordBackupFailure(ctx, err.Error())))
			wait = s.Every
		}
		select {
		case <-time.After(min(wait, longestPause)):
		case <-ctx.Done():
			return
		}
	}
}

// step makes a backup if one is due, and otherwise says how long that will be.
func (s Schedule) step(ctx context.Context, db *store.Store) (wait time.Duration, err error) {
	now := time.Now().UTC()
	made, err := s.madeBy(now)
	if err != nil {
		return 0, err
	}
	if len(made) > 0 && now.Sub(made[len(made)-1]) < s.Every {
		return made[len(made)-1].Add(s.Every).Sub(now), nil
	}
	s.removeAbandoned(now)
	if err := WriteFile(ctx, db.Pool, s.path(now)); err != nil {
		return 0, err
	}
	slog.Info("a backup was written", "file", s.path(now))
	// Older ones go only now, so that a failing schedule never leaves fewer.
	for _, old := range made[:max(0, len(made)+1-s.Keep)] {
		if err := os.Remove(s.path(old)); err != nil && !errors.Is(err, os.ErrNotExist) {
			return 0, err
		}
	}
	return 0, db.RecordBackup(ctx, time.Since(now))
}

func (s Schedule) path(at time.Time) string { return filepath.Join(s.Folder, at.Format(nameLayout)) }

// madeBy lists the times of the folder's backups, oldest first. One from a clock that ran ahead is left alone.
func (s Schedule) madeBy(now time.Time) (made []time.Time, err error) {
	files, err := os.ReadDir(s.Folder)
	for _, file := range files {
		if at, err := time.Parse(nameLayout, file.Name()); err == nil && !at.After(now) {
			made = append(made, at)
		}
	}
	return made, err
}

func (s Schedule) removeAbandoned(now time.Time) {
	files, _ := os.ReadDir(s.Folder) // writing the backup reports a folder that is not there
	for _, file := range files {
		info, err := file.Info()
		if err == nil && strings.HasPrefix(file.Name(), draftPrefix) && now.Sub(info.ModTime()) > abandonedAfter {
			_ = os.Remove(filepath.Join(s.Folder, file.Name())) // it only takes room
		}
	}
}
