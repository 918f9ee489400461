package logit

import (
	"context"
	"math"

	"gonum.org/v1/gonum/floats"
	"gonum.org/v1/gonum/mat"
)

// sums is all that one pass over the rows yields, at some coefficients.
type sums struct {
	weight   float64
	gradient []float64
	// information is Σ w p(1-p) x xᵀ, row by row. Each pair of terms is added
	// on one side of the diagonal only.
	information []float64
	// reach is the largest size of each term's values.
	reach []float64
}

func newSums(terms int) *sums {
	return &sums{
		gradient:    make([]float64, terms),
		information: make([]float64, terms*terms),
		reach:       make([]float64, terms),
	}
}

// A pass sums a design's cases at some coefficients.
type pass struct {
	*Design
	beta []float64
	// odds[MaxX+X] is the factor that a case's X gives to the odds, so that no
	// case needs an exponential of its own.
	odds []float64
	// noise, if any, stands for a random error that is added to every X.
	noise []node
}

// A node is one value of an error, with its probability and the factor that it gives to the odds.
type node struct{ x, share, odds float64 }

// oddsOf is exp, kept so small that the product of three results is finite and positive.
func oddsOf(logOdds float64) float64 { return math.Exp(max(min(logOdds, 200), -200)) }

func (p *pass) moveTo(beta []float64) {
	p.beta, p.odds = beta, zeroed(p.odds, 2*p.MaxX+1)
	for x := range p.MaxX + 1 {
		odds := oddsOf(beta[0] * p.Unit * float64(x))
		p.odds[p.MaxX+x], p.odds[p.MaxX-x] = odds, 1/odds
	}
	for i := range p.noise {
		p.noise[i].odds = oddsOf(beta[0] * p.Unit * p.noise[i].x)
	}
}

// appendRowOdds appends the odds that each row gives where X is 0.
func (p *pass) appendRowOdds(odds []float64, b *Block) []float64 {
	for row := range b.rows() {
		odds = append(odds, oddsOf(b.LogOdds(row, p.beta)))
	}
	return odds
}

func (p *pass) sum(ctx context.Context, beta []float64) (*sums, error) {
	p.moveTo(beta)
	total := newSums(len(beta))
	total.reach[0] = math.Abs(p.Unit) * float64(p.MaxX)
	return total, p.each(ctx, false, p.sumBlock, func(w *worker) { total.merge(w.sums) })
}

// moments are sums over a row's cases: of y - p and of p(1-p), alone and
// times powers of the cases' own value x.
type moments struct {
	weight                          float64
	residual, residualX             float64
	variance, varianceX, varianceXX float64
}

// add counts a case's halves, at some x and with the odds there.
func (m *moments) add(won, lost, x, odds float64) {
	loss := 1 / (1 + odds)
	win := odds * loss
	residual, variance := won*loss-lost*win, (won+lost)*win*loss
	m.weight += won + lost
	m.residual += residual
	m.residualX += residual * x
	m.variance += variance
	m.varianceX += variance * x
	m.varianceXX += variance * x * x
}

func (p *pass) sumBlock(w *worker) {
	w.odds, w.moments = p.appendRowOdds(w.odds[:0], w.Block), zeroed(w.moments, w.rows())
	rowOdds, byRow, xOdds, maxX, unit := w.odds, w.moments, p.odds, p.MaxX, p.Unit
	for _, c := range w.Cases {
		won, lost := float64(c.HalvesWon)/2, float64(c.HalvesLost)/2
		m, odds := &byRow[c.Row], rowOdds[c.Row]*xOdds[maxX+int(c.X)]
		if p.noise == nil {
			m.add(won, lost, unit*float64(c.X), odds)
		}
		for _, n := range p.noise {
			m.add(n.share*won, n.share*lost, unit*(float64(c.X)+n.x), odds*n.odds)
		}
	}
	w.sumRows(len(p.beta))
}

// sumRows turns the rows' moments into the block's sums.
func (w *worker) sumRows(terms int) {
	w.sums = newSums(terms)
	for row := range w.moments {
		if m := &w.moments[row]; m.weight != 0 {
			terms, values := w.row(row)
			w.sums.add(terms, values, m)
		}
	}
}

func (s *sums) add(terms []uint8, values []float64, m *moments) {
	k := len(s.gradient)
	s.weight += m.weight
	s.gradient[0] += m.residualX
	s.information[0] += m.varianceXX
	for a, j := range terms {
		x := values[a]
		s.gradient[j] += m.residual * x
		if math.Abs(x) > s.reach[j] {
			s.reach[j] = math.Abs(x)
		}
		line, weighted := s.information[int(j)*k:][:k], m.variance*x
		line[0] += m.varianceX * x
		for b, other := range terms[:a+1] {
			line[other] += weighted * values[b]
		}
	}
}

// addSquare adds v vᵀ to the information.
func (s *sums) addSquare(v []float64) {
	for j, x := range v {
		if x != 0 {
			line := s.information[j*len(v):][:j+1]
			for i, y := range v[:len(line)] {
				line[i] += x * y
			}
		}
	}
}

// addSquares is addSquare for vectors that lie end to end. For speed it takes them four at a time, and so their number must be a multiple of four.
func (s *sums) addSquares(vectors []float64) {
	for k := len(s.gradient); len(vectors) > 0; vectors = vectors[4*k:] {
		for j := range k {
			line := s.information[j*k:][:j+1]
			a, b, c, d := vectors[:len(line)], vectors[k:][:len(line)], vectors[2*k:][:len(line)], vectors[3*k:][:len(line)]
			aj, bj, cj, dj := a[j], b[j], c[j], d[j]
			for i := range line {
				line[i] += aj*a[i] + bj*b[i] + cj*c[i] + dj*d[i]
			}
		}
	}
}

func (s *sums) merge(other *sums) {
	s.weight += other.weight
	floats.Add(s.gradient, other.gradient)
	floats.Add(s.information, other.information)
	for j, reach := range other.reach {
		s.reach[j] = max(s.reach[j], reach)
	}
}

// informationAt returns one entry of the symmetric matrix.
func (s *sums) informationAt(i, j int) float64 {
	k := len(s.gradient)
	if i == j {
		return s.information[i*k+i]
	}
	return s.information[i*k+j] + s.information[j*k+i]
}

func (s *sums) matrix() *mat.SymDense {
	m := mat.NewSymDense(len(s.gradient), nil)
	for i := range s.gradient {
		for j := range i + 1 {
			m.SetSym(i, j, s.informationAt(i, j))
		}
	}
	return m
}
