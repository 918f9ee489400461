package study

import (
	"context"
	"errors"
	"slices"
	"time"

	"chesslab/engine/board"
	"chesslab/engine/endgame"
	"chesslab/engine/movetree"
)

var errNoMoves = errors.New("the game has no moves to review")

// A reviewer shares a budget among the positions of a game.
type reviewer struct {
	solver  *endgame.Solver
	options ReviewOptions
	nodes   []*movetree.Node
	found   []finding // one for each node
	end     time.Time
}

type finding struct {
	endgame.Analysis
	detailed bool // moves and depths have been asked for, and were not cut short
}

func (r *reviewer) left() time.Duration { return time.Until(r.end) }

// run spends the budget on what matters most first.
func (r *reviewer) run(ctx context.Context) error {
	// 1. The verdicts that come readily. They show the moves that changed the result.
	first, cancel := within(ctx, r.left()*3/4)
	defer cancel()
	for share, again := r.left()/firstShares, true; again && first.Err() == nil; share += share / 4 {
		var err error
		if again, err = r.round(first, share); err != nil {
			return err
		}
	}
	// 2. The other moves and the depths, for the finer marks.
	second, cancel := within(ctx, r.left()*2/3)
	defer cancel()
	if err := r.detail(second); err != nil {
		return err
	}
	// 3. The open verdicts. A deadline lets the solver widen until it.
	for i := range slices.Backward(r.found) {
		third, cancel := context.WithTimeout(ctx, max(r.left()/2, min(r.left(), time.Second)))
		err := r.solve(third, i, false)
		cancel()
		if err != nil {
			return err
		}
	}
	last, cancel := within(ctx, r.left())
	defer cancel()
	return r.detail(last)
}

const (
	// firstShares is the budget over what a position gets in the first round.
	firstShares = 12
	// mostHard structures end a round, since earlier ones have more men and are seldom easier.
	mostHard = 3
	// A position whose structure has just used up a share gets one part in glance, to read the new tables.
	glance = 30
)

// round gives each open verdict a share of time, so that a hard one does not hold up
// those before it. It reports whether any ran out. The next round resumes from its tables.
func (r *reviewer) round(ctx context.Context, share time.Duration) (again bool, _ error) {
	hard := map[structure]bool{}
	for i := range slices.Backward(r.found) {
		men, limit := structureOf(r.found[i].Position), share
		if hard[men] {
			limit /= glance
		} else if len(hard) == mostHard {
			break
		}
		turn, cancel := within(ctx, limit)
		err := r.solve(turn, i, false)
		if turn.Err() != nil {
			hard[men] = true
		}
		if cancel(); err != nil {
			return false, err
		}
	}
	return len(hard) > 0, nil
}

// A structure is what positions have in common if the same tables decide them.
type structure struct {
	pawns [2]board.Bitboard
	men   int
}

func structureOf(p board.Position) structure {
	return structure{[...]board.Bitboard{p.Pieces(board.White, board.Pawn), p.Pieces(board.Black, board.Pawn)}, p.Occupied().Count()}
}

// within is a context that ends after a time but shows no deadline, so that the solver
// gives up by itself on a step that is too large.
func within(ctx context.Context, limit time.Duration) (context.Context, context.CancelFunc) {
	ctx, cancel := context.WithCancel(ctx)
	timer := time.AfterFunc(limit, cancel)
	return ctx, func() {
		timer.Stop()
		cancel()
	}
}

// detail starts where the result was thrown away, since the better move matters most there.
func (r *reviewer) detail(ctx context.Context) error {
	var turns, others []int
	for i, found := range slices.Backward(r.found) {
		if i+1 < len(r.found) && Drops(found.Result, r.found[i+1].Result, found.Position.Turn()) {
			turns = append(turns, i)
		} else {
			others = append(others, i)
		}
	}
	for _, i := range append(turns, others...) {
		if found := r.found[i]; found.Result != endgame.Unknown && !found.detailed {
			if err := r.solve(ctx, i, true); err != nil {
				return err
			}
		}
	}
	return nil
}

// solve works on position i, unless what is asked is known already.
func (r *reviewer) solve(ctx context.Context, i int, detailed bool) error {
	found := &r.found[i]
	request := endgame.Request{Question: r.options.Request.Question}
	solvable := ctx.Err() == nil && endgame.InScope(found.Position) == nil
	if !solvable || !detailed && answers(found.Result, request.Question) {
		return nil
	}
	if detailed {
		request.Moves, request.Metrics, request.Strategy = true, r.options.Request.Metrics, r.options.Request.Strategy
	}
	if show := r.options.Progress; show != nil {
		known := r.review()
		request.Progress = func(p endgame.Progress) { show(known, found.Position, p) }
		request.Progress(endgame.Progress{})
	}
	if r.options.Timeout > 0 {
		var cancel context.CancelFunc
		ctx, cancel = within(ctx, r.options.Timeout)
		defer cancel()
	}
	analysis, err := r.solver.Analyse(ctx, found.Position, request)
	if err != nil {
		return err
	}
	if Fuller(analysis, found.Analysis) {
		*found = finding{analysis, detailed && ctx.Err() == nil}
	}
	return nil
}

func (r *reviewer) review() Review {
	plies := make([]Ply, len(r.nodes)-1)
	for i, node := range r.nodes[1:] {
		plies[i] = judge(r.found[i].Analysis, node, r.found[i+1].Value)
	}
	return Review{Plies: plies}
}

// judge marks the move of node from the analysis before it and the value after it.
func judge(before endgame.Analysis, node *movetree.Node, after endgame.Value) Ply {
	played, listed := Find(before, node.Move())
	if listed && span(played.Result) <= span(after.Result) {
		if played.Result != after.Result {
			after = endgame.Value{Result: played.Result, Basis: played.Basis}
		}
		return Ply{node, before, after, played}
	}
	played = endgame.Move{Move: node.Move(), SAN: node.SAN(), Value: endgame.Value{Result: after.Result, Basis: after.Basis}}
	played.Mark = drop(before.Result, after.Result, before.Position.Turn())
	return Ply{node, before, after, played}
}

// drop marks a move by the results around it. Only a certain loss of half a point gets "??".
func drop(before, after endgame.Result, mover board.Color) endgame.Mark {
	worstBefore, _ := before.Bounds(mover)
	_, bestAfter := after.Bounds(mover)
	switch {
	case bestAfter < worstBefore:
		return endgame.DropsHalf
	case before != endgame.Unknown && after != endgame.Unknown && after.Quarters(mover) < before.Quarters(mover):
		return endgame.DropsQuarter
	}
	return endgame.NoMark
}

// span is how far apart a result's bounds are: 0 if it is decided, and 2 if it is unknown.
func span(r endgame.Result) int {
	least, most := r.Bounds(board.White)
	return most - least
}

// Fuller reports whether a says at least as much as b of the same position: first of its
// result, then of its moves' results, and then by having a line.
func Fuller(a, b endgame.Analysis) bool {
	extent := func(a endgame.Analysis) []int {
		bounds := 0
		for _, move := range a.Moves {
			bounds += 2 - span(move.Result)
		}
		return []int{-span(a.Result), bounds, min(len(a.Line), 1)}
	}
	return slices.Compare(extent(a), extent(b)) >= 0
}

// answers reports whether a result settles a question.
func answers(r endgame.Result, q endgame.Question) bool {
	return r.Decided() || q == endgame.WhiteOnly && r == endgame.BlackOrDraw || q == endgame.BlackOnly && r == endgame.WhiteOrDraw
}
