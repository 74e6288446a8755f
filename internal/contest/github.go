package contest

import (
	"time"

	"github.com/botarena/botarena/internal/source"
)

// GitHubBudget is the API calls that workers have left with one credential. Only admins see it.
type GitHubBudget struct {
	// Credential is source.Anonymous, or a token's fingerprint.
	Credential string
	source.Budget
}

// HasToken is false for the calls that are made without one.
func (b GitHubBudget) HasToken() bool { return b.Credential != source.Anonymous }

// IsRefused reports whether GitHub refused the token when it was last tried.
func (b GitHubBudget) IsRefused() bool { return !b.RefusedAt.IsZero() }

// Left returns the calls that are left now, which after an idle hour is all of them.
func (b GitHubBudget) Left(now time.Time) int {
	if now.Before(b.ResetsAt) {
		return b.Remaining
	}
	return b.Limit
}

// WaitsUntil returns when fetches can go on, or the zero time if they can now.
func (b GitHubBudget) WaitsUntil(now time.Time) time.Time {
	switch {
	case now.Before(b.PausedUntil):
		return b.PausedUntil
	case b.Limit > 0 && b.Left(now) == 0:
		return b.ResetsAt
	}
	return time.Time{}
}
