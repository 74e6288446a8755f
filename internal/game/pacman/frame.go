package pacman

import (
	"slices"

	"github.com/botarena/botarena/internal/game"
	"github.com/botarena/botarena/internal/locale"
)

// The types of this file are mirrored by types.d.ts.

type scene struct {
	Rows      []string `json:"rows"`
	Fog       bool     `json:"fog"`
	ListsDead bool     `json:"listsDead"`
}

type frameData struct {
	// Pellets has bit c%8 of byte c/8 set for an ordinary pellet on cell c.
	Pellets []byte     `json:"pellets"`
	Supers  []cell     `json:"supers,omitempty"`
	Pacs    []framePac `json:"pacs"`
}

// framePac is a pac that was alive when the turn began.
type framePac struct {
	Seat int `json:"seat"`
	ID   int `json:"id"`
	// Type is the first letter of the protocol's word.
	Type string `json:"type"`
	// Track is where it stood at the start of the turn and after each step that it lived to take.
	Track []cell `json:"track"`
	// Bumps is the cell that it failed to enter in each step, or 0.
	Bumps []cell `json:"bumps,omitempty"`
	// Route leads from the start of Track to the target of its MOVE, in the letters of directionLetters.
	Route    string `json:"route,omitempty"`
	Speed    int    `json:"speed,omitempty"`
	Cooldown int    `json:"cooldown,omitempty"`
	// Dies means that it is gone at the end of Track.
	Dies    bool   `json:"dies,omitempty"`
	Message string `json:"message,omitempty"`
}

const directionLetters = "lrud"

// Scene is the maze.
func (s *state) Scene() any {
	return scene{Rows: s.maze.rows(), Fog: s.rules.fog, ListsDead: s.rules.listsDead}
}

// Frame is worked out on demand, so a match that nobody watches does not pay for it.
// A seat's frame tells no more of the others than its next input does.
func (s *state) Frame(seat int) game.Frame {
	var v view
	s.look(seat, &v)
	frame := game.Frame{Turn: s.turn}
	for other, p := range s.players {
		score := p.score
		if seat != game.Spectator && seat != other {
			score = s.bestRivalScore(seat)
		}
		frame.Scores = append(frame.Scores, score)
	}
	data := frameData{Pellets: make([]byte, (len(s.pellets)+7)/8), Pacs: []framePac{}}
	for _, c := range v.pellets[:v.pelletCount] {
		if s.pellets[c] == superPelletValue {
			data.Supers = append(data.Supers, c)
		} else {
			data.Pellets[c/8] |= 1 << (c % 8)
		}
	}
	for _, p := range s.pacs {
		switch known := seat == game.Spectator || seat == p.seat; {
		case known && (!p.dead || p.turn.stepCount > 0):
			data.Pacs = append(data.Pacs, s.describeTurn(p))
			frame.Events = append(frame.Events, p.events(seat)...)
		case !p.dead && v.seen[p.cell]:
			data.Pacs = append(data.Pacs, p.describe())
		}
	}
	frame.Data = data
	return frame
}

// describe gives what anyone who sees the pac knows.
func (p *pac) describe() framePac {
	return framePac{Seat: p.seat, ID: p.id, Type: p.shape.String()[:1], Track: []cell{p.cell}, Speed: p.speed, Cooldown: p.cooldown}
}

// describeTurn adds what the pac meant to do and what came of it.
func (s *state) describeTurn(p *pac) framePac {
	f := p.describe()
	f.Dies, f.Message, f.Track = p.dead, shorten(p.turn.order.message), []cell{p.turn.start}
	for _, step := range p.turn.steps[:p.turn.stepCount] {
		f.Track, f.Bumps = append(f.Track, step.to), append(f.Bumps, step.bumped)
	}
	if !slices.ContainsFunc(f.Bumps, func(c cell) bool { return c != nowhere }) {
		f.Bumps = nil
	}
	letters, from := make([]byte, len(p.route)), p.turn.start
	for i, to := range p.route {
		letters[i], from = directionLetters[slices.Index(s.maze.exits[from][:], to)], to
	}
	f.Route = string(letters)
	return f
}

// events lists what the timeline marks of the pac's turn. Only a spectator learns who killed it.
func (p *pac) events(reader int) (events []game.Event) {
	for _, step := range p.turn.steps {
		if step.ateSuper {
			events = append(events, game.Event{Kind: "super", Seat: p.seat,
				Text: locale.Sprintf("Pac %d eats a super pellet", p.id)})
		}
	}
	if killer := p.turn.killer; killer != nil && reader == game.Spectator {
		events = append(events, game.Event{Kind: "kill", Seat: killer.seat,
			Text: locale.Sprintf("Pac %d (%s) eats enemy pac %d (%s)",
				killer.id, killer.shape.title(), p.id, p.shape.title())})
	}
	return events
}

// title names one of the shapes that can fight.
func (s shape) title() locale.Text {
	return [...]locale.Text{
		rock:     locale.New("rock"),
		paper:    locale.New("paper"),
		scissors: locale.New("scissors"),
	}[s]
}
