package rating

import (
	"cmp"
	"math/rand/v2"
	"slices"
	"testing"
)

const (
	simulatedBots   = 100
	simulatedSpread = 200
	// simulatedBatch is the number of games planned between two fits.
	simulatedBatch = 100
)

// world is a field whose true ratings are known.
type world struct {
	Field
	truth    []float64
	everyone []int
	played   []int
	random   *rand.Rand
}

func newWorld(players int, seed uint64) *world {
	w := &world{Field: Field{Players: players}, played: make([]int, players), random: rand.New(rand.NewPCG(seed, 1))}
	for player := range players {
		w.truth = append(w.truth, simulatedSpread*w.random.NormFloat64())
		w.everyone = append(w.everyone, player)
	}
	w.AnchorRating = w.truth[w.Anchor]
	return w
}

func (w *world) play(a, b int, seed int64) {
	game := Game{A: int32(a), B: int32(b), Seed: seed}
	if w.random.Float64() < logistic((w.truth[a]-w.truth[b])/eloPerLogit) {
		game.Score = 1
	}
	w.Games = append(w.Games, game)
	w.played[a]++
	w.played[b]++
}

// ladderPair is the scheduler's rule: the bot that is owed the most games asks for an opponent.
func (w *world) ladderPair(r *Ratings) (a, b int) {
	a = slices.Index(w.played, slices.Min(w.played))
	return a, r.Opponent(a, w.everyone, w.random)
}

func (w *world) finalsPair(r *Ratings) (a, b int) { return r.FinalsPair(w.everyone, w.random) }

// playUntil plays batches until the mean number of games a bot is reached.
func (w *world) playUntil(gamesPerBot int, pair func(*world, *Ratings) (a, b int)) *Ratings {
	for {
		r := Fit(w.Field)
		if 2*len(w.Games) >= gamesPerBot*w.Players {
			return r
		}
		for range max(simulatedBatch, w.Players/2) {
			a, b := pair(w, r)
			r.Planned(a, b)
			w.play(a, b, w.random.Int64())
		}
	}
}

// accuracy says how close a leaderboard is to the truth.
type accuracy struct {
	tau, topTen, coverage, halfWidth, rankCoverage float64
}

// assess adds a share of one leaderboard's accuracy to a mean.
func (w *world) assess(r *Ratings, sum *accuracy, share float64) {
	order := slices.Clone(w.everyone)
	slices.SortFunc(order, func(a, b int) int { return cmp.Compare(w.truth[b], w.truth[a]) })
	sum.tau += share * (2*orderedShare(r, order) - 1)
	sum.topTen += share * orderedShare(r, order[:10])
	for _, place := range r.Rank(w.everyone) {
		if rank := slices.Index(order, place.Player) + 1; place.Best <= rank && rank <= place.Worst {
			sum.rankCoverage += share / float64(w.Players)
		}
		if place.Player == w.Anchor {
			continue // its rating is true by definition
		}
		estimate, truth := r.Of(place.Player), w.truth[place.Player]
		sum.halfWidth += share * (estimate.High - estimate.Rating) / float64(w.Players-1)
		if estimate.Low <= truth && truth <= estimate.High {
			sum.coverage += share / float64(w.Players-1)
		}
	}
}

// orderedShare is the share of pairs that the ratings put in the given order.
func orderedShare(r *Ratings, order []int) float64 {
	right := 0
	for i, upper := range order {
		for _, lower := range order[i+1:] {
			if r.strength[upper] > r.strength[lower] {
				right++
			}
		}
	}
	return float64(right) / float64(len(order)*(len(order)-1)/2)
}

// simulate returns the mean accuracy of seeded fields at each number of games a bot.
func simulate(tb testing.TB, fields int, pair func(*world, *Ratings) (a, b int), gamesPerBot ...int) []accuracy {
	means := make([]accuracy, len(gamesPerBot))
	for seed := range fields {
		w := newWorld(simulatedBots, uint64(seed))
		for i, games := range gamesPerBot {
			w.assess(w.playUntil(games, pair), &means[i], 1/float64(fields))
		}
	}
	for i, m := range means {
		tb.Logf("%d fields, %3d games a bot: tau %.3f, top-ten order %.3f, intervals ±%.0f cover %.1f%%, rank ranges cover %.1f%%",
			fields, gamesPerBot[i], m.tau, m.topTen, m.halfWidth, 100*m.coverage, 100*m.rankCoverage)
	}
	return means
}

// checkTargets holds the pairing to its promises, give or take a slack for a small sample.
func checkTargets(tb testing.TB, fields int, slack float64, gamesPerBot ...int) {
	tb.Log("ladder")
	ladder := simulate(tb, fields, (*world).ladderPair, gamesPerBot...)
	if ladder[0].tau < 0.83-slack || ladder[1].tau < 0.885-slack {
		tb.Errorf("tau is %.3f at 50 games and %.3f at 100, want 0.83 and 0.885", ladder[0].tau, ladder[1].tau)
	}
	for _, m := range ladder[1:] {
		if m.coverage < 0.91-4*slack || m.coverage > 0.97+4*slack || m.rankCoverage < 0.95 {
			tb.Errorf("intervals cover %.3f and rank ranges %.3f, want 0.91 to 0.97 and at least 0.95", m.coverage, m.rankCoverage)
		}
	}
	tb.Log("finals")
	if finals := simulate(tb, fields, (*world).finalsPair, 100)[0]; finals.topTen < 0.89-4*slack {
		tb.Errorf("top-ten order is %.3f, want 0.89", finals.topTen)
	}
}

func TestSimulatedContestsReachTheirTargets(t *testing.T) {
	// Tau's standard error over 25 fields is 0.003; coverage and top-ten order are four times as noisy.
	checkTargets(t, 25, 0.005, 50, 100)
}

func BenchmarkSimulationOfContests(b *testing.B) {
	for b.Loop() {
		checkTargets(b, 300, 0, 50, 100, 200)
	}
}

func TestIntervalsCoverInAFieldTooLargeForExactVariances(t *testing.T) {
	w := newWorld(2*mostExactPlayers, 1)
	r := w.playUntil(100, (*world).ladderPair)
	// One field has one error of the anchor, so it is taken out, and each player's own variance is checked.
	offset, covered := mean(w.truth)/eloPerLogit-mean(r.strength), 0.0
	for player, truth := range w.truth {
		miss := r.strength[player] + offset - truth/eloPerLogit
		if miss*miss <= z95*z95*r.variance[player] {
			covered += 1 / float64(w.Players)
		}
	}
	if covered < 0.91 || covered > 0.97 {
		t.Errorf("intervals cover %.3f, want 0.91 to 0.97", covered)
	}
}
