package scout

import (
	"chesslab/engine/board"
	"chesslab/engine/endgame/internal/guide"
	"chesslab/engine/endgame/internal/plan"
	"chesslab/engine/endgame/internal/slice"
)

// habits is what the sweeps for one claim have learnt.
type habits struct {
	sweeps int
	camps  map[slice.Slice]*camp
	// usual holds the sets of its own pawns that the prover has been led to. Each new one multiplies the slices.
	usual map[board.Bitboard]bool
	// toll is the weight that lines must bring to a slice with more pieces than the last before it
	// is opened. It costs dozens of times as much, and a proof can often do without.
	toll float64
	// slack is how much worse than expected a line may look before it is given up.
	slack guide.Score
}

// A camp is what is remembered of one slice.
type camp struct {
	visits int
	paid   float64 // towards the toll
	// purse is the work done beyond the slice since it was last wanted.
	purse plan.Cost
}

const (
	firstToll = 0.25
	// A slice of three pieces pays this many tolls, up to a limit.
	largeTolls, mostToll = 100, 0.5

	slackStep, mostSlack guide.Score = 60, 900
)

func newHabits(sweeps int) habits {
	return habits{sweeps: sweeps, camps: map[slice.Slice]*camp{}, usual: map[board.Bitboard]bool{}, toll: firstToll}
}

// heats says, sweep by sweep, how far the prover may stray from the best move. Studies
// turn on just those moves that a search misjudges.
var heats = [...]guide.Score{0, 80, 0, 250, 0, 80, 0, 600}

func (h *habits) heat() guide.Score { return heats[h.sweeps%len(heats)] }

func (h *habits) campOf(s slice.Slice) *camp {
	c := h.camps[s]
	if c == nil {
		c = new(camp)
		h.camps[s] = c
	}
	return c
}

// adapt makes the next sweep stricter if this one had too much to do, and laxer if it had too little.
func (h *habits) adapt(w *sweep) {
	switch h.sweeps++; {
	case w.over():
		h.toll, h.slack = min(2*h.toll, firstToll), h.slack/2
	case w.solving > w.budget/4:
	case w.refused:
		h.toll /= 2
	case w.solving < w.budget/16:
		h.slack = min(h.slack+slackStep, mostSlack)
	}
}
