package rating

import (
	"math"
	"slices"
	"sort"
)

// cohortWidth is how far the variances in one cohort may differ, as a logarithm. Narrower cohorts leave fewer pairs to
// be compared one by one, but there are more of them to search.
const cohortWidth = 0.05

// cohort is the players of a table whose variances are about the same, best first.
type cohort struct {
	places []int
	// least and most bound their variances.
	least, most float64
}

// narrowRanges takes from each place's range those who are sure to be above or below. The places are in order.
func (r *Ratings) narrowRanges(places []Place) {
	if r.covariance != nil {
		for upper := range places {
			for lower := upper + 1; lower < len(places); lower++ {
				r.compare(&places[upper], &places[lower])
			}
		}
		return
	}
	// In a large field, comparing every pair would take longer than the fit. Only the hub's pairs are special.
	hub := slices.IndexFunc(places, func(place Place) bool { return place.Player == r.hub })
	cohorts := r.cohortsOf(places, hub)
	for i := range places {
		if i == hub {
			continue
		}
		if hub >= 0 {
			r.compare(&places[min(i, hub)], &places[max(i, hub)])
		}
		for _, c := range cohorts {
			above, below := r.surelyApart(places, i, c)
			places[i].Best += above
			places[i].Worst -= below
		}
	}
}

func (r *Ratings) compare(upper, lower *Place) {
	if isSure(r.strength[upper.Player]-r.strength[lower.Player], r.gapVariance(upper.Player, lower.Player)) {
		upper.Worst--
		lower.Best++
	}
}

func isSure(lead, variance float64) bool { return lead*lead > zSure*zSure*variance }

func (r *Ratings) cohortsOf(places []Place, hub int) []*cohort {
	var cohorts []*cohort
	byLevel := map[int]*cohort{}
	for i, place := range places {
		if i == hub {
			continue
		}
		variance := r.variance[place.Player]
		level := int(math.Floor(math.Log(variance) / cohortWidth))
		c := byLevel[level]
		if c == nil {
			c = &cohort{least: variance, most: variance}
			byLevel[level], cohorts = c, append(cohorts, c)
		}
		c.places, c.least, c.most = append(c.places, i), min(c.least, variance), max(c.most, variance)
	}
	return cohorts
}

// surelyApart counts those of a cohort who are sure to be above the player in one place, and those sure to be below.
func (r *Ratings) surelyApart(places []Place, own int, c *cohort) (above, below int) {
	strength, variance := r.strength[places[own].Player], r.variance[places[own].Player]
	// count is given the players on one side, from the nearest outwards.
	count := func(players int, playerAt func(int) int) int {
		near := sort.Search(players, func(i int) bool { return isSure(r.strength[playerAt(i)]-strength, variance+c.least) })
		for i, sure := near, 0; ; i++ {
			if i == players || isSure(r.strength[playerAt(i)]-strength, variance+c.most) {
				return sure + players - i
			}
			if isSure(r.strength[playerAt(i)]-strength, variance+r.variance[playerAt(i)]) {
				sure++
			}
		}
	}
	split, _ := slices.BinarySearch(c.places, own)
	above = count(split, func(i int) int { return places[c.places[split-1-i]].Player })
	below = count(len(c.places)-split, func(i int) int { return places[c.places[split+i]].Player })
	return above, below
}
