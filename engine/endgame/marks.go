package endgame

import (
	"cmp"
	"fmt"
	"math"
	"slices"

	"chesslab/engine/board"
)

// A Move is a legal move with its worth.
type Move struct {
	board.Move
	SAN string
	// Value has the result after the move. Its depths count from before it, so
	// the best move's are the position's.
	Value
	Mark Mark
	// Conceded is, for the mark Concedes, the move's depth less the best move's, in
	// the first metric of the strategy that tells them apart. It is negative for the loser.
	Conceded   Plies
	ConcededIn Metric
}

// A Mark judges a move, in the notation of Müller and Haworth.
type Mark uint8

const (
	// NoMark is for a move of which too little is known.
	NoMark Mark = iota
	// OnlyLegal is the only legal move.
	OnlyLegal
	// OnlyMove alone keeps the result: every other is shown to lose it.
	OnlyMove
	// Best is better under the strategy than all other moves.
	Best
	// EqualBest shares first place.
	EqualBest
	// Concedes keeps the result and gives up depth.
	Concedes
	// DropsQuarter gives up a result for a range that still holds it, such as a win for "win or draw".
	DropsQuarter
	// DropsHalf gives up half a point or more.
	DropsHalf
)

// Annotation returns "!!", "!", "?", "??", a concession such as "[+4pF]", or nothing.
func (m Move) Annotation() string {
	if m.Mark == Concedes {
		return fmt.Sprintf("[%+dp%s]", m.Conceded, m.ConcededIn.letter())
	}
	return [...]string{OnlyMove: "!!", Best: "!", DropsQuarter: "?", DropsHalf: "??"}[m.Mark]
}

// order puts a depth that is not known after all others.
func (d Depth) order() Plies {
	if !d.Known {
		return math.MaxInt
	}
	return d.Plies
}

// rank sorts moves, the best first.
func rank(pos *board.Position, moves []Move, strategy Strategy) {
	side := pos.Turn()
	metrics := append(slices.Clone(strategy), DTZ)
	slices.SortFunc(moves, func(a, b Move) int {
		order := cmp.Or(cmp.Compare(b.Result.Quarters(side), a.Result.Quarters(side)), cmp.Compare(b.Result, a.Result))
		for _, m := range metrics {
			shorter := cmp.Compare(a.Depth(m).order(), b.Depth(m).order())
			if a.Result.Quarters(side) == 0 {
				shorter = -shorter
			}
			order = cmp.Or(order, shorter)
		}
		return cmp.Or(order, cmp.Compare(force(pos, b.Move), force(pos, a.Move)), cmp.Compare(a.SAN, b.SAN))
	})
}

// force breaks ties in favour of what a player would try first.
func force(pos *board.Position, move board.Move) (gain int) {
	if after := pos.Play(move); after.Status() == board.Checkmate {
		return math.MaxInt
	}
	if victim, _ := pos.PieceAt(move.To); pos.IsCapture(move) {
		gain = 1 + int(victim.Role)
	}
	return gain + 2*int(move.Promotion)
}

// mark judges the ranked moves. A range is held against a move only once the work is final.
func mark(a *Analysis, strategy Strategy, final bool) {
	if len(a.Moves) == 1 {
		a.Moves[0].Mark = OnlyLegal
		return
	}
	if a.Result == Unknown {
		return
	}
	side := a.Position.Turn()
	least, _ := a.Result.Bounds(side)
	var keepers []*Move
	dropped := 0
	for i := range a.Moves {
		move := &a.Moves[i]
		_, most := move.Result.Bounds(side)
		switch {
		case move.Result == a.Result:
			keepers = append(keepers, move)
		case most < least:
			move.Mark = DropsHalf
			dropped++
		case final && move.Result != Unknown && move.Result.Quarters(side) < a.Result.Quarters(side):
			move.Mark = DropsQuarter
		}
	}
	if len(keepers) == 1 && dropped == len(a.Moves)-1 {
		keepers[0].Mark = OnlyMove
	} else if _, won := a.Result.Winner(); won {
		markDepths(keepers, strategy)
	} else if a.Result == Draw {
		for _, move := range keepers {
			move.Mark = EqualBest
		}
	}
}

func markDepths(keepers []*Move, strategy Strategy) {
	if len(keepers) == 0 {
		return
	}
	best := keepers[0]
	metrics := slices.DeleteFunc(slices.Clone(strategy), func(m Metric) bool { return !best.Depth(m).Known })
	if len(metrics) == 0 {
		return
	}
	best.Mark = Best
	for _, move := range keepers[1:] {
		i := slices.IndexFunc(metrics, func(m Metric) bool { return move.Depth(m).order() != best.Depth(m).order() })
		switch {
		case i < 0:
			best.Mark, move.Mark = EqualBest, EqualBest
		case move.Depth(metrics[i]).Known:
			move.Mark, move.ConcededIn = Concedes, metrics[i]
			move.Conceded = move.Depth(metrics[i]).Plies - best.Depth(metrics[i]).Plies
		}
	}
}
