package logit

import (
	"errors"
	"slices"

	"gonum.org/v1/gonum/mat"
)

// A Spline is a basis of natural cubic splines: cubic between knots, straight
// beyond the outer two, with two continuous derivatives. Basis function j is 1
// at knot j and 0 at the others, so a coefficient is the curve's value at its
// knot. The functions add up to 1, and so need no separate constant.
type Spline struct {
	knots []float64
	// bends[i][j] is the second derivative of function j at knot i.
	bends [][]float64
}

// NewSpline returns the basis on two or more knots, which must rise.
func NewSpline(knots []float64) (*Spline, error) {
	k := len(knots)
	if k < 2 {
		return nil, errors.New("a spline needs two knots or more")
	}
	for i := 1; i < k; i++ {
		if rises := knots[i] > knots[i-1]; !rises {
			return nil, errors.New("a spline's knots must rise")
		}
	}
	// Equal slopes on both sides of each inner knot, and no bend at the outer two.
	system, values := mat.NewDense(k, k, nil), mat.NewDense(k, k, nil)
	system.Set(0, 0, 1)
	system.Set(k-1, k-1, 1)
	for i := 1; i < k-1; i++ {
		left, right := knots[i]-knots[i-1], knots[i+1]-knots[i]
		copy(system.RawRowView(i)[i-1:], []float64{left / 6, (left + right) / 3, right / 6})
		copy(values.RawRowView(i)[i-1:], []float64{1 / left, -1/left - 1/right, 1 / right})
	}
	var bends mat.Dense
	if err := bends.Solve(system, values); err != nil {
		return nil, errors.New("a spline's knots are too close together")
	}
	s := &Spline{knots: slices.Clone(knots)}
	for i := range k {
		s.bends = append(s.bends, bends.RawRowView(i))
	}
	return s, nil
}

// AppendBasis appends the value at x of each basis function, one a knot.
func (s *Spline) AppendBasis(basis []float64, x float64) []float64 {
	i := 0
	for _, knot := range s.knots[1 : len(s.knots)-1] {
		if x > knot {
			i++
		}
	}
	width := s.knots[i+1] - s.knots[i]
	right := (x - s.knots[i]) / width
	left := 1 - right
	// Past an outer knot, the cubic term of the inner one is left off, and the outer has no bend.
	cube := func(t float64) float64 {
		if t < 0 {
			return -t * width * width / 6
		}
		return (t*t*t - t) * width * width / 6
	}
	leftBend, rightBend, first := cube(left), cube(right), len(basis)
	for j, bend := range s.bends[i] {
		basis = append(basis, leftBend*bend+rightBend*s.bends[i+1][j])
	}
	basis[first+i] += left
	basis[first+i+1] += right
	return basis
}
