package answer

import (
	"cmp"
	"math"
	"slices"

	"chesslab/engine/board"
	"chesslab/engine/endgame"
	"chesslab/engine/search"
)

// A ranking orders the moves of one position, and marks them.
type ranking struct {
	*Answer
	side    board.Color
	lawful  bool // the default choice, as opposed to a strategy
	metrics Strategy
}

// defaultMetrics is the nearest mate, or else the nearest clear promotion or conversion, and only then DTZ.
var defaultMetrics = Strategy{endgame.DTM, endgame.DTF, endgame.DTC, endgame.DTZ50, endgame.DTZ}

// rank sorts an answer's moves, the best first. Among equal draws, that of the answer's line leads.
func rank(a *Answer, strategy Strategy) ranking {
	r := ranking{Answer: a, side: a.Position.Turn(), lawful: len(strategy) == 0, metrics: strategy}
	if r.lawful {
		if r.metrics = defaultMetrics; r.fiftyMovesMatter() {
			r.metrics = Strategy{endgame.DTZ50, endgame.DTM, endgame.DTZ}
		}
	}
	slices.SortFunc(a.Moves, r.compare)
	return r
}

// fiftyMovesMatter reports whether the 50-move rule changes how the position must be won. If so,
// the metrics that ignore the rule may choose a move that only draws.
func (r ranking) fiftyMovesMatter() bool {
	wins := slices.DeleteFunc(slices.Clone(r.Moves), func(m Move) bool { return m.Result != r.Result })
	if !isWin(r.UnderLaws()) || len(wins) == 0 {
		return false
	}
	return slices.MinFunc(wins, r.compareDepths).Spoiled || slices.ContainsFunc(wins, func(m Move) bool {
		dtz, dtz50 := m.Depth(endgame.DTZ), m.Depth(endgame.DTZ50)
		return dtz.Known && dtz50.Known && dtz.Exact && dtz50.Exact && dtz.Plies != dtz50.Plies
	})
}

func (r ranking) result(v Value) endgame.Result {
	if r.lawful {
		return v.UnderLaws()
	}
	return v.Result
}

// A standing is how a move compares with the position. Smaller is better.
type standing uint8

const (
	keeps   standing = iota // it is known to get all that the position has
	open                    // it may
	refuted                 // it does not, or it loses where others may not
	offLimits
)

func (r ranking) standing(m *Move) standing {
	floor, ceiling := r.result(r.Value).Bounds(r.side)
	switch least, most := r.result(m.Value).Bounds(r.side); {
	case m.OffLimits:
		return offLimits
	case least >= ceiling:
		return keeps
	case most < floor || most == 0:
		return refuted
	}
	return open
}

// compare is negative if a is the better move.
func (r ranking) compare(a, b Move) int {
	standing := r.standing(&a)
	order := cmp.Compare(standing, r.standing(&b))
	if standing == open {
		order = cmp.Or(order, cmp.Compare(r.prospects(&b), r.prospects(&a)))
	}
	order = cmp.Or(order,
		cmp.Compare(r.result(b.Value).Quarters(r.side), r.result(a.Value).Quarters(r.side)),
		cmp.Compare(b.Result.Quarters(r.side), a.Result.Quarters(r.side)), cmp.Compare(b.Result, a.Result))
	if order != 0 {
		return order
	}
	if isWin(a.Result) {
		order = cmp.Or(r.compareUnderLaws(&a, &b), r.compareDepths(a, b))
	}
	// The engine's order varies from run to run, so it decides only where the tables have nothing to go by.
	if first := r.Line.Moves; a.Result == endgame.Draw && len(first) > 0 {
		order = before(a.Move == first[0], b.Move == first[0])
	} else if !a.hasDepth() && !b.hasDepth() {
		order = cmp.Or(order, cmp.Compare(r.prospects(&b), r.prospects(&a)), cmp.Compare(a.place, b.place))
	}
	return cmp.Or(order, before(r.lawful && !a.returns, r.lawful && !b.returns),
		cmp.Compare(gainOf(&r.Position, b.Move), gainOf(&r.Position, a.Move)), cmp.Compare(a.SAN, b.SAN))
}

// before orders true before false.
func before(a, b bool) int {
	switch {
	case a == b:
		return 0
	case a:
		return -1
	}
	return 1
}

// cannotLoseBonus is the bonus for an undecided move that is known not to lose.
const cannotLoseBonus search.Score = 50

// prospects is the mover's score by the engine, as far as the result leaves room for one.
func (r ranking) prospects(m *Move) (score search.Score) {
	result := r.result(m.Value)
	if m.opinion != nil {
		score = m.opinion.within(result).Score.For(r.side)
	}
	if result.Quarters(r.side) == 3 && !score.Decisive() {
		score += cannotLoseBonus
	}
	return score
}

// compareUnderLaws orders two moves with the same winner by what a player looks at before any depth:
// a win that is safe from the 50-move rule, and then a mate, which an engine may see where no table measures it.
func (r ranking) compareUnderLaws(a, b *Move) int {
	if !r.lawful {
		return 0
	}
	order := before(!a.overruns(&r.Position), !b.overruns(&r.Position))
	if r.metrics[0] == endgame.DTM {
		order = cmp.Or(order, cmp.Compare(a.mateLength(), b.mateLength()))
	}
	return cmp.Or(before(a.mates(), b.mates()), r.depthSign(a.Result)*order)
}

// depthSign is 1 if the mover wins, and so wants short depths, and otherwise -1.
func (r ranking) depthSign(result endgame.Result) int { return result.Quarters(r.side)/2 - 1 }

func (r ranking) compareDepths(a, b Move) (order int) {
	for _, m := range append(slices.Clip(r.metrics), endgame.DTZ) {
		order = cmp.Or(order, cmp.Compare(length(a.Depth(m)), length(b.Depth(m))))
	}
	return r.depthSign(a.Result) * order
}

// length puts a depth that is not known after all others.
func length(d endgame.Depth) endgame.Plies {
	if !d.Known {
		return math.MaxInt
	}
	return d.Plies
}

// mateLength is the moves to a win's mate, by the tables or else by the engine.
func (v Value) mateLength() int {
	if dtm := v.Depth(endgame.DTM); dtm.Known {
		return int(dtm.Plies+1) / 2
	}
	if v.Estimate != nil {
		if moves, mates := v.Estimate.Score.MateIn(); mates {
			return max(moves, -moves)
		}
	}
	return math.MaxInt
}

func (v Value) hasDepth() bool {
	return slices.ContainsFunc(defaultMetrics, func(m endgame.Metric) bool { return v.Depth(m).Known })
}

// gainOf breaks ties in favour of what a player would try first: a mate, a capture or a promotion.
func gainOf(pos *board.Position, move board.Move) (gain int) {
	if after := pos.Play(move); after.InCheck() && after.Status() == board.Checkmate {
		return math.MaxInt
	}
	if victim, _ := pos.PieceAt(move.To); pos.IsCapture(move) {
		gain = 1 + int(victim.Role)
	}
	return gain + 2*int(move.Promotion)
}
