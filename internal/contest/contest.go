// Package contest has the use cases of contestants, spectators and organisers, and decides who may
// do and see what. It knows no HTTP and no particular game, and never runs a bot: package schedule
// chooses the matches, and package work plays them.
//
// A method that takes an actor checks the actor's rights itself; a nil actor is a visitor.
package contest

import (
	"cmp"
	"context"
	"crypto/rand"
	"encoding/binary"
	"slices"
	"time"

	"github.com/botarena/botarena/internal/contest/queue"
	"github.com/botarena/botarena/internal/game"
	"github.com/botarena/botarena/internal/live"
	"github.com/botarena/botarena/internal/locale"
	"github.com/botarena/botarena/internal/store"
	"github.com/botarena/botarena/internal/toolchain"
)

// Service is the contests of one database.
type Service struct {
	// Store may be read directly for what is public: bots, leaderboards and announcements.
	Store     *store.Store
	Queue     *queue.Queue
	Live      *live.Hub
	Games     game.Catalog
	Languages *toolchain.Languages

	playableGames map[string]bool
}

// New returns the service. Nothing is heard on Live until the caller runs it.
func New(db *store.Store, games game.Catalog, languages *toolchain.Languages) (*Service, error) {
	jobs, err := queue.New(db)
	return &Service{Store: db, Queue: jobs, Live: live.New(db), Games: games, Languages: languages, playableGames: playableGames(games)}, err
}

// Contest is a stored contest with its game. Its InviteCode is for admins' eyes only.
type Contest struct {
	store.Contest
	Rules *game.Game
	// Playable tells whether a person can take a seat in its game.
	Playable bool
}

func (s *Service) withRules(stored store.Contest, err error) (Contest, error) {
	if err != nil {
		return Contest{}, err
	}
	rules, err := s.Games.Find(stored.Game)
	return Contest{Contest: stored, Rules: rules, Playable: s.playableGames[stored.Game]}, err
}

// Contest finds a contest by its name in addresses.
func (s *Service) Contest(ctx context.Context, slug string) (Contest, error) {
	return s.withRules(s.Store.ContestBySlug(ctx, slug))
}

// ContestByID finds a contest.
func (s *Service) ContestByID(ctx context.Context, id int64) (Contest, error) {
	return s.ContestIn(ctx, s.Store.Queries, id)
}

// ContestIn is ContestByID inside a transaction, which must not wait for a second connection.
func (s *Service) ContestIn(ctx context.Context, q store.Queries, id int64) (Contest, error) {
	return s.withRules(q.ContestByID(ctx, id))
}

// Contests lists the contests whose game this program has, oldest first.
func (s *Service) Contests(ctx context.Context) ([]Contest, error) {
	all, err := s.Store.Contests(ctx)
	var contests []Contest
	for _, stored := range all {
		if c, unknown := s.withRules(stored, nil); unknown == nil {
			contests = append(contests, c)
		}
	}
	return contests, err
}

// Name is the organiser's title, or else the game's.
func (c Contest) Name() locale.Text { return cmp.Or(locale.Verbatim(c.Title), c.Rules.Title) }

// Upcoming reports whether the contest has yet to open.
func (c Contest) Upcoming(now time.Time) bool { return c.OpensAt != nil && now.Before(*c.OpensAt) }

// Closed reports whether the deadline has passed.
func (c Contest) Closed(now time.Time) bool { return c.Deadline != nil && now.After(*c.Deadline) }

// OpenToEntry reports whether a new bot may start in a division.
func (c Contest) OpenToEntry(division game.Division) bool {
	lowest := slices.IndexFunc(c.Rules.Divisions, func(d game.Division) bool { return d.Role == division.Role })
	return c.level(division.Name) == lowest || c.DirectEntry && !division.PromotionOnly
}

// level is a division's place in the game's order, or -1.
func (c Contest) level(division string) int {
	return slices.IndexFunc(c.Rules.Divisions, func(d game.Division) bool { return d.Name == division })
}

// Higher returns the higher of two divisions of one role.
func (c Contest) Higher(a, b string) string {
	if c.level(b) > c.level(a) {
		return b
	}
	return a
}

// Above returns the division to which one with a boss promotes.
func (c Contest) Above(division string) (game.Division, bool) {
	level := c.level(division)
	if level < 0 || level+1 == len(c.Rules.Divisions) || c.Rules.Divisions[level].Boss == "" {
		return game.Division{}, false
	}
	return c.Rules.Divisions[level+1], true
}

// DivisionsOf lists the divisions that share a league's run.
func (c Contest) DivisionsOf(league string) []game.Division {
	return slices.DeleteFunc(slices.Clone(c.Rules.Divisions), func(d game.Division) bool { return d.League != league })
}

// DivisionNames is DivisionsOf, by name.
func (c Contest) DivisionNames(league string) []string {
	var names []string
	for _, division := range c.DivisionsOf(league) {
		names = append(names, division.Name)
	}
	return names
}

// NewMatch describes a match under the contest's present options.
func (c Contest) NewMatch(kind store.MatchKind, league string, seed int64, seats ...int64) store.Match {
	return store.Match{ContestID: c.ID, Kind: kind, League: league, Seed: seed, Options: c.Options, Seats: seats}
}

// Seats seats a bot of a role and its opponent. Where seats are alike, the bot takes the first.
func (c Contest) Seats(role string, own, opponent int64) []int64 {
	if c.Rules.RoleOf(0).Name == role {
		return []int64{own, opponent}
	}
	return []int64{opponent, own}
}

// NewSeed draws a seed that nobody can foresee.
func NewSeed() int64 {
	var bytes [8]byte
	rand.Read(bytes[:])
	return int64(binary.BigEndian.Uint64(bytes[:]) >> 1)
}

// Runtimes lists the languages that a contest allows and some live worker has.
func (s *Service) Runtimes(ctx context.Context, c Contest) ([]store.Runtime, error) {
	workers, err := s.Store.LiveWorkers(ctx)
	var runtimes []store.Runtime
	for _, worker := range workers {
		for _, runtime := range worker.Languages {
			listed := slices.ContainsFunc(runtimes, func(r store.Runtime) bool { return r.Name == runtime.Name })
			if !listed && c.allows(runtime.Name) {
				runtimes = append(runtimes, runtime)
			}
		}
	}
	return runtimes, err
}

func (c Contest) allows(language string) bool {
	return len(c.Languages) == 0 || slices.Contains(c.Languages, language)
}

// Manages reports whether the actor is the owner or an admin, who see and change what is private.
func Manages(actor *store.User, ownerID int64) bool {
	return actor != nil && (actor.IsAdmin || actor.ID == ownerID)
}

func isAdmin(actor *store.User) bool { return actor != nil && actor.IsAdmin }
