package participants

import (
	"context"
	"fmt"
	"math/rand/v2"
	"slices"

	"github.com/botarena/botarena/internal/account"
	"github.com/botarena/botarena/internal/contest/lifecycle"
	"github.com/botarena/botarena/internal/store"
	"github.com/botarena/botarena/internal/topic"
)

// apply carries out a plan that has no troubles.
func apply(ctx context.Context, tx *store.Tx, now present, plan Plan) error {
	contestID := now.contest.ID
	teams, err := saveTeams(ctx, tx, now, plan)
	if err != nil {
		return err
	}
	lines := slices.DeleteFunc(slices.Clone(plan.Lines), func(line Line) bool { return line.Action == Keep })
	if err := renameAccounts(ctx, tx, lines); err != nil {
		return err
	}
	if err := createAccounts(ctx, tx, contestID, lines); err != nil {
		return err
	}
	var entries []store.RosterEntry
	var moves []lifecycle.TeamMove
	for _, line := range lines {
		entry := store.RosterEntry{UserID: line.userID, RealName: line.RealName, StudentID: line.StudentID}
		if line.Action == Create {
			entry.TeamID = teams[line.Team]
		} else if plan.moves(line) {
			moves = append(moves, lifecycle.TeamMove{UserID: line.userID, TeamID: teams[line.Team]})
		}
		entries = append(entries, entry)
	}
	if err := tx.SaveParticipants(ctx, contestID, entries); err != nil {
		return err
	}
	if err := lifecycle.MoveToTeams(ctx, tx, contestID, moves...); err != nil {
		return err
	}
	for _, line := range lines {
		if line.replaces == nil {
			continue
		}
		if err := lifecycle.RemoveParticipant(ctx, tx, contestID, line.replaces.UserID); err != nil {
			return err
		}
	}
	return tx.Notify(ctx, topic.Labels.Of(contestID))
}

// saveTeams makes and renames a plan's teams, and returns the ids of all teams by name.
func saveTeams(ctx context.Context, tx *store.Tx, now present, plan Plan) (map[string]int64, error) {
	ids := map[string]int64{}
	for _, team := range now.teams {
		ids[team.Name] = team.ID
	}
	for _, line := range plan.Lines {
		if line.Team == "" || ids[line.Team] != 0 {
			continue
		}
		key := account.NameKey(line.Team)
		name := store.TeamName(now.contest.ID, line.Team, key)
		var err error
		if renamed := plan.renamedTeams[key]; renamed != 0 {
			ids[line.Team], err = renamed, tx.SetOwnerName(ctx, renamed, name)
		} else {
			ids[line.Team], err = tx.CreateTeam(ctx, now.contest.ID, 0, name)
		}
		if err != nil {
			return nil, err
		}
	}
	return ids, nil
}

func renameAccounts(ctx context.Context, tx *store.Tx, lines []Line) error {
	for _, line := range lines {
		if line.Before == nil || line.Before.Name == line.Name {
			continue
		}
		err := tx.SetOwnerName(ctx, line.userID, line.account)
		if store.IsDuplicate(err) {
			return changedMeanwhile()
		}
		if err != nil {
			return err
		}
	}
	return nil
}

// createAccounts gives each line that lacks an account a new one. A made-up name that is taken is drawn again, from more.
func createAccounts(ctx context.Context, tx *store.Tx, contestID int64, lines []Line) error {
	for smallest := 1000; ; smallest *= 10 {
		wanted := map[string]*Line{}
		var names []store.UserName
		// Lines that have a name come first, so that no made-up one takes it.
		for _, named := range []bool{true, false} {
			for i := range lines {
				line := &lines[i]
				if line.userID != 0 || named != (line.Name != "") {
					continue
				}
				if !named {
					line.account = madeUpName(smallest)
				}
				if wanted[line.account.Key] == nil {
					wanted[line.account.Key], names = line, append(names, line.account)
				}
			}
		}
		if len(names) == 0 {
			return nil
		}
		// Ids are no secret, so they must not follow the roster's order.
		rand.Shuffle(len(names), func(i, j int) { names[i], names[j] = names[j], names[i] })
		ids, err := tx.CreateRosterUsers(ctx, contestID, names)
		if err != nil {
			return err
		}
		for key, line := range wanted {
			line.userID = ids[key]
			if line.userID == 0 && line.Name != "" {
				return changedMeanwhile()
			}
		}
	}
}

// madeUpName is for a row with no account name. Everyone in the contest sees it, so it says nothing of the person.
func madeUpName(smallest int) store.UserName {
	name, _, _ := account.RosterName(fmt.Sprint("player-", smallest+rand.IntN(9*smallest))) // it is valid
	return name
}
