package wire

import "time"

// ReferenceRequest is a new reference bot, given as exactly one of Source, Files and House.
type ReferenceRequest struct {
	Name     string            `json:"name,omitempty" doc:"Left out, the house bot's."`
	Role     string            `json:"role,omitempty" doc:"The role that it plays, in a game with several."`
	Source   string            `json:"source,omitempty" doc:"The text of one file."`
	Files    map[string][]byte `json:"files,omitempty" doc:"Contents in base64 by path, or one zip."`
	House    string            `json:"house,omitempty" doc:"The name of a house bot to copy."`
	Language string            `json:"language,omitempty" doc:"Overrides what is detected."`
	Entry    string            `json:"entry,omitempty" doc:"Overrides the entry point that is detected."`
	Seeds    int               `json:"seeds,omitempty" doc:"How many each entrant plays against it. Left out, 50."`
}

// ReferenceBot is an opponent that only organisers know of.
type ReferenceBot struct {
	ID        int64  `json:"id"`
	Name      string `json:"name"`
	Role      string `json:"role"`
	Language  string `json:"language"`
	Status    string `json:"status" enum:"building,ready,failed"`
	Failure   string `json:"failure,omitempty"`
	BuildLog  string `json:"build_log,omitempty"`
	FirstSeed string `json:"first_seed" doc:"The other seeds follow it."`
	Seeds     int    `json:"seeds"`
	Games     int    `json:"games" doc:"All that it has played."`
	Faults    int    `json:"faults" doc:"The games in which it faulted itself."`
}

// ReferenceBots lists all of a contest's.
type ReferenceBots struct {
	ReferenceBots []ReferenceBot `json:"reference_bots"`
	GamesLeft     int            `json:"games_left" doc:"Until this is 0, the grades lack some win rates."`
}

// Compared is one side of a pair.
type Compared struct {
	Key          string `json:"key" doc:"Names it in a request for the matching parts."`
	SubmissionID int64  `json:"submission_id,omitempty" doc:"Left out for the source of a house bot."`
	Bot          string `json:"bot"`
	Owner        string `json:"owner"`
	Role         string `json:"role"`
	Contest      string `json:"contest,omitempty" doc:"Set if it is from another contest."`
}

// SimilarPair is an entrant and another bot.
type SimilarPair struct {
	A     Compared `json:"a"`
	B     Compared `json:"b"`
	Score float64  `json:"score" doc:"From 0 to 1. It is evidence for a person, never a verdict."`
}

// SimilarityReport lists the likeliest pairs first.
type SimilarityReport struct {
	Pairs    []SimilarPair `json:"pairs"`
	Entrants int           `json:"entrants" doc:"How many were compared."`
	House    int           `json:"house"`
	Earlier  int           `json:"earlier" doc:"The bots of the game's other contests whose source the caller may read."`
}

// Excerpt is some lines of a file.
type Excerpt struct {
	File  string   `json:"file"`
	First int      `json:"first" doc:"The number of the first line."`
	Lines []string `json:"lines"`
}

// MatchingPart is a stretch of one source, and the stretch of the other that matches it.
type MatchingPart struct {
	A Excerpt `json:"a"`
	B Excerpt `json:"b"`
}

// MatchingParts is what two sources have in common.
type MatchingParts struct {
	Parts []MatchingPart `json:"parts"`
	More  int            `json:"more" doc:"The parts that are left out for their size."`
}

// AlikePair is two bots that gave the same answers.
type AlikePair struct {
	SimilarPair
	Asked   int `json:"asked" doc:"The inputs that both answered."`
	Same    int `json:"same"`
	Telling int `json:"telling" doc:"The same answers that were neither forced nor a starter's."`
}

// AnswersReport is the last check of which bots answer alike.
type AnswersReport struct {
	StartedAt *time.Time  `json:"started_at" doc:"Null if there has been none."`
	Done      int         `json:"done" doc:"The check has ended when this is total."`
	Total     int         `json:"total"`
	Pairs     []AlikePair `json:"pairs"`
	Silent    []Compared  `json:"silent" doc:"The entrants that gave no answer."`
}
