package rating

import "math"

// The terms of the sequential test.
const (
	// DefaultMargin is the smallest difference, in Elo, that Compare sets out to find.
	DefaultMargin = 30
	// FalseAlarmRate bounds how often two equal versions are called Better or Worse.
	FalseAlarmRate = 0.05
	// MissRate bounds how often a difference of the margin is called Similar, or given the wrong sign.
	MissRate = 0.05
)

// Verdict is what a comparison says of the new version.
type Verdict string

// The verdicts. All but Running are final.
const (
	Better Verdict = "better"
	Worse  Verdict = "worse"
	// Similar means that any difference is smaller than the margin.
	Similar Verdict = "similar"
	// Undecided means that the budget ran out first.
	Undecided Verdict = "undecided"
	Running   Verdict = "running"
)

// Pair is one seed: each version's mean score on it, from 0 to 1. Either the versions met each other,
// which shows in scores that always add up to 1, or both met the same opponents.
type Pair struct {
	New, Old float64
}

// Comparison is the state of a sequential test.
type Comparison struct {
	// Pairs is the number that the verdict rests on.
	Pairs  int `json:"pairs"`
	Budget int `json:"budget"`
	// Elo is the new version's lead, and Low and High its 95% interval.
	Elo     float64 `json:"elo"`
	Low     float64 `json:"low"`
	High    float64 `json:"high"`
	Margin  float64 `json:"margin"`
	Verdict Verdict `json:"verdict"`
}

// Done reports whether more games would change nothing.
func (c Comparison) Done() bool { return c.Verdict != Running }

// Compare runs a Sequence with the default margin over pairs in seed order. Pairs after the one
// that decided it are ignored, so the result does not depend on how many were played ahead.
func Compare(pairs []Pair, budget int) Comparison {
	sequence := NewSequence(DefaultMargin, budget)
	for _, pair := range pairs {
		sequence.Add(pair)
	}
	return sequence.Comparison
}

// Sequence is two sequential probability ratio tests side by side: no difference against a gain of
// the margin or more, and against such a loss. The likelihoods are normal, with the variance seen so far.
type Sequence struct {
	Comparison
	// The sums of New-Old, of its square, and of the two scores' mean.
	gaps, squares, levels float64
	commonOpponents       bool
}

// NewSequence starts a test for a difference of margin Elo, in at most budget pairs.
func NewSequence(margin float64, budget int) *Sequence {
	s := &Sequence{Comparison: Comparison{Budget: budget, Margin: margin, Verdict: Running}}
	if budget <= 0 {
		s.Verdict = Undecided
	}
	return s
}

// Add takes the next seed's result, unless the test is done.
func (s *Sequence) Add(pair Pair) {
	if s.Done() {
		return
	}
	s.Pairs++
	s.gaps += pair.New - pair.Old
	s.squares += (pair.New - pair.Old) * (pair.New - pair.Old)
	s.levels += (pair.New + pair.Old) / 2
	s.commonOpponents = s.commonOpponents || math.Abs(pair.New+pair.Old-1) > 1e-6

	// One imaginary win for each version keeps a run of like results from looking certain.
	n := float64(s.Pairs) + 2
	gap, level := s.gaps/n, (s.levels+1)/n
	variance := ((s.squares+2)/n - gap*gap) / n

	reach := z95 * math.Sqrt(variance)
	s.Elo, s.Low, s.High = s.elo(gap, level), s.elo(gap-reach, level), s.elo(gap+reach, level)

	// Of the two tests, the one on the side of the lead has the larger likelihood ratio.
	ratio := func(elo float64) float64 {
		target := s.gapOf(elo, level)
		return math.Exp(target * (math.Abs(gap) - target/2) / variance)
	}
	// A mixture of ratios keeps their error bound, and finds a large difference sooner.
	evidence := (2*ratio(s.Margin) + ratio(3*s.Margin) + ratio(9*s.Margin)) / 4
	switch found := evidence >= 2/FalseAlarmRate; {
	case found && gap > 0:
		s.Verdict = Better
	case found:
		s.Verdict = Worse
	case ratio(s.Margin) <= MissRate:
		s.Verdict = Similar
	case s.Pairs >= s.Budget:
		s.Verdict = Undecided
	}
}

// elo converts a gap between the versions' mean scores, around a level, to a rating difference.
func (s *Sequence) elo(gap, level float64) float64 {
	edge := 0.25 / float64(s.Pairs+2)
	performance := func(score float64) float64 { return eloPerLogit * logit(min(max(score, edge), 1-edge)) }
	if s.commonOpponents {
		return performance(level+gap/2) - performance(level-gap/2)
	}
	return performance(level + gap/2)
}

// gapOf is the gap between mean scores that a rating difference makes.
func (s *Sequence) gapOf(elo, level float64) float64 {
	lead := elo / eloPerLogit
	if s.commonOpponents {
		lead /= 2
	}
	return logistic(logit(level)+lead) - logistic(logit(level)-lead)
}

func logit(p float64) float64    { return math.Log(p / (1 - p)) }
func logistic(x float64) float64 { return 1 / (1 + math.Exp(-x)) }
