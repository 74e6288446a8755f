package lifecycle

import (
	"context"
	"time"

	"github.com/botarena/botarena/internal/contest"
	"github.com/botarena/botarena/internal/problem"
	"github.com/botarena/botarena/internal/store"
)

// DefaultQuota bounds one user's stored sources and programs, in bytes.
const DefaultQuota = 512 << 20

// draftLifetime is how long a draft is safe from being cleared away to make room.
const draftLifetime = 24 * time.Hour

// MakeRoom refuses code that its owner's quota has no room for, even without their old drafts. Drafts may fill
// only half of it, so that a day of trying never keeps a real submission out. What an admin sends always has room.
func MakeRoom(ctx context.Context, tx *store.Tx, s store.Submission, code Code, quota int64) error {
	if s.OnBehalf {
		return nil
	}
	allowed := quota
	if s.IsDraft() {
		allowed /= 2
	}
	size := int64(len(code.Pack))
	used, err := tx.StoredBytes(ctx, s.OwnerID)
	if err != nil || used+size <= allowed {
		return err
	}
	cleared, err := tx.ClearOldDrafts(ctx, s.OwnerID, draftLifetime)
	if err != nil {
		return err
	}
	for _, id := range cleared {
		note := contest.Note("Its source and program were deleted to make room for newer ones")
		if err := tx.AddSteps(ctx, id, note); err != nil {
			return err
		}
	}
	used, err = tx.StoredBytes(ctx, s.OwnerID)
	switch {
	case err != nil || used+size <= allowed:
		return err
	case s.IsDraft():
		return problem.New(problem.TooLarge,
			"your sources and programs take %d MiB, and drafts stop at %d MiB. You can still submit, and drafts make room again once they are a day old",
			used>>20, allowed>>20)
	}
	return problem.New(problem.TooLarge, "your sources and programs take %d MiB of the %d MiB that each user has; ask the organiser to submit it for you",
		used>>20, allowed>>20)
}
