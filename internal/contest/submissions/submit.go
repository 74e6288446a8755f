package submissions

import (
	"context"
	"slices"
	"strings"
	"time"

	"github.com/botarena/botarena/internal/account"
	"github.com/botarena/botarena/internal/contest"
	"github.com/botarena/botarena/internal/contest/lifecycle"
	"github.com/botarena/botarena/internal/detect"
	"github.com/botarena/botarena/internal/game"
	"github.com/botarena/botarena/internal/identity"
	"github.com/botarena/botarena/internal/locale"
	"github.com/botarena/botarena/internal/problem"
	"github.com/botarena/botarena/internal/queue"
	"github.com/botarena/botarena/internal/source"
	"github.com/botarena/botarena/internal/store"
)

// A user may send MaxRecent submissions, drafts included, within RecentPeriod. Organisers are not limited.
const (
	MaxRecent    = 60
	RecentPeriod = 10 * time.Minute
)

// Request is a new version of a bot. The bot is created if its name is new.
type Request struct {
	Bot string
	// Divisions has one for each role that the source is to play. When it is empty in a game with
	// one role, the bot's league is meant.
	Divisions []string
	// Either Files, from package source, or URL is given.
	Files source.Files
	URL   string
	// Language and Entry override what would be detected, and Include puts back files that would be left out.
	Language, Entry string
	Include         []string
	Public          bool
	// Draft builds the source to be tried, and leaves the bot as it is.
	Draft bool
	// Owner, which only an organiser may set, names the entrant on whose behalf it is sent.
	Owner string
	// InviteCode is needed once, in a contest that has one.
	InviteCode string
}

// intake is a checked request for one division.
type intake struct {
	Request
	actor *identity.User
	// authorID is the person whom it is sent by or for, and ownerID is their team, or else themselves.
	authorID, ownerID int64
	contest           contest.Contest
	arrived           time.Time
	division          game.Division
	code              lifecycle.Code
}

// Submit accepts a request for all its divisions or for none, and returns a submission's id for each.
// Source that the bot already has gives that submission's id, and plays on with its record.
func (s *Service) Submit(ctx context.Context, actor *identity.User, arrival *Arrival, request Request) (ids []int64, err error) {
	c := arrival.contest
	defer problem.Doing(&err, "submit to %s", c.Slug)
	common := intake{Request: request, actor: actor, contest: c, arrived: arrival.row.ArrivedAt}
	common.authorID, err = s.checkSubmitter(ctx, common)
	if err != nil {
		return nil, err
	}
	common.ownerID, err = s.db.OwnerFor(ctx, c.ID, common.authorID)
	if err != nil {
		return nil, err
	}
	intakes, err := s.examine(ctx, common)
	if err != nil {
		return nil, err
	}
	err = s.db.InTx(ctx, func(tx *store.Tx) error {
		priority, err := admit(ctx, tx, common)
		if err != nil {
			return err
		}
		for _, in := range intakes {
			id, err := s.accept(ctx, tx, in, priority)
			if err != nil {
				return err
			}
			ids = append(ids, id)
		}
		return nil
	})
	if err != nil {
		return nil, err
	}
	return ids, nil
}

// checkSubmitter returns the id of the entrant.
func (s *Service) checkSubmitter(ctx context.Context, in intake) (int64, error) {
	if err := identity.RequireUser(in.actor); err != nil {
		return 0, err
	}
	if err := in.contest.CheckPlayable(); err != nil {
		return 0, err
	}
	authorID, err := s.findEntrant(ctx, in)
	if err != nil {
		return 0, err
	}
	if err := s.settings.Admit(ctx, in.actor, in.contest, in.InviteCode); err != nil {
		return 0, err
	}
	if in.Draft && !in.contest.Upcoming(in.arrived) {
		return authorID, nil // trying goes on after the deadline
	}
	return authorID, in.contest.CheckOpen(in.actor, in.arrived)
}

// findEntrant returns the id of the actor, or of the user on whose behalf an organiser submits.
func (s *Service) findEntrant(ctx context.Context, in intake) (int64, error) {
	if in.Owner == "" {
		return in.actor.ID, nil
	}
	owner, err := s.db.KnownUser(ctx, account.NameKey(contest.Storable(in.Owner)))
	if err != nil {
		return 0, problem.AsInvalid(err)
	}
	if err := identity.RequireManager(in.actor, in.contest.ID, owner.ID); err != nil {
		return 0, err
	}
	if owner.ID != in.actor.ID && !in.actor.IsAdmin && !identity.Participates(owner, in.contest.ID) {
		return 0, problem.New(problem.Invalid, "%s is not a participant of this contest; add them first", owner.Name)
	}
	return owner.ID, nil
}

// examine does all the checking that needs no lock, and returns an intake for each division.
func (s *Service) examine(ctx context.Context, common intake) ([]intake, error) {
	c := common.contest
	name, err := account.CleanName(common.Bot)
	if err != nil {
		return nil, problem.New(problem.Invalid, "the bot's name: %s", problem.From(err).Message)
	}
	common.Bot = name
	common.Request, err = s.checkOrigin(c, common.Request)
	if err != nil {
		return nil, err
	}
	divisions, err := chosenDivisions(c, common.Divisions)
	if err != nil {
		return nil, err
	}
	var intakes []intake
	for _, division := range divisions {
		in := common
		in.division = division
		if in.URL == "" {
			in.code, err = s.findBot(ctx, in)
			if err != nil {
				return nil, err
			}
		}
		intakes = append(intakes, in)
	}
	return intakes, nil
}

func chosenDivisions(c contest.Contest, names []string) ([]game.Division, error) {
	if len(names) == 0 && c.Game.Symmetric() {
		return c.Game.Divisions[:1], nil
	}
	if len(names) == 0 {
		return nil, problem.New(problem.Invalid, "choose a division: %s",
			strings.Join(c.DivisionNames(c.Game.Divisions[0].League), ", "))
	}
	var divisions []game.Division
	for _, name := range names {
		division, err := c.Game.Division(name)
		if err != nil {
			return nil, problem.AsInvalid(err)
		}
		if slices.ContainsFunc(divisions, func(other game.Division) bool { return other.Role == division.Role }) {
			return nil, problem.New(problem.Invalid, "a bot plays in one league at a time; choose one")
		}
		divisions = append(divisions, division)
	}
	return divisions, nil
}

// Examine finds the bot of a role among a request's files. It needs no compiler, and stores nothing.
func (s *Service) Examine(c contest.Contest, role string, request Request) (*detect.Result, error) {
	found, err := detect.Bot(s.languages, detect.Request{
		Game: c.Game, Role: role, Files: request.Files, Language: request.Language, Entry: request.Entry, Include: request.Include,
	})
	return found, problem.AsInvalid(err)
}

// CheckLanguage refuses a language that the contest bars or that none of the live workers has.
func (s *Service) CheckLanguage(ctx context.Context, c contest.Contest, language string) error {
	return lifecycle.CheckLanguage(ctx, s.db.Queries, c, language)
}

func (s *Service) findBot(ctx context.Context, in intake) (lifecycle.Code, error) {
	found, err := s.Examine(in.contest, in.division.Role, in.Request)
	if err != nil {
		return lifecycle.Code{}, err
	}
	if err := s.CheckLanguage(ctx, in.contest, found.Language); err != nil {
		return lifecycle.Code{}, err
	}
	return lifecycle.NewCode(found)
}

func (s *Service) checkOrigin(c contest.Contest, request Request) (Request, error) {
	request.URL = strings.TrimSpace(request.URL)
	if (request.URL == "") == (len(request.Files) == 0) {
		return request, problem.New(problem.Invalid, "give either the source or a GitHub URL, and not both")
	}
	if err := source.CheckInclude(request.Include); err != nil || request.URL == "" {
		return request, err
	}
	location, err := source.ParseURL(request.URL)
	if err != nil {
		return request, err
	}
	request.URL = location.String()
	request.Entry, err = contest.CleanText(request.Entry, locale.New("entry point"), 1000)
	if err != nil || request.Language == "" {
		return request, err
	}
	language, err := s.languages.Find(request.Language)
	if err != nil {
		return request, problem.AsInvalid(err)
	}
	request.Language = language.Name
	return request, c.CheckAllowed(request.Language)
}

// admit takes the owner's lock, makes the author a participant, applies the limits on the owner, and says how urgent the submission is.
func admit(ctx context.Context, tx *store.Tx, in intake) (queue.Priority, error) {
	if err := tx.LockOwner(ctx, in.ownerID); err != nil {
		return 0, err
	}
	author, err := tx.UserByID(ctx, in.authorID)
	if err != nil {
		return 0, err
	}
	if !author.IsPerson() || author.Suspended {
		return 0, problem.New(problem.Invalid, "%s cannot take part, so nothing can be submitted for them", author.Name)
	}
	if identity.OwnerIn(author, in.contest.ID) != in.ownerID {
		return 0, problem.New(problem.Conflict, "your team changed while this was being read; submit it again")
	}
	if !identity.Organises(author, in.contest.ID) {
		if err := tx.AddParticipant(ctx, in.contest.ID, author.ID); err != nil {
			return 0, err
		}
	}
	load, err := tx.LoadOf(ctx, in.ownerID, RecentPeriod)
	if err != nil {
		return 0, err
	}
	if load.Recent >= MaxRecent && !identity.Organises(in.actor, in.contest.ID) {
		return 0, problem.New(problem.RateLimited, "you have sent %d submissions in %d minutes, which is the limit; wait a little",
			MaxRecent, int(RecentPeriod.Minutes()))
	}
	if load.Pending > 0 {
		return queue.Idle, nil // everyone's first submission goes before anyone's second
	}
	return queue.Urgent, nil
}
