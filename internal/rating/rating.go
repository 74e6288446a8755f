// Package rating is the mathematics of a leaderboard: a Bradley-Terry fit with intervals and rank
// ranges, the choice of the next pairing, and a sequential test between two versions of a bot.
// Players are numbers from 0. It knows nothing of games, submissions, storage or time.
package rating

import (
	"cmp"
	"math"
	"slices"
)

const (
	// eloPerLogit converts the model's natural unit, log-odds of winning, to the Elo scale.
	eloPerLogit = 400 / math.Ln10
	// z95 is the half-width of a 95% interval in standard deviations.
	z95 = 1.959964
	// zSure is the lead, in standard deviations, at which one player is 95% sure to be above another.
	zSure = 1.644854
	// widestAnchoring bounds an interval's variance, as a multiple of the player's own. An anchor
	// that wins or loses every game is hard to place, and would blur all intervals alike.
	widestAnchoring = 4
	// equalStrength is the gap, in logits, below which the solver cannot tell two players apart.
	equalStrength = finalStep
)

// Duel is one result. Games of the same two players on the same Seed are one observation.
type Duel struct {
	A, B int32
	// Score is A's: 1, 0.5 or 0.
	Score float32
	Seed  int64
}

// Field is everything that a leaderboard is computed from.
type Field struct {
	Players int
	// Seats is the number of players in a match; 0 means two. AppendMatch makes Games of a larger one.
	Seats int
	Games []Duel
	// Anchor is the player who is rated AnchorRating. If it is not a player, such as -1,
	// the field's mean is rated so.
	Anchor       int
	AnchorRating float64
	// Role is nil in a symmetric game. Otherwise it is 0 or 1 by player, and A has role 0.
	Role []int
}

// Estimate is a rating on the Elo scale with its 95% interval.
type Estimate struct {
	Rating, Low, High float64
}

// Place is a player's rank, and the range of ranks that the games do not rule out.
type Place struct {
	Player, Rank, Best, Worst int
}

// Ratings is a fitted Field. Of, Above and Rank may be called from several goroutines,
// and Opponent, FinalsPair and Planned from one at a time.
type Ratings struct {
	role         []int
	anchor       int
	anchorRating float64
	// strength is in logits above the anchor, and odds is its exponential.
	strength, odds []float64
	uncertainty
	// weight is how many decisive games one observation is worth.
	weight float64
	// planned is each player's variance once the planned games are played.
	planned []float64
}

// Fit rates a field. The result does not depend on the order of its games, and is finite
// even for a player who never wins, never loses or never plays.
func Fit(field Field) *Ratings {
	m := newModel(field)
	m.solve()
	r := &Ratings{
		role: field.Role, anchor: field.Anchor, anchorRating: field.AnchorRating,
		strength: m.strength, odds: m.odds, uncertainty: m.uncertainty(field.Anchor), weight: m.weight,
	}
	r.planned = slices.Clone(r.variance)
	origin := mean(r.strength)
	if r.anchor >= 0 && r.anchor < field.Players {
		origin = r.strength[r.anchor]
	} else {
		r.anchor = -1
	}
	for i := range r.strength {
		r.strength[i] -= origin
	}
	return r
}

// Of returns a player's rating. Its interval includes the doubt about where the anchor stands;
// the anchor's own interval shows that doubt alone.
func (r *Ratings) Of(player int) Estimate {
	variance := r.variance[player]
	if r.anchor >= 0 && player != r.anchor {
		variance = min(r.gapVariance(player, r.anchor), widestAnchoring*variance)
	}
	rating := r.anchorRating + eloPerLogit*r.strength[player]
	margin := z95 * eloPerLogit * math.Sqrt(variance)
	return Estimate{Rating: rating, Low: rating - margin, High: rating + margin}
}

// Above returns the probability that a is truly stronger than b.
func (r *Ratings) Above(a, b int) float64 {
	if a == b {
		return 0.5
	}
	return normalCDF((r.strength[a] - r.strength[b]) / math.Sqrt(r.gapVariance(a, b)))
}

// Rank orders the shown players, best first. Equal ratings share a rank.
// A rank range leaves out only the places of those who are 95% sure to be above or below.
func (r *Ratings) Rank(shown []int) []Place {
	order := slices.Clone(shown)
	// Rounding keeps the solver's last digits from ordering players with the same record.
	level := func(player int) float64 { return math.Round(r.strength[player] * 1e6) }
	slices.SortFunc(order, func(a, b int) int { return cmp.Or(cmp.Compare(level(b), level(a)), cmp.Compare(a, b)) })
	places := make([]Place, len(order))
	for i, player := range order {
		places[i] = Place{Player: player, Rank: i + 1, Best: 1, Worst: len(order)}
		if i > 0 && r.strength[order[places[i-1].Rank-1]]-r.strength[player] < equalStrength {
			places[i].Rank = places[i-1].Rank
		}
	}
	r.narrowRanges(places)
	return places
}

func normalCDF(z float64) float64 { return math.Erfc(-z/math.Sqrt2) / 2 }

func mean(values []float64) float64 {
	var sum float64
	for _, value := range values {
		sum += value
	}
	return sum / float64(max(len(values), 1))
}
