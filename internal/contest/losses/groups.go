package losses

import (
	"cmp"
	"maps"
	"slices"
	"strconv"

	"github.com/botarena/botarena/internal/contest"
	"github.com/botarena/botarena/internal/game"
	"github.com/botarena/botarena/internal/locale"
)

const (
	// mostRanges is how many groups a tag's amounts are put in. More would leave each too few matches to tell anything.
	mostRanges = 5
	// mostTags bounds the factors of a referee that keeps inventing names.
	mostTags = 12
)

// Factor is one way to divide the matches.
type Factor struct {
	Name   locale.Text
	Groups []Group
	// all is the matches that were divided.
	all Group
}

// result is a match from one seat.
type result struct {
	contest.Match
	seat  int
	share float64
}

func (r result) own() contest.SeatResult { return r.Players[r.seat] }

// byOpponent counts, at a table of more than two, only who of the two finished ahead. Those met most come first.
func byOpponent(results []result) Factor {
	against, bots := map[int64][]result{}, map[int64]contest.Occupant{}
	var all []result
	for _, r := range results {
		for seat, seated := range r.Seated {
			if seated.SubmissionID != r.Seated[r.seat].SubmissionID {
				r.share = float64(contest.HalfPoints(r.own().Rank, r.Players[seat].Rank)) / 2
				against[seated.BotID], bots[seated.BotID], all = append(against[seated.BotID], r), seated, append(all, r)
			}
		}
	}
	f := Factor{Name: locale.New("Opponent"), all: newGroup(all)}
	for _, id := range slices.Sorted(maps.Keys(against)) {
		g := newGroup(against[id])
		g.Opponent, g.Label = bots[id], bots[id].Owner+"/"+bots[id].Bot
		f.Groups = append(f.Groups, g)
	}
	slices.SortStableFunc(f.Groups, func(a, b Group) int { return cmp.Compare(b.Games, a.Games) })
	return f
}

func bySeat(results []result) Factor {
	seats := map[string][]result{}
	for _, r := range results {
		label := strconv.Itoa(r.seat + 1)
		seats[label] = append(seats[label], r)
	}
	f := Factor{Name: locale.New("Seat"), all: newGroup(results)}
	if len(seats) > 1 {
		f.Groups = groupsByValue(seats)
	}
	return f
}

// tagged is the matches that have a tag of one name.
type tagged struct {
	byValue map[string][]result
	all     []result
	// hasWords means that not all of the values are amounts.
	hasWords bool
}

// byTag leaves out a tag that has always had the same value.
func byTag(results []result) []Factor {
	var names []locale.Text
	byName := map[locale.Text]*tagged{}
	for _, r := range results {
		for i, tag := range r.Tags {
			t := byName[tag.Name]
			if t == nil {
				t = &tagged{byValue: map[string][]result{}}
				byName[tag.Name], names = t, append(names, tag.Name)
			}
			t.byValue[tag.Value], t.hasWords = append(t.byValue[tag.Value], r), t.hasWords || !tag.Amount
			if !slices.ContainsFunc(r.Tags[:i], func(earlier game.Tag) bool { return earlier.Name == tag.Name }) {
				t.all = append(t.all, r)
			}
		}
	}
	var factors []Factor
	for _, name := range names {
		t := byName[name]
		if len(t.byValue) < 2 || len(factors) == mostTags {
			continue
		}
		f := Factor{Name: name, all: newGroup(t.all)}
		if t.hasWords || len(t.byValue) <= mostRanges {
			f.Groups = groupsByValue(t.byValue)
		} else {
			f.Groups = groupsByRange(t.byValue, len(t.all))
		}
		factors = append(factors, f)
	}
	return factors
}

// sortedValues puts words first, and then numbers by their size.
func sortedValues(byValue map[string][]result) []string {
	number := func(value string) float64 {
		parsed, err := strconv.ParseFloat(value, 64)
		if err != nil {
			return -1e308
		}
		return parsed
	}
	return slices.SortedFunc(maps.Keys(byValue), func(a, b string) int { return cmp.Or(cmp.Compare(number(a), number(b)), cmp.Compare(a, b)) })
}

func groupsByValue(byValue map[string][]result) []Group {
	var groups []Group
	for _, value := range sortedValues(byValue) {
		g := newGroup(byValue[value])
		g.Label = value
		groups = append(groups, g)
	}
	return groups
}

// groupsByRange gives each range about as many matches. It never looks at their results, or it could cut noise into a finding.
func groupsByRange(byValue map[string][]result, total int) []Group {
	var groups []Group
	var members []result
	values, first, counted := sortedValues(byValue), 0, 0
	for i, value := range values {
		members, counted = append(members, byValue[value]...), counted+len(byValue[value])
		if counted*mostRanges < total*(len(groups)+1) && i < len(values)-1 {
			continue
		}
		g := newGroup(members)
		g.Label = value
		if first < i {
			g.Label = values[first] + "–" + value
		}
		groups, members, first = append(groups, g), nil, i+1
	}
	return groups
}
