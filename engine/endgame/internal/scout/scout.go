// Package scout finds the slices that a proof still lacks. It plays the proof through
// in outline: the prover makes the moves that a search likes best, and its opponent
// tries everything that the tables do not yet refute.
//
// It only proposes. Whether a claim holds is for the tables to show.
package scout

import (
	"math/rand/v2"
	"slices"
	"time"

	"chesslab/engine/board"
	"chesslab/engine/endgame/internal/guide"
	"chesslab/engine/endgame/internal/plan"
	"chesslab/engine/endgame/internal/slice"
)

// The cost of looking at one position, in the guide and in a walk.
const (
	nodeCost = plan.Cost(350 * time.Nanosecond)
	postCost = plan.Cost(400 * time.Nanosecond)
)

// A scout sweeps for either claim, and learns as it goes.
type scout struct {
	limits  slice.Limits
	memory  Memory
	atlas   atlas
	guide   *guide.Guide
	studies map[board.Position]*guide.Study
	random  *rand.Rand
	habits  [2]habits // by prover
}

// newScout returns the scout with a given number. Each has its own chances, and one is hot while the next is cold.
func newScout(limits slice.Limits, tables Tables, memory Memory, number int) *scout {
	s := &scout{
		limits: limits, memory: memory, studies: map[board.Position]*guide.Study{},
		random: rand.New(rand.NewPCG(1, uint64(1+number))), habits: [2]habits{newHabits(number), newHabits(number)},
	}
	s.atlas.limits, s.atlas.tables, s.atlas.mostHeld = &s.limits, tables, memory.Tables
	s.guide = guide.New(&s.limits, s.atlas.glance)
	return s
}

func (s *scout) open(plans [2]*plan.Plan, work plan.Cost) {
	s.atlas.open(plans)
	s.guide.Grow(guide.Nodes(work/nodeCost), s.memory.Search)
}

// A Goal is a position that is to be decided, with what a search has made of it.
type Goal struct {
	Position board.Position
	Score    guide.Score
}

// Winning is the score from which a win is likelier than not.
const Winning guide.Score = 150

const mostDoubt = 10

// doubt is 1 if the search believes a side's claim, and more the further it is from that. It
// doubts a draw less than a win, since it is blind to most fortresses.
func (g Goal) doubt(prover board.Color) int {
	switch {
	case prover == board.White:
		return 1 + int(min(max(Winning-g.Score, 0)/25, mostDoubt-1))
	case g.Score > guide.Shown/2: // its lines all end in tables or mates
		return mostDoubt
	}
	return 1 + int(min(max(g.Score-Winning, 0)/100, 2))
}

// LeastDoubt is 1 if the search believes a side's claim for any of the goals, and otherwise more.
func LeastDoubt(goals []Goal, prover board.Color) int {
	return slices.MinFunc(goals, func(a, b Goal) int { return a.doubt(prover) - b.doubt(prover) }).doubt(prover)
}

func (s *scout) judge(pos board.Position, work plan.Cost) (Goal, plan.Cost) {
	study, before := s.studies[pos], s.guide.Visited
	if study == nil {
		study = guide.NewStudy(pos)
		s.studies[pos] = study
	}
	s.guide.Resume(study, guide.Nodes(work/nodeCost))
	return Goal{pos, study.Score()}, plan.Cost(s.guide.Visited-before) * nodeCost
}

func (s *scout) movesOf(pos *board.Position) []board.Move {
	return slices.DeleteFunc(pos.AppendMoves(make([]board.Move, 0, 48)), func(move board.Move) bool { return !s.limits.Allow(pos, move) })
}
