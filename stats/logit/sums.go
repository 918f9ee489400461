package logit

import (
	"cmp"
	"context"
	"math"
	"runtime"
	"sync"
	"sync/atomic"

	"gonum.org/v1/gonum/floats"
)

// Rows are dealt out to lanes in short runs, so that the lanes have like work
// even if the first rows have most of the cases. The lanes are added up in
// order, so rounding does not depend on which core took which.
const (
	maxLanes = 64
	runSize  = 8
	// workInLane is about the fewest rows and cases that are worth a lane.
	workInLane = 4096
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

// A pass sums a design's rows at some coefficients.
type pass struct {
	*Design
	beta []float64
	// odds[limit+X] is the factor that a case's X gives to the odds, so that no
	// case needs an exponential of its own.
	odds  []float64
	limit int
}

func newPass(d *Design) *pass {
	p := &pass{Design: d}
	for _, c := range d.Cases {
		p.limit = max(p.limit, int(c.X), -int(c.X))
	}
	p.odds = make([]float64, 2*p.limit+1)
	return p
}

// oddsOf is exp, kept so small that the product of two results is finite and positive.
func oddsOf(logOdds float64) float64 { return math.Exp(max(min(logOdds, 300), -300)) }

func (p *pass) sum(ctx context.Context, beta []float64) (*sums, error) {
	p.beta = beta
	for x := range p.limit + 1 {
		odds := oddsOf(beta[0] * p.CaseUnit * float64(x))
		p.odds[p.limit+x], p.odds[p.limit-x] = odds, 1/odds
	}
	lanes := make([]*sums, min(1+(p.Rows+len(p.Cases))/workInLane, maxLanes))
	var next atomic.Int32
	var workers sync.WaitGroup
	for range min(cmp.Or(max(p.Threads, 0), runtime.GOMAXPROCS(0)), len(lanes)) {
		workers.Go(func() {
			for lane := int(next.Add(1)) - 1; lane < len(lanes) && ctx.Err() == nil; lane = int(next.Add(1)) - 1 {
				lanes[lane] = p.sumLane(lane, len(lanes))
			}
		})
	}
	workers.Wait()
	if err := ctx.Err(); err != nil {
		return nil, err
	}
	total := newSums(len(beta))
	total.reach[0] = math.Abs(p.CaseUnit) * float64(p.limit)
	for _, lane := range lanes {
		total.weight += lane.weight
		floats.Add(total.gradient, lane.gradient)
		floats.Add(total.information, lane.information)
		for j, reach := range lane.reach {
			total.reach[j] = max(total.reach[j], reach)
		}
	}
	return total, nil
}

func (p *pass) sumLane(lane, lanes int) *sums {
	s := newSums(len(p.beta))
	var row Row
	for from := lane * runSize; from < p.Rows; from += lanes * runSize {
		for i := from; i < min(from+runSize, p.Rows); i++ {
			row.Reset()
			p.Fill(i, &row)
			odds := oddsOf(row.dot(p.beta))
			if p.Cases != nil {
				s.add(&row, p.caseMoments(p.Cases[row.From:row.To], odds))
			} else if row.Weight != 0 {
				loss := 1 / (1 + odds)
				win := odds * loss
				s.add(&row, moments{
					weight: row.Weight, residual: row.Weight * (row.Y*loss - (1-row.Y)*win), variance: row.Weight * win * loss,
				})
			}
		}
	}
	return s
}

// moments are sums over a row's observations: of y - p and of p(1-p), alone and
// times powers of the cases' own value x.
type moments struct {
	weight                          float64
	residual, residualX             float64
	variance, varianceX, varianceXX float64
}

func (p *pass) caseMoments(cases []Case, rowOdds float64) moments {
	var residuals, residualsX, variances, variancesX, variancesXX float64
	table, limit, halves := p.odds, p.limit, 0
	for _, c := range cases {
		odds := rowOdds * table[limit+int(c.X)]
		loss := 1 / (1 + odds)
		win := odds * loss
		x, both := float64(c.X), int(c.HalvesWon)+int(c.HalvesLost)
		residual, variance := float64(c.HalvesWon)*loss-float64(c.HalvesLost)*win, float64(both)*win*loss
		halves += both
		residuals += residual
		residualsX += residual * x
		variances += variance
		variancesX += variance * x
		variancesXX += variance * x * x
	}
	unit := p.CaseUnit
	return moments{
		float64(halves) / 2, residuals / 2, residualsX * unit / 2,
		variances / 2, variancesX * unit / 2, variancesXX * unit * unit / 2,
	}
}

func (s *sums) add(row *Row, m moments) {
	k, terms, values := len(s.gradient), row.terms[:row.n], row.values[:row.n]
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

// informationAt returns one entry of the symmetric matrix.
func (s *sums) informationAt(i, j int) float64 {
	k := len(s.gradient)
	if i == j {
		return s.information[i*k+i]
	}
	return s.information[i*k+j] + s.information[j*k+i]
}
