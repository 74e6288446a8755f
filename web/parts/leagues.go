package parts

import "github.com/botarena/botarena/internal/contest"

// InLeague adds a league, unless it is empty, to the path of something that may differ by league.
func InLeague(path, league string) string {
	if league == "" {
		return path
	}
	return Query(path, "league", league)
}

// RulesPath leads to a league's rules.
func RulesPath(c contest.Contest, league string) string {
	return InLeague(ContestPath(c.Slug)+"/rules", league)
}
