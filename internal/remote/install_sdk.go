package remote

import (
	"context"
	"errors"
	"fmt"
	"net/http"
	"strings"

	"github.com/botarena/botarena/internal/api/wire"
)

// confirm shows what a game of CodinGame's SDK asks, and answers it if the person agrees.
func (s *Session) confirm(ctx context.Context, version wire.GameVersion, answer wire.GameConfirmation) error {
	for _, licence := range version.Offer.Licences {
		s.console.Notef("%s", licence)
	}
	levels := answer.Levels
	if len(levels) == 0 {
		levels = version.Offer.Proposal.Levels
	}
	s.console.Notef("Of its levels %v, these become leagues: %v. --levels chooses others.", version.Offer.Levels, levels)
	if !answer.AcceptLicences && !s.console.Interactive() {
		return fmt.Errorf("nothing was installed: add --accept-licences if you may host the game, or answer at %s", s.gamePage(version.ID))
	}
	if !answer.AcceptLicences {
		typed, err := s.console.Ask(ctx, "May you host this game, and is it to be installed? [y/N] ")
		if err != nil {
			return err
		}
		answer.AcceptLicences = strings.HasPrefix(strings.ToLower(strings.TrimSpace(typed)), "y")
	}
	path := fmt.Sprint("/game-versions/", version.ID)
	if !answer.AcceptLicences {
		err := s.api.Do(ctx, http.MethodPost, path+"/decline", nil, nil)
		return errors.Join(errors.New("nothing was installed"), err)
	}
	if err := s.api.Do(ctx, http.MethodPost, path+"/confirm", answer, nil); err != nil {
		return fmt.Errorf("%w\nIt waits for an answer at %s", s.advise(err), s.gamePage(version.ID))
	}
	return nil
}

func (s *Session) gamePage(id int64) string { return fmt.Sprintf("%s/admin/games/%d", s.Server, id) }
