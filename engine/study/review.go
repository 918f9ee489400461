package study

import (
	"context"
	"fmt"
	"slices"
	"strconv"
	"strings"
	"time"

	"chesslab/engine/board"
	"chesslab/engine/endgame"
	"chesslab/engine/movetree"
)

// Ply is one move of a reviewed game.
type Ply struct {
	Node *movetree.Node
	// Before is the analysis of the position in which the move was made. It has no moves
	// if the budget reached only to its verdict.
	Before endgame.Analysis
	After  endgame.Value
	Played endgame.Move // with its mark
}

// Mistake reports whether the move changed the result or conceded depth.
func (p Ply) Mistake() bool {
	return p.Played.Mark == endgame.DropsHalf || p.Played.Mark == endgame.DropsQuarter || p.Played.Mark == endgame.Concedes
}

// Better is the best move, if the one played was a mistake and a better one is known.
func (p Ply) Better() (endgame.Move, bool) {
	if !p.Mistake() || len(p.Before.Moves) == 0 || p.Before.Moves[0].Move == p.Played.Move {
		return endgame.Move{}, false
	}
	return p.Before.Moves[0], true
}

// Review is what is known of a game's last moves.
type Review struct {
	// Plies runs from the first position in scope, or the move asked for, to the end.
	Plies []Ply
	// Stopped is why some are still open: the budget's end, or a cancel.
	Stopped endgame.Stop
}

// Decided counts the plies whose results before and after are both decided.
func (r Review) Decided() int {
	n := 0
	for _, ply := range r.Plies {
		if ply.Before.Result.Decided() && ply.After.Result.Decided() {
			n++
		}
	}
	return n
}

// ReviewOptions says how to review a game.
type ReviewOptions struct {
	// Budget is the time for the whole game. Zero means five minutes.
	Budget time.Duration
	// Timeout, if set, bounds each spell of work on one position.
	Timeout time.Duration
	// Request gives the question, metrics and strategies. Its other fields are ignored.
	Request endgame.Request
	// Progress, if set, is called often with the review so far, which it may keep, and with
	// the position being solved and the solver's progress on it.
	Progress func(Review, board.Position, endgame.Progress)
}

// GamePly counts a game's plies from 0, which is White's first move.
type GamePly int

func plyOf(p board.Position) GamePly { return GamePly(2*(p.MoveNumber()-1) + int(p.Turn())) }

// ParseFrom reads a move's number: "70" or "70w" for White's, "70b" or "70..." for Black's.
func ParseFrom(text string) (GamePly, error) {
	digits := strings.TrimRight(text, "wb.")
	number, err := strconv.ParseUint(digits, 10, 16)
	side, known := map[string]int{"": 0, "w": 0, ".": 0, "b": 1, "...": 1}[text[len(digits):]]
	if err != nil || number == 0 || !known {
		return 0, fmt.Errorf("%.20q is not a move number such as 70 or 70b", text)
	}
	return GamePly(2*(int(number)-1) + side), nil
}

// Reviewable returns the nodes of a game's main line that a review covers: the one before the
// first move reviewed, and all after it. It fails if the solver can judge none of the moves.
func Reviewable(game *movetree.Game, from GamePly) ([]*movetree.Node, error) {
	line := game.Root.End().Path()
	if len(line) == 1 {
		return nil, errNoMoves
	}
	last := line[len(line)-1]
	if plyOf(last.Parent().Position()) < from {
		return nil, fmt.Errorf("the game ends with %s, before the move to review from", last.Label())
	}
	first := slices.IndexFunc(line[:len(line)-1], func(n *movetree.Node) bool {
		return plyOf(n.Position()) >= from && endgame.InScope(n.Position()) == nil
	})
	if first < 0 {
		return nil, fmt.Errorf("the game never comes into scope; before its last move, %s, the position is %w",
			last.Label(), endgame.InScope(last.Parent().Position()))
	}
	return line[first:], nil
}

// ReviewLine solves the positions that [Reviewable] gave, from the last one back, as far as
// the budget allows, and marks the moves. Running out of time and being cancelled are no
// errors. It reads only the nodes' moves and positions, so the game may be edited meanwhile.
func ReviewLine(ctx context.Context, solver *endgame.Solver, nodes []*movetree.Node, options ReviewOptions) (Review, error) {
	if len(nodes) < 2 {
		return Review{}, errNoMoves
	}
	if options.Budget == 0 {
		options.Budget = 5 * time.Minute
	}
	r := reviewer{solver: solver, options: options, nodes: nodes, end: time.Now().Add(options.Budget)}
	for _, node := range nodes {
		r.found = append(r.found, finding{Analysis: endgame.Analysis{Position: node.Position()}})
	}
	err := r.run(ctx)
	review := r.review()
	if ctx.Err() != nil {
		review.Stopped = endgame.StoppedByCancel
	} else if r.left() <= 0 {
		review.Stopped = endgame.StoppedByTime
	}
	return review, err
}

// Annotate writes the review on the game that it was made from. Each move that changed the
// result gets the best move as a variation.
func (r Review) Annotate() {
	for _, ply := range r.Plies {
		Annotate(ply.Node, ply.Played)
		if better, ok := ply.Better(); ok && ply.Played.Mark != endgame.Concedes {
			Annotate(ply.Node.Parent().Play(better.Move), better)
		}
	}
}
