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

	shown  Review // what Progress was last given
	solves int    // so far
}

type finding struct {
	endgame.Analysis
	detailed bool // moves and depths have been asked for, and were not cut short
}

func (r *reviewer) left() time.Duration { return time.Until(r.end) }

// run spends the budget on what matters most first.
func (r *reviewer) run(ctx context.Context) error {
	// 1. The verdicts that come readily. They show the moves that changed the result.
	if err := r.readyVerdicts(ctx, r.left()*3/4); err != nil {
		return err
	}
	// 2. The other moves and the depths, for the finer marks.
	if err := r.detail(ctx, r.left()*2/3); err != nil {
		return err
	}
	// 3. The open verdicts, and then their details.
	if err := r.hardVerdicts(ctx); err != nil {
		return err
	}
	return r.detail(ctx, r.left())
}

const (
	// firstShares is the budget over what a position gets in the first round.
	firstShares = 12
	// mostHard structures end a round, since earlier ones have more men and are seldom easier.
	mostHard = 3
	// A position whose structure has just used up a share gets one part in glance, to read the new tables.
	glance = 30
)

// readyVerdicts goes round the open verdicts with a growing share, until none runs out of it.
func (r *reviewer) readyVerdicts(ctx context.Context, limit time.Duration) error {
	ctx, cancel := within(ctx, limit)
	defer cancel()
	for share := r.left() / firstShares; ctx.Err() == nil; share += share / 4 {
		if again, err := r.round(ctx, share); err != nil || !again {
			return err
		}
	}
	return nil
}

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

// hardVerdicts gives each open verdict half of the time left. Unlike a round it skips none, and
// it shows the solver a deadline, so that steps which a round gave up as too large are tried.
func (r *reviewer) hardVerdicts(ctx context.Context) error {
	for i := range slices.Backward(r.found) {
		turn, cancel := context.WithTimeout(ctx, max(r.left()/2, min(r.left(), time.Second)))
		err := r.solve(turn, i, false)
		if cancel(); err != nil {
			return err
		}
	}
	return nil
}

// A structure is what positions have in common if the same tables decide them.
type structure struct {
	pawns [2]board.Bitboard
	men   int
}

func structureOf(p board.Position) structure {
	return structure{[...]board.Bitboard{p.Pieces(board.White, board.Pawn), p.Pieces(board.Black, board.Pawn)}, p.Occupied().Count()}
}

// detail starts where the result was thrown away, since the better move matters most there.
func (r *reviewer) detail(ctx context.Context, limit time.Duration) error {
	ctx, cancel := within(ctx, limit)
	defer cancel()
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
		known := r.snapshot()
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

// snapshotPlies is the length of line for which every solve gets a new snapshot.
const snapshotPlies = 200

// snapshot is the review so far. Making one takes a pass over the whole line, so a very long
// line shares it among several solves. Otherwise the time would grow with the square of the length.
func (r *reviewer) snapshot() Review {
	if r.solves%(1+len(r.nodes)/snapshotPlies) == 0 {
		r.shown = r.review()
	}
	r.solves++
	return r.shown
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
