package losses

import (
	"math/rand/v2"
	"slices"
	"strconv"
	"testing"

	"github.com/botarena/botarena/internal/contest"
	"github.com/botarena/botarena/internal/game"
	"github.com/botarena/botarena/internal/locale"
)

const own = 1

// deal is what decides a simulated match.
type deal struct {
	opponent      int64
	size, station int
}

// simulate plays each seed from both seats. With sameLuck, both of its matches end alike.
func simulate(random *rand.Rand, seeds int, sameLuck bool, chance func(deal) float64) []contest.Match {
	var played []contest.Match
	for seed := range int64(seeds) {
		d := deal{2 + random.Int64N(8), 100 + random.IntN(50), random.IntN(18)}
		luck := random.Float64()
		for seat := range 2 {
			if !sameLuck {
				luck = random.Float64()
			}
			m := contest.Match{Seed: &seed, Seated: []contest.Occupant{{SubmissionID: own, BotID: own}, {SubmissionID: d.opponent, BotID: d.opponent}}}
			m.Players = []contest.SeatResult{{Rank: 2, Status: "ok"}, {Rank: 1, Status: "ok"}}
			if luck < chance(d) {
				slices.Reverse(m.Players)
			}
			if seat == 1 {
				slices.Reverse(m.Players)
				slices.Reverse(m.Seated)
			}
			m.Tags = []game.Tag{
				{Name: locale.Verbatim("size"), Value: strconv.Itoa(d.size), Amount: true},
				{Name: locale.Verbatim("station"), Value: strconv.Itoa(d.station)},
				{Name: locale.Verbatim("constant"), Value: "x"},
			}
			played = append(played, m)
		}
	}
	return played
}

func findings(r Report) (found []string) {
	for _, f := range r.Factors() {
		for _, g := range f.Groups {
			if g.Finding != Unremarkable {
				found = append(found, f.Name.EN+" "+g.Label+[...]string{Weak: " weak", Strong: " strong"}[g.Finding])
			}
		}
	}
	return found
}

func TestNoiseIsNoFindingAndIntervalsCoverTheTruth(t *testing.T) {
	const reports = 100
	for _, c := range []struct {
		seeds    int
		chance   float64
		sameLuck bool
	}{{10, 0.5, true}, {100, 0.5, false}, {100, 0.5, true}, {100, 0.93, true}} {
		random := rand.New(rand.NewPCG(1, 2))
		alarms, groups, covered := 0, 0, 0
		for range reports {
			r := analyse(own, simulate(random, c.seeds, c.sameLuck, func(deal) float64 { return c.chance }))
			alarms += min(1, len(findings(r)))
			for _, f := range r.Factors() {
				for _, g := range f.Groups {
					groups++
					if g.Low <= c.chance && c.chance <= g.High {
						covered++
					}
				}
			}
		}
		t.Logf("%+v: %d of %d reports have a finding, and %d of %d intervals cover", c, alarms, reports, covered, groups)
		if alarms > FalseAlarmRate*reports || covered*100 < 93*groups {
			t.Errorf("%+v: too many findings, or too narrow intervals", c)
		}
	}
}

func TestARealWeaknessIsFound(t *testing.T) {
	r := analyse(own, simulate(rand.New(rand.NewPCG(1, 2)), 200, false, func(d deal) float64 {
		if d.size >= 140 {
			return 0.2
		}
		return 0.6
	}))
	if len(r.Deals) != 2 || len(r.Deals[0].Groups) != mostRanges || len(r.Deals[1].Groups) != 18 {
		t.Fatalf("wanted sizes in ranges, each station, and no constant tag: %+v", r.Deals)
	}
	if got, want := findings(r), []string{"size " + r.Deals[0].Groups[mostRanges-1].Label + " weak"}; !slices.Equal(got, want) {
		t.Errorf("found %q, want %q", got, want)
	}
}

func TestListsAndMatchesWithoutTagsOrTimes(t *testing.T) {
	played := simulate(rand.New(rand.NewPCG(1, 2)), 4, false, func(deal) float64 { return 0 })
	for i := range played {
		played[i].ID = int64(i)
		played[i].Players[1-i%2].Score = i
	}
	played[0].Tags, played[1].Tags = nil, nil
	played[2].Players[0].Status = "crash"
	played[4].Players[0].MaxMicros, played[6].Players[0].MaxMicros, played[7].Players[0].MaxMicros = 20, 10, 99
	r := analyse(own, played)
	ids := func(matches []contest.Match) (ids []int64) {
		for _, m := range matches {
			ids = append(ids, m.ID)
		}
		return ids
	}
	if got := ids(r.Worst); !slices.Equal(got, []int64{2, 7, 6, 5, 4}) {
		t.Errorf("the worst are %v: wanted the fault, and then the widest losses", got)
	}
	if got := ids(r.Slowest); !slices.Equal(got, []int64{4, 6}) {
		t.Errorf("the slowest are %v: wanted only its own times", got)
	}
	if r.Lost != 8 || r.Faults != 1 || r.Untagged != 2 {
		t.Errorf("counted %d lost, %d faults and %d untagged", r.Lost, r.Faults, r.Untagged)
	}
	if empty := analyse(own, nil); empty.Overall.Games != 0 || len(findings(empty)) != 0 {
		t.Errorf("no matches give %+v", empty)
	}
}
