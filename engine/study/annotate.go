package study

import (
	"context"
	"slices"

	"chesslab/engine/board"
	"chesslab/engine/endgame"
	"chesslab/engine/movetree"
)

// Find returns what an analysis says of one move.
func Find(a endgame.Analysis, move board.Move) (endgame.Move, bool) {
	i := slices.IndexFunc(a.Moves, func(m endgame.Move) bool { return m.Move == move })
	if i < 0 {
		return endgame.Move{}, false
	}
	return a.Moves[i], true
}

var markGlyphs = map[endgame.Mark]movetree.Glyph{
	endgame.OnlyLegal:    movetree.Forced,
	endgame.OnlyMove:     movetree.VeryGood,
	endgame.Best:         movetree.Good,
	endgame.DropsQuarter: movetree.Mistake,
	endgame.DropsHalf:    movetree.Blunder,
}

// Annotate writes a move's mark, result and depths on its node. A mark takes the place of
// any earlier judgement of the move; comments and other glyphs stay.
func Annotate(node *movetree.Node, move endgame.Move) {
	if move.Result == endgame.Unknown {
		return
	}
	glyph, marked := markGlyphs[move.Mark]
	if marked || node.Analysis != "" {
		node.Glyphs = slices.DeleteFunc(node.Glyphs, func(g movetree.Glyph) bool {
			return g <= movetree.Forced && (marked || g != movetree.Speculative && g != movetree.Dubious)
		})
	}
	if marked {
		node.Glyphs = slices.Insert(node.Glyphs, 0, glyph)
	}
	node.Analysis = Summary(move.Value)
	if move.Mark == endgame.Concedes {
		node.Analysis += " " + move.Annotation()
	}
}

// annotateMoves annotates each continuation of a node from the analysis of its position.
func annotateMoves(node *movetree.Node, a endgame.Analysis) {
	for _, child := range node.Children() {
		if move, found := Find(a, child.Move()); found {
			Annotate(child, move)
		}
	}
}

// BestLine returns the best line of an analysis as a game, with each move marked under the
// request that the analysis answered. After an error the rest of the line is unmarked.
func BestLine(ctx context.Context, solver *endgame.Solver, a endgame.Analysis, request endgame.Request) (*movetree.Game, error) {
	game := movetree.New(a.Position)
	node := game.Root
	for _, move := range a.Line {
		node = node.Play(move)
	}
	game.Root.Analysis = Summary(a.Value)
	annotateMoves(game.Root, a)
	for node := game.Root.Next(); node != nil && node.Next() != nil && ctx.Err() == nil; node = node.Next() {
		request.Limits = FollowLimits(request.Limits, node.Parent().Position(), node.Move())
		step, err := solver.Analyse(ctx, node.Position(), request)
		if err != nil {
			return game, err
		}
		annotateMoves(node, step)
	}
	return game, nil
}

// Summary is the verdict and its depths in one line.
func Summary(v endgame.Value) string {
	if depths := Depths(v); depths != "" {
		return Verdict(v) + ", " + depths
	}
	return Verdict(v)
}
