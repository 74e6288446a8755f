package participants

import (
	"cmp"
	"slices"
	"strings"

	"golang.org/x/text/cases"
	"golang.org/x/text/unicode/norm"

	"github.com/botarena/botarena/internal/account"
	"github.com/botarena/botarena/internal/contest"
	"github.com/botarena/botarena/internal/identity"
	"github.com/botarena/botarena/internal/problem"
	"github.com/botarena/botarena/internal/roster"
	"github.com/botarena/botarena/internal/store"
)

// This file decides whom each row means: by account name, then by student id, then by real name.

// LooseKey is equal for texts that differ only in case, width or spaces.
func LooseKey(text string) string {
	return cases.Fold().String(strings.Join(strings.Fields(norm.NFKC.String(text)), ""))
}

// readLines keeps the rows whose names are valid and their own.
func (p *planner) readLines() {
	rows := map[string]int{}
	for _, person := range p.People {
		line := Line{Person: person}
		if err := line.cleanNames(); err != nil {
			p.Troubles = append(p.Troubles, roster.Remark{Row: line.Row, Text: problem.From(err).Message})
			continue
		}
		first := cmp.Or(rows["key "+line.account.Key], rows["shape "+line.account.Shape])
		if line.Name != "" && first != 0 {
			p.trouble(&line, "The name %s, or one that looks like it, is also in row %d.", line.Name, first)
			continue
		}
		rows["key "+line.account.Key], rows["shape "+line.account.Shape] = line.Row, line.Row
		p.Lines = append(p.Lines, line)
	}
}

func (l *Line) cleanNames() error {
	if l.Name != "" {
		name, _, err := account.RosterName(l.Name)
		if err != nil {
			return problem.New(problem.Invalid, "The account name %.50q cannot be used: %s.", l.Name, problem.From(err).Message)
		}
		l.account, l.Name = name, name.Name
	}
	if l.Team != "" {
		team, err := account.CleanName(l.Team)
		if err != nil {
			return problem.New(problem.Invalid, "The team name %.50q cannot be used: %s.", l.Team, problem.From(err).Message)
		}
		l.Team = team
	}
	return nil
}

func (p *planner) claim(line *Line, person *contest.Participant) {
	line.Before, line.userID = person, person.UserID
	p.claimed[person.UserID] = line
}

func (p *planner) matchNames() {
	byKey, byShape := map[string]*identity.User{}, map[string]*identity.User{}
	for i := range p.namesakes {
		name, _, _ := account.RosterName(p.namesakes[i].Name) // it is an account's, so it is valid
		byKey[name.Key], byShape[name.Shape] = &p.namesakes[i], &p.namesakes[i]
	}
	people := map[int64]*contest.Participant{}
	for i := range p.people {
		people[p.people[i].UserID] = &p.people[i]
	}
	for i := range p.Lines {
		line := &p.Lines[i]
		if line.Name == "" {
			continue
		}
		_, reserved, _ := account.RosterName(line.Name)
		switch user := cmp.Or(byKey[line.account.Key], byShape[line.account.Shape]); {
		case user == nil && reserved, user != nil && !user.IsPerson():
			p.trouble(line, "The name %s is reserved. Choose another.", line.Name)
		case user == nil:
		case LooseKey(user.Name) != LooseKey(line.Name):
			p.trouble(line, "The name %s looks like that of another account. Choose another.", line.Name)
		case people[user.ID] != nil:
			line.Name = user.Name
			p.claim(line, people[user.ID])
		default:
			line.Name, line.userID = user.Name, user.ID
		}
	}
}

// unclaimedBy groups the participants whom no row means yet, leaving out those whose key is empty.
func (p *planner) unclaimedBy(key func(contest.Participant) string) map[string][]*contest.Participant {
	groups := map[string][]*contest.Participant{}
	for i, person := range p.people {
		if k := key(person); k != "" && p.claimed[person.UserID] == nil {
			groups[k] = append(groups[k], &p.people[i])
		}
	}
	return groups
}

// matchStudentIDs looks for the same id first, and then for one that differs in its leading zeros.
func (p *planner) matchStudentIDs() {
	withoutZeros := func(id string) string { return strings.TrimLeft(LooseKey(id), "0") }
	for _, key := range []func(string) string{LooseKey, withoutZeros} {
		holders := p.unclaimedBy(func(person contest.Participant) string { return key(person.StudentID) })
		for i := range p.Lines {
			line := &p.Lines[i]
			found := holders[key(line.StudentID)]
			if line.Before == nil && line.replaces == nil && len(found) == 1 && p.claimed[found[0].UserID] == nil && !p.exact {
				p.takeOver(line, found[0])
			}
		}
	}
}

// takeOver settles a row that has a participant's student id, and perhaps another account name.
func (p *planner) takeOver(line *Line, person *contest.Participant) {
	unused := p.unused[person.UserID]
	switch {
	case line.userID != 0 && unused:
		line.replaces, p.claimed[person.UserID] = person, line
		p.note(line, "The account %s takes the place of %s, which has the same student id and was never used.", line.Name, person.Name)
	case line.userID != 0:
		// Two accounts that are in use cannot be one participant: checkStudentIDs says so.
	case line.Name == "" || unused:
		p.claim(line, person)
	default:
		p.note(line, "This student's account %s is in use, so it keeps its name and does not become %s.", person.Name, line.Name)
		line.Name, line.account = person.Name, store.UserName{}
		p.claim(line, person)
	}
}

// matchRealNames is for rows that have no account name, where a student id does not tell two people apart.
func (p *planner) matchRealNames() {
	// An earlier import may have taken the same column for account names.
	namesakes := p.unclaimedBy(func(person contest.Participant) string { return LooseKey(cmp.Or(person.RealName, person.Name)) })
	bare := map[string]int{}
	for i := range p.Lines {
		line := &p.Lines[i]
		key := LooseKey(line.RealName)
		if line.Before != nil || line.replaces != nil || key == "" {
			continue
		}
		if line.Name == "" && line.StudentID == "" {
			if bare[key] != 0 {
				p.trouble(line, "%s is also in row %d. Remove one, or tell them apart by a student id or an account name.", line.RealName, bare[key])
				continue
			}
			bare[key] = line.Row
		}
		others := slices.DeleteFunc(slices.Clone(namesakes[key]), func(person *contest.Participant) bool { return p.claimed[person.UserID] != nil })
		same := slices.DeleteFunc(slices.Clone(others), func(person *contest.Participant) bool {
			return line.Name != "" || line.StudentID != "" && person.StudentID != ""
		})
		switch {
		case len(same) == 1:
			p.claim(line, same[0])
		case len(same) > 1:
			p.trouble(line, "Several participants are called %s. Give the account name of the one that is meant.", line.RealName)
		case len(others) > 0 && others[0].RealName != "":
			p.note(line, "The participant %s has the same real name. This row adds another person.", others[0].Name)
		}
	}
}

// checkStudentIDs refuses an id that two participants would have.
func (p *planner) checkStudentIDs() {
	staying := p.unclaimedBy(func(person contest.Participant) string { return LooseKey(person.StudentID) })
	rows := map[string]int{}
	for i := range p.Lines {
		line := &p.Lines[i]
		switch key := LooseKey(line.StudentID); {
		case key == "":
		case rows[key] != 0:
			p.trouble(line, "The student id %s is also in row %d.", line.StudentID, rows[key])
		case len(staying[key]) > 0:
			p.trouble(line, "The student id %s belongs to the participant %s. Correct it, or remove that participant first.", line.StudentID, staying[key][0].Name)
		default:
			rows[key] = line.Row
		}
	}
}
