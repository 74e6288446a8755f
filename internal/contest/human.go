package contest

import (
	"context"
	"slices"
	"time"

	"github.com/botarena/botarena/internal/account"
	"github.com/botarena/botarena/internal/contest/queue"
	"github.com/botarena/botarena/internal/game"
	"github.com/botarena/botarena/internal/locale"
	"github.com/botarena/botarena/internal/problem"
	"github.com/botarena/botarena/internal/store"
)

// GameLifetime is how long a game against a person stays open without a move.
const GameLifetime = 30 * time.Minute

// playableGames deals a match of each game, to see whether a person could take a seat in it.
func playableGames(games game.Catalog) map[string]bool {
	playable := map[string]bool{}
	for _, g := range games {
		if state, err := g.Begin(game.Setup{}); err == nil {
			_, playable[g.Name] = state.(game.Playable)
		}
	}
	return playable
}

// StartGame seats the actor against a bot's active version, and returns the match's id.
func (s *Service) StartGame(ctx context.Context, actor *store.User, botID int64) (int64, error) {
	if err := account.RequireUser(actor); err != nil {
		return 0, err
	}
	bot, err := s.Store.BotByID(ctx, botID)
	if err != nil {
		return 0, err
	}
	c, err := s.ContestByID(ctx, bot.ContestID)
	switch {
	case err != nil:
		return 0, err
	case !c.Playable:
		return 0, problem.New(problem.Invalid, "%s is played by bots only", "%s はボット専用のゲームです", c.Rules.Title)
	case bot.ActiveID == 0 || bot.Disqualification != "":
		return 0, problem.New(problem.Invalid, "%s is not on a leaderboard; choose another bot", "%s は順位表にいません。別のボットを選んでください", bot.Name)
	}
	m := c.NewMatch(store.HumanMatch, "", NewSeed(), c.Seats(bot.Role, bot.ActiveID, store.Person)...)
	return s.request(ctx, actor, c, m, queue.HumanLane)
}

// Game is a game against a bot, holding only what the person may know.
// Once its Status is done, the whole of it is in the match's replay.
type Game struct {
	Match
	Seat   int
	Scene  any
	Frames []game.Frame
	// YourTurn means that the game waits for the person's move, to be sent with Number.
	YourTurn bool
	Number   int
}

// position is a game after its stored moves.
type position struct {
	Game
	state   game.Playable
	request game.Request
}

// Game returns one of the actor's games. store.MatchChanged tells when it has moved on.
func (s *Service) Game(ctx context.Context, actor *store.User, id int64) (Game, error) {
	p, err := s.position(ctx, actor, id)
	return p.Game, err
}

func (s *Service) ownGame(ctx context.Context, actor *store.User, id int64) (store.Match, error) {
	if err := account.RequireUser(actor); err != nil {
		return store.Match{}, err
	}
	stored, err := s.Store.MatchByID(ctx, id)
	if err == nil && (stored.Kind != store.HumanMatch || stored.RequestedBy != actor.ID) {
		err = problem.New(problem.Forbidden, "this is not a game of yours", "あなたの対局ではありません")
	}
	return stored, err
}

func (s *Service) position(ctx context.Context, actor *store.User, id int64) (position, error) {
	stored, err := s.ownGame(ctx, actor, id)
	if err != nil {
		return position{}, err
	}
	c, err := s.ContestByID(ctx, stored.ContestID)
	if err != nil {
		return position{}, err
	}
	seated, err := s.seat(ctx, stored)
	if err != nil {
		return position{}, err
	}
	moves, err := s.Store.Moves(ctx, id)
	if err != nil {
		return position{}, err
	}
	state, err := c.Rules.Begin(stored.Setup())
	if err != nil {
		return position{}, err
	}
	p := position{state: state.(game.Playable)}
	p.Match, p.Seat, p.Scene = seated[0], slices.Index(stored.Seats, store.Person), state.Scene()
	p.advance(moves)
	return p, nil
}

// advance applies moves until one is missing.
func (p *position) advance(moves []store.Move) {
	given := make([]int, len(p.Seats))
	for {
		p.Frames = append(p.Frames, p.state.Frame(p.Seat))
		requests := p.state.Requests()
		var answers []game.Answer
		for _, request := range requests {
			number := given[request.Seat]
			given[request.Seat]++
			if i := slices.IndexFunc(moves, func(m store.Move) bool { return m.Seat == request.Seat && m.Number == number }); i >= 0 {
				answers = append(answers, game.Answer{Line: string(moves[i].Line)})
			} else if request.Seat == p.Seat {
				_, automatic := p.state.Automatic(request)
				p.YourTurn, p.Number, p.request = !automatic && p.Status.Unplayed(), number, request
			}
		}
		if len(requests) == 0 || len(answers) < len(requests) {
			return
		}
		p.state.Apply(answers)
	}
}

// Move gives the actor's answer, a line of the game's protocol. An illegal one is refused, and costs nothing.
func (s *Service) Move(ctx context.Context, actor *store.User, id int64, number int, line string) error {
	p, err := s.position(ctx, actor, id)
	if err != nil {
		return err
	}
	stale := problem.New(problem.Conflict, "the game is not waiting for that move; reload it", "その手を指せる局面ではありません。再読み込みしてください")
	if !p.YourTurn || number != p.Number {
		return stale
	}
	const longestMove = 1000
	if err := checkRange(locale.New("length of a move", "指し手の長さ"), int64(len(line)), 0, longestMove); err != nil {
		return err
	}
	if reason := p.state.Check(p.request, line); !reason.IsZero() {
		return &problem.Problem{Kind: problem.Invalid, Message: reason}
	}
	added, err := s.Store.AddMove(ctx, id, store.Move{Seat: p.Seat, Number: number, Line: []byte(line)})
	if err == nil && !added {
		return stale
	}
	return err
}

// AbandonGame calls off one of the actor's open games.
func (s *Service) AbandonGame(ctx context.Context, actor *store.User, id int64) error {
	if _, err := s.ownGame(ctx, actor, id); err != nil {
		return err
	}
	return s.Store.CancelMatches(ctx, []int64{id})
}

// OpenGames lists the games that the actor has begun and not finished.
func (s *Service) OpenGames(ctx context.Context, actor *store.User) ([]Match, error) {
	if actor == nil {
		return nil, nil
	}
	stored, err := s.Store.OpenGames(ctx, actor.ID)
	if err != nil {
		return nil, err
	}
	return s.seat(ctx, stored...)
}
