package rating

import (
	"math"
	"math/rand/v2"
	"slices"
	"testing"

	"pgregory.net/rapid"
)

// series is games of a against b with the given scores for a, each on its own seed.
func series(a, b int32, repeats int, scores ...float32) []Duel {
	var games []Duel
	for i, score := range slices.Repeat(scores, repeats) {
		games = append(games, Duel{A: a, B: b, Score: score, Seed: int64(i)})
	}
	return games
}

func width(e Estimate) float64 { return e.High - e.Low }

func wantNear(t *testing.T, what string, got, want, tolerance float64) {
	t.Helper()
	if !(math.Abs(got-want) <= tolerance) {
		t.Errorf("%s is %.4f, want %.4f ± %g", what, got, want, tolerance)
	}
}

func TestThreeWinsInFourIs191Elo(t *testing.T) {
	r := Fit(Field{Players: 2, Games: series(1, 0, 1000, 1, 1, 1, 0), AnchorRating: 1500})
	wantNear(t, "the anchor", r.Of(0).Rating, 1500, 0)
	wantNear(t, "the winner", r.Of(1).Rating, 1500+400*math.Log10(3), 0.5)
	wantNear(t, "the interval", width(r.Of(1)), 2*z95*eloPerLogit/math.Sqrt(4000*0.75*0.25), 0.1)
}

func TestADrawIsHalfAWin(t *testing.T) {
	r := Fit(Field{Players: 2, Games: series(1, 0, 2000, 1, 0.5)})
	wantNear(t, "the rating", r.Of(1).Rating, 400*math.Log10(3), 0.5)
}

func TestGamesOnOneSeedAreOneObservation(t *testing.T) {
	games := series(0, 1, 50, 1, 1, 0)
	once := Fit(Field{Players: 2, Games: games})
	for _, g := range games {
		games = append(games, Duel{A: g.B, B: g.A, Score: 1 - g.Score, Seed: g.Seed})
	}
	if twice := Fit(Field{Players: 2, Games: games}); twice.Of(1) != once.Of(1) {
		t.Errorf("repeating each result from the other seat changed %v to %v", once.Of(1), twice.Of(1))
	}
}

func TestSwappedSeatsCountForAsMuchAsTheyDiffer(t *testing.T) {
	apart, paired := newWorld(2, duels, 3), newWorld(2, duels, 3)
	for i := range int64(4000) {
		apart.play(0, 1, i)
		paired.play(0, 1, i/2)
	}
	wantNear(t, "the ratio of widths", width(Fit(paired.Field).Of(1))/width(Fit(apart.Field).Of(1)), 1, 0.03)
}

func TestHardCasesStayFiniteAndHonest(t *testing.T) {
	const anchor, unbeaten, winless, idle, cutOff, cutOffToo, ordinary = 0, 1, 2, 3, 4, 5, 6
	games := slices.Concat(series(unbeaten, anchor, 500, 1), series(winless, anchor, 500, 0),
		series(cutOff, cutOffToo, 500, 1, 0), series(ordinary, anchor, 250, 1, 0))
	for _, players := range []int{7, mostExactPlayers + 1} {
		r := Fit(Field{Players: players, Games: games})
		if top, bottom := r.Of(unbeaten), r.Of(winless); !(top.Low > 400 && top.High < 2000 && bottom.High < -400 && bottom.Low > -2000) {
			t.Errorf("%d players: unbeaten %v, winless %v", players, top, bottom)
		}
		if width(r.Of(ordinary)) > 150 || width(r.Of(idle)) < 1000 || width(r.Of(cutOff)) < 1000 {
			t.Errorf("%d players: ordinary %v, idle %v, cut off %v", players, r.Of(ordinary), r.Of(idle), r.Of(cutOff))
		}
		wantNear(t, "the chance that a bot cut off is above the anchor", r.Above(cutOff, anchor), 0.5, 0.05)
	}
}

func TestAHopelessAnchorDoesNotBlurTheField(t *testing.T) {
	w := newWorld(30, duels, 5)
	w.truth[w.Anchor] = -5000
	if r := w.playUntil(400); width(r.Of(1)) > 200 {
		t.Errorf("after 400 games the interval is %v", r.Of(1))
	}
}

func TestNewcomersDoNotMoveSettledRatings(t *testing.T) {
	settled := Field{Players: 2, Games: series(1, 0, 100, 1, 1, 0)}
	grown := Field{Players: 50, Games: slices.Clone(settled.Games)}
	for newcomer := int32(2); newcomer < 50; newcomer++ {
		grown.Games = append(grown.Games, series(newcomer, 1, 10, 1, 1, 1, 0)...)
	}
	wantNear(t, "the settled rating", Fit(grown).Of(1).Rating, Fit(settled).Of(1).Rating, 15)
}

func TestAnAdvantageOfOneRoleDoesNotShrinkItsPlayers(t *testing.T) {
	w := newWorld(60, duels, 7)
	for player := range w.truth {
		w.Role = append(w.Role, player%2)
		w.truth[player] = w.truth[player]/4 + 400*float64(player%2)
	}
	for seed := range int64(3600) {
		w.play(int(seed%30*2), int(seed/30%30*2+1), seed)
	}
	r := Fit(w.Field)
	var miss float64
	for player, truth := range w.truth {
		miss += (r.Of(player).Rating - truth) * float64(2*w.Role[player]-1) / 30
	}
	wantNear(t, "the error of the gap between the roles", miss, 0, 30)
	w.finals = true
	w.playUntil(150)
	for _, g := range w.Games {
		if w.Role[g.A] != 0 || w.Role[g.B] != 1 {
			t.Fatalf("paired %d with %d", g.A, g.B)
		}
	}
}

func TestRankRangesSpanThoseWhoCannotBeToldApart(t *testing.T) {
	const hidden = 4
	games := slices.Concat(series(3, 1, 50, 1, 1, 1, 0), series(1, 2, 100, 1, 0), series(2, 0, 50, 1, 1, 1, 0), series(hidden, 3, 20, 1))
	got := Fit(Field{Players: 5, Games: games}).Rank([]int{0, 1, 2, 3})
	if got[0] != (Place{3, 1, 1, 1}) || got[3] != (Place{0, 4, 4, 4}) || got[1].Worst != 3 || got[2].Best != 2 {
		t.Errorf("places are %v", got)
	}
}

func TestAnyFieldIsFittedTheSameInAnyOrder(t *testing.T) {
	rapid.Check(t, func(t *rapid.T) {
		field := Field{Players: rapid.IntRange(1, 12).Draw(t, "players")}
		player := rapid.Int32Range(0, int32(field.Players-1))
		field.Anchor = rapid.IntRange(-1, field.Players-1).Draw(t, "anchor")
		for range rapid.IntRange(0, 15).Draw(t, "series") {
			score := rapid.SampledFrom([]float32{0, 0.5, 1}).Draw(t, "score")
			field.Games = append(field.Games, series(player.Draw(t, "a"), player.Draw(t, "b"), rapid.IntRange(1, 300).Draw(t, "games"), score)...)
		}
		first := Fit(field)
		rand.New(rand.NewPCG(1, 1)).Shuffle(len(field.Games), func(i, j int) { field.Games[i], field.Games[j] = field.Games[j], field.Games[i] })
		second := Fit(field)
		for p := range field.Players {
			if e := first.Of(p); e != second.Of(p) || !(e.Low < e.Rating && e.Rating < e.High && e.Low > -1e4 && e.High < 1e4) {
				t.Fatalf("player %d: %v, then %v", p, e, second.Of(p))
			}
		}

		// At the solution the games' pull on every player equals the prior's.
		m := newModel(field)
		m.solve()
		imbalance := make([]float64, field.Players)
		m.addPrior(imbalance, m.strength, 1)
		for p, pull := range imbalance {
			if math.Abs(pull-m.weight*m.surprise[p]) > 1e-3 {
				t.Fatalf("player %d: the prior pulls %g and the games %g", p, pull, m.weight*m.surprise[p])
			}
		}
	})
}

func TestAnEmptyFieldHasNoPlaces(t *testing.T) {
	if places := Fit(Field{}).Rank(nil); len(places) != 0 {
		t.Errorf("places are %v", places)
	}
}

func TestPairingSaysWhenNobodyFits(t *testing.T) {
	r, random := Fit(Field{Players: 3, Role: []int{0, 0, 1}}), rand.New(rand.NewPCG(1, 1))
	if opponent := r.Opponent(0, []int{0, 1}, random); opponent != -1 {
		t.Errorf("the opponent is %d", opponent)
	}
	if a, b := r.FinalsPair([]int{0, 1}, random); a != -1 || b != -1 {
		t.Errorf("the pair is %d, %d", a, b)
	}
}

func TestPlannedGamesSpreadABatch(t *testing.T) {
	w := newWorld(20, duels, 1)
	w.finals = true
	w.playUntil(10) // one batch
	if least, most := slices.Min(w.played), slices.Max(w.played); least < 7 || most > 13 {
		t.Errorf("one batch gave players from %d to %d games, want about 10", least, most)
	}
}

func BenchmarkLargeField(b *testing.B) {
	w := newWorld(5000, duels, 1)
	slices.Sort(w.truth)
	for seed := range int64(1_000_000) {
		a, other := w.random.IntN(w.Players), w.random.IntN(w.Players)
		if w.random.Float64() > randomShare {
			other = min(max(a+w.random.IntN(1001)-500, 0), w.Players-1)
		}
		w.play(a, other, seed)
	}
	r := Fit(w.Field)
	for _, operation := range []struct {
		name string
		run  func()
	}{
		{"Fit", func() { Fit(w.Field) }},
		{"Rank", func() { r.Rank(w.everyone) }},
		{"Opponent", func() { r.Opponent(1, w.everyone, w.random) }},
		{"FinalsPair", func() { r.FinalsPair(w.everyone, w.random) }},
	} {
		b.Run(operation.name, func(b *testing.B) {
			b.ReportAllocs()
			for b.Loop() {
				operation.run()
			}
		})
	}
}
