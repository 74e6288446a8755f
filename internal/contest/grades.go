package contest

import (
	"slices"

	"github.com/botarena/botarena/internal/locale"
)

// Grades has a line for every participant. Only organisers see it.
type Grades struct {
	Lines []Grade
	// References are those that are ready.
	References []ReferenceBot
	// Runs are the tables that the results come from.
	Runs []Run
	// GamesLeft counts the games against reference bots that are still to be played.
	GamesLeft int
}

// Grade is one participant's results, one for each of the game's roles. The members of a team have the same.
type Grade struct {
	Participant
	Results []Result
}

// Result is how someone's best bot of one role did.
type Result struct {
	Status ResultStatus
	// Version is the one that played or else the last that was sent. It is nil if there is none.
	Version *Summary
	// Run is nil for a bot that is in no table. Division and Standing are from it.
	Run      *Run
	Division string
	Standing Standing
	// Of counts the bots that are ranked in the division.
	Of int
	// Scores are by reference bot.
	Scores map[int64]ReferenceScore
}

// ResultStatus is one of the following, or the OmissionCause of a bot that was left out.
type ResultStatus string

// The statuses of a result.
const (
	ResultRanked       ResultStatus = "ranked"
	ResultUnranked     ResultStatus = "unranked"
	ResultNoSubmission ResultStatus = "no_submission"
)

// Text explains the status to an organiser.
func (s ResultStatus) Text() locale.Text {
	switch s {
	case ResultRanked:
		return locale.New("Ranked")
	case ResultUnranked:
		return locale.New("It has no rank yet")
	case ResultNoSubmission:
		return locale.New("Nothing was submitted")
	}
	return OmissionCause(s).Text()
}

// ReferencesFor lists the reference bots that the entrants of a role meet.
func (g Grades) ReferencesFor(c Contest, role string) []ReferenceBot {
	return slices.DeleteFunc(slices.Clone(g.References), func(r ReferenceBot) bool { return !r.Meets(c, role) })
}

// IsOnALadder reports whether one of the results is from a table that can still change.
func (g Grade) IsOnALadder() bool {
	return slices.ContainsFunc(g.Results, func(r Result) bool { return r.Run != nil && !r.Run.Final })
}
