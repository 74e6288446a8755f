// Package parts has what the pages about contests share: their addresses, words and components.
// It reads no database.
package parts

import (
	"net/url"
	"strconv"
)

// ContestPath is a contest's front page.
func ContestPath(slug string) string { return "/contests/" + url.PathEscape(slug) }

// LeaderboardPath is a division's present standings.
func LeaderboardPath(slug, division string) string {
	return ContestPath(slug) + "/leaderboard/" + url.PathEscape(division)
}

// QuestionsPath is the page of a contest's questions to its organisers.
func QuestionsPath(slug string) string { return ContestPath(slug) + "/questions" }

// InvitationPath is where anyone who has a contest's invite code can join it.
func InvitationPath(slug, code string) string {
	return Query("/join/"+url.PathEscape(slug), "code", code)
}

// BotPath is a bot's page.
func BotPath(id int64) string { return "/bots/" + ID(id) }

// SubmissionPath is the page of one version.
func SubmissionPath(id int64) string { return "/submissions/" + ID(id) }

// MatchPath is a match's result and replay.
func MatchPath(id int64) string { return "/matches/" + ID(id) }

// Events is the stream that fires when any of some topics changes.
func Events(topics ...string) string { return "/events?" + url.Values{"topic": topics}.Encode() }

// ID writes an id as addresses and forms carry it.
func ID(id int64) string { return strconv.FormatInt(id, 10) }

// Query adds fields, given as name, value pairs, to a path. Those that are empty are left out.
func Query(path string, fields ...string) string {
	query := url.Values{}
	for i := 0; i < len(fields); i += 2 {
		if fields[i+1] != "" {
			query.Add(fields[i], fields[i+1])
		}
	}
	if len(query) == 0 {
		return path
	}
	return path + "?" + query.Encode()
}
