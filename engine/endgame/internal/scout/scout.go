// Package scout finds the slices that a proof still lacks. It plays the proof through
// in outline: the prover makes the moves that a search likes best, and its opponent
// tries everything that the tables do not yet refute.
//
// It only proposes. Whether a claim holds is for the tables to show.
package scout

import (
	"context"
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

// A Scout works on one question, on a board where the attacker is White.
type Scout struct {
	limits  slice.Limits
	memory  Memory
	atlas   atlas
	guide   *guide.Guide
	studies map[board.Position]*guide.Study
	random  *rand.Rand
	habits  [2]habits // by prover
	// savings is the work put by for large slices, each of which costs more than a round.
	savings plan.Cost
	frugal  bool
}

// Memory is the most bytes that a scout takes.
type Memory struct {
	Tables int64 // during a round
	Search int64 // for as long as it lives
}

// New returns a scout that reads the given tables.
func New(limits slice.Limits, tables Tables, memory Memory) *Scout {
	s := &Scout{
		limits: limits, memory: memory, studies: map[board.Position]*guide.Study{},
		random: rand.New(rand.NewPCG(1, 1)), habits: [2]habits{newHabits(), newHabits()},
	}
	s.atlas.limits, s.atlas.tables, s.atlas.mostHeld = &s.limits, tables, memory.Tables
	s.guide = guide.New(&s.limits, s.atlas.glance)
	return s
}

// Open turns to the latest plans, by prover, before a round of about the given work. Either may be nil.
func (s *Scout) Open(plans [2]*plan.Plan, work plan.Cost) {
	s.atlas.open(plans)
	s.guide.Grow(int(min(int64(2*work/nodeCost), s.memory.Search/guide.NoteBytes)))
}

// Economise stops the scout asking for large slices, and reports whether it still did.
func (s *Scout) Economise() (changed bool) {
	changed, s.frugal = !s.frugal, true
	return changed
}

// A Goal is a position that is to be decided, with what a search has made of it.
type Goal struct {
	Position board.Position
	Score    guide.Score
}

// Winning is the score from which a win is likelier than not.
const Winning guide.Score = 150

// doubt is 1 if the search believes a side's claim, and more the further it is from that. It
// doubts a draw less than a win, since it is blind to most fortresses.
func (g Goal) doubt(prover board.Color) int {
	if prover == board.White {
		return 1 + int(min(max(Winning-g.Score, 0)/25, 9))
	}
	return 1 + int(min(max(g.Score-Winning, 0)/100, 2))
}

// LeastDoubt is 1 if the search believes a side's claim for any of the goals, and otherwise more.
func LeastDoubt(goals []Goal, prover board.Color) int {
	return slices.MinFunc(goals, func(a, b Goal) int { return a.doubt(prover) - b.doubt(prover) }).doubt(prover)
}

// Judge searches a position on from the last time, and says what that has cost.
func (s *Scout) Judge(pos board.Position, work plan.Cost) (Goal, plan.Cost) {
	study, before := s.studies[pos], s.guide.Visited
	if study == nil {
		study = guide.NewStudy(pos, s.movesOf(&pos))
		s.studies[pos] = study
	}
	s.guide.Resume(study, guide.Nodes(work/nodeCost))
	return Goal{pos, study.Score()}, plan.Cost(s.guide.Visited-before) * nodeCost
}

func (s *Scout) movesOf(pos *board.Position) []board.Move {
	return slices.DeleteFunc(pos.AppendMoves(make([]board.Move, 0, 48)), func(move board.Move) bool { return !s.limits.Allow(pos, move) })
}

// Sweep lists the slices that one side's plan should solve next, children first, and says
// what finding them has cost. Finding and solving them cost about the budget at most. It ends the round.
func (s *Scout) Sweep(ctx context.Context, prover board.Color, goals []Goal, budget plan.Cost) ([]slice.Slice, plan.Cost) {
	w := sweep{
		Scout: s, habits: &s.habits[prover], ctx: ctx, prover: prover, rules: &s.atlas.plans[prover].Rules,
		budget: budget, visited: s.guide.Visited, stays: map[slice.Slice]*stay{},
	}
	// The goals take turns to be first, the doubtful ones less often.
	least := LeastDoubt(goals, prover)
	goals = slices.DeleteFunc(slices.Clone(goals), func(g Goal) bool { return w.sweeps%(g.doubt(prover)/least) != 0 })
	first := s.random.IntN(len(goals))
	for i := 0; i < len(goals) && !w.over(); i++ {
		w.start(goals[(first+i)%len(goals)], 1/float64(len(goals)))
	}
	w.adapt(&w)
	s.atlas.open([2]*plan.Plan{})
	s.savings += max(w.spent(), budget/4) * 4 / 5
	return w.wanted, w.walked()
}
