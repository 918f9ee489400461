package joint

import (
	"math"
	"math/rand/v2"
	"testing"

	"gonum.org/v1/gonum/mat"
)

// Both ways to the variances must agree with inverting the whole matrix.
func TestVariancesMatchTheDenseInverse(t *testing.T) {
	for players, tolerance := range map[int]float64{40: 1e-6, solves + 44: 0.08} {
		random := rand.New(rand.NewPCG(1, 1))
		var pairings []Pairing
		for i := range 4 * players {
			white := i % players
			pairings = append(pairings, Pairing{White: int32(white), Black: int32((white + 1 + random.IntN(20)) % players), Coloured: i%3 > 0})
		}
		h := newHessian(pairings, players)
		for k := range h.weight {
			h.weight[k] = 0.4 * random.Float64()
		}
		for i := range h.prior {
			h.prior[i] = 0.25 + 3*random.Float64()
		}
		h.sumDiagonal()

		dense, unit := mat.NewDense(players+1, players+1, nil), make([]float64, players+1)
		for i := range unit {
			clear(unit)
			unit[i] = 1
			h.times(dense.RawRowView(i), unit)
		}
		if err := dense.Inverse(dense); err != nil {
			t.Fatal(err)
		}
		got, err := h.variances(t.Context(), Settings{Threads: 2, Progress: func(int, int) {}})
		if err != nil {
			t.Fatal(err)
		}
		worst := 0.0
		for i := range got {
			contrast := mat.NewVecDense(players+1, nil)
			for j := 0; j < players && i < players; j++ {
				contrast.SetVec(j, -1/float64(players))
			}
			contrast.SetVec(i, contrast.AtVec(i)+1)
			worst = max(worst, math.Abs(got[i]/mat.Inner(contrast, dense, contrast)-1))
		}
		if !(worst <= tolerance) {
			t.Errorf("%d players: a variance is off by %.2g of itself", players, worst)
		}
	}
}
