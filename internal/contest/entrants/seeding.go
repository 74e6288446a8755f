package entrants

import (
	"cmp"
	"context"
	"math"
	"slices"

	"github.com/botarena/botarena/internal/bracket"
	"github.com/botarena/botarena/internal/contest"
	"github.com/botarena/botarena/internal/contest/ranking"
	"github.com/botarena/botarena/internal/problem"
	"github.com/botarena/botarena/internal/store"
)

// seed lines up each league's entrants for a knockout.
func (f *Field) seed(ctx context.Context, q store.Queries, c contest.Contest, request contest.RerunRequest) error {
	for i := range f.Leagues {
		league := &f.Leagues[i]
		places, err := placesOf(ctx, q, c, league.Name, request.SeededFrom)
		if err != nil {
			return err
		}
		var unpaired []contest.Entrant
		league.Lineup, unpaired = lineUp(league.Entrants, c.DivisionNames(league.Name), places)
		league.Entrants = slices.DeleteFunc(league.Entrants, func(e contest.Entrant) bool { return slices.Contains(unpaired, e) })
		for _, e := range unpaired {
			f.Omissions = append(f.Omissions, contest.Omission{BotID: e.BotID, Bot: e.Bot, Owner: e.Owner, Division: e.Division, Cause: contest.OmittedUnpaired})
		}
		league.Matches = bracket.ExpectedGames(request.KnockoutRules(c), len(league.Lineup))
		league.Deals = (league.Matches + c.MatchesPerDeal() - 1) / c.MatchesPerDeal()
	}
	return nil
}

// placesOf gives each ranked bot a number, the smaller the better. Those in an earlier source come before all in a later one.
func placesOf(ctx context.Context, q store.Queries, c contest.Contest, league string, chosenID int64) (map[int64]int, error) {
	sources, err := seedingSources(ctx, q, c, league, chosenID)
	if err != nil {
		return nil, err
	}
	places, last := map[int64]int{}, 0
	for _, run := range sources {
		ranks, err := ranksIn(ctx, q, c, run)
		if err != nil {
			return nil, err
		}
		ahead := last
		for botID, rank := range ranks {
			places[botID] = cmp.Or(places[botID], ahead+rank)
			last = max(last, ahead+rank)
		}
	}
	return places, nil
}

// seedingSources lists the run that was chosen, then the league's own final, then the leaderboards from the highest league down.
func seedingSources(ctx context.Context, q store.Queries, c contest.Contest, league string, chosenID int64) ([]store.Run, error) {
	runs, err := q.RunsOf(ctx, c.ID)
	if err != nil {
		return nil, err
	}
	if chosenID != 0 && !slices.ContainsFunc(runs, func(run store.Run) bool { return run.ID == chosenID && run.State.Public() }) {
		return nil, problem.New(problem.Invalid, "run %d is not a present or past leaderboard of this contest, so it cannot seed a knockout", chosenID)
	}
	leagues := c.Game.Leagues()
	precedence := func(run store.Run) int {
		switch {
		case run.ID == chosenID:
			return len(leagues) + 1
		case run.Final && run.League == league:
			return len(leagues)
		}
		return slices.Index(leagues, run.League)
	}
	runs = slices.DeleteFunc(runs, func(run store.Run) bool { return run.ID != chosenID && run.State != contest.RunCurrent })
	slices.SortFunc(runs, func(a, b store.Run) int { return precedence(b) - precedence(a) })
	return runs, nil
}

// ranksIn is by bot. Behind a frozen table the ladder has gone on, and that is what counts.
func ranksIn(ctx context.Context, q store.Queries, c contest.Contest, run store.Run) (map[int64]int, error) {
	ranks := map[int64]int{}
	divisions := c.DivisionNames(run.League)
	if run.FrozenAt != nil && run.Open() && len(divisions) > 0 {
		table, err := ranking.Fit(ctx, q, c, run)
		if err != nil {
			return nil, err
		}
		for _, player := range table.Players {
			if player.Standing.Shown {
				ranks[player.BotID] = player.Standing.Rank
			}
		}
		return ranks, nil
	}
	for _, division := range divisions {
		rows, _, err := q.Rows(ctx, run.ID, division, contest.RowFilter{Limit: math.MaxInt32})
		if err != nil {
			return nil, err
		}
		for _, row := range rows {
			ranks[row.BotID] = row.Rank
		}
	}
	return ranks, nil
}

// lineUp orders entrants by their places, with the unranked last and the earlier submission first among equals.
// With two roles, an owner's best bots of each role enter together, then their second best, and so on.
func lineUp(entrants []contest.Entrant, divisions []string, places map[int64]int) (lineup [][]int64, unpaired []contest.Entrant) {
	const unranked = math.MaxInt32 / 2
	better := func(a, b []contest.Entrant) int {
		difference := 0
		for role := range a {
			difference += cmp.Or(places[a[role].BotID], unranked) - cmp.Or(places[b[role].BotID], unranked)
		}
		return cmp.Or(difference, cmp.Compare(a[0].SubmissionID, b[0].SubmissionID))
	}
	entrants = slices.SortedFunc(slices.Values(entrants), func(a, b contest.Entrant) int { return better([]contest.Entrant{a}, []contest.Entrant{b}) })

	var entries [][]contest.Entrant
	for _, entrant := range entrants {
		if entrant.Division == divisions[0] {
			entries = append(entries, []contest.Entrant{entrant})
		}
	}
	for _, entrant := range entrants {
		if entrant.Division == divisions[0] {
			continue
		}
		i := slices.IndexFunc(entries, func(entry []contest.Entrant) bool { return len(entry) == 1 && entry[0].Owner == entrant.Owner })
		if i < 0 {
			unpaired = append(unpaired, entrant)
		} else {
			entries[i] = append(entries[i], entrant)
		}
	}
	var whole [][]contest.Entrant
	for _, entry := range entries {
		if len(entry) == len(divisions) {
			whole = append(whole, entry)
		} else {
			unpaired = append(unpaired, entry...)
		}
	}
	slices.SortFunc(whole, better)
	lineup = make([][]int64, len(whole))
	for seed, entry := range whole {
		for _, entrant := range entry {
			lineup[seed] = append(lineup[seed], entrant.SubmissionID)
		}
	}
	return lineup, unpaired
}
