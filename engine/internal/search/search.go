// Package search is a small alpha-beta player for positions that the solver cannot decide,
// such as those after a promotion. Its moves and scores are opinions, not proofs.
package search

import (
	"context"
	"slices"

	"chesslab/engine/board"
)

// Score is in hundredths of a pawn, for the side to move.
type Score int32

const mate Score = 30_000

const maxPly = 64

// MateIn returns the plies to the mate that the score stands for, negative if the side to
// move is the one mated.
func (s Score) MateIn() (plies int, ok bool) {
	switch {
	case s >= mate-maxPly:
		return int(mate - s), true
	case s <= maxPly-mate:
		return -int(mate + s), true
	}
	return 0, false
}

// Limits bounds a search, along with its context. A zero field is no limit.
type Limits struct {
	Depth, Nodes int
	// Moves are the only first moves to consider.
	Moves []board.Move
}

// Result is the outcome of the deepest finished iteration.
type Result struct {
	Move         board.Move // the zero Move if there is no legal one
	Score        Score
	Depth, Nodes int
}

// Best searches the last position of a game; the earlier ones count towards repetitions.
// It always finishes depth 1, so it has a move even if ctx is done already.
func Best(ctx context.Context, game []board.Position, limits Limits) Result {
	root := &game[len(game)-1]
	size := tableSize
	if limits.Nodes > 0 {
		size = min(size, limits.Nodes) // a short search should not wait for memory
	}
	s := searcher{ctx: ctx, limits: limits, table: make([]entry, size)}
	for i := range game[:len(game)-1] {
		s.path = append(s.path, hash(&game[i]))
	}
	for depth := 1; depth < maxPly/2 && (limits.Depth == 0 || depth <= limits.Depth); depth++ {
		score := s.search(root, depth, 0, -mate, mate)
		if s.stopped {
			break
		}
		s.result = Result{Move: s.rootMove, Score: score, Depth: depth}
		if plies, ok := score.MateIn(); ok && max(plies, -plies) <= depth {
			break
		}
	}
	s.result.Nodes = s.nodes
	return s.result
}

const tableSize = 1 << 17

// An entry remembers bounds on a position's score, and its best move.
type entry struct {
	key       uint64
	low, high Score
	move      board.Move
	depth     int8
}

type searcher struct {
	ctx      context.Context
	limits   Limits
	table    []entry
	path     []uint64 // the positions before the current one
	history  [64][64]int32
	moves    [maxPly][board.MaxMoves]board.Move
	nodes    int
	stopped  bool
	rootMove board.Move
	result   Result
}

// search is negamax with alpha-beta pruning. At depth 0 it looks on at captures, promotions
// and replies to check.
func (s *searcher) search(p *board.Position, depth, ply int, alpha, beta Score) Score {
	// 1. Draws, mates and limits.
	if s.spent() {
		return 0
	}
	key, inCheck := hash(p), p.InCheck()
	moves := p.AppendMoves(s.moves[ply][:0])
	switch {
	case len(moves) == 0 && inCheck:
		return Score(ply) - mate
	case len(moves) == 0, ply > 0 && s.drawn(p, key):
		return 0
	case ply == maxPly-1:
		return evaluate(p)
	case ply == 0 && len(s.limits.Moves) > 0:
		moves = slices.Clone(s.limits.Moves)
	}

	// 2. What is known already.
	slot := &s.table[key%uint64(len(s.table))]
	var favourite board.Move
	if slot.key == key {
		favourite = slot.move
		if ply > 0 && int(slot.depth) >= depth {
			if slot.low >= beta {
				return beta
			}
			if slot.high <= alpha {
				return alpha
			}
		}
	}
	best, quiet := -mate, depth == 0 && !inCheck
	if quiet {
		if best = evaluate(p); best >= beta {
			return best
		}
		moves = slices.DeleteFunc(moves, func(m board.Move) bool { return gain(p, m) == 0 })
	}

	// 3. The moves, likeliest first.
	s.order(p, moves, favourite)
	next := max(depth-1, 0)
	if inCheck && len(moves) <= 2 {
		next = depth
	}
	s.path = append(s.path, key)
	for _, move := range moves {
		after := p.Play(move)
		if score := -s.search(&after, next, ply+1, -beta, -max(alpha, best)); score > best {
			best, favourite = score, move
		}
		if best >= beta {
			s.history[move.From][move.To] += int32(depth * depth)
			break
		}
	}
	s.path = s.path[:len(s.path)-1]

	if ply == 0 {
		s.rootMove = favourite
	}
	if depth > 0 {
		*slot = newEntry(key, favourite, depth, best, alpha, beta)
	}
	return best
}

// newEntry keeps no bound for a mate, whose score depends on the distance from the root.
func newEntry(key uint64, move board.Move, depth int, score, alpha, beta Score) entry {
	e := entry{key: key, move: move, depth: int8(depth), low: -mate - 1, high: mate + 1}
	if _, isMate := score.MateIn(); isMate {
		return e
	}
	if score > alpha {
		e.low = score
	}
	if score < beta {
		e.high = score
	}
	return e
}

// spent counts a node and reports whether the search must stop.
func (s *searcher) spent() bool {
	s.nodes++
	if s.result.Depth > 0 && s.nodes%256 == 0 && (s.ctx.Err() != nil || s.limits.Nodes > 0 && s.nodes >= s.limits.Nodes) {
		s.stopped = true
	}
	return s.stopped
}

func (s *searcher) drawn(p *board.Position, key uint64) bool {
	reversible := s.path[max(len(s.path)-p.HalfmoveClock(), 0):]
	return p.HalfmoveClock() >= 100 || p.InsufficientMaterial() || slices.Contains(reversible, key)
}

func (s *searcher) order(p *board.Position, moves []board.Move, favourite board.Move) {
	var ranks [board.MaxMoves]int32
	for i, move := range moves[:min(len(moves), len(ranks))] {
		rank := min(s.history[move.From][move.To], 1<<20) + int32(gain(p, move))<<20
		if move == favourite {
			rank = 1<<31 - 1
		}
		for ; i > 0 && ranks[i-1] < rank; i-- {
			ranks[i], moves[i] = ranks[i-1], moves[i-1]
		}
		ranks[i], moves[i] = rank, move
	}
}

func hash(p *board.Position) uint64 {
	h := uint64(p.Turn()) | uint64(p.EnPassant())<<8
	mix := func(word board.Bitboard) {
		h = (h ^ uint64(word)) * 0x9e3779b97f4a7c15
		h = (h ^ h>>32) * 0xd6e8feb86659fd93
		h ^= h >> 29
	}
	mix(0)
	if rooks := p.Castling(); rooks != 0 {
		mix(rooks)
	}
	mix(p.ByColor(board.White))
	for role := board.Pawn; role <= board.King; role++ {
		mix(p.ByRole(role))
	}
	return h
}
