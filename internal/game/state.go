package game

import "github.com/botarena/botarena/internal/locale"

// Setup and the answers determine a match completely.
type Setup struct {
	// Version is the Game.RulesVersion to play by.
	Version int               `json:"version"`
	Seed    int64             `json:"seed,string"`
	League  string            `json:"league,omitempty"`
	Seats   int               `json:"seats"`
	Options map[string]string `json:"options,omitempty"`
}

// State is a match of a built-in game in progress. It advances in steps: some seats are asked, then all answers apply.
type State interface {
	// Requests returns what the seats of the next step are sent, or nothing when the match is over.
	// It changes nothing, and its result is valid until the next Apply.
	Requests() []Request
	// Apply takes one answer per request, in the same order, and reports the illegal ones.
	// A seat whose answer is missing or illegal is never asked again.
	Apply(answers []Answer) []Violation
	// Outcomes returns the final result by seat.
	Outcomes() []Outcome
	// Scene returns what the viewer needs once, such as the map, as a JSON value. It holds no secret.
	Scene() any
	// Frame describes the position and the step that led to it, holding only what the given
	// seat may know, or everything for Spectator.
	Frame(seat int) Frame
}

// Spectator is the point of view from which nothing is hidden.
const Spectator = -1

// Frame is one position, for the viewer.
type Frame struct {
	Turn int `json:"turn"`
	// Scores, by seat, are what the viewer's graph plots.
	Scores []int   `json:"scores"`
	Events []Event `json:"events,omitempty"`
	// Data is the JSON value that the game's viewer.js draws.
	Data any `json:"data"`
}

// Event is a moment that the timeline marks, such as a kill or a reveal.
type Event struct {
	Kind string      `json:"kind"`
	Seat int         `json:"seat"`
	Text locale.Text `json:"text"`
}

// Playable is a State in which a person can take a seat.
type Playable interface {
	State
	// Automatic returns the answer to a request that leaves a person no decision, such as a greeting.
	Automatic(request Request) (line string, ok bool)
	// Check says why an answer would be illegal, or returns the zero Text. It changes nothing.
	Check(request Request, line string) locale.Text
	// Prompt describes for a terminal what the seat knows, its legal moves and how to type one.
	Prompt(request Request) string
}
