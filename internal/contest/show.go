package contest

// Bounds on how many places a show reveals one by one.
const (
	DefaultShowTop = 16
	MinShowTop     = 2
	MaxShowTop     = 1000
)

// Showable reports whether a rerun has results that a show can reveal.
func (r Rerun) Showable() bool { return r.Status == RerunFinished || r.Status == RerunPublished }

// SceneKind is what a show has on its screen.
type SceneKind string

// The kinds of scene.
const (
	// NoShow is the scene of a contest in which none has been started.
	NoShow SceneKind = "none"
	// PausedScene stands in for any other once a ruling has changed the results, until the show is started again.
	PausedScene  SceneKind = "paused"
	BracketScene SceneKind = "bracket"
	TableScene   SceneKind = "table"
	GameScene    SceneKind = "game"
	PodiumScene  SceneKind = "podium"
)

// NoTie is the Tie of a scene that is about none in particular.
const NoTie = -1

// Scene is all that anyone, the presenter included, is given of a show. It holds nothing that is still to be revealed.
type Scene struct {
	Kind    SceneKind
	RerunID int64
	// Published means that the rerun is.
	Published bool
	// Step counts from 0. How many there are is not told, as that would give away a decider or a shared rank.
	Step      int
	Last      bool
	Divisions []string

	// Bracket is nil unless the show is of a knockout. Tie is the one that is being played, or was just settled.
	Bracket *Bracket
	Tie     int
	// Placings is the bottom of a table, best first, of which this step added the first Fresh. Hidden more are to come.
	Placings      []Placing
	Fresh, Hidden int
	Podium        Podium
}

// Playback is where the presenter's replay of a game stands.
type Playback struct {
	// Position is in frames.
	Position float64 `json:"position"`
	Playing  bool    `json:"playing"`
	Speed    float64 `json:"speed"`
}
