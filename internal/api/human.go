package api

import (
	"net/http"

	"github.com/botarena/botarena/internal/api/wire"
)

func (s *server) addHumanGames() {
	answer(s, route{
		id: "start-human-game", pattern: "POST /bots/{id}/human-games", access: users, summary: "Take a seat against a bot", status: http.StatusAccepted,
	}, func(c caller, in *byID) (wire.Created, error) {
		return created(s.Contests.Matches.StartGame(c, c.user, in.ID))
	})
	answer(s, route{id: "list-human-games", pattern: "GET /human-games", access: users, summary: "Your open games"}, s.listHumanGames)
	answer(s, route{id: "get-human-game", pattern: "GET /human-games/{id}", access: users, summary: "A game, as your seat knows it"}, s.getHumanGame)
	perform(s, route{id: "move", pattern: "POST /human-games/{id}/moves", access: users, summary: "Move; an illegal move costs nothing"},
		func(c caller, in *byIDWith[wire.MoveRequest]) error {
			return s.Contests.Matches.Move(c, c.user, in.ID, in.Body.Number, in.Body.Line)
		})
	perform(s, route{id: "abandon-human-game", pattern: "DELETE /human-games/{id}", access: users, summary: "Call a game off"},
		func(c caller, in *byID) error { return s.Contests.Matches.AbandonGame(c, c.user, in.ID) })
}

func (s *server) listHumanGames(c caller, _ *nothing) (list wire.Matches, err error) {
	open, err := s.Contests.Matches.OpenGames(c, c.user)
	if err != nil {
		return list, err
	}
	list.Matches, err = s.describeMatches(c, open)
	return list, err
}

func (s *server) getHumanGame(c caller, in *byID) (wire.HumanGame, error) {
	g, err := s.Contests.Matches.HumanGame(c, c.user, in.ID)
	if err != nil {
		return wire.HumanGame{}, err
	}
	found, err := s.Contests.Catalog.ContestByID(c, g.ContestID)
	return wire.HumanGame{
		Match: c.match(found, g.Match), Seat: g.Seat, YourTurn: g.YourTurn, Number: g.Number,
		Scene: g.Scene, Frames: append([]any{}, g.Frames...),
		Input: g.Help.Input, Prompt: g.Help.Prompt, Choices: g.Help.Choices, Lines: g.Help.Lines,
	}, err
}
