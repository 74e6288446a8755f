package wire

import "time"

// Match is one game between submissions on one seed.
type Match struct {
	ID         int64             `json:"id"`
	Contest    string            `json:"contest"`
	Game       string            `json:"game"`
	Kind       string            `json:"kind" enum:"ladder,rerun,trial,try,compare,human"`
	Status     string            `json:"status" enum:"pending,parked,done,void,cancelled"`
	RunID      int64             `json:"run_id,omitempty"`
	League     string            `json:"league,omitempty"`
	Seed       string            `json:"seed,omitempty" doc:"A 64-bit integer, shown once the match is played."`
	Options    map[string]string `json:"options,omitempty"`
	Players    []Player          `json:"players" doc:"In seat order."`
	CreatedAt  time.Time         `json:"created_at"`
	FinishedAt *time.Time        `json:"finished_at"`
}

// LiveMatch is a try-out as far as it has been played.
type LiveMatch struct {
	Status      string `json:"status" enum:"pending,parked,done,void,cancelled" doc:"Only a pending try-out has frames here."`
	Take        int64  `json:"take" doc:"Changes when the match starts again. It is 0 while there are no frames."`
	First       int    `json:"first" doc:"The number of the first of the frames, counting from 0."`
	Frames      []any  `json:"frames" doc:"What the game's viewer draws. Their shape may change."`
	WaitSeconds int64  `json:"wait_seconds,omitempty" doc:"About how long until it starts again, if it is slow and has found no room."`
}

// Player is a seat. A person has only an owner. Until the match is played, rank is 0 and there is no status.
type Player struct {
	SubmissionID int64  `json:"submission_id,omitempty"`
	BotID        int64  `json:"bot_id,omitempty"`
	Bot          string `json:"bot"`
	Owner        string `json:"owner"`
	Version      int    `json:"version"`
	Language     string `json:"language"`
	Score        int    `json:"score"`
	Rank         int    `json:"rank" doc:"Equals share a rank."`
	Status       string `json:"status,omitempty" enum:"ok,invalid,timeout,memory,crash"`
	Fault        *Fault `json:"fault,omitempty"`
	MeanMicros   int64  `json:"mean_us" doc:"CPU time of an answer, leaving out the first."`
	MaxMicros    int64  `json:"max_us"`
}

// Fault is a verdict against a player.
type Fault struct {
	Turn   int    `json:"turn"`
	Reason string `json:"reason"`
}

// Matches is a page of played matches, newest first.
type Matches struct {
	Matches []Match `json:"matches"`
	Page
}

// MatchRequest asks for an unrated match.
type MatchRequest struct {
	Seats  []int64 `json:"seats" maxItems:"16" doc:"Submission ids in seat order: your own, drafts included, or any that has passed its trial."`
	League string  `json:"league,omitempty" doc:"Left out, that of the first seat."`
	Seed   string  `json:"seed,omitempty" doc:"A 64-bit integer. Left out, one is drawn."`
}

// Exchange is one question to a seat, and what came of it.
type Exchange struct {
	Seat   int     `json:"seat" doc:"Counts from 0."`
	Turn   int     `json:"turn"`
	Input  string  `json:"input"`
	Answer string  `json:"answer"`
	Millis float64 `json:"ms" doc:"CPU time."`
	Stderr string  `json:"stderr,omitempty" doc:"For the bot's owner and admins."`
}

// Exchanges is all that was said in a match, in order.
type Exchanges struct {
	Exchanges []Exchange `json:"exchanges"`
}

// ComparisonRequest asks whether one of the caller's versions is better than another.
type ComparisonRequest struct {
	New int64 `json:"new" doc:"A submission id."`
	Old int64 `json:"old"`
}

// Comparison is a sequential test between two versions.
type Comparison struct {
	ID        int64     `json:"id"`
	New       int64     `json:"new"`
	Old       int64     `json:"old"`
	Division  string    `json:"division"`
	Verdict   string    `json:"verdict" enum:"running,better,worse,similar,undecided"`
	Elo       float64   `json:"elo" doc:"The new version's lead."`
	Low       float64   `json:"low"`
	High      float64   `json:"high"`
	Margin    float64   `json:"margin"`
	Pairs     int       `json:"pairs" doc:"The seeds counted so far, each with two games."`
	Budget    int       `json:"budget"`
	Setbacks  []Match   `json:"setbacks,omitempty" doc:"Where the new version faulted or lost worst. Lists leave it out."`
	CreatedAt time.Time `json:"created_at"`
}

// Comparisons is a page of comparisons, newest first.
type Comparisons struct {
	Comparisons []Comparison `json:"comparisons"`
	Page
}

// HumanGame is the caller's game against a bot, holding only what they may know.
type HumanGame struct {
	Match    Match `json:"match"`
	Seat     int   `json:"seat"`
	YourTurn bool  `json:"your_turn"`
	Number   int   `json:"number" doc:"To be sent with the next move."`
	Scene    any   `json:"scene" doc:"What the game's viewer draws. Its shape may change."`
	Frames   []any `json:"frames" doc:"Likewise, for each position so far."`

	Input   string   `json:"input,omitempty" doc:"In an installed game, what a bot would have read for this move."`
	Prompt  string   `json:"prompt,omitempty"`
	Choices []string `json:"choices,omitempty" doc:"All the legal moves, if the game lists them."`
	Lines   int      `json:"lines,omitempty" doc:"How many lines the move has in an installed game."`
}

// MoveRequest is a person's answer.
type MoveRequest struct {
	Number int    `json:"number"`
	Line   string `json:"line" doc:"As a bot would print it."`
}
