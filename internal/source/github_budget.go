package source

import (
	"context"
	"crypto/sha256"
	"encoding/hex"
	"errors"
	"fmt"
	"net/http"
	"strconv"
	"sync"
	"time"
)

// Anonymous is the credential of calls that have no token.
const Anonymous = "anonymous"

const (
	// tokenRest is how long a token that GitHub refused is left alone. Many bad sign-ins get an address banned.
	tokenRest = 10 * time.Minute
	// A try that has its commit already leaves one in firstTryShare of the hour's calls to those that
	// have not, because the commit is what a deadline counts.
	firstTryShare = 4
)

// Budget is what is known of the API calls that one credential has left.
type Budget struct {
	// Limit is 0 until GitHub has named it. Remaining calls are left until ResetsAt.
	Limit, Remaining int
	ResetsAt         time.Time
	// PausedUntil is the end of a wait that GitHub asked for.
	PausedUntil time.Time
	// RefusedAt is when GitHub last refused the token itself, and is zero once it accepts it again.
	RefusedAt time.Time
	Refusal   string
}

// Ledger keeps a Budget for each credential: Anonymous, or a token's fingerprint.
type Ledger interface {
	// Update lets change edit a budget, with no other Update of it under way. It may call change more than once.
	Update(ctx context.Context, credential string, change func(budget *Budget, now time.Time)) error
}

// memoryLedger serves a process that shares its calls with no other.
type memoryLedger struct {
	mutex   sync.Mutex
	budgets map[string]Budget
}

func (l *memoryLedger) Update(_ context.Context, credential string, change func(*Budget, time.Time)) error {
	l.mutex.Lock()
	defer l.mutex.Unlock()
	if l.budgets == nil {
		l.budgets = map[string]Budget{}
	}
	budget := l.budgets[credential]
	change(&budget, time.Now())
	l.budgets[credential] = budget
	return nil
}

// Credential names this GitHub's token in its ledger, without giving the token away.
func (g *GitHub) Credential() string {
	if g.token == "" {
		return Anonymous
	}
	sum := sha256.Sum256([]byte(g.token))
	return "token-" + hex.EncodeToString(sum[:4])
}

// CheckToken puts the token's quota, or its refusal, in the ledger before anything is fetched.
// GitHub does not count this call. Without a token none is made, and the budget is only entered.
func (g *GitHub) CheckToken(ctx context.Context) error {
	if g.token == "" {
		return g.ledger.Update(ctx, Anonymous, func(*Budget, time.Time) {})
	}
	f := &fetch{caller: &caller{GitHub: g}}
	_, _, err := f.client().RateLimit.Get(ctx)
	if retry, ok := errors.AsType[*RetryError](err); ok {
		err = retry.Cause
	}
	if err != nil {
		return fmt.Errorf("check the GitHub token: %w", err)
	}
	return nil
}

// isResting reports whether the token was refused too lately to be tried again.
func (b *Budget) isResting(now time.Time) bool { return now.Sub(b.RefusedAt) < tokenRest }

// spend takes one call, or says how long to wait for it.
func (b *Budget) spend(now time.Time, isRetry bool) (wait time.Duration) {
	if now.Before(b.PausedUntil) {
		return b.PausedUntil.Sub(now)
	}
	if b.Limit == 0 || !now.Before(b.ResetsAt) {
		return 0
	}
	reserved := 0
	if isRetry {
		reserved = b.Limit / firstTryShare
	}
	if b.Remaining <= reserved {
		return b.ResetsAt.Sub(now) + time.Second
	}
	b.Remaining--
	return 0
}

// record takes in the quota that an answer reports.
func (b *Budget) record(header http.Header, now time.Time) {
	limit, limitErr := strconv.Atoi(header.Get("X-RateLimit-Limit"))
	remaining, remainingErr := strconv.Atoi(header.Get("X-RateLimit-Remaining"))
	reset, resetErr := strconv.ParseInt(header.Get("X-RateLimit-Reset"), 10, 64)
	if limitErr != nil || remainingErr != nil || resetErr != nil {
		return
	}
	b.Limit, b.Remaining = max(limit, 0), max(remaining, 0)
	b.ResetsAt = now.Add(min(time.Unix(reset, 0).Sub(now), maxWait))
}
