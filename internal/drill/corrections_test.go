//go:build linux

package drill

import (
	"encoding/json"
	"fmt"
	"net/http"
	"slices"
	"strings"
)

// corrections are the ways in which today's answers may differ from a release's: what changes by itself,
// and what the release had wrong.
type corrections struct {
	deletedBot string
	// sharedRanks has the rank of each row that stood below another with the same rating.
	sharedRanks map[rankedRow]string
	// compared has the paths of the games of comparisons, and disqualified the names of such bots, as OWNER/BOT.
	compared, disqualified map[string]bool
}

type rankedRow struct{ submission, rank string }

func (r recording) corrections() corrections {
	c := corrections{deletedBot: r.DeletedBot, sharedRanks: map[rankedRow]string{}, compared: map[string]bool{}, disqualified: map[string]bool{}}
	for _, a := range r.Answers {
		eachObject(a.Body, func(object map[string]any) {
			if object["kind"] == "compare" {
				c.compared[fmt.Sprint("/api/v1/matches/", object["id"])] = true
			}
			if reason, _ := object["disqualification"].(string); reason != "" {
				c.disqualified[fmt.Sprint(object["owner"], "/", object["name"])] = true
			}
		})
		body, _ := a.Body.(map[string]any)
		if rows, ok := body["rows"].([]any); ok && strings.Contains(a.Path, "/leaderboard") {
			c.findTies(rows)
		}
	}
	return c
}

func (c corrections) findTies(rows []any) {
	var first map[string]any
	for _, item := range rows {
		row := item.(map[string]any)
		if first == nil || !sameNumber(first["rating"].(json.Number), row["rating"].(json.Number)) {
			first = row
			continue
		}
		c.sharedRanks[rankedRow{fmt.Sprint(row["submission_id"]), fmt.Sprint(row["rank"])}] = fmt.Sprint(first["rank"])
	}
}

// apply rewrites the bodies of a recorded answer and of today's, so that they differ only where they must not.
// It returns what is wanted today.
func (c corrections) apply(want, got answer) answer {
	if rows, ok := want.Body.([]any); ok && strings.Contains(want.Path, "/matches/export") {
		// The first release exported a disqualified bot's matches, which the table does not count.
		want.Body = slices.DeleteFunc(rows, func(row any) bool { return c.seatsDisqualified(row.(map[string]any)) })
	}
	eachObject(want.Body, func(object map[string]any) {
		ignoreWhatMovesOn(object)
		c.hideDeletedBot(object)
		c.shareRanks(object)
	})
	if strings.Contains(want.Path, "/submissions/") {
		// The first release left a match out of the lists of its third and later seats.
		for _, a := range []answer{want, got} {
			dropMatches(a, func(match map[string]any) bool { return len(match["players"].([]any)) > 2 })
		}
	}
	if want.Reader == "visitor" {
		// A comparison is private, and the first release listed its games to everyone.
		dropMatches(want, func(match map[string]any) bool { return match["kind"] == "compare" })
		if c.compared[strings.TrimSuffix(want.Path, "/replay")] {
			want.Status, want.Body = http.StatusForbidden, pattern(anything)
		}
	}
	return want
}

func (c corrections) seatsDisqualified(row map[string]any) bool {
	return slices.ContainsFunc([]string{"first_", "second_"}, func(seat string) bool {
		return c.disqualified[fmt.Sprint(row[fieldName(row, seat+"owner")], "/", row[fieldName(row, seat+"bot")])]
	})
}

func ignoreWhatMovesOn(object map[string]any) {
	moving := []string{"fitted_at", "last_used_at"}
	if object["owner"] == "house" {
		moving = append(moving, "latest") // a release may bring a new version of a house bot
	}
	for _, name := range moving {
		if _, present := object[name]; present {
			object[name] = pattern(anything)
		}
	}
}

// hideDeletedBot requires another name for the bot of a deleted account, which the first release went on showing.
func (c corrections) hideDeletedBot(object map[string]any) {
	for name, value := range object {
		if text, _ := value.(string); text == c.deletedBot || strings.HasSuffix(text, "/"+c.deletedBot) {
			object[name] = pattern(func(got any) bool {
				shown, _ := got.(string)
				return strings.HasPrefix(shown, strings.TrimSuffix(text, c.deletedBot)+"bot-")
			})
		}
	}
}

// shareRanks lets equal ratings share a rank. A table that is not fitted again keeps the ranks that it had.
func (c corrections) shareRanks(row map[string]any) {
	submission := fmt.Sprint(row[fieldName(row, "submission_id")])
	for _, name := range []string{fieldName(row, "rank"), "old_rank"} {
		old := fmt.Sprint(row[name])
		if shared, tied := c.sharedRanks[rankedRow{submission, old}]; tied && row["score"] == nil {
			row[name] = pattern(func(got any) bool { return fmt.Sprint(got) == old || fmt.Sprint(got) == shared })
		}
	}
}

// fieldName finds a field in a JSON object or in a row of readTable.
func fieldName(object map[string]any, name string) string {
	for key := range object {
		if _, column, _ := strings.Cut(key, ":"); strings.TrimPrefix(column, "\ufeff") == name {
			return key
		}
	}
	return name
}

func dropMatches(a answer, drop func(match map[string]any) bool) {
	body, _ := a.Body.(map[string]any)
	if matches, ok := body["matches"].([]any); ok {
		body["matches"] = slices.DeleteFunc(matches, func(match any) bool { return drop(match.(map[string]any)) })
	}
}
