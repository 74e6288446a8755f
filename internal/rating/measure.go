package rating

// Measure is a comparison over a number of pairs that was fixed beforehand. A Sequence stops on a run of luck,
// which flatters its estimate, and this does not. The verdict is Undecided unless the interval leaves out zero.
func Measure(pairs []Pair) Comparison {
	sequence := NewSequence(DefaultMargin, len(pairs))
	for _, pair := range pairs {
		sequence.Verdict = Running
		sequence.Add(pair)
	}
	measured := sequence.Comparison
	switch {
	case measured.Low > 0:
		measured.Verdict = Better
	case measured.High < 0:
		measured.Verdict = Worse
	default:
		measured.Verdict = Undecided
	}
	return measured
}
