package grades

import (
	"cmp"
	"context"
	"fmt"
	"slices"

	"github.com/botarena/botarena/internal/account"
	"github.com/botarena/botarena/internal/contest"
	"github.com/botarena/botarena/internal/contest/submissions"
	"github.com/botarena/botarena/internal/game"
	"github.com/botarena/botarena/internal/identity"
	"github.com/botarena/botarena/internal/locale"
	"github.com/botarena/botarena/internal/problem"
	"github.com/botarena/botarena/internal/queue"
	"github.com/botarena/botarena/internal/source"
	"github.com/botarena/botarena/internal/store"
	"github.com/botarena/botarena/internal/topic"
)

// Bounds on reference bots, and the seeds that one has unless the organiser chooses.
const (
	MaxReferences = 20
	MaxSeeds      = 1000
	DefaultSeeds  = 50
)

// ReferenceRequest is a new reference bot.
type ReferenceRequest struct {
	Name string
	// Role may be empty in a game with one.
	Role string
	// Either Files, from package source, or the name of a House bot is given.
	Files source.Files
	House string
	// Language and Entry override what would be detected.
	Language, Entry string
	// Seeds is DefaultSeeds when it is 0.
	Seeds int
}

// References lists a contest's reference bots.
func (s *Service) References(ctx context.Context, actor *identity.User, c contest.Contest) ([]contest.ReferenceBot, error) {
	if err := identity.RequireOrganiser(actor, c.ID); err != nil {
		return nil, err
	}
	return s.db.ReferenceBots(ctx, c.ID)
}

// AddReference stores a reference bot and asks for it to be built. It then meets the entrants of every later rerun,
// and of those that are open or behind the leaderboards now.
func (s *Service) AddReference(ctx context.Context, actor *identity.User, c contest.Contest, request ReferenceRequest) (id int64, err error) {
	defer problem.Doing(&err, "add a reference bot to %s", c.Slug)
	if err := cmp.Or(identity.RequireOrganiser(actor, c.ID), c.CheckPlayable()); err != nil {
		return 0, err
	}
	request, err = checkReference(c, request)
	if err != nil {
		return 0, err
	}
	found, err := s.submissions.Examine(c, request.Role, submissions.Request{Files: request.Files, Language: request.Language, Entry: request.Entry})
	if err != nil {
		return 0, err
	}
	anyLanguage := c
	anyLanguage.Languages = nil // that limit is the contestants'
	if err := s.submissions.CheckLanguage(ctx, anyLanguage, found.Language); err != nil {
		return 0, err
	}
	pack, err := found.Files.Pack()
	if err != nil {
		return 0, err
	}
	// Halving the first seed leaves room for those after it.
	bot := contest.ReferenceBot{
		ContestID: c.ID, Name: request.Name, Role: request.Role, Language: found.Language, FirstSeed: contest.NewSeed() / 2, Seeds: request.Seeds,
	}
	err = s.db.InTx(ctx, func(tx *store.Tx) error {
		if err := checkRoom(ctx, tx, c); err != nil {
			return err
		}
		id, err = tx.CreateReferenceBot(ctx, bot, account.NameKey(bot.Name), pack, found.Selection)
		if err != nil {
			return err
		}
		if err := tx.Audit(ctx, actor.ID, "reference.add", c.Slug, fmt.Sprintf("%d (%s)", id, bot.Name)); err != nil {
			return err
		}
		return s.jobs.AddAssessments(ctx, tx, queue.Assess{Task: queue.BuildReference, ID: id, Languages: []string{bot.Language}})
	})
	if store.IsDuplicate(err) {
		return 0, problem.New(problem.Conflict, "there is already a reference bot %s: remove it, or choose another name", bot.Name)
	}
	return id, err
}

func checkRoom(ctx context.Context, tx *store.Tx, c contest.Contest) error {
	if err := tx.LockContest(ctx, c.ID); err != nil {
		return err
	}
	others, err := tx.ReferenceBots(ctx, c.ID)
	if len(others) >= MaxReferences {
		return problem.New(problem.Conflict, "a contest has at most %d reference bots: remove one first", MaxReferences)
	}
	return err
}

// checkReference returns the request with its defaults, and with a house bot's files.
func checkReference(c contest.Contest, request ReferenceRequest) (_ ReferenceRequest, err error) {
	if (request.House == "") == (len(request.Files) == 0) {
		return request, problem.New(problem.Invalid, "give either the reference bot's source or a house bot, and not both")
	}
	if c.Game.Symmetric() {
		request.Role = cmp.Or(request.Role, c.Game.Roles[0].Name)
	}
	if !slices.ContainsFunc(c.Game.Roles, func(role game.Role) bool { return role.Name == request.Role }) {
		refusal := problem.New(problem.Invalid, "say which role the reference bot plays")
		for _, role := range c.Game.Roles {
			refusal.Choices = append(refusal.Choices, role.Name)
		}
		return request, refusal
	}
	if request.House != "" {
		house, err := c.Game.HouseBot(request.House, request.Role)
		if err != nil {
			return request, problem.AsInvalid(err)
		}
		request.Files, request.Entry, err = c.Game.HouseFiles(house)
		if err != nil {
			return request, err
		}
	}
	request.Name, err = account.CleanName(cmp.Or(request.Name, request.House))
	if err != nil {
		return request, problem.New(problem.Invalid, "the bot's name: %s", problem.From(err).Message)
	}
	request.Seeds = cmp.Or(request.Seeds, DefaultSeeds)
	return request, contest.CheckRange(locale.New("number of seeds"), int64(request.Seeds), 1, MaxSeeds)
}

// RemoveReference deletes a reference bot, with everyone's results against it.
func (s *Service) RemoveReference(ctx context.Context, actor *identity.User, c contest.Contest, id int64) (err error) {
	defer problem.Doing(&err, "remove reference bot %d", id)
	if err := identity.RequireOrganiser(actor, c.ID); err != nil {
		return err
	}
	return s.db.InTx(ctx, func(tx *store.Tx) error {
		if err := tx.LockContest(ctx, c.ID); err != nil {
			return err
		}
		removed, err := tx.DeleteReferenceBot(ctx, c.ID, id)
		if err != nil {
			return err
		}
		if !removed {
			return problem.New(problem.NotFound, "there is no such %s", locale.New("reference bot"))
		}
		if err := tx.Audit(ctx, actor.ID, "reference.remove", c.Slug, fmt.Sprint(id)); err != nil {
			return err
		}
		return tx.Notify(ctx, topic.Contest.Of(c.ID)) // a rerun may have been waiting for its games
	})
}
