package settings

import (
	"cmp"
	"fmt"
	"strings"
	"time"

	"github.com/botarena/botarena/internal/contest"
)

// setting is one setting as the audit log words it.
type setting struct{ name, value string }

func describe(s contest.AllSettings) []setting {
	when := func(at *time.Time) string {
		if at == nil {
			return ""
		}
		return at.UTC().Format(time.DateTime + " MST")
	}
	return []setting{
		{"title", s.Title},
		{"description", s.Description},
		{"contact url", s.ContactURL},
		{"visibility", string(s.Visibility)},
		{"registration closed", fmt.Sprint(s.RegistrationClosed)},
		{"time for the first answer", s.Limits.FirstAnswer.String()},
		{"time for an answer", s.Limits.Answer.String()},
		{"grace", s.Limits.Grace.String()},
		{"memory", fmt.Sprint(s.Limits.MemoryBytes>>20, " MiB")},
		{"languages", strings.Join(s.Languages, ", ")},
		{"options", strings.TrimSuffix(strings.TrimPrefix(fmt.Sprint(s.Options), "map["), "]")},
		{"bots per user", fmt.Sprint(s.BotsPerUser)},
		{"team size", fmt.Sprint(s.TeamSize)},
		{"ladder games", fmt.Sprint(s.LadderGames)},
		{"direct entry", fmt.Sprint(s.DirectEntry)},
		{"single league", s.League},
		{"hide house source", fmt.Sprint(s.HideHouseSource)},
		{"publish after the end", fmt.Sprint(s.PublishAfterEnd)},
		{"invite code", s.InviteCode},
		{"opens at", when(s.OpensAt)},
		{"deadline", when(s.Deadline)},
	}
}

// changes tells how two descriptions differ.
func changes(before, after []setting) string {
	var changed []string
	for i, old := range before {
		if old != after[i] {
			changed = append(changed, fmt.Sprintf("%s: %.100s → %.100s", old.name, cmp.Or(old.value, "none"), cmp.Or(after[i].value, "none")))
		}
	}
	return strings.Join(changed, "; ")
}
