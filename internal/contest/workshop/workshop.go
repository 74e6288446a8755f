// Package workshop keeps the working copy of each bot, which its owner edits, and plays it in unrated matches.
// A working copy is played as a draft, and enters the contest only when it is submitted.
//
// Nobody but its owner may read one, not even an admin. The package knows nothing of editors or pages.
package workshop

import (
	"context"
	"slices"
	"time"

	"github.com/botarena/botarena/internal/account"
	"github.com/botarena/botarena/internal/contest"
	"github.com/botarena/botarena/internal/contest/catalog"
	"github.com/botarena/botarena/internal/contest/matches"
	"github.com/botarena/botarena/internal/contest/settings"
	"github.com/botarena/botarena/internal/contest/submissions"
	"github.com/botarena/botarena/internal/game"
	"github.com/botarena/botarena/internal/identity"
	"github.com/botarena/botarena/internal/limit"
	"github.com/botarena/botarena/internal/live"
	"github.com/botarena/botarena/internal/problem"
	"github.com/botarena/botarena/internal/store"
	"github.com/botarena/botarena/internal/toolchain"
	"github.com/botarena/botarena/internal/topic"
)

// What one user may do in a minute. Both are well above what typing and pressing a key can reach.
const (
	SavesPerMinute = 600
	PlaysPerMinute = 60
)

// Config is what the workshop works with.
type Config struct {
	DB          *store.Store
	Catalog     *catalog.Catalog
	Settings    *settings.Service
	Submissions *submissions.Service
	Matches     *matches.Service
	Live        *live.Hub
	Languages   *toolchain.Languages
}

// Service is safe for concurrent use.
type Service struct {
	with         Config
	saves, plays *limit.Rate
}

// New returns the service.
func New(config Config) *Service {
	return &Service{with: config, saves: limit.NewRate(SavesPerMinute, time.Minute), plays: limit.NewRate(PlaysPerMinute, time.Minute)}
}

// Desk is where one user works on one bot. Only the service makes one, for a user who may.
type Desk struct {
	*Service
	Contest contest.Contest
	// Bot has the id 0 until its working copy is first saved, unless it has been submitted.
	Bot   contest.Bot
	actor *identity.User
}

// Bots lists the bots that the actor can work on in a contest, the one last edited or submitted first.
func (s *Service) Bots(ctx context.Context, actor *identity.User, c contest.Contest) ([]contest.Bot, error) {
	bots, err := s.with.DB.LastWorkedOn(ctx, c.ID, identity.OwnerIn(actor, c.ID))
	return slices.DeleteFunc(bots, func(bot contest.Bot) bool { return c.Lowest(bot.Role) == "" }), err
}

// Desk finds the actor's bot of a role and a name, which need not exist yet. For either that is empty it takes
// that of the bot last worked on, and failing that the game's first role and the actor's name.
func (s *Service) Desk(ctx context.Context, actor *identity.User, c contest.Contest, role, name string) (_ *Desk, err error) {
	defer problem.Doing(&err, "open the workshop of %s", c.Slug)
	if err := identity.RequireUser(actor); err != nil {
		return nil, err
	}
	if err := c.CheckPlayable(); err != nil {
		return nil, err
	}
	if role != "" && c.Lowest(role) == "" {
		return nil, problem.New(problem.Invalid, "this game has no role %.40q", role)
	}
	bots, err := s.Bots(ctx, actor, c)
	if err != nil {
		return nil, err
	}
	for _, bot := range bots {
		if (role == "" || bot.Role == role) && (name == "" || account.NameKey(bot.Name) == account.NameKey(name)) {
			return &Desk{Service: s, Contest: c, Bot: bot, actor: actor}, nil
		}
	}
	return s.newDesk(actor, c, role, name)
}

func (s *Service) newDesk(actor *identity.User, c contest.Contest, role, name string) (*Desk, error) {
	if role == "" {
		role = c.Game.Roles[0].Name
	}
	if name == "" {
		name = actor.Name
	}
	name, err := account.CleanName(name)
	if err != nil {
		return nil, problem.New(problem.Invalid, "the bot's name: %s", problem.From(err).Message)
	}
	bot := contest.Bot{ContestID: c.ID, OwnerID: identity.OwnerIn(actor, c.ID), Role: role, Name: name, Division: c.Lowest(role)}
	return &Desk{Service: s, Contest: c, Bot: bot, actor: actor}, nil
}

// DeskOf is Desk for a bot that exists.
func (s *Service) DeskOf(ctx context.Context, actor *identity.User, botID int64) (*Desk, error) {
	if err := identity.RequireUser(actor); err != nil {
		return nil, err
	}
	bot, err := s.with.Submissions.Bot(ctx, botID)
	if err != nil {
		return nil, err
	}
	if bot.OwnerID != identity.OwnerIn(actor, bot.ContestID) {
		return nil, problem.New(problem.Forbidden, "only its owner can open a bot in the workshop")
	}
	c, err := s.with.Catalog.ContestByID(ctx, bot.ContestID)
	if err != nil {
		return nil, err
	}
	return s.Desk(ctx, actor, c, bot.Role, bot.Name)
}

// Topic changes when any of the owner's working copies is saved or played. Only that owner may be told of it.
func (d *Desk) Topic() string { return topic.Workshop.Of(d.Bot.OwnerID) }

// division finds one by name. Without a name it is the bot's, or the lowest if the game no longer has that.
func (d *Desk) division(name string) (game.Division, error) {
	if name != "" {
		division, err := d.Contest.Game.Division(name)
		return division, problem.AsInvalid(err)
	}
	if division, err := d.Contest.Game.Division(d.Bot.Division); err == nil {
		return division, nil
	}
	return d.Contest.Game.Division(d.Contest.Lowest(d.Bot.Role))
}

func (d *Desk) client(ctx context.Context) string { return limit.Client(ctx, d.actor.ID) }
