package participants

import (
	"cmp"
	"crypto/sha256"
	"fmt"
	"slices"
	"strings"

	"github.com/botarena/botarena/internal/contest"
	"github.com/botarena/botarena/internal/identity"
	"github.com/botarena/botarena/internal/roster"
	"github.com/botarena/botarena/internal/store"
)

// Action is what importing a row does.
type Action string

// The actions.
const (
	// Create makes an account, and adds it to the contest.
	Create Action = "create"
	// AddExisting adds an account that was there before. Its organisers get no way into it.
	AddExisting Action = "add_existing"
	Update      Action = "update"
	Keep        Action = "keep"
)

// Line is a row of a roster, with the participant as they will be. Name is empty when one will be made up.
type Line struct {
	roster.Person
	Action Action
	// Before is nil for someone who is not yet a participant.
	Before *contest.Participant

	// userID is 0 for an account that is yet to be made.
	userID int64
	// account is the name that the row asks for, and is zero if it names none.
	account store.UserName
	// replaces is the participant with the same student id, whose unused account gives way to an existing one.
	replaces *contest.Participant
}

// Plan is what importing a roster would do. It can be applied once it has no Troubles.
type Plan struct {
	roster.Roster
	Lines []Line
	// Absent counts the participants who are not in the file. They stay as they are.
	Absent int

	// renamedTeams has the ids of teams by the key of their new name.
	renamedTeams map[string]int64
}

// Digest changes when the plan would touch other accounts or teams, as when someone registers a name after the preview.
func (p Plan) Digest() string {
	hash := sha256.New()
	for _, line := range p.Lines {
		fmt.Fprintf(hash, "%s %d %q %q\n", line.Action, line.userID, line.Name, line.Team)
	}
	return fmt.Sprintf("%x", hash.Sum(nil))
}

// Count counts the lines with an action.
func (p Plan) Count(action Action) int {
	count := 0
	for _, line := range p.Lines {
		if line.Action == action {
			count++
		}
	}
	return count
}

// present is what a roster is compared with.
type present struct {
	contest contest.Contest
	people  []contest.Participant
	teams   []contest.Team
	// namesakes are the accounts whose names are, or look like, those in the roster.
	namesakes []identity.User
	// unused marks the participants whose accounts await their first login, and playing the owners who have a bot in play.
	unused, playing map[int64]bool
}

// planner works a plan out, with no database.
type planner struct {
	present
	Plan
	// claimed has, by user id, the line that means a participant.
	claimed map[int64]*Line
	// exact makes an empty cell clear what is stored. In a file it keeps it, since a teacher's list may know less than the site.
	exact bool
}

func makePlan(now present, file roster.Roster, exact bool) Plan {
	p := planner{present: now, Plan: Plan{Roster: file}, claimed: map[int64]*Line{}, exact: exact}
	p.readLines()
	p.matchNames()
	p.matchStudentIDs()
	p.matchRealNames()
	for i := range p.Lines {
		p.complete(&p.Lines[i])
	}
	p.checkStudentIDs()
	p.planTeams()
	for i := range p.Lines {
		p.Lines[i].Action = p.Lines[i].action()
	}
	p.Absent = len(p.people) - len(p.claimed)
	byRow := func(a, b roster.Remark) int { return cmp.Compare(a.Row, b.Row) }
	slices.SortStableFunc(p.Troubles, byRow)
	slices.SortStableFunc(p.Notes, byRow)
	return p.Plan
}

func (p *planner) trouble(line *Line, english string, args ...any) {
	p.Troubles = append(p.Troubles, roster.Remarkf(line.Row, english, args...))
}

func (p *planner) note(line *Line, english string, args ...any) {
	p.Notes = append(p.Notes, roster.Remarkf(line.Row, english, args...))
}

// complete fills a line's empty cells with what is known.
func (p *planner) complete(line *Line) {
	known := cmp.Or(line.Before, line.replaces)
	if known == nil || p.exact {
		return
	}
	line.Name = cmp.Or(line.Name, known.Name)
	line.RealName = cmp.Or(line.RealName, known.RealName)
	line.Team = cmp.Or(line.Team, known.Team)
	// A spreadsheet that was opened and saved again has lost its leading zeros.
	if line.StudentID == "" || strings.TrimLeft(known.StudentID, "0") == line.StudentID {
		line.StudentID = known.StudentID
	}
}

func (l Line) action() Action {
	switch before := l.Before; {
	case before == nil && l.userID == 0:
		return Create
	case before == nil:
		return AddExisting
	case l.Name == before.Name && l.RealName == before.RealName && l.StudentID == before.StudentID && l.Team == before.Team:
		return Keep
	}
	return Update
}
