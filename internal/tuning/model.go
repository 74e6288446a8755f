package tuning

import (
	"math"
	"slices"

	"gonum.org/v1/gonum/floats"
	"gonum.org/v1/gonum/mat"
	"gonum.org/v1/gonum/stat"
)

// The model gives the log-odds of winning. It is a constant, a curve for each parameter, and a product for each pair of
// parameters. A curve is a parabola with some bumps, which let it be lopsided. Distances are in spreads from the centre.
var bumpPlaces = [...]float64{-2, -1, 0, 1, 2}

// How large each kind of coefficient is expected to be, as the standard deviation of its prior.
const (
	constantSize = 3.0
	slopeSize    = 0.5
	bendSize     = 0.15
	bumpSize     = 0.1
	productSize  = 0.07
)

const (
	// fullWeightWithin is the distance past which a game counts for less and less.
	fullWeightWithin = 2.0
	// trustedWithin is the distance up to which the model is believed.
	trustedWithin = 2.5
)

type model struct {
	region
	coefficients []float64
}

func (r region) distance(parameter int, position float64) float64 {
	return (position - r.centre[parameter]) / r.spread[parameter]
}

func appendCurve(terms []float64, distance float64) []float64 {
	terms = append(terms, distance, distance*distance)
	for _, place := range bumpPlaces {
		terms = append(terms, math.Exp(-(distance-place)*(distance-place)))
	}
	return terms
}

// appendTerms adds what the coefficients are multiplied by.
func (r region) appendTerms(terms, positions []float64) []float64 {
	terms = append(terms, 1)
	for i, position := range positions {
		terms = appendCurve(terms, r.distance(i, position))
	}
	for i := range positions {
		for j := range i {
			terms = append(terms, r.distance(i, positions[i])*r.distance(j, positions[j]))
		}
	}
	return terms
}

// priorSizes is in the order of appendTerms.
func priorSizes(parameters int) []float64 {
	curve := append([]float64{slopeSize, bendSize}, slices.Repeat([]float64{bumpSize}, len(bumpPlaces))...)
	products := slices.Repeat([]float64{productSize}, parameters*(parameters-1)/2)
	return slices.Concat([]float64{constantSize}, slices.Repeat(curve, parameters), products)
}

func (r region) weight(positions []float64) float64 {
	excess := 0.0
	for i, position := range positions {
		distance := r.distance(i, position)
		excess += max(0, distance*distance-fullWeightWithin*fullWeightWithin)
	}
	return math.Exp(-excess / 2)
}

// observation is a game as one fit sees it.
type observation struct {
	terms         []float64
	weight, score float64
}

// fit is a weighted logistic regression with normal priors, by Newton's method.
func fit(games []game, r region) model {
	const negligible, mostSteps, closeEnough, longestStep = 0.01, 20, 0.1, 1.0
	sizes := priorSizes(len(r.centre))
	var seen []observation
	for _, g := range games {
		if weight := r.weight(g.positions); weight > negligible {
			seen = append(seen, observation{r.appendTerms(make([]float64, 0, len(sizes)), g.positions), weight, g.score})
		}
	}
	m := model{region: r, coefficients: make([]float64, len(sizes))}
	for range mostSteps {
		step := m.newtonStep(seen, sizes)
		// Far from the answer a whole step can overshoot.
		length := floats.Norm(step, math.Inf(1))
		floats.AddScaled(m.coefficients, min(1, longestStep/length), step)
		if length < closeEnough {
			break
		}
	}
	return m
}

func (m model) newtonStep(seen []observation, sizes []float64) []float64 {
	count := len(sizes)
	// Of the curvature, only the upper triangle is filled in.
	gradient, curvature := make([]float64, count), make([]float64, count*count)
	for i, size := range sizes {
		gradient[i], curvature[i*count+i] = -m.coefficients[i]/(size*size), 1/(size*size)
	}
	for _, o := range seen {
		chance := 1 / (1 + math.Exp(-floats.Dot(o.terms, m.coefficients)))
		information := o.weight * chance * (1 - chance)
		floats.AddScaled(gradient, o.weight*(o.score-chance), o.terms)
		for i, term := range o.terms {
			floats.AddScaled(curvature[i*count+i:(i+1)*count], information*term, o.terms[i:])
		}
	}
	var factors mat.Cholesky
	step := make([]float64, count)
	if !factors.Factorize(mat.NewSymDense(count, curvature)) || factors.SolveVecTo(mat.NewVecDense(count, step), mat.NewVecDense(count, gradient)) != nil {
		clear(step) // The priors rule this out, short of rounding, and then the fit so far will do.
	}
	return step
}

func (m model) at(positions []float64) float64 {
	return floats.Dot(m.appendTerms(make([]float64, 0, len(m.coefficients)), positions), m.coefficients)
}

// scatterCost is how much lower the model is, on average, for one parameter's being scattered round the centre.
func (m model) scatterCost(parameter int) float64 {
	// The three-point Gauss-Hermite rule: these two have a weight of a sixth each, and the centre has the rest.
	positions, cost := slices.Clone(m.centre), 0.0
	for _, distance := range []float64{-math.Sqrt(3), math.Sqrt(3)} {
		positions[parameter] = m.centre[parameter] + distance*m.spread[parameter]
		cost += (m.at(m.centre) - m.at(positions)) / 6
	}
	return cost
}

// highGround returns the middle of the positions at which the model is within about a tolerance of its top. It is the
// mean of exp(model/tolerance), found for one parameter at a time with the others at their means.
func (m model) highGround(parameters []Parameter, tolerance float64) []float64 {
	const sweeps, points = 4, 41
	found := slices.Clone(m.centre)
	positions, weights := make([]float64, points), make([]float64, points)
	for range sweeps {
		for i, p := range parameters {
			reach := trustedWithin * m.spread[i]
			floats.Span(positions, max(0, m.centre[i]-reach), min(1, m.centre[i]+reach))
			for point := range positions {
				positions[point] = p.nearest(positions[point])
				found[i] = positions[point]
				weights[point] = m.at(found) / tolerance
			}
			highest := floats.Max(weights)
			for point, height := range weights {
				weights[point] = math.Exp(height - highest)
			}
			found[i] = stat.Mean(positions, weights)
		}
	}
	return found
}
