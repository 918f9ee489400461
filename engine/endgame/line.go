package endgame

import (
	"slices"

	"chesslab/engine/board"
)

// A LineEnd says why a best line goes no further.
type LineEnd uint8

const (
	// NoLine is for a position that is not decided, or when no line was asked for.
	NoLine LineEnd = iota
	// EndsInMate is a win played out.
	EndsInMate
	// EndsInPromotion is a clear promotion. Analysing the last position may take it further.
	EndsInPromotion
	// EndsInStalemate is a draw played out.
	EndsInStalemate
	// EndsDead leaves too few men for any mate.
	EndsDead
	// EndsInRepetition returns to a position of the line.
	EndsInRepetition
	// EndsUnsolved is cut short, because the work stopped.
	EndsUnsolved
)

// String returns a phrase such as "a clear promotion".
func (e LineEnd) String() string {
	return [...]string{"", "mate", "a clear promotion", "stalemate", "a dead position", "a repetition", "an unsolved position"}[e]
}

// follow plays the best line, by the metrics that are ready.
func (a *analyst) follow(ready []Metric) (line []board.Move, _ LineEnd) {
	analysis := a.analysis(false)
	if !analysis.Result.Decided() {
		return nil, NoLine
	}
	pos := analysis.Position
	if end := endOf(&pos); end != NoLine {
		return nil, end
	}
	first := analysis.Moves[0]
	if first.Result != analysis.Result {
		return nil, EndsUnsolved
	}
	winner, won := first.Result.Winner()
	if !won {
		return a.followDraw(pos, first.Move)
	}
	s := a.moves[slices.IndexFunc(a.moves, func(s *subject) bool { return s.move == first.Move })]
	if s.position().Status() == board.Checkmate {
		return []board.Move{s.move}, EndsInMate
	}
	if !a.gaugeFor(s, winner) {
		return []board.Move{s.move}, EndsUnsolved
	}
	return s.gauge.followWin(pos, s.move, ready)
}

func endOf(pos *board.Position) LineEnd {
	switch status := pos.Status(); {
	case status == board.Checkmate:
		return EndsInMate
	case status == board.Stalemate:
		return EndsInStalemate
	case pos.InsufficientMaterial():
		return EndsDead
	}
	return NoLine
}

func (g gauge) followWin(pos board.Position, move board.Move, ready []Metric) (line []board.Move, _ LineEnd) {
	seen := map[board.Position]bool{}
	for {
		after := viewOf(pos.Play(move))
		promoted := ends(DTF, g.proof.attacker, &pos, move, after)
		line, pos = append(line, move), *after.position()
		if end := endOf(&pos); end != NoLine {
			return line, end
		}
		if g.pastHorizon(after) && (promoted || g.depth(after, DTZ) == Depth{Known: true}) {
			return line, EndsInPromotion
		}
		var ok bool
		if move, ok = g.best(&pos, ready); !ok || seen[pos.Key()] {
			return line, EndsUnsolved
		}
		seen[pos.Key()] = true
	}
}

// best is the move that the strategy of the side to move picks in a won position.
func (g gauge) best(pos *board.Position, ready []Metric) (board.Move, bool) {
	strategy := slices.DeleteFunc(slices.Clone(g.Strategy[pos.Turn()]), func(m Metric) bool { return !slices.Contains(ready, m) })
	result := [...]Result{WhiteWins, BlackWins}[g.proof.attacker]
	var moves []Move
	for _, move := range pos.LegalMoves() {
		after := viewOf(pos.Play(move))
		if !g.limits[board.White].Allow(pos, move) || !g.shows(g.proof, after) {
			continue
		}
		m := Move{Move: move, SAN: pos.SAN(move), Value: Value{Result: result}}
		for _, metric := range append(slices.Clip(strategy), DTZ) {
			m.depths[metric] = g.through(pos, move, after, metric)
		}
		moves = append(moves, m)
	}
	if len(moves) == 0 || g.halted != NotStopped {
		return board.Move{}, false
	}
	rank(pos, moves, strategy)
	return moves[0].Move, true
}

// followDraw heads for a repetition, and takes what it safely can on the way.
func (a *analyst) followDraw(pos board.Position, move board.Move) (line []board.Move, _ LineEnd) {
	seen := map[board.Position]bool{pos.Key(): true}
	for {
		line, pos = append(line, move), pos.Play(move)
		if end := endOf(&pos); end != NoLine {
			return line, end
		}
		if seen[pos.Key()] {
			return line, EndsInRepetition
		}
		seen[pos.Key()] = true
		bestAppeal := -1
		for _, candidate := range pos.LegalMoves() {
			after := pos.Play(candidate)
			appeal := 2 * force(&pos, candidate)
			if seen[after.Key()] {
				appeal = 100
			} else if n := len(line) - 2; n >= 0 && candidate == (board.Move{From: line[n].To, To: line[n].From}) {
				appeal = 1
			}
			if appeal <= bestAppeal || !a.limits[board.White].Allow(&pos, candidate) {
				continue
			}
			if k := a.know(viewOf(after)); k.value().Result == Draw {
				move, bestAppeal = candidate, appeal
			}
		}
		if bestAppeal < 0 {
			return line, EndsUnsolved
		}
	}
}
