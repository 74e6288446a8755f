package rating

import "gonum.org/v1/gonum/mat"

// mostExactPlayers is the largest field whose Hessian is inverted, at a cost of players³.
const mostExactPlayers = 400

// uncertainty is the covariance of the strengths, each measured from the field's mean.
type uncertainty struct {
	variance []float64
	// covariance is a square matrix by rows, or nil in a large field, where players count as independent.
	covariance []float64
	// direct is, in a large field, the precision that each player's own games against the hub,
	// which is the anchor, give to their difference.
	direct []float64
	hub    int
}

// gapVariance is the variance of the difference between two players' strengths.
func (u *uncertainty) gapVariance(a, b int) float64 {
	sum := u.variance[a] + u.variance[b]
	switch {
	case u.covariance != nil:
		return sum - 2*u.covariance[a*len(u.variance)+b]
	case a == u.hub || b == u.hub:
		return min(sum, 1/u.direct[a+b-u.hub])
	}
	return sum
}

func (m *model) uncertainty(anchor int) uncertainty {
	if n := len(m.strength); n > 1 && n <= mostExactPlayers {
		var factors mat.Cholesky
		var inverse mat.SymDense
		if factors.Factorize(m.hessian()) && factors.InverseTo(&inverse) == nil {
			return centred(&inverse)
		}
	}
	return m.approximateUncertainty(anchor)
}

func (m *model) hessian() *mat.SymDense {
	hessian := mat.NewSymDense(len(m.strength), nil)
	for player := range m.strength {
		hessian.SetSym(player, player, m.diagonal(player))
	}
	m.links.each(func(i, a, b int) { hessian.SetSym(a, b, -m.weight*float64(m.curvature[i])) })
	coupling := m.roleCoupling()
	for i, a := range m.second {
		for _, b := range m.second[i:] {
			hessian.SetSym(a, b, hessian.At(a, b)-coupling)
		}
	}
	return hessian
}

// centred removes the doubt about the level of the whole field, which no game can settle.
func centred(covariance *mat.SymDense) uncertainty {
	n := covariance.SymmetricDim()
	u := uncertainty{variance: make([]float64, n), covariance: make([]float64, n*n)}
	rowMeans := make([]float64, n)
	for a := range n {
		rowMeans[a] = mean(mat.Row(u.covariance[a*n:(a+1)*n], a, covariance))
	}
	overall := mean(rowMeans)
	for a := range n {
		for b := range n {
			u.covariance[a*n+b] += overall - rowMeans[a] - rowMeans[b]
		}
		u.variance[a] = u.covariance[a*n+a]
	}
	return u
}

// approximateUncertainty allows for the doubt about a player's opponents, but not about theirs.
func (m *model) approximateUncertainty(anchor int) uncertainty {
	precision, direct := make([]float64, len(m.strength)), make([]float64, len(m.strength))
	for player := range precision {
		precision[player] = m.diagonal(player)
	}
	m.links.each(func(i, a, b int) {
		shared := m.weight * float64(m.curvature[i])
		precision[a] -= shared * shared / m.diagonal(b)
		precision[b] -= shared * shared / m.diagonal(a)
		if a == anchor || b == anchor {
			direct[a+b-anchor] = shared
		}
	})
	variance := make([]float64, len(precision))
	for player := range variance {
		variance[player] = 1 / precision[player]
	}
	return uncertainty{variance: variance, direct: direct, hub: anchor}
}
