package review

import (
	"context"
	"fmt"

	"chesslab/engine/answer"
	"chesslab/engine/endgame"
	"chesslab/engine/movetree"
)

var markGlyphs = map[answer.Mark]movetree.Glyph{
	answer.OnlyLegal: movetree.Forced,
	answer.OnlyMove:  movetree.VeryGood,
	answer.Best:      movetree.Good,
	answer.DropsHalf: movetree.Blunder,
}

// comment puts a value into the words of a PGN comment, or returns "".
func comment(v answer.Value) (text string) {
	if v.Result != endgame.Unknown {
		text = v.Summary()
	}
	_, won := v.Result.Winner()
	switch {
	case won && v.Spoiled:
		text += ", but the 50-move rule draws"
	case won && v.Repeats:
		text += ", but a repetition draws"
	case v.Estimate != nil && text == "":
		text = "Estimate " + v.Estimate.Figure()
	case v.Estimate != nil && !won:
		text += ", estimate " + v.Estimate.Figure()
	}
	return text
}

// Annotate writes a move's mark, result and depths on its node, in place of the program's earlier
// ones. An estimate gets words but no glyph.
func Annotate(node *movetree.Node, move answer.Move) { annotate(node, move, "") }

func annotate(node *movetree.Node, move answer.Move, remark string) {
	text := comment(move.Value)
	if move.Mark == answer.Concedes {
		text += " " + move.Annotation()
	}
	if text != "" {
		node.Annotate(markGlyphs[move.Mark], text+remark)
	}
}

// Annotate writes the review on the game that it was made from. Each move that changed the
// result gets the best move as a variation.
func (r Review) Annotate() {
	for _, ply := range r.Plies {
		remark := ""
		if ply.Doubt != NoDoubt {
			remark = fmt.Sprintf("; probably %s, and the engine prefers %s", [...]string{Inaccuracy: "an inaccuracy", "a mistake", "a blunder"}[ply.Doubt], ply.Preferred())
		}
		annotate(ply.Node, ply.Played, remark)
		if better, ok := ply.Better(); ok && ply.Played.Mark != answer.Concedes {
			Annotate(ply.Node.Parent().Play(better.Move), better)
		}
	}
}

// AddLine plays a line and its tries from a node, and returns the line's last node.
func AddLine(node *movetree.Node, line answer.Line) *movetree.Node {
	nodes := []*movetree.Node{node}
	for _, move := range line.Moves {
		nodes = append(nodes, nodes[len(nodes)-1].Play(move))
	}
	for _, try := range line.Tries {
		at := nodes[try.At]
		for _, move := range try.Moves {
			at = at.Play(move)
		}
	}
	return nodes[len(nodes)-1]
}

// BestLine returns an answer's line as a game, with each move marked under the request that it
// answered. Without a result it is the engine's line. After an error the rest is unmarked.
func BestLine(ctx context.Context, sources *answer.Sources, a answer.Answer, request answer.Request) (*movetree.Game, error) {
	game, line := movetree.New(a.Position), a.Line
	game.Root.Annotate(0, comment(a.Value))
	if len(line.Moves) == 0 && a.Estimate != nil {
		AddLine(game.Root, answer.Line{Moves: a.Estimate.Line})
		return game, nil
	}
	AddLine(game.Root, line)
	limits := map[*movetree.Node][]endgame.Limit{game.Root: request.Limits}
	request.Detail, request.Effort = answer.WithMoves, answer.Effort{}
	for node := range game.Root.All() {
		if node.Next() == nil || node != game.Root && ctx.Err() != nil {
			continue
		}
		if parent := node.Parent(); parent != nil {
			request.Limits = endgame.FollowLimits(limits[parent], parent.Position(), node.Move())
			limits[node] = request.Limits
			var err error
			if a, err = sources.Ask(ctx, node.Positions(), request); err != nil {
				return game, err
			}
		}
		for _, child := range node.Children() {
			move, _ := a.Find(child.Move())
			Annotate(child, move)
		}
	}
	return game, nil
}
