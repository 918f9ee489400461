// Package guide has the search guess which moves a proof will need. Nothing that it finds is
// believed: a bad guess costs only time.
//
// Here the search is no player. It cares only whether White wins, and takes what tables have shown as final.
package guide

import (
	"context"

	"chesslab/engine/board"
	"chesslab/engine/endgame/internal/slice"
	"chesslab/engine/search"
)

type (
	// A Score is White's chance of winning, in hundredths of a pawn.
	Score = search.Score
	// Nodes counts the positions that a search visits.
	Nodes = search.Nodes
)

const (
	// Shown is for a win that is certain, and its negative for a position that White certainly does not win.
	Shown = search.TableWin
	// drawn is for a repetition. It is below level, so that White plays on.
	drawn Score = -100
)

// An Oracle says whether White wins a position, if it knows.
type Oracle func(*board.Position) (wins, known bool)

// A Guide searches positions, and remembers what it finds for the next search.
type Guide struct {
	// Visited counts the nodes of all searches.
	Visited Nodes

	searcher *search.Searcher
	request  search.Request // its slices are used again
}

// New returns a guide that asks an oracle about every position, and remembers a few thousand.
func New(limits *slice.Limits, oracle Oracle) *Guide {
	goal := &search.Goal{Evaluate: evaluate, Repetition: drawn, Dead: -Shown}
	if *limits != (slice.Limits{}) {
		goal.Allow = limits.Allow
	}
	tables := func(pos *board.Position, _ int) (Score, bool) {
		wins, known := false, pos.ByColor(board.White).Count() == 1
		if !known {
			wins, known = oracle(pos)
		}
		if wins {
			return Shown.For(pos.Turn()), known
		}
		return -Shown.For(pos.Turn()), known
	}
	return &Guide{searcher: search.New(search.Config{Goal: goal}), request: search.Request{Tables: tables}}
}

// Grow makes room for the positions of some nodes, in no more than some bytes.
func (g *Guide) Grow(nodes Nodes, memory int64) {
	const bytesPerNode = 16
	g.searcher.Grow(int(min(int64(nodes)*bytesPerNode, memory)))
}

// A Candidate is a move, with what the caller thinks of it apart from its score.
type Candidate struct {
	Move  board.Move
	Bonus Score // for the mover
}

// Choose returns the best of some moves and its score, without the bonus, after a search of
// about the given effort. A return to a position of game is a draw. There must be a candidate.
func (g *Guide) Choose(pos *board.Position, candidates []Candidate, game []board.Position, effort Nodes) (board.Move, Score) {
	r := &g.request
	r.Game, r.Moves, r.Bonus, r.Nodes = append(append(r.Game[:0], game...), *pos), r.Moves[:0], r.Bonus[:0], max(effort, 1)
	for _, c := range candidates {
		r.Moves, r.Bonus = append(r.Moves, c.Move), append(r.Bonus, c.Bonus)
	}
	best := g.search(*r)[0]
	return best.Moves[0], best.Score.For(pos.Turn())
}

func (g *Guide) search(req search.Request) []search.Line {
	found := g.searcher.Search(context.Background(), req)
	g.Visited += found.Nodes
	return found.Lines
}

// A Study is a search that goes on from where it was stopped. New tables show only where it goes
// past what it remembers, so it never starts again from the top.
type Study struct {
	pos  board.Position
	best search.Line
}

// NewStudy starts on a position.
func NewStudy(pos board.Position) *Study {
	return &Study{pos, search.Line{Score: evaluate(&pos, 0).For(pos.Turn())}}
}

// Score is that of the deepest search so far.
func (s *Study) Score() Score { return s.best.Score.For(s.pos.Turn()) }

// Resume goes on with a study for about the given effort.
func (g *Guide) Resume(s *Study, effort Nodes) {
	if lines := g.search(search.Request{Game: []board.Position{s.pos}, Nodes: max(effort, 1), From: s.best, Tables: g.request.Tables}); len(lines) > 0 {
		s.best = lines[0]
	}
}
