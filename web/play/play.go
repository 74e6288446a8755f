// Package play lets a person take a seat against a bot. It knows no particular game: the game's viewer asks for
// each move, and package matches decides what the person may know.
package play

import (
	"net/http"
	"slices"

	"github.com/go-chi/chi/v5"

	"github.com/botarena/botarena/internal/contest"
	"github.com/botarena/botarena/internal/contest/services"
	"github.com/botarena/botarena/internal/game"
	"github.com/botarena/botarena/internal/locale"
	"github.com/botarena/botarena/web/parts"
	"github.com/botarena/botarena/web/ui"
)

const (
	lobbyPath = "/play"
	styles    = "css/play.css"
)

type pages struct{ contests *services.Services }

// Routes adds the pages to a router.
func Routes(router chi.Router, contests *services.Services) {
	p := pages{contests}
	ui.Routes{
		"GET /play":               p.lobby,
		"POST /bots/{id}/play":    p.start,
		"GET /play/{id}":          p.game,
		"GET /play/{id}/position": forScript(p.position),
		"POST /play/{id}/moves":   forScript(p.move),
		"POST /play/{id}/abandon": p.abandon,
	}.AddTo(router)
}

func gamePath(id int64) string { return lobbyPath + "/" + parts.ID(id) }

// seatsOf tells the person's seat from the bot's.
func seatsOf(m contest.Match) (own int, opponent contest.Occupant) {
	own = m.SeatOf(contest.Person)
	return own, m.Seated[(own+1)%len(m.Seated)]
}

// roleAgainst is what a person plays against the bots of a division.
func roleAgainst(c contest.Contest, division game.Division) game.Role {
	const bot = 1
	return c.Game.RoleOf(slices.Index(c.Seating(division.Role, bot, contest.Person), contest.Person))
}

// start leads back to an open game against the same bot, as after a double click.
func (p pages) start(w http.ResponseWriter, r *http.Request) error {
	ctx, botID := r.Context(), ui.PathID(r, "id")
	open, err := p.contests.Matches.OpenGames(ctx, ui.User(ctx))
	if err != nil {
		return err
	}
	for _, m := range open {
		if _, opponent := seatsOf(m); opponent.BotID == botID {
			return ui.Redirect(w, r, gamePath(m.ID), locale.Text{})
		}
	}
	id, err := p.contests.Matches.StartGame(ctx, ui.User(ctx), botID)
	if err != nil {
		return p.showLobby(w, r, err)
	}
	return ui.Redirect(w, r, gamePath(id), locale.Text{})
}

func (p pages) game(w http.ResponseWriter, r *http.Request) error {
	g, err := p.contests.Matches.HumanGame(r.Context(), ui.User(r.Context()), ui.PathID(r, "id"))
	if err != nil {
		return err
	}
	if g.Status == contest.MatchDone {
		return ui.Redirect(w, r, parts.MatchPath(g.ID), locale.Text{})
	}
	c, err := p.contests.Catalog.ContestByID(r.Context(), g.ContestID)
	if err != nil {
		return err
	}
	return ui.Render(w, r, gamePage(c, g.Match))
}

func (p pages) abandon(w http.ResponseWriter, r *http.Request) error {
	if err := p.contests.Matches.AbandonGame(r.Context(), ui.User(r.Context()), ui.PathID(r, "id")); err != nil {
		return err
	}
	return ui.Redirect(w, r, lobbyPath, locale.New("The game is abandoned."))
}
