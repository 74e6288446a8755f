package rating

import (
	"cmp"
	"fmt"
	"math"
	"math/rand/v2"
	"slices"
	"testing"
)

const (
	simulatedBots   = 100
	simulatedSpread = 200
	// simulatedBatch is the number of deals planned between two fits, at two seats.
	simulatedBatch = 50
)

// luck says what the matches of a deal have in common, besides their players.
type luck int

const (
	freshLuck luck = iota // nothing: each match is a new draw
	seatLuck              // the seed favours some seats, whoever takes them
	botLuck               // the seed suits some bots, wherever they sit
	mixedLuck             // a third of the seeds are of each kind
)

// setting is a kind of contest.
type setting struct {
	seats  int
	luck   luck
	finals bool
}

var duels = setting{seats: 2}

func (s setting) String() string {
	format := "ladder"
	if s.finals {
		format = "finals"
	}
	return fmt.Sprintf("%s of %d seats, %s luck", format, s.seats, [...]string{"fresh", "seat", "bot", "mixed"}[s.luck])
}

// world is a field whose true ratings are known.
type world struct {
	Field
	setting
	truth    []float64
	everyone []int
	played   []int
	matches  int
	random   *rand.Rand
}

func newWorld(players int, s setting, seed uint64) *world {
	w := &world{Field: Field{Players: players, Seats: s.seats}, setting: s, played: make([]int, players), random: rand.New(rand.NewPCG(seed, 1))}
	for player := range players {
		w.truth = append(w.truth, simulatedSpread*w.random.NormFloat64())
		w.everyone = append(w.everyone, player)
	}
	w.AnchorRating = w.truth[w.Anchor]
	return w
}

// play adds a lone game between two players.
func (w *world) play(a, b int, seed int64) {
	game := Duel{A: int32(a), B: int32(b), Seed: seed}
	if w.random.Float64() < logistic((w.truth[a]-w.truth[b])/eloPerLogit) {
		game.Score = 1
	}
	w.Games = append(w.Games, game)
	w.played[a]++
	w.played[b]++
	w.matches++
}

// drawLuck returns Gumbel noise for each seat. Added to strengths, it makes every pair's result logistic.
func (w *world) drawLuck() []float64 {
	draws := make([]float64, w.seats)
	for i := range draws {
		draws[i] = -math.Log(w.random.ExpFloat64())
	}
	return draws
}

// playDeal plays one seed with everyone in each seat, as the product does. Roles keep their seats.
func (w *world) playDeal(table []int) {
	kind, seed, draws := w.luck, w.random.Int64(), w.drawLuck()
	if kind == mixedLuck {
		kind = luck(w.random.IntN(int(mixedLuck)))
	}
	seatings := Rotations(table)
	if w.Role != nil {
		seatings = [][]int{table}
	}
	for _, seating := range seatings {
		if kind == freshLuck {
			draws = w.drawLuck()
		}
		performances := make([]float64, len(seating))
		for seat, player := range seating {
			draw := draws[seat]
			if kind == botLuck {
				draw = draws[slices.Index(table, player)]
			}
			performances[seat] = w.truth[player]/eloPerLogit + draw
			w.played[player]++
		}
		w.Games = AppendMatch(w.Games, seating, ranksOf(performances), seed)
		w.matches++
	}
}

func ranksOf(performances []float64) []int {
	ranks := make([]int, len(performances))
	for seat, own := range performances {
		for _, other := range performances {
			if other >= own {
				ranks[seat]++
			}
		}
	}
	return ranks
}

// nextTable is the scheduler's rule. On the ladder, the bot that is owed the most games asks for opponents.
func (w *world) nextTable(r *Ratings) []int {
	seated := []int{slices.Index(w.played, slices.Min(w.played))}
	if w.finals {
		a, b := r.FinalsPair(w.everyone, w.random)
		seated = []int{a, b}
	}
	return r.FillTable(seated, w.seats, w.everyone, nil, w.random)
}

// playUntil plays batches until the mean number of games a bot is reached.
func (w *world) playUntil(gamesPerBot int) *Ratings {
	reached := func() bool { return w.seats*w.matches >= gamesPerBot*w.Players }
	for {
		r := Fit(w.Field)
		if reached() {
			return r
		}
		for range max(2*simulatedBatch, w.Players/2) / w.seats {
			if reached() {
				break
			}
			table := w.nextTable(r)
			r.PlannedTable(table)
			w.playDeal(table)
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
func simulate(tb testing.TB, fields int, s setting, gamesPerBot ...int) []accuracy {
	means := make([]accuracy, len(gamesPerBot))
	for seed := range fields {
		w := newWorld(simulatedBots, s, uint64(seed))
		for i, games := range gamesPerBot {
			w.assess(w.playUntil(games), &means[i], 1/float64(fields))
		}
	}
	for i, m := range means {
		tb.Logf("%s, %d fields, %3d games a bot: tau %.3f, top-ten order %.3f, intervals ±%.0f cover %.1f%%, rank ranges cover %.1f%%",
			s, fields, gamesPerBot[i], m.tau, m.topTen, m.halfWidth, 100*m.coverage, 100*m.rankCoverage)
	}
	return means
}

// checkOrder holds the pairing to its promises, give or take a slack for a small sample.
func checkOrder(tb testing.TB, fields int, slack float64) {
	ladder := simulate(tb, fields, duels, 50, 100)
	if ladder[0].tau < 0.83-slack || ladder[1].tau < 0.885-slack {
		tb.Errorf("tau is %.3f at 50 games and %.3f at 100, want 0.83 and 0.885", ladder[0].tau, ladder[1].tau)
	}
	if finals := simulate(tb, fields, setting{seats: 2, finals: true}, 100)[0]; finals.topTen < 0.89-4*slack {
		tb.Errorf("top-ten order is %.3f, want 0.89", finals.topTen)
	}
}

// checkCoverage holds the "95%" intervals to their name.
func checkCoverage(tb testing.TB, fields int, slack float64, s setting) {
	m := simulate(tb, fields, s, 100)[0]
	if m.coverage < 0.92-slack || m.coverage > 0.97+slack || m.rankCoverage < 0.95 {
		tb.Errorf("%s: intervals cover %.3f and rank ranges %.3f, want 0.92 to 0.97 and at least 0.95", s, m.coverage, m.rankCoverage)
	}
}

var simulatedSeats = []int{2, 4, 8}

func TestSimulatedContestsReachTheirTargets(t *testing.T) {
	// Tau's standard error over 25 fields is 0.003; top-ten order is four times as noisy.
	checkOrder(t, 25, 0.005)
}

func TestIntervalsCoverAtEveryTableSize(t *testing.T) {
	for _, seats := range simulatedSeats {
		// Coverage's standard error over 25 fields is 0.012.
		checkCoverage(t, 25, 0.02, setting{seats: seats, luck: mixedLuck})
	}
}

func BenchmarkSimulationOfContests(b *testing.B) {
	const fields = 300
	for b.Loop() {
		checkOrder(b, fields, 0)
		for _, seats := range simulatedSeats {
			checkCoverage(b, fields, 0, setting{seats: seats, luck: mixedLuck})
			checkCoverage(b, fields, 0, setting{seats: seats, luck: freshLuck})
			// These two have no target. They show how far the fit strays in a game with only one kind of luck.
			simulate(b, fields, setting{seats: seats, luck: botLuck}, 100)
			simulate(b, fields, setting{seats: seats, luck: seatLuck}, 100)
		}
	}
}

func TestIntervalsCoverInAFieldTooLargeForExactVariances(t *testing.T) {
	// A field's players share the error of its scale, so one field's coverage varies by 0.02.
	const fields = 3
	covered := 0.0
	for seed := range uint64(fields) {
		w := newWorld(2*mostExactPlayers, duels, seed)
		r := w.playUntil(100)
		// One field has one error of the anchor, so it is taken out, and each player's own variance is checked.
		offset := mean(w.truth)/eloPerLogit - mean(r.strength)
		for player, truth := range w.truth {
			miss := r.strength[player] + offset - truth/eloPerLogit
			if miss*miss <= z95*z95*r.variance[player] {
				covered += 1 / float64(fields*w.Players)
			}
		}
	}
	if covered < 0.91 || covered > 0.97 {
		t.Errorf("intervals cover %.3f, want 0.91 to 0.97", covered)
	}
}
