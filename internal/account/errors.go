package account

import (
	"fmt"

	"github.com/botarena/botarena/internal/problem"
)

// doing adds what was being done to an internal failure, for the operator's log.
// It passes on nil, and a refusal, which says all that its reader needs.
func doing(err error, format string, args ...any) error {
	if err == nil || problem.From(err) != nil {
		return err
	}
	return fmt.Errorf("%s: %w", fmt.Sprintf(format, args...), err)
}
