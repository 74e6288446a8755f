package detect

import (
	"context"
	"fmt"
	"time"

	"github.com/botarena/botarena/internal/game"
	"github.com/botarena/botarena/internal/match"
	"github.com/botarena/botarena/sandbox"
)

// probeLimits are generous, because a probe asks what a program is and not how good it is.
var probeLimits = game.Limits{FirstAnswer: 4 * time.Second, Answer: 4 * time.Second, MemoryBytes: 512 << 20}

// checkOf returns a toolchain.Attempt's Check, which the builder runs.
func checkOf(probe *game.Probe) func(context.Context, *sandbox.Sandbox, sandbox.Program) (bool, error) {
	if probe == nil {
		return nil
	}
	return func(ctx context.Context, box *sandbox.Sandbox, program sandbox.Program) (bool, error) {
		bot, err := match.StartBot(ctx, box, program, probeLimits)
		if err != nil {
			return false, fmt.Errorf("start a program to probe it: %w", err)
		}
		defer func() { _ = bot.Close() }()
		var answers []string
		for _, request := range probe.Requests {
			reply, err := bot.Ask(ctx, request)
			if err != nil {
				return false, fmt.Errorf("probe a program: %w", err)
			}
			if reply.Fault != nil {
				return false, nil
			}
			answers = append(answers, reply.Line)
		}
		return probe.Accepts(answers), nil
	}
}
