package contest

import "time"

// Compared is one side of a pair in a report on similarity. Only organisers see it.
type Compared struct {
	// Key names it in a request for the matching parts: a submission's id, or house:ROLE/NAME.
	Key string
	// SubmissionID and BotID are 0 for a house bot's source, which is taken from the game.
	SubmissionID, BotID int64
	Bot, Owner, Role    string
	Language            string
	// Contest is the slug of an earlier contest, or empty for the one that is being checked.
	Contest string
}

// SimilarPair is an entrant, A, and another bot. Its score is evidence for a person, never a verdict.
type SimilarPair struct {
	A, B  Compared
	Score float64
}

// SimilarityReport lists the pairs whose source is most alike.
type SimilarityReport struct {
	Pairs []SimilarPair
	// Entrants, House and Earlier count the bots that were compared.
	Entrants, House, Earlier int
}

// Excerpt is some lines of a file. First is the number of the first.
type Excerpt struct {
	File  string
	First int
	Lines []string
}

// MatchingParts is what two sources have in common.
type MatchingParts struct {
	A, B  Compared
	Parts [][2]Excerpt
	// More counts the parts that are left out for their size.
	More int
}

// AlikePair is two bots that gave the same answers to the same inputs.
type AlikePair struct {
	SimilarPair
	// Asked counts the inputs that both answered, and Same those that they answered alike.
	// Telling leaves out of Same the forced moves and a starter's answers.
	Asked, Same, Telling int
}

// AnswersReport is the last check of which bots answer alike.
type AnswersReport struct {
	// StartedAt is nil if there has been none.
	StartedAt *time.Time
	// Done and Total count bots, the starters among them.
	Done, Total int
	Pairs       []AlikePair
	// Silent lists the entrants that gave no answer, and so could not be compared.
	Silent []Compared
}
