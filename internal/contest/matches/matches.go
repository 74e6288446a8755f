// Package matches shows matches and their replays to each reader, and queues the unrated ones that users ask for.
package matches

import (
	"context"
	"fmt"
	"slices"

	"github.com/botarena/botarena/internal/contest"
	"github.com/botarena/botarena/internal/contest/catalog"
	"github.com/botarena/botarena/internal/contest/settings"
	"github.com/botarena/botarena/internal/contest/standings"
	"github.com/botarena/botarena/internal/contest/submissions"
	"github.com/botarena/botarena/internal/game"
	"github.com/botarena/botarena/internal/identity"
	"github.com/botarena/botarena/internal/match"
	"github.com/botarena/botarena/internal/problem"
	"github.com/botarena/botarena/internal/queue"
	"github.com/botarena/botarena/internal/store"
)

// Service is safe for concurrent use.
type Service struct {
	db          *store.Store
	catalog     *catalog.Catalog
	settings    *settings.Service
	submissions *submissions.Service
	standings   *standings.Service
	jobs        *queue.Queue
}

// New returns the service.
func New(db *store.Store, contests *catalog.Catalog, members *settings.Service, versions *submissions.Service,
	runs *standings.Service, jobs *queue.Queue,
) *Service {
	return &Service{db: db, catalog: contests, settings: members, submissions: versions, standings: runs, jobs: jobs}
}

// Match finds a match. That of an unpublished rerun is for organisers only, and that of a comparison for its owner too.
func (s *Service) Match(ctx context.Context, actor *identity.User, id int64) (_ contest.Match, err error) {
	defer problem.Doing(&err, "read match %d", id)
	row, err := s.db.MatchByID(ctx, id)
	if err != nil {
		return contest.Match{}, err
	}
	if err := s.checkMaySee(ctx, actor, row); err != nil {
		return contest.Match{}, err
	}
	seen, err := Views(ctx, s.db.Queries, row)
	if err != nil {
		return contest.Match{}, err
	}
	return seen[0], nil
}

func (s *Service) checkMaySee(ctx context.Context, actor *identity.User, row store.Match) error {
	switch row.Kind {
	case contest.RerunMatch:
		_, err := s.standings.Run(ctx, actor, row.RunID)
		return err
	case contest.CompareMatch:
		comparison, err := s.db.ComparisonByID(ctx, row.ComparisonID)
		if err == nil && !identity.Manages(actor, row.ContestID, comparison.OwnerID) {
			err = problem.New(problem.Forbidden, "this game belongs to a private comparison")
		}
		return err
	default:
		return nil
	}
}

// List lists the played matches that the actor may see, newest first.
func (s *Service) List(ctx context.Context, actor *identity.User, filter contest.MatchFilter) (_ []contest.Match, err error) {
	defer problem.Doing(&err, "list matches")
	if filter.Outcome != "" && !slices.Contains(contest.Outcomes, filter.Outcome) {
		return nil, problem.New(problem.Invalid, "a result is win, draw or loss, not %q", filter.Outcome)
	}
	var run contest.Run
	if filter.RunID != 0 {
		run, err = s.standings.Run(ctx, actor, filter.RunID)
		if problem.From(err) != nil {
			return nil, nil // a run that the actor cannot see has no match that they can
		}
		if err != nil {
			return nil, err
		}
	}
	rows, err := s.db.Matches(ctx, actor, filter, run)
	if err != nil {
		return nil, err
	}
	return Views(ctx, s.db.Queries, rows...)
}

// Views is the one place that decides what is shown of matches, once a reader has been found to have the right to them.
func Views(ctx context.Context, q store.Queries, rows ...store.Match) ([]contest.Match, error) {
	var ids []int64
	for _, row := range rows {
		ids = append(ids, row.Seats...)
	}
	seats, err := q.Seats(ctx, ids)
	if err != nil {
		return nil, err
	}
	seen := make([]contest.Match, len(rows))
	for i, row := range rows {
		seen[i].MatchSummary = row.MatchSummary
		if row.Players != nil {
			seen[i].Seed = new(row.Seed)
		}
		for _, id := range row.Seats {
			seat := seats[id]
			seat.Twin = slices.ContainsFunc(row.Seats, func(other int64) bool { return other != id && seats[other].BotID == seat.BotID })
			if id == contest.Person {
				person, err := q.UserByID(ctx, row.RequestedBy)
				if err != nil {
					return nil, err
				}
				seat.OwnerID, seat.Owner = person.ID, person.Name
			}
			seen[i].Seated = append(seen[i].Seated, seat)
		}
	}
	return seen, nil
}

// Replay returns a played match's replay, and the version of the game that it was played by.
// Names are not stored in it, so a deleted account's is not either.
func (s *Service) Replay(ctx context.Context, m contest.Match) (_ *match.Replay, _ *game.Game, err error) {
	defer problem.Doing(&err, "read the replay of match %d", m.ID)
	data, err := s.db.Replay(ctx, m.ID)
	if problem.Is(err, problem.NotFound) && m.Players != nil {
		return nil, nil, problem.New(problem.NotFound, "this replay was deleted to make room for newer ones; the result still stands")
	}
	if err != nil {
		return nil, nil, err
	}
	replay, err := match.Decode(data)
	if err != nil {
		return nil, nil, fmt.Errorf("decode it: %s", err.Error()) // a damaged row is not the reader's problem
	}
	for seat := range replay.Players {
		replay.Players[seat].Name = m.Seated[seat].Name()
	}
	played, err := s.GameOf(ctx, m)
	return replay, played, err
}

// GameOf returns the version of the game that a match was played by.
func (s *Service) GameOf(ctx context.Context, m contest.Match) (*game.Game, error) {
	c, err := s.catalog.ContestAt(ctx, s.db.Queries, m.ContestID, m.GameVersionID)
	return c.WholeGame, err
}

// Stderr returns, by seat, what the actor's own bots wrote; an organiser gets all. Other seats are nil.
func (s *Service) Stderr(ctx context.Context, actor *identity.User, m contest.Match) (_ []match.Log, err error) {
	defer problem.Doing(&err, "read the stderr of match %d", m.ID)
	logs := make([]match.Log, len(m.Seated))
	var seats []int
	for seat, seated := range m.Seated {
		if identity.Manages(actor, m.ContestID, seated.OwnerID) {
			seats, logs[seat] = append(seats, seat), match.Log{}
		}
	}
	if len(seats) == 0 {
		return logs, nil
	}
	stored, err := s.db.MatchLogs(ctx, m.ID, seats)
	if err != nil {
		return nil, err
	}
	for _, log := range stored {
		logs[log.Seat], err = match.DecodeLog(log.Data)
		if err != nil {
			return nil, err
		}
	}
	return logs, nil
}
