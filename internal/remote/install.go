package remote

import (
	"context"
	"fmt"
	"strings"

	"github.com/botarena/botarena/internal/api/client"
	"github.com/botarena/botarena/internal/api/wire"
	"github.com/botarena/botarena/internal/terminal"
)

// Install sends a game, prints its check's findings as they are made, and fails if the game does.
// The answer is for a game of CodinGame's SDK.
func (s *Session) Install(ctx context.Context, request wire.InstallRequest, answer wire.GameConfirmation) error {
	created, err := client.Post[wire.Created](ctx, s.api, "/games", request)
	if err != nil {
		return s.advise(err)
	}
	s.console.Notef("Sent as game version %d. A worker now checks it.", created.ID)
	printed, answered := 0, false
	for pause := shortestPause; ; pause = min(pause+pause/4, longestPause) {
		version, err := client.Get[wire.GameVersion](ctx, s.api, fmt.Sprint("/game-versions/", created.ID))
		if err != nil {
			return fmt.Errorf("%w\nThe check goes on; see %s", s.advise(err), s.gamePage(created.ID))
		}
		for _, step := range version.Steps[min(printed, len(version.Steps)):] {
			s.console.Notef("%s", strings.TrimSpace(fmt.Sprintf("%-8s %s\n%s", step.Level, step.Text, step.Detail)))
		}
		printed = len(version.Steps)
		if version.Status == wire.GameReady || version.Status == wire.GameFailed {
			return s.concludeInstall(version)
		}
		if version.Status == wire.GameAsking && answered {
			return fmt.Errorf("the game lacks jars: install it again with --jar, or upload them at %s", s.gamePage(version.ID))
		}
		if version.Status == wire.GameAsking {
			if err := s.confirm(ctx, version, answer); err != nil {
				return err
			}
			printed, answered = 0, true
		}
		if !sleep(ctx, pause) {
			return ctx.Err()
		}
	}
}

func (s *Session) concludeInstall(version wire.GameVersion) error {
	if s.JSON {
		if err := s.console.JSON(version); err != nil {
			return err
		}
	}
	if version.Status == wire.GameFailed {
		return fmt.Errorf("the game cannot be hosted, so game version %d failed", version.ID)
	}
	if !s.JSON {
		s.console.Styledf(terminal.Bold, "%s, version %d, is ready.", version.Game, version.Number)
		s.console.Notef("Open a contest on it, or move one to it: %s", s.gamePage(version.ID))
	}
	return s.console.Err()
}
