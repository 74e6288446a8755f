package match

import (
	"context"
	"errors"
	"strings"
	"testing"
	"time"

	"github.com/botarena/botarena/internal/game"
	"github.com/botarena/botarena/sandbox"
)

// brittle is a show whose rules panic on the first answers.
type brittle struct{ game.State }

func (brittle) Apply([]game.Answer) []game.Violation { panic("no such square") }

func TestPanicInTheRulesFailsTheRefereeAndFreesTheSlot(t *testing.T) {
	sound, broken, runner := showOf(part("pass")), showOf(part("pass")), NewRunner(box, 1)
	broken.Start = func(setup game.Setup) (game.State, error) {
		state, err := sound.Start(setup)
		return brittle{state}, err
	}
	ctx, cancel := context.WithTimeout(t.Context(), time.Minute)
	defer cancel()
	for range 2 {
		_, _, err := runner.Run(ctx, broken, game.Setup{Seed: 7}, roomy, []sandbox.Program{puppet})
		failure, ok := errors.AsType[*game.RefereeError](err)
		if !ok || failure.Seed != 7 || !strings.Contains(failure.Error(), "no such square") || !strings.Contains(failure.Stderr, "brittle") {
			t.Fatalf("got %v, want the referee's failure with its seed, cause and stack", err)
		}
	}
	_, _, err := runner.Run(ctx, sound, game.Setup{}, roomy, []sandbox.Program{puppet})
	check(t, err)
}
