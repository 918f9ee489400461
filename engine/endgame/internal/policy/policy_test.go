package policy

import (
	"errors"
	"reflect"
	"slices"
	"testing"
	"time"

	"chesslab/engine/board"
	"chesslab/engine/endgame/internal/kernel"
	"chesslab/engine/endgame/internal/plan"
	"chesslab/engine/endgame/internal/schedule"
	"chesslab/engine/endgame/internal/slice"
	"chesslab/engine/endgame/internal/store"
)

// onePosition is the least that a policy needs of a solver.
type onePosition struct {
	*testing.T
	goal   Goal
	runner *schedule.Runner
	plans  [2][2]*plan.Plan
	// shown lists the claims that have been, as attacker and prover.
	shown [][2]board.Color
}

func newPosition(t *testing.T, fen string, threads int) *onePosition {
	t.Helper()
	pos, err := board.ParseFEN(fen)
	if err != nil {
		t.Fatal(err)
	}
	o := &onePosition{T: t, goal: Goal{[2]board.Position{pos, slice.Flip(&pos)}, [2]bool{true, true}}}
	o.runner = &schedule.Runner{Store: store.Open(t.TempDir(), 1<<30, 1<<30), Threads: threads, Memory: 1 << 30}
	for attacker := range board.Color(2) {
		for prover := range board.Color(2) {
			o.plans[attacker][prover] = plan.New(plan.Claim{Start: slice.Spots(&o.goal.Boards[attacker], prover)[0].Slice, Prover: prover})
		}
	}
	return o
}

func (o *onePosition) Goals() []Goal {
	return slices.DeleteFunc([]Goal{o.goal}, func(g Goal) bool { return g.Open == [2]bool{} })
}

func (o *onePosition) Plan(attacker, prover board.Color) (*plan.Plan, int) {
	return o.plans[attacker][prover], plan.Unlimited.Nodes
}

func (o *onePosition) Table(p *plan.Plan, node plan.Index) *kernel.Table {
	return o.runner.Stored(p, schedule.Task{Node: node})
}

func (o *onePosition) Solve(attacker board.Color, next *plan.Plan) error {
	if err := o.runner.Solve(o.Context(), next, plan.Index(len(o.plans[attacker][next.Prover].Nodes))); err != nil {
		return err
	}
	o.plans[attacker][next.Prover] = next
	if r := (reader{Plan: next, proofs: o}); r.shows(&start(&next.Claim, o.goal.Boards[attacker])[0]) {
		o.shown, o.goal.Open[attacker] = append(o.shown, [2]board.Color{attacker, next.Prover}), false
		o.goal.Open[attacker.Other()] = o.goal.Open[attacker.Other()] && next.Prover == board.Black
	}
	return nil
}

func (o *onePosition) run(most time.Duration) *Policy {
	p := New(o, NewEngines(o.runner.Threads))
	for p.Step(o.Context(), plan.Cost(most)) {
		if p.Obstacle != nil && !errors.Is(p.Obstacle, schedule.ErrMemory) {
			o.Fatal(p.Obstacle)
		}
	}
	return p
}

func TestTheWorkGoesToTheClaimThatHolds(t *testing.T) {
	for fen, want := range map[string][][2]board.Color{
		"8/8/6k1/8/2P2K1p/1P6/P7/8 w":    {{board.White, board.White}},
		"8/p7/1p6/2p2k1P/8/6K1/8/8 b":    {{board.Black, board.White}},
		"8/8/4p3/5np1/8/2k4K/7N/8 w":     {{board.White, board.Black}, {board.Black, board.Black}},
		"8/8/6p1/6Kp/5P2/3b2P1/4k2P/8 b": {{board.Black, board.White}},
	} {
		o := newPosition(t, fen, 2)
		p := o.run(5 * time.Second)
		slices.SortFunc(o.shown, func(a, b [2]board.Color) int { return int(a[0]) - int(b[0]) })
		var useful plan.Cost
		for _, claim := range o.shown {
			useful += o.plans[claim[0]][claim[1]].Cost
		}
		all := o.plans[0][0].Cost + o.plans[0][1].Cost + o.plans[1][0].Cost + o.plans[1][1].Cost
		if !reflect.DeepEqual(o.shown, want) || useful < all/2 {
			t.Errorf("%s: %v are shown with %v of %v solved, after %v; want %v", fen, o.shown, time.Duration(useful), time.Duration(all), time.Duration(p.Spent), want)
		}
	}
}

func TestPlansDoNotDependOnThreads(t *testing.T) {
	var nodes [2][]plan.Node
	for i, threads := range []int{1, 3} {
		o := newPosition(t, "8/5pp1/4k2p/p7/P3K3/6PP/5P2/8 w", threads)
		o.run(150 * time.Millisecond)
		for _, p := range slices.Concat(o.plans[0][:], o.plans[1][:]) {
			nodes[i] = append(nodes[i], p.Nodes...)
		}
	}
	if len(nodes[0]) < 200 || !reflect.DeepEqual(nodes[0], nodes[1]) {
		t.Errorf("one thread lays out %d nodes, which are too few or not the %d of three", len(nodes[0]), len(nodes[1]))
	}
}

// Free, each of these slices would have millions of rows.
func TestConfinementBringsInFourPieces(t *testing.T) {
	o := newPosition(t, "6k1/1r3ppp/8/8/8/8/r4PPP/3RR1K1 w", 2)
	o.run(5 * time.Second)
	p := o.plans[board.White][board.White]
	if len(o.shown) != 1 || o.shown[0] != [2]board.Color{board.White, board.White} || !p.Nodes[p.Root()].IsConfined() {
		t.Errorf("%v are shown, want White's mate on the back rank", o.shown)
	}
}

func TestEachRungIncludesTheOneBefore(t *testing.T) {
	for _, fen := range []string{"8/8/6k1/8/2P2K1p/1P6/P7/8 w", "8/5pk1/6p1/1R2K2p/r6P/8/8/8 w", "r7/8/8/3b1k2/4R3/4KP2/8/8 w", "6k1/1r3ppp/8/8/8/8/r4PPP/3RR1K1 w"} {
		for _, p := range newPosition(t, fen, 1).plans[board.Black] {
			rungs := ladderFor(&p.Claim).rungs
			widens := slices.IsSortedFunc(rungs, func(a, b rung) int { return int(a.width) - int(b.width) })
			frees := slices.IsSortedFunc(rungs, func(a, b rung) int { return a.squares - b.squares })
			if !widens || !frees || rungs[len(rungs)-1] != (rung{width: ThreePieces, squares: allSquares}) {
				t.Errorf("%s: %v's rungs are %v", fen, p.Prover, rungs)
			}
		}
	}
}

func TestWidthsGrowToTheCompletePlan(t *testing.T) {
	for _, p := range newPosition(t, "7k/8/8/1p6/8/8/6P1/KN6 w", 1).plans[board.White] {
		var last *plan.Plan
		for width := Pawns; width <= ThreePieces; width++ {
			next, err := width.Plan(t.Context(), p.Claim, plan.Unlimited)
			if err != nil || last != nil && next.Cost < last.Cost || next.Nodes[next.Root()].Partial != (width < ThreePieces) {
				t.Fatalf("%v's plan of width %d costs less than the last, or is complete when it should not be (%v)", p.Prover, width, err)
			}
			last = next
		}
	}
}

// White promotes first, but Black's pawn is on its seventh rank by then. Only a queen that moves can stop it.
func TestRacesLetANewQueenMove(t *testing.T) {
	for _, races := range []bool{false, true} {
		o := newPosition(t, "N7/K6P/8/8/8/4p3/5k2/8 w", 2)
		empty := o.plans[board.White][board.White]
		p, err := empty.Extend(t.Context(), &byWidth{rung{Horizon, allSquares, races}, rules{Claim: &empty.Claim}}, plan.Unlimited, empty.Start)
		if err == nil {
			err = o.Solve(board.White, p)
		}
		if won := len(o.shown) == 1; err != nil || won != races {
			t.Errorf("with races %v the win is shown: %v (%v)", races, won, err)
		}
	}
}
