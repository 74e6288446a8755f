package contest

import (
	"cmp"
	"context"
	"fmt"
	"slices"

	"github.com/botarena/botarena/internal/account"
	"github.com/botarena/botarena/internal/contest/queue"
	"github.com/botarena/botarena/internal/locale"
	"github.com/botarena/botarena/internal/match"
	"github.com/botarena/botarena/internal/problem"
	"github.com/botarena/botarena/internal/store"
)

// MaxOpenRequests bounds a user's unrated matches that wait, and apart from those the games that they have open.
const MaxOpenRequests = 3

// Match is a match with who sat where. Its Seed is 0 until it has been played.
type Match struct {
	store.Match
	Seated []Seat
}

// Seat is a version in a match, or a person, who has only OwnerID and Owner.
type Seat struct {
	store.Label
	// Twin is set when another version of the same bot sits in the match.
	Twin bool
}

// Name is what a replay calls the seat.
func (s Seat) Name() string {
	switch {
	case s.SubmissionID == store.Person:
		return s.Owner
	case s.Twin && s.Version > 0:
		return fmt.Sprintf("%s/%s v%d", s.Owner, s.Bot, s.Version)
	}
	return s.Owner + "/" + s.Bot
}

// Match finds a match.
func (s *Service) Match(ctx context.Context, actor *store.User, id int64) (Match, error) {
	stored, err := s.Store.MatchByID(ctx, id)
	if err == nil && stored.RunID != 0 && stored.Kind == store.RerunMatch {
		_, err = s.Run(ctx, actor, stored.RunID)
	}
	if err != nil {
		return Match{}, err
	}
	matches, err := s.seat(ctx, stored)
	if err != nil {
		return Match{}, err
	}
	return matches[0], nil
}

// Matches lists played matches, newest first.
func (s *Service) Matches(ctx context.Context, actor *store.User, filter store.MatchFilter) ([]Match, error) {
	filter.Unpublished = filter.Unpublished && isAdmin(actor)
	if filter.Outcome != "" && !slices.Contains(store.Outcomes, filter.Outcome) {
		return nil, problem.New(problem.Invalid, "a result is win, draw or loss, not %q", "結果には win、draw、loss のいずれかを指定してください（%q は使えません）", filter.Outcome)
	}
	filter.Kind = store.MatchKind(store.Text(string(filter.Kind)))
	stored, err := s.Store.Matches(ctx, filter)
	if err != nil {
		return nil, err
	}
	return s.seat(ctx, stored...)
}

func (s *Service) seat(ctx context.Context, stored ...store.Match) ([]Match, error) {
	var ids []int64
	for _, m := range stored {
		ids = append(ids, m.Seats...)
	}
	labels, err := s.Store.Labels(ctx, ids)
	if err != nil {
		return nil, err
	}
	matches := make([]Match, len(stored))
	for i, m := range stored {
		if m.Players == nil {
			m.Seed = 0
		}
		matches[i].Match = m
		for _, id := range m.Seats {
			seat := Seat{Label: labels[id]}
			seat.Twin = slices.ContainsFunc(m.Seats, func(other int64) bool { return other != id && labels[other].BotID == seat.BotID })
			if id == store.Person {
				person, err := s.Store.UserByID(ctx, m.RequestedBy)
				if err != nil {
					return nil, err
				}
				seat.OwnerID, seat.Owner = person.ID, person.Name
			}
			matches[i].Seated = append(matches[i].Seated, seat)
		}
	}
	return matches, nil
}

// Replay returns a played match's replay. Names are not stored in it, so a deleted account's is not either.
func (s *Service) Replay(ctx context.Context, m Match) (*match.Replay, error) {
	data, err := s.Store.Replay(ctx, m.ID)
	if err != nil {
		return nil, err
	}
	replay, err := match.Decode(data)
	if err != nil {
		return nil, fmt.Errorf("the replay of match %d: %s", m.ID, err.Error())
	}
	for seat := range replay.Players {
		replay.Players[seat].Name = m.Seated[seat].Name()
	}
	return replay, nil
}

// Stderr returns, by seat, what the actor's own bots wrote; an admin gets all. Other seats are nil.
func (s *Service) Stderr(ctx context.Context, actor *store.User, m Match) ([]match.Log, error) {
	logs := make([]match.Log, len(m.Seated))
	var seats []int
	for seat, seated := range m.Seated {
		if Manages(actor, seated.OwnerID) {
			seats, logs[seat] = append(seats, seat), match.Log{}
		}
	}
	if len(seats) == 0 {
		return logs, nil
	}
	stored, err := s.Store.MatchLogs(ctx, m.ID, seats)
	if err != nil {
		return nil, err
	}
	for _, log := range stored {
		if logs[log.Seat], err = match.DecodeLog(log.Data); err != nil {
			return nil, err
		}
	}
	return logs, nil
}

// TryRequest asks for an unrated match.
type TryRequest struct {
	// Seats holds submission ids: the actor's own, drafts included, or any that has passed its trial.
	Seats []int64
	// League is that of the first seat's division when it is empty.
	League string
	// Seed is drawn when it is nil.
	Seed *int64
}

// Try queues an unrated match, which begins once all its seats are built, and returns its id.
func (s *Service) Try(ctx context.Context, actor *store.User, c Contest, request TryRequest) (int64, error) {
	if err := account.RequireUser(actor); err != nil {
		return 0, err
	}
	seed := NewSeed()
	if request.Seed != nil {
		seed = *request.Seed
	}
	m := c.NewMatch(store.TryMatch, request.League, seed, request.Seats...)
	if slices.Contains(request.Seats, store.Person) || len(request.Seats) == 0 {
		return 0, problem.New(problem.Invalid, "choose a bot for every seat", "すべての席にボットを選んでください")
	}
	return s.request(ctx, actor, c, m, queue.TrialLane)
}

// request queues a match that a user asks for.
func (s *Service) request(ctx context.Context, actor *store.User, c Contest, m store.Match, lane queue.Lane) (int64, error) {
	if _, err := c.Rules.Complete(m.Setup()); err != nil {
		return 0, invalid(err)
	}
	if err := s.checkMayRequest(ctx, actor, c); err != nil {
		return 0, err
	}
	deal := queue.Deal{Lane: lane, Priority: queue.Soon}
	for seat, id := range m.Seats {
		if id == store.Person {
			continue
		}
		version, err := s.playable(ctx, actor, c, id, c.Rules.RoleOf(seat).Name)
		if err != nil {
			return 0, err
		}
		m.Seats[seat] = version.ID
		m.League = cmp.Or(m.League, c.Rules.Divisions[c.level(version.Division)].League)
		deal.Languages = append(deal.Languages, version.Language)
	}
	m.RequestedBy = actor.ID
	deal.Matches = []store.Match{m}
	err := s.Store.InTx(ctx, func(tx *store.Tx) error {
		if err := tx.LockOwner(ctx, actor.ID); err != nil {
			return err
		}
		open, err := tx.CountUnplayedRequests(ctx, actor.ID, m.Kind)
		if err != nil {
			return err
		}
		if open >= MaxOpenRequests {
			return problem.New(problem.RateLimited, "you have %d unrated games under way; let one end first",
				"進行中の練習対戦が %d 件あります。どれかが終わってからやり直してください", open)
		}
		return s.Queue.AddDeals(ctx, tx, deal)
	})
	return deal.Matches[0].ID, err
}

func (s *Service) checkMayRequest(ctx context.Context, actor *store.User, c Contest) error {
	needed, err := s.NeedsInvite(ctx, actor, c)
	if err != nil || !needed {
		return err
	}
	return s.Join(ctx, actor, c, "")
}

// playable returns a version that the actor may put in a seat of a role.
func (s *Service) playable(ctx context.Context, actor *store.User, c Contest, id int64, role string) (Submission, error) {
	version, err := s.Submission(ctx, actor, id)
	var refusal locale.Text
	switch {
	case err != nil:
		return version, invalid(err)
	case version.ContestID != c.ID:
		refusal = locale.New("it belongs to another contest", "別のコンテストのボットです")
	case version.Role != role:
		refusal = locale.Sprintf("that seat is for %s", "その席は %s 用です", role)
	case version.Status == store.Failed && (version.ArtifactKey == "" || !version.Managed):
		refusal = locale.New("that version has failed", "そのバージョンは失敗しています")
	case !version.Managed && !version.Status.Passed():
		refusal = locale.New("that version has not passed its trial", "そのバージョンは試験対戦に合格していません")
	default:
		return version, nil
	}
	return version, problem.New(problem.Invalid, "%s cannot play here: %s", "%s はここでは対戦できません: %s", version.Bot, refusal)
}
