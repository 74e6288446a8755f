package participants

import (
	"cmp"
	"context"
	"fmt"
	"slices"

	"github.com/botarena/botarena/internal/account"
	"github.com/botarena/botarena/internal/contest"
	"github.com/botarena/botarena/internal/identity"
	"github.com/botarena/botarena/internal/problem"
	"github.com/botarena/botarena/internal/store"
)

// LinkRequest says whom to make first-login links for.
type LinkRequest struct {
	// Name, unless empty, is the only participant to get one.
	Name string
	// CancelEarlier ends the links that they have been given before.
	CancelEarlier bool
}

// FirstLoginLinks makes a link for each participant whose account this contest's roster made, and nobody has used.
// The links cannot be shown again.
func (s *Service) FirstLoginLinks(ctx context.Context, actor *identity.User, c contest.Contest, request LinkRequest) (links []contest.FirstLoginLink, err error) {
	defer problem.Doing(&err, "make first-login links for %s", c.Slug)
	err = s.manage(ctx, actor, c, func(tx *store.Tx) error {
		people, err := awaitingFirstLogin(ctx, tx.Queries, c, request.Name)
		if err != nil {
			return err
		}
		for _, person := range people {
			if request.CancelEarlier {
				if err := tx.DeleteCredentials(ctx, person.UserID, store.FirstLoginCredential); err != nil {
					return err
				}
			}
			path, err := account.IssueFirstLogin(ctx, tx, person.UserID)
			if err != nil {
				return err
			}
			links = append(links, contest.FirstLoginLink{Participant: person, Path: path})
		}
		return tx.Audit(ctx, actor.ID, "participant.links", c.Slug, cmp.Or(request.Name, fmt.Sprint(len(links), " links")))
	})
	if err != nil {
		return nil, err
	}
	return links, nil
}

// awaitingFirstLogin lists all who may be given a link, or only the one who is named.
func awaitingFirstLogin(ctx context.Context, q store.Queries, c contest.Contest, name string) ([]contest.Participant, error) {
	unused, err := unusedAccounts(ctx, q, c)
	if err != nil {
		return nil, err
	}
	if name == "" {
		people, err := q.Participants(ctx, c.ID)
		return slices.DeleteFunc(people, func(p contest.Participant) bool { return !unused[p.UserID] }), err
	}
	person, err := find(ctx, q, c, name)
	if err == nil && !unused[person.UserID] {
		return nil, problem.New(problem.Forbidden,
			"the account %s is in use, or was not made by this roster; only an admin of the site can give it a new password", person.Name)
	}
	return []contest.Participant{person}, err
}

func unusedAccounts(ctx context.Context, q store.Queries, c contest.Contest) (map[int64]bool, error) {
	accounts, err := q.ParticipantAccounts(ctx, c.ID)
	unused := map[int64]bool{}
	for _, user := range accounts {
		unused[user.ID] = account.AwaitsFirstLogin(&user, c.ID)
	}
	return unused, err
}
