package reruns

import (
	"context"

	"github.com/botarena/botarena/internal/contest"
	"github.com/botarena/botarena/internal/problem"
	"github.com/botarena/botarena/internal/store"
)

// checkExtensions refuses to make a final of a rerun that fixed its entrants without waiting for someone's extension.
func checkExtensions(ctx context.Context, tx *store.Tx, c contest.Contest, rerunID int64) error {
	missed, err := tx.ExtensionsMissed(ctx, c.ID, rerunID)
	if err != nil || len(missed) == 0 {
		return err
	}
	return problem.New(problem.Conflict,
		"this rerun fixed its entrants without the extension of %s, until %s, so it cannot be the final: discard it and start another, or take the extension away",
		missed[0].Owner, missed[0].Until.UTC().Format(contest.TimeLayout))
}
