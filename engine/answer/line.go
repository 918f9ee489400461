package answer

import (
	"slices"

	"chesslab/engine/board"
	"chesslab/engine/endgame"
	"chesslab/engine/syzygy"
)

// A Line is best play from a decided position.
type Line struct {
	Moves []board.Move
	End   LineEnd
	// Tries are the side lines that force an only move or an under-promotion, in their order along the line.
	Tries []Try
	// Final is set once no further depth will change the line.
	Final bool

	tricky bool // its first move was chosen for the traps that it sets
}

// A Try is a variation. It takes the place of the line from the move with index At on.
type Try struct {
	At    int
	Moves []board.Move
}

// Through returns the moves from the line's start to the end of one of its tries.
func (l Line) Through(try Try) []board.Move { return slices.Concat(l.Moves[:try.At], try.Moves) }

// A LineEnd says why a line goes no further.
type LineEnd uint8

const (
	// NoLine is for a position that is not decided, or when no line was asked for.
	NoLine LineEnd = iota
	// EndsUnsolved is cut short, because the tables end or the work stopped.
	EndsUnsolved
	// EndsInMate is a win played out.
	EndsInMate
	// EndsInPromotion is a clear promotion. Analysing the last position may take it further.
	EndsInPromotion
	// EndsInStalemate is a draw played out.
	EndsInStalemate
	// EndsDead leaves too few men for any mate.
	EndsDead
	// EndsInRepetition returns to a position of the line, or for the third time to one of the game.
	EndsInRepetition
	// EndsAtFiftyMoves is where a draw can be claimed by the 50-move rule.
	EndsAtFiftyMoves
)

// String returns a phrase such as "a clear promotion".
func (e LineEnd) String() string {
	return [...]string{"", "an unsolved position", "mate", "a clear promotion", "stalemate", "a dead position", "a repetition", "the 50-move rule"}[e]
}

// endOf says if the game is over. A draw that has to be claimed counts only if lawful is set.
func endOf(game Game, lawful bool) LineEnd {
	pos := game.last()
	switch status := pos.Status(); {
	case status == board.Checkmate:
		return EndsInMate
	case status == board.Stalemate:
		return EndsInStalemate
	case pos.InsufficientMaterial():
		return EndsDead
	case lawful && pos.HalfmoveClock() >= fiftyMoves:
		return EndsAtFiftyMoves
	case lawful && game.times(*pos) >= 3:
		return EndsInRepetition
	}
	return NoLine
}

// lineOfBest is the line that has been followed if that starts with the best move, and otherwise as much of one as is known.
func (a *Answer) lineOfBest(game Game) Line {
	switch {
	case !a.Result.Decided():
		return Line{}
	case len(a.Moves) == 0 || a.Position.InsufficientMaterial():
		return Line{End: endOf(game, false)}
	case len(a.Line.Moves) > 0 && a.Line.Moves[0] == a.Moves[0].Move:
		return a.Line
	}
	best := a.Moves[0]
	if !best.Result.Decided() {
		return Line{End: EndsUnsolved}
	}
	moves := []board.Move{best.Move}
	if best.Estimate != nil {
		moves = best.Estimate.Line // the engine's mate
	}
	for _, move := range moves {
		game = game.after(move)
	}
	return Line{Moves: moves, End: max(endOf(game, true), EndsUnsolved)}
}

// A walker follows lines through the tables.
type walker struct {
	*query
	files  *syzygy.Tables
	solved *endgame.Tables // nil if the solver has not been asked
	route  *endgame.Route  // nil unless it shows a win

	tester board.Color // the side that sets the problems: the loser, or in a draw the stronger
	probes int         // positions whose results have been read
}

// follow finds the best line in the user's files and the solver's tables, which may be nil. The
// tries take some time, so they wait for the last call.
func (q *query) follow(solved *endgame.Tables, last bool) {
	if q.Detail < WithLine {
		return
	}
	a := q.mergeFindings()
	if !a.Result.Decided() || !a.Moves[0].Result.Decided() || a.Position.InsufficientMaterial() {
		return
	}
	w := walker{query: q, solved: solved, tester: stronger(&a.Position)}
	if len(q.Limits) == 0 {
		w.files = q.files()
	}
	var line Line
	winner, won := a.Result.Winner()
	if won {
		w.tester = winner.Other()
	}
	first := a.Moves[0].Move
	if q.Trickiest && (!won || winner != a.Position.Turn()) {
		first, line.tricky = w.trickiest(a), true
	}
	if won {
		if solved != nil {
			if route, ok := solved.Route(first); ok {
				w.route = &route
			}
		}
		line.Moves, line.End = w.followWin(first)
	} else {
		line.Moves, line.End = w.followDraw(a, line.tricky, first)
	}
	q.update(func() {
		// A line that was cut short by cancelling does not replace a complete one.
		if line.End != EndsUnsolved || q.line.End <= EndsUnsolved || q.line.Moves[0] != first {
			q.line = line
		}
	})
	if line.Final = last; last && line.End != EndsUnsolved {
		if q.Detail >= WithTries {
			line.Tries = w.tries(line.Moves)
		}
		q.update(func() { q.line = line })
	}
}

func (w *walker) allowed(pos *board.Position, move board.Move) bool {
	return w.solved == nil || w.solved.Allows(pos, move)
}

// result is what the tables show of a position.
func (w *walker) result(pos board.Position) endgame.Result {
	w.probes++
	result := byRules(&pos, 0).Result
	if result.Decided() {
		return result
	}
	if wdl, err := w.files.WDL(&pos); err == nil {
		return syzygyResult(wdl, pos.Turn()).Result
	}
	if w.solved != nil {
		return w.solved.Result(pos)
	}
	return result
}

// bestInWin chooses a move in a won or lost position as the first was chosen, if the tables measure one.
func (w *walker) bestInWin(game Game) (board.Move, bool) {
	pos := game.last()
	legal := pos.LegalMoves()
	rules, files, routed := askRules(pos, legal), probeSyzygy(w.files, pos, legal), finding{}
	if w.route != nil {
		for _, move := range legal {
			routed.moves = append(routed.moves, solved(w.route.Value(pos, move)))
		}
	}
	a := merge(game, legal, func(move board.Move) bool { return w.allowed(pos, move) }, &rules, &files, &routed)
	// The tables hold only the positions that the proof needed, so the loser must not prefer a move for being undecided.
	a.Moves = slices.DeleteFunc(a.Moves, func(m Move) bool { return m.Result != endgame.Between(w.tester, 0, 0) })
	if len(a.Moves) == 0 {
		return board.Move{}, false
	}
	a.Result = a.Moves[0].Result
	a.applyLaws()
	rank(&a, w.Strategy[pos.Turn()])
	return a.Moves[0].Move, a.Moves[0].hasDepth()
}

func (w *walker) followWin(move board.Move) (line []board.Move, _ LineEnd) {
	game, seen := w.game, map[board.Position]bool{}
	for {
		promotes := w.route != nil && w.route.Ends(game.last(), move)
		line, game = append(line, move), game.after(move)
		if end := endOf(game, w.underLaws()); end != NoLine {
			return line, end
		}
		if promotes {
			return line, EndsInPromotion
		}
		var ok bool
		if move, ok = w.bestInWin(game); !ok || seen[game.last().Key()] {
			return line, EndsUnsolved
		}
		seen[game.last().Key()] = true
	}
}
