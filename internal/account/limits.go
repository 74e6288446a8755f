package account

import (
	"fmt"
	"time"

	"github.com/botarena/botarena/internal/limit"
)

// limits are generous by address, since a whole school may share one, and tight by account.
// They are kept in memory, by each web process.
type limits struct {
	registrations *limit.Rate
	logins        *limit.Rate
	// Guesses are attempts since the last success. The tighter limit counts each address apart,
	// so that one stranger cannot lock the owner out.
	guessesFromAddress *limit.Rate
	guesses            *limit.Rate
}

func newLimits() limits {
	return limits{
		registrations:      limit.NewRate(200, time.Hour),
		logins:             limit.NewRate(600, 5*time.Minute),
		guessesFromAddress: limit.NewRate(20, 5*time.Minute),
		guesses:            limit.NewRate(100, 5*time.Minute),
	}
}

// attemptLogin counts an attempt before the password is checked, so that parallel guesses count too.
// userID is 0 for an unknown name.
func (l limits) attemptLogin(address string, userID int64) (forgive func(), err error) {
	if err := l.logins.Take(address); err != nil {
		return nil, err
	}
	user, pair := fmt.Sprint(userID), fmt.Sprint(userID, " ", address)
	if err := l.guessesFromAddress.Take(pair); err != nil {
		return nil, err
	}
	return func() {
		l.guessesFromAddress.Forget(pair)
		l.guesses.Forget(user)
	}, l.guesses.Take(user)
}
