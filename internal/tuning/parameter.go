package tuning

import (
	"fmt"
	"math"
	"strconv"
	"strings"
)

// MaxParameters bounds one search, whose model has a term for every pair of parameters.
const MaxParameters = 20

// maxBound keeps whole numbers exact in a float64, and the width of a range finite.
const maxBound = 1e15

// Parameter is one number to tune.
type Parameter struct {
	Name             string
	Low, High, Start float64
	// Whole means that it takes whole numbers only.
	Whole bool
}

// ParseRange reads LOW..HIGH. The parameter is whole if both bounds are written so, and starts in the middle.
func ParseRange(name, text string) (Parameter, error) {
	p := Parameter{Name: name}
	low, high, _ := strings.Cut(text, "..")
	var lowErr, highErr error
	p.Low, lowErr = strconv.ParseFloat(low, 64)
	p.High, highErr = strconv.ParseFloat(high, 64)
	switch {
	case lowErr != nil || highErr != nil || strings.Contains(text, "..."):
		return p, fmt.Errorf("%s=%s is not a range: write LOW..HIGH, such as 1..20 or 0.0..0.5", name, text)
	case !(math.Abs(p.Low) <= maxBound && math.Abs(p.High) <= maxBound): // this way round, so that NaN is refused
		return p, fmt.Errorf("the bounds of %s must be from %g to %g", name, -maxBound, maxBound)
	case p.Low >= p.High:
		return p, fmt.Errorf("%s=%s has nothing to search: LOW must be less than HIGH", name, text)
	}
	p.Whole = !strings.ContainsAny(low+high, ".eE")
	p.Start = p.valueAt(0.5)
	return p, nil
}

// SetStart reads the value that the search starts from, and that its result is tested against.
func (p *Parameter) SetStart(text string) error {
	start, err := strconv.ParseFloat(text, 64)
	switch {
	case err != nil || !(start >= p.Low && start <= p.High):
		return fmt.Errorf("%s cannot start at %q: give a number from %s to %s", p.Name, text, Format(p.Low), Format(p.High))
	case p.Whole && start != math.Trunc(start):
		return fmt.Errorf("%s cannot start at %s, as it takes whole numbers: for fractions, write its range as %.1f..%.1f", p.Name, text, p.Low, p.High)
	}
	p.Start = start
	return nil
}

// Format writes a value as a bot receives it: with no exponent, which not every language reads.
func Format(value float64) string {
	if value == 0 {
		return "0" // not "-0"
	}
	return strconv.FormatFloat(value, 'f', -1, 64)
}

// The search works with positions from 0 to 1, so that all ranges are alike to it.
// Each whole number has an equal share of them, and stands in the middle of its share.

// step is the distance between the positions of neighbouring values, or 0 for a real parameter.
func (p Parameter) step() float64 {
	if !p.Whole {
		return 0
	}
	return 1 / (p.High - p.Low + 1)
}

func (p Parameter) positionOf(value float64) float64 {
	if p.Whole {
		return (value - p.Low + 0.5) * p.step()
	}
	return (value - p.Low) / (p.High - p.Low)
}

// valueAt gives a position outside the range its nearest bound.
func (p Parameter) valueAt(position float64) float64 {
	if p.Whole {
		return min(max(p.Low+math.Floor(position/p.step()), p.Low), p.High)
	}
	// Digits beyond a hundred-thousandth of the range would only be noise to read.
	decimals := max(0, 5-int(math.Floor(math.Log10(p.High-p.Low))))
	rounded, _ := strconv.ParseFloat(strconv.FormatFloat(p.Low+position*(p.High-p.Low), 'f', decimals, 64), 64) // it was just formatted
	return min(max(rounded, p.Low), p.High)
}

// nearest is the position of the value that a position stands for.
func (p Parameter) nearest(position float64) float64 {
	if p.Whole {
		return p.positionOf(p.valueAt(position))
	}
	return min(max(position, 0), 1)
}
