package participants

import (
	"cmp"

	"github.com/botarena/botarena/internal/account"
	"github.com/botarena/botarena/internal/contest"
)

// planTeams spells each team's name in one way, finds the teams that only change their name, and checks the sizes.
func (p *planner) planTeams() {
	existing := map[string]contest.Team{}
	for _, team := range p.teams {
		existing[account.NameKey(team.Name)] = team
	}
	rows := map[string][]*Line{}
	for i := range p.Lines {
		line := &p.Lines[i]
		if line.Team == "" {
			continue
		}
		key := account.NameKey(line.Team)
		rows[key] = append(rows[key], line)
		spelling := cmp.Or(existing[key].Name, rows[key][0].Team)
		if LooseKey(spelling) != LooseKey(line.Team) {
			p.trouble(line, "The team name %s looks like %s. Spell them alike, or choose another.", line.Team, spelling)
		}
		line.Team = spelling
	}
	staying := map[string]int{}
	for _, person := range p.people {
		if person.Team != "" && p.claimed[person.UserID] == nil {
			staying[account.NameKey(person.Team)]++
		}
	}
	p.renamedTeams = map[string]int64{}
	for key, lines := range rows {
		formerKey, together := formerTeam(lines)
		if former := existing[formerKey]; together && existing[key].ID == 0 && len(former.Members) == len(lines) && rows[formerKey] == nil {
			p.renamedTeams[key] = former.ID
			p.note(lines[0], "The team %s is renamed %s, and keeps its bots.", former.Name, lines[0].Team)
		}
		// A team that was formed before the size was lowered may stay as it is.
		if size, most := staying[key]+len(lines), p.contest.TeamSize; most > 0 && size > most && size > len(existing[key].Members) {
			p.trouble(lines[len(lines)-1], "The team %s would have %d members, and this contest's limit is %d.", lines[0].Team, size, most)
		}
	}
	for i := range p.Lines {
		p.warnOfMove(&p.Lines[i])
	}
}

// formerTeam returns the key of the team that some lines' participants are in, if they are all in the same one.
func formerTeam(lines []*Line) (key string, together bool) {
	for _, line := range lines {
		if line.Before == nil || line.Before.Team == "" || line.Before.Team != lines[0].Before.Team {
			return "", false
		}
	}
	return account.NameKey(lines[0].Before.Team), true
}

// moves reports whether a line's participant gets another owner.
func (p Plan) moves(line Line) bool {
	if line.Before == nil {
		return line.Team != ""
	}
	return line.Team != line.Before.Team && p.renamedTeams[account.NameKey(line.Team)] == 0
}

func (p *planner) warnOfMove(line *Line) {
	switch {
	case line.Before == nil || !p.moves(*line) || !p.playing[line.Before.OwnerID]:
	case line.Before.Team == "":
		p.note(line, "%s joins a team, so their own bots are withdrawn.", line.Name)
	default:
		p.note(line, "%s leaves the team %s, which keeps its bots. They are withdrawn if no member is left.", line.Name, line.Before.Team)
	}
}
