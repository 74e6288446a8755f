package store

import (
	"context"
	"time"

	"github.com/botarena/botarena/internal/contest"
	"github.com/botarena/botarena/internal/source"
)

const budgetColumns = `credential, hourly_limit AS "limit", remaining, resets_at, paused_until, refused_at, refusal`

// GitHubLedger is the source.Ledger that all workers share. Its clock is the database's.
type GitHubLedger struct{ DB *Store }

// Update implements source.Ledger.
func (l GitHubLedger) Update(ctx context.Context, credential string, change func(*source.Budget, time.Time)) error {
	return l.DB.InTx(ctx, func(tx *Tx) error {
		// The update changes nothing, but it locks the row and returns it.
		locked, err := list[contest.GitHubBudget](ctx, tx.Queries, `INSERT INTO github_budgets (credential) VALUES ($1)
			ON CONFLICT (credential) DO UPDATE SET credential = $1 RETURNING `+budgetColumns, credential)
		if err != nil {
			return err
		}
		now, err := tx.Now(ctx)
		if err != nil {
			return err
		}
		b := locked[0].Budget
		change(&b, now)
		return tx.exec(ctx, `UPDATE github_budgets SET hourly_limit = $2, remaining = $3, resets_at = $4, paused_until = $5,
			refused_at = $6, refusal = $7 WHERE credential = $1`,
			credential, b.Limit, b.Remaining, b.ResetsAt, b.PausedUntil, b.RefusedAt, contest.Storable(b.Refusal))
	})
}

// GitHubBudgets lists the budgets of the live workers' credentials, and the anonymous one while they fall back on it.
func (q Queries) GitHubBudgets(ctx context.Context) ([]contest.GitHubBudget, error) {
	return list[contest.GitHubBudget](ctx, q, `SELECT `+budgetColumns+` FROM github_budgets
		WHERE credential IN (SELECT github_credential`+liveWorkers+`) OR credential = $1 AND resets_at > now()
		ORDER BY credential DESC`, source.Anonymous)
}
