package joint

import "chesslab/stats/elo"

// DrawTally fits the draw rate between equals, in the model of [elo.Chances].
type DrawTally struct {
	draws, room float64 // room is the draws that a rate of 1 would give
}

// Add counts some games with one expected score, and the draws among them.
func (t *DrawTally) Add(expected, games, draws float64) {
	_, room := elo.Chances(expected, 1)
	t.room += games * room
	t.draws += draws
}

// EvenRate returns the rate that expects the draws seen. Two decisive games
// between equals are added, and the rate is capped, so that a few draws cannot
// make results look free of chance.
func (t *DrawTally) EvenRate() float64 { return min(0.95, t.draws/(t.room+2)) }
