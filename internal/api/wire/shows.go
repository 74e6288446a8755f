package wire

import "time"

// Contender is a name in a bracket or on a podium.
type Contender struct {
	Name          string  `json:"name" doc:"Its bot's or, in a knockout of two roles, both of them."`
	Owner         string  `json:"owner"`
	House         bool    `json:"house"`
	Disqualified  bool    `json:"disqualified"`
	BotIDs        []int64 `json:"bot_ids" doc:"One for each role."`
	SubmissionIDs []int64 `json:"submission_ids"`
}

// Bracket is a knockout as far as it has been played or, in a show, revealed.
type Bracket struct {
	DoubleElimination bool        `json:"double_elimination"`
	SeedsPerTie       int         `json:"seeds_per_tie"`
	Entrants          []Contender `json:"entrants" doc:"The first is seed 1."`
	Ties              []Tie       `json:"ties" doc:"Each comes after those that feed it. A bye is no tie."`
}

// Tie is one meeting in a bracket, over several games.
type Tie struct {
	Stage    string    `json:"stage" enum:"main,losers,third_place,final,decider"`
	Round    int       `json:"round" doc:"From 1 within its stage."`
	Sides    []TieSide `json:"sides"`
	Decision string    `json:"decision,omitempty" enum:"points,extra_seeds,seeding,walkover,not_needed" doc:"How it was settled, once it is."`
	MatchIDs []int64   `json:"match_ids" doc:"Its games that count. A show names none."`
}

// TieSide is one entrant's part in a tie.
type TieSide struct {
	Seed   int     `json:"seed" doc:"From 1, or 0 while an earlier tie has yet to say who it is."`
	Points float64 `json:"points" doc:"1 for each opponent beaten in a game, and a half for a draw."`
	Place  int     `json:"place" doc:"0 until the tie is settled."`
	Won    bool    `json:"won"`
}

// Placing is a contender's rank.
type Placing struct {
	Rank int `json:"rank"`
	Contender
	Rating *float64 `json:"rating,omitempty" doc:"Left out in a knockout."`
}

// Scene is what a show has on its screen.
type Scene struct {
	Kind      string    `json:"kind" enum:"none,paused,bracket,table,game,podium"`
	Step      int       `json:"step" doc:"From 0."`
	Last      bool      `json:"last"`
	Divisions []string  `json:"divisions,omitempty"`
	Bracket   *Bracket  `json:"bracket,omitempty"`
	Tie       *int      `json:"tie,omitempty" doc:"The index of the tie that is being played, or was just settled."`
	Placings  []Placing `json:"placings" doc:"The part of a table that has been revealed, best first."`
	Hidden    int       `json:"hidden" doc:"The places above those."`
	Podium    []Placing `json:"podium" doc:"Without house bots."`
}

// ShowRequest starts a show.
type ShowRequest struct {
	RerunID int64 `json:"rerun_id"`
	Top     int   `json:"top,omitempty" doc:"How many places are revealed one by one; 16 if left out."`
}

// ShowMove takes a show on or back.
type ShowMove struct {
	From int `json:"from" doc:"The step that you see. If the show is at another, the move is refused."`
	To   int `json:"to"`
}

// Freeze is when a contest's leaderboards freeze.
type Freeze struct {
	At *time.Time `json:"at,omitempty" doc:"Left out in a request, it is now. Left out in an answer, there is no freeze."`
}
