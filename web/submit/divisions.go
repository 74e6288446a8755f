package submit

import (
	"github.com/botarena/botarena/internal/contest"
	"github.com/botarena/botarena/internal/contest/submissions"
	"github.com/botarena/botarena/internal/locale"
	"github.com/botarena/botarena/internal/problem"
)

// playableDivisions drops a ticked role that the source has no code for, if it has code for the other: a new form
// ticks both, and many sources play one. The note, unless zero, tells the reader what was dropped.
func (p pages) playableDivisions(c contest.Contest, request submissions.Request) (names []string, note locale.Text) {
	if c.Game.Symmetric() || len(request.Divisions) != 2 || request.URL != "" {
		return request.Divisions, locale.Text{}
	}
	for _, name := range request.Divisions {
		division, err := c.Game.Division(name)
		if err != nil {
			return request.Divisions, locale.Text{} // Submit refuses it
		}
		_, err = p.contests.Submissions.Examine(c, division.Role, request)
		// A refusal with choices means too much code for the role, and the reader has to choose.
		if refusal := problem.From(err); refusal == nil || len(refusal.Choices) > 0 {
			names = append(names, name)
		} else {
			note = locale.Sprintf("This source has no code for the %s division, so it is not entered there.", division.Title)
		}
	}
	if len(names) == 0 {
		return request.Divisions, locale.Text{} // Submit says what is wrong
	}
	return names, note
}
