package rating

import (
	"math"
	"slices"

	"gonum.org/v1/gonum/floats"
)

// The prior says that strengths are normal around their role's mean. Its width is estimated from
// the field: a fixed wide one gives intervals that are too narrow when like is paired with like.
const (
	// usualSpread is the standard deviation assumed of a field until its games say otherwise,
	// with the force of usualSpreadPlayers well-known players.
	usualSpread        = 300 / eloPerLogit
	usualSpreadPlayers = 3
	// widestSpread keeps ratings finite in a field where the stronger side wins every game.
	widestSpread = 600 / eloPerLogit
	// roleSpread is the standard deviation of the advantage that one role has over the other.
	roleSpread = 400 / eloPerLogit
	// decisiveInformation is imaginary evidence, about 20 even games, that no result is drawn or split.
	decisiveInformation = 5
)

// The solver's stopping rules, in logits. The prior and the weight are estimated while steps are
// long and then held, so that the last steps converge quickly on one fixed problem.
const (
	settledStep   = 0.02
	finalStep     = 1e-4
	tuningSteps   = 40
	mostSteps     = 200
	stepPrecision = 0.03
)

// model finds the most probable strengths by Newton's method. Each step costs a few passes over
// the links, as the Hessian is only ever multiplied by a vector.
type model struct {
	links      links
	indecision float64
	// second lists the players of role 1, whose mean is free to differ from the others'.
	second []int

	strength, odds []float64
	// precision is one over the prior's variance.
	precision float64
	// weight is what one observation is worth, and tableWeight the part of that which the number of seats decides.
	weight, tableWeight float64
	seats               int

	// surprise is each player's score less the expected one. information is the variance of that
	// expectation, by player, and curvature is the same by link. All are before weighting.
	surprise, information []float64
	curvature             []float32
}

func newModel(field Field) *model {
	n := field.Players
	m := &model{
		strength: make([]float64, n), odds: make([]float64, n),
		surprise: make([]float64, n), information: make([]float64, n),
		precision: 1 / (usualSpread * usualSpread), tableWeight: pairWeight(field.Seats), seats: max(field.Seats, 2),
	}
	m.weight = m.tableWeight
	m.links, m.indecision = tally(field)
	m.curvature = make([]float32, len(m.links.b))
	for player, role := range field.Role {
		if role == 1 {
			m.second = append(m.second, player)
		}
	}
	return m
}

func (m *model) solve() {
	m.measure()
	if len(m.links.b) == 0 {
		return
	}
	tuning := true
	for count := range mostSteps {
		step := m.newtonStep()
		// A logistic's curvature changes by at most e^x over a distance x, so this share of the
		// step always gains, and it tends to the whole step near the solution.
		length := floats.Max(step) - floats.Min(step)
		if length > 0 {
			floats.AddScaled(m.strength, math.Log1p(length)/length, step)
		}
		m.measure()
		if !tuning && length < finalStep {
			return
		}
		if tuning {
			m.tune()
			tuning = count == 0 || length > settledStep && count < tuningSteps
		}
	}
}

// measure compares the results with what the present strengths predict.
func (m *model) measure() {
	for i, strength := range m.strength {
		m.odds[i] = math.Exp(strength)
	}
	clear(m.surprise)
	clear(m.information)
	l := &m.links
	for a, own := range m.odds {
		var surprises, information float64
		for i := l.first[a]; i < l.first[a+1]; i++ {
			b := l.b[i]
			p := own / (own + m.odds[b])
			expected := float64(l.observations[i]) * p
			surprise, curvature := float64(l.score[i])-expected, float32(expected*(1-p))
			surprises += surprise
			information += float64(curvature)
			m.surprise[b] -= surprise
			m.information[b] += float64(curvature)
			m.curvature[i] = curvature
		}
		m.surprise[a] += surprises
		m.information[a] += information
	}
}

// tune estimates the prior's width, and the weight of an observation.
func (m *model) tune() {
	// A score s with mean p has variance p(1-p) - E[s(1-s)], so draws and split seeds make an
	// observation less noisy than one decisive game. It never counts for more than the matches of a deal.
	noise := 1 - m.indecision/(floats.Sum(m.information)/2+decisiveInformation)
	m.weight = m.tableWeight / max(noise, 1/float64(m.seats))

	// MacKay's update: squared deviations, over the number of players that the games determine.
	pull := make([]float64, len(m.strength))
	m.addPrior(pull, m.strength, 1/m.precision)
	squares := floats.Dot(pull, pull) + usualSpreadPlayers*usualSpread*usualSpread
	determined := float64(usualSpreadPlayers)
	for i := range m.strength {
		determined += 1 - m.precision/m.diagonal(i)
	}
	m.precision = max(determined/squares, 1/(widestSpread*widestSpread))
}

// diagonal is an entry of the Hessian: how sharply a player is placed if all others are known.
func (m *model) diagonal(player int) float64 { return m.weight*m.information[player] + m.precision }

// roleCoupling is what the free mean of role 1 takes off the prior's precision between any two of its players.
func (m *model) roleCoupling() float64 {
	return m.precision / (float64(len(m.second)) + 1/(m.precision*roleSpread*roleSpread))
}

// addPrior adds to sum the prior's precision matrix times v, scaled.
func (m *model) addPrior(sum, v []float64, scale float64) {
	floats.AddScaled(sum, scale*m.precision, v)
	var total float64
	for _, player := range m.second {
		total += v[player]
	}
	shared := scale * m.roleCoupling() * total
	for _, player := range m.second {
		sum[player] -= shared
	}
}

// multiply sets product to the Hessian times v.
func (m *model) multiply(product, v []float64) {
	clear(product)
	// A player's links are in a row. Summing them apart from product speeds up this, the fit's inner loop.
	for a, own := range v {
		from, to := m.links.first[a], m.links.first[a+1]
		curvature, outflow := m.curvature[from:to], 0.0
		for i, b := range m.links.b[from:to] {
			flow := float64(curvature[i]) * (own - v[b])
			outflow += flow
			product[b] -= flow
		}
		product[a] += outflow
	}
	floats.Scale(m.weight, product)
	m.addPrior(product, v, 1)
}

// newtonStep solves Hessian × step = gradient roughly, by preconditioned conjugate gradients.
func (m *model) newtonStep() []float64 {
	n := len(m.strength)
	residual := slices.Clone(m.surprise)
	floats.Scale(m.weight, residual)
	m.addPrior(residual, m.strength, -1)

	step, direction := make([]float64, n), make([]float64, n)
	scaled, product := make([]float64, n), make([]float64, n)
	var goal, previous float64
	for count := range 2 * n {
		for i := range scaled {
			scaled[i] = residual[i] / m.diagonal(i)
		}
		size := floats.Dot(residual, scaled)
		if count == 0 {
			goal, previous = max(size*stepPrecision*stepPrecision, 1e-24), size
		}
		if size <= goal {
			break
		}
		floats.AddScaledTo(direction, scaled, size/previous, direction)
		m.multiply(product, direction)
		distance := size / floats.Dot(direction, product)
		floats.AddScaled(step, distance, direction)
		floats.AddScaled(residual, -distance, product)
		previous = size
	}
	return step
}
