package logit

import (
	"cmp"
	"context"
	"math"
	"runtime"

	"golang.org/x/sync/errgroup"
	"gonum.org/v1/gonum/floats"
)

// blockSize is the number of rows that one task sums. Blocks are added up in
// order, so rounding does not depend on which core took which.
const blockSize = 8192

// sums is all that one pass over the rows yields, at some coefficients.
type sums struct {
	weight        float64
	logLikelihood float64
	gradient      []float64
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

// sum passes over every stride-th row.
func (d *Design) sum(ctx context.Context, beta []float64, stride int) (*sums, error) {
	span := blockSize * stride
	blocks := make([]*sums, (d.Rows+span-1)/span)
	var group errgroup.Group
	group.SetLimit(cmp.Or(max(d.Threads, 0), runtime.GOMAXPROCS(0)))
	for b := range blocks {
		if ctx.Err() != nil {
			break
		}
		group.Go(func() error {
			blocks[b] = d.sumBlock(beta, b*span, min((b+1)*span, d.Rows), stride)
			return nil
		})
	}
	_ = group.Wait() // the tasks cannot fail
	if err := ctx.Err(); err != nil {
		return nil, err
	}
	total := newSums(len(beta))
	for _, block := range blocks {
		total.weight += block.weight
		total.logLikelihood += block.logLikelihood
		floats.Add(total.gradient, block.gradient)
		floats.Add(total.information, block.information)
		for j, reach := range block.reach {
			total.reach[j] = max(total.reach[j], reach)
		}
	}
	return total, nil
}

func (d *Design) sumBlock(beta []float64, from, to, stride int) *sums {
	s, k := newSums(len(beta)), len(beta)
	// One logarithm serves many rows: their factors, each in (1, 2], are multiplied first.
	product := 1.0
	var row Row
	for i := from; i < to; i += stride {
		row.load(d, i)
		if row.Weight == 0 {
			continue
		}
		terms, values := row.terms[:row.n], row.values[:row.n]
		eta := 0.0
		for a, j := range terms {
			eta += beta[j] * values[a]
		}
		// With e = exp(-|η|) nothing overflows, and the log-likelihood is
		// (y - ½)η - |η|/2 - log(1 + e).
		size := math.Abs(eta)
		e := math.Exp(-size)
		likelier := 1 / (1 + e)
		s.weight += row.Weight
		s.logLikelihood += row.Weight * ((row.Y-0.5)*eta - size/2)
		if row.Weight != 1 {
			s.logLikelihood -= row.Weight * math.Log1p(e)
		} else if product *= 1 + e; product > 1e300 {
			s.logLikelihood -= math.Log(product)
			product = 1
		}

		residual := row.Weight * (row.Y - 0.5 - math.Copysign(likelier-0.5, eta))
		variance := row.Weight * e * likelier * likelier
		for a, j := range terms {
			x := values[a]
			s.gradient[j] += residual * x
			if math.Abs(x) > s.reach[j] {
				s.reach[j] = math.Abs(x)
			}
			line, weighted := s.information[int(j)*k:][:k], variance*x
			for b, other := range terms[:a+1] {
				line[other] += weighted * values[b]
			}
		}
	}
	s.logLikelihood -= math.Log(product)
	return s
}

// informationAt returns one entry of the symmetric matrix.
func (s *sums) informationAt(i, j int) float64 {
	k := len(s.gradient)
	if i == j {
		return s.information[i*k+i]
	}
	return s.information[i*k+j] + s.information[j*k+i]
}
