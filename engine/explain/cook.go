package explain

import (
	"cmp"
	"context"

	"chesslab/engine/answer"
	"chesslab/engine/board"
	"chesslab/engine/endgame"
	"chesslab/engine/movetree"
)

// A checker knows which positions meet a stipulation.
type checker struct {
	Stipulation
	ctx     context.Context
	sources *answer.Sources
	request answer.Request

	known map[board.Position]Truth // by key
	basis endgame.Basis
	err   error
}

func (c *checker) learn(p board.Position, v answer.Value) Truth {
	if met := c.isMet(v.Result); met != Open {
		c.known[p.Key()], c.basis = met, max(c.basis, v.Basis)
	} else if _, seen := c.known[p.Key()]; !seen {
		c.known[p.Key()] = Open
	}
	return c.known[p.Key()]
}

func (c *checker) ask(p board.Position, request answer.Request) answer.Answer {
	a, err := c.sources.Ask(c.ctx, answer.Game{p.Key()}, request)
	c.err = cmp.Or(c.err, err)
	return a
}

// meets looks a position up, and solves it if need be.
func (c *checker) meets(p board.Position) Truth {
	if met, seen := c.known[p.Key()]; seen {
		return met
	}
	if met := c.learn(p, c.ask(p, answer.Request{Question: c.request.Question, NoNewTables: true}).Value); met != Open {
		return met
	}
	return c.learn(p, c.ask(p, c.request).Value)
}

// learnMoves solves a position's moves together, which costs less than one by one.
func (c *checker) learnMoves(p board.Position) {
	request := c.request
	request.Detail, request.Strategy = answer.WithMoves, [2]answer.Strategy{{endgame.DTZ}, {endgame.DTZ}}
	a := c.ask(p, request)
	c.learn(p, a.Value)
	for _, move := range a.Moves {
		c.learn(p.Play(move.Move), move.Value)
	}
}

func (c *checker) checkLine(line studyLine) MainLine {
	checked := MainLine{Moves: line.path[line.own:], Holds: True}
	for ply := line.own; ply < len(line.path); ply++ {
		node, p := line.path[ply], line.path[ply-1].Position()
		before, after := c.meets(p), c.meets(node.Position())
		checked.Holds = min(checked.Holds, before, after)
		add := func(kind Kind, move board.Move) { checked.Flaws = append(checked.Flaws, Flaw{kind, node, move}) }
		switch {
		case p.Turn() != c.Side && before == False && after == True:
			add(Bust, c.moveTo(False, p))
		case p.Turn() != c.Side || before == False:
		case after == False && before == True:
			add(Fails, c.moveTo(True, p))
		case checked.Holds != False:
			for _, move := range p.LegalMoves() {
				if met := c.meets(p.Play(move)); move == node.Move() || met == False {
					continue
				} else if met == Open {
					add(Undecided, move)
				} else {
					add(c.classify(line.path, ply, move), move)
				}
			}
		}
	}
	return checked
}

// moveTo is a move after which the stipulation is met or is not, or the zero Move if none is known.
func (c *checker) moveTo(met Truth, p board.Position) board.Move {
	c.learnMoves(p)
	for _, move := range p.LegalMoves() {
		if c.meets(p.Play(move)) == met {
			return move
		}
	}
	return board.Move{}
}

// classify says what kind of flaw a move is that works as well as the one that leads to line[ply].
func (c *checker) classify(line []*movetree.Node, ply int, move board.Move) Kind {
	if own := line[ply].Move(); own.From == move.From && own.To == move.To {
		return MinorDual
	}
	after := new(line[ply-1].Position()).Play(move)
	whole := c.detour(line, after)
	switch {
	case whole.isForced() && (whole.losesTime(ply) || c.detour(line[:ply], after).isForced()):
		return WasteOfTime
	case whole.isForced():
		return MinorDual
	case whole.unsure:
		return Undecided
	case ply <= 2:
		return Cook
	}
	return Dual
}
