package matches

import (
	"context"
	"slices"
	"strings"

	"github.com/botarena/botarena/internal/contest"
	"github.com/botarena/botarena/internal/game"
	"github.com/botarena/botarena/internal/identity"
	"github.com/botarena/botarena/internal/locale"
	"github.com/botarena/botarena/internal/problem"
	"github.com/botarena/botarena/internal/queue"
	"github.com/botarena/botarena/internal/store"
)

// StartGame seats the actor against a bot's active version, and returns the match's id.
func (s *Service) StartGame(ctx context.Context, actor *identity.User, botID int64) (int64, error) {
	if err := identity.RequireUser(actor); err != nil {
		return 0, err
	}
	bot, err := s.db.BotByID(ctx, botID)
	if err != nil {
		return 0, err
	}
	c, err := s.catalog.ContestByID(ctx, bot.ContestID)
	switch {
	case err != nil:
		return 0, err
	case !c.Game.Human:
		return 0, problem.New(problem.Invalid, "%s is played by bots only", c.Game.Title)
	case bot.ActiveID == 0 || bot.Disqualification != "":
		return 0, problem.New(problem.Invalid, "%s is not on a leaderboard; choose another bot", bot.Name)
	}
	m := store.NewMatch(c, contest.HumanMatch, "", contest.NewSeed(), seatsAgainst(c, bot)...)
	return s.request(ctx, actor, c, m, queue.HumanLane, 0)
}

// seatsAgainst seats a person at the smallest table of the game, and the bot in all other seats.
func seatsAgainst(c contest.Contest, bot contest.Bot) []int64 {
	seats := slices.Repeat([]int64{bot.ActiveID}, slices.Min(c.Game.SeatCounts))
	if c.Game.RoleOf(0).Name == bot.Role {
		seats[1] = contest.Person
	} else {
		seats[0] = contest.Person
	}
	return seats
}

// HumanGame is a game against a bot, holding only what the person may know.
// Once its Status is done, the whole of it is in the match's replay.
type HumanGame struct {
	contest.Match
	Seat int
	// Game is the version that it is played by. An installed game has no Scene here, and no Frames before its first question.
	Game   *game.Game
	Scene  any
	Frames []any
	Help   contest.MoveHelp
	// YourTurn means that the game waits for the person's move, to be sent with Number.
	YourTurn bool
	Number   int
}

// position is a game after its stored moves.
type position struct {
	HumanGame
	state   game.Playable
	request game.Request
}

// HumanGame returns one of the actor's games. topic.Match tells when it has moved on.
func (s *Service) HumanGame(ctx context.Context, actor *identity.User, id int64) (HumanGame, error) {
	p, err := s.position(ctx, actor, id)
	return p.HumanGame, err
}

func (s *Service) ownGame(ctx context.Context, actor *identity.User, id int64) (store.Match, error) {
	if err := identity.RequireUser(actor); err != nil {
		return store.Match{}, err
	}
	stored, err := s.db.MatchByID(ctx, id)
	if err == nil && (stored.Kind != contest.HumanMatch || stored.RequestedBy != actor.ID) {
		err = problem.New(problem.Forbidden, "this is not a game of yours")
	}
	return stored, err
}

func (s *Service) position(ctx context.Context, actor *identity.User, id int64) (_ position, err error) {
	defer problem.Doing(&err, "read the position of game %d", id)
	defer game.CatchPanic(&err)
	stored, err := s.ownGame(ctx, actor, id)
	if err != nil {
		return position{}, err
	}
	c, err := s.catalog.ContestAt(ctx, s.db.Queries, stored.ContestID, stored.GameVersionID)
	if err != nil {
		return position{}, err
	}
	seated, err := Views(ctx, s.db.Queries, stored)
	if err != nil {
		return position{}, err
	}
	p := position{HumanGame: HumanGame{Match: seated[0], Game: c.Game, Seat: slices.Index(stored.Seats, contest.Person)}}
	if !c.Game.BuiltIn() {
		err := s.readQuestion(ctx, &p.HumanGame)
		return p, err
	}
	moves, err := s.db.Moves(ctx, id)
	if err != nil {
		return position{}, err
	}
	state, err := c.Game.Begin(stored.Setup())
	if err != nil {
		return position{}, err
	}
	p.state, p.Scene = state.(game.Playable), state.Scene()
	p.advance(moves)
	return p, nil
}

// advance applies moves until one is missing.
func (p *position) advance(moves []store.Move) {
	given := make([]int, len(p.Seated))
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
func (s *Service) Move(ctx context.Context, actor *identity.User, id int64, number int, line string) error {
	p, err := s.position(ctx, actor, id)
	if err != nil {
		return err
	}
	stale := problem.New(problem.Conflict, "the game is not waiting for that move; reload it")
	if !p.YourTurn || number != p.Number {
		return stale
	}
	const longestMove = 1000
	if err := contest.CheckRange(locale.New("length of a move"), int64(len(line)), 0, longestMove); err != nil {
		return err
	}
	if !p.Game.BuiltIn() {
		line = strings.ReplaceAll(line, "\r\n", "\n") // as a browser sends several lines
	} else if reason := p.state.Check(p.request, line); !reason.IsZero() {
		return &problem.Problem{Kind: problem.Invalid, Message: reason}
	}
	move := store.Move{Seat: p.Seat, Number: number, Line: []byte(line)}
	added, err := s.db.AddMove(ctx, id, move)
	switch {
	case err == nil && !added:
		return stale
	case err != nil || p.Game.BuiltIn():
		return err
	default:
		return s.awaitVerdict(ctx, id, move)
	}
}

// AbandonGame calls off one of the actor's open games.
func (s *Service) AbandonGame(ctx context.Context, actor *identity.User, id int64) error {
	if _, err := s.ownGame(ctx, actor, id); err != nil {
		return err
	}
	return s.db.CancelMatches(ctx, []int64{id})
}

// OpenGames lists the games that the actor has begun and not finished.
func (s *Service) OpenGames(ctx context.Context, actor *identity.User) ([]contest.Match, error) {
	if actor == nil {
		return nil, nil
	}
	stored, err := s.db.OpenGames(ctx, actor.ID)
	if err != nil {
		return nil, err
	}
	return Views(ctx, s.db.Queries, stored...)
}
