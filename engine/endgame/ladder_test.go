package endgame

import (
	"math"
	"math/rand/v2"
	"reflect"
	"testing"
	"time"

	"chesslab/engine/board"
	"chesslab/engine/endgame/internal/kernel"
	"chesslab/engine/endgame/internal/plan"
	"chesslab/engine/endgame/internal/schedule"
	"chesslab/engine/endgame/internal/slice"
)

// randomEnding has six to eight men, with pawns near the middle so that its full solve is quick.
func randomEnding(random *rand.Rand) board.Position {
	men := [...]string{"KPPkpp", "KPPPkpp", "KPPPkppp", "KNPkpp", "KBPPkpp", "KRPkpp"}[random.IntN(6)]
	for {
		setup := board.Setup{Turn: board.Color(random.IntN(2)), MoveNumber: 1}
		for _, letter := range []byte(men) {
			man, _ := board.ParsePiece(letter)
			square := board.Square(random.IntN(64))
			if man.Role == board.Pawn {
				square = board.SquareAt(random.IntN(5), 2+random.IntN(4))
			}
			setup.Put(square, man)
		}
		if pos, err := setup.Validate(); err == nil && pos.Occupied().Count() == len(men) {
			return pos
		}
	}
}

// fullPlan follows every move up to the horizon, with nothing on demand. It is nil if that takes long.
func fullPlan(t *testing.T, v *view, c claim) *plan.Plan {
	rules := plan.Rules{Start: v.spotsFor(c.attacker, c.prover())[0].Slice, Prover: c.prover(), Rung: plan.Horizon}
	p, err := plan.Build(t.Context(), rules, plan.Budget{Cost: plan.Cost(150 * time.Millisecond), Nodes: math.MaxInt32})
	if err != nil {
		return nil
	}
	return p
}

func openSolver(t *testing.T, config Config) *Solver {
	t.Helper()
	solver, err := Open(config)
	if err != nil {
		t.Fatal(err)
	}
	t.Cleanup(func() { solver.Close() })
	return solver
}

// byDemands asks a question of a ladder that has no rungs to climb but the first.
func byDemands(t *testing.T, solver *Solver, v *view, attacker board.Color, most plan.Cost) (*target, *ladder) {
	l := withoutRungs(t, solver, v, attacker)
	l.climb([]*ladder{l}, most, func() {})
	return l.targets[0], l
}

func withoutRungs(t *testing.T, solver *Solver, v *view, attacker board.Color) *ladder {
	q := solver.inquire(t.Context(), Request{}, slice.Limits{})
	root := &target{view: v, enough: Adjudicated}
	q.proofs = nil
	l := q.newLadders(root, []*target{root})[attacker]
	for i := range l.bounds {
		b := &l.bounds[i]
		if b.next = plan.Rungs; b.proof == nil {
			p, _ := plan.Build(t.Context(), b.rules, plan.Budget{Cost: math.MaxInt64, Nodes: math.MaxInt32})
			l.accept(b, q.solve(p, attacker).Plan)
		}
	}
	return l
}

func TestTwoScoutsFindTheSameOnAnyThreads(t *testing.T) {
	pos, err := board.ParseFEN("8/5pp1/4k2p/p7/P3K3/6PP/5P2/8 w")
	if err != nil {
		t.Fatal(err)
	}
	var plans [2][2][]plan.Node
	for i, threads := range []int{1, 3} {
		l := withoutRungs(t, openSolver(t, Config{Threads: threads}), viewOf(pos), board.White)
		l.spent = plan.Cost(700 * time.Millisecond) // so that both go out from the first round
		l.climb([]*ladder{l}, plan.Cost(900*time.Millisecond), func() {})
		for prover, b := range l.bounds {
			plans[i][prover] = b.proof.Nodes
		}
	}
	if n := len(plans[0][board.White]) + len(plans[0][board.Black]); n < 200 || !reflect.DeepEqual(plans[0], plans[1]) {
		t.Errorf("one thread lays out %d nodes, which are too few or not those of three", n)
	}
}

func TestDemandsNeverContradictTheFullSolve(t *testing.T) {
	solver, wanted := openSolver(t, Config{}), 40
	if testing.Short() {
		wanted = 2
	}
	random := rand.New(rand.NewPCG(4, 0))
	for compared := 0; compared < wanted; {
		v, attacker := viewOf(randomEnding(random)), board.Color(random.IntN(2))
		if fullPlan(t, v, claim{attacker, true}) == nil {
			continue
		}
		root, l := byDemands(t, solver, v, attacker, plan.Cost(100*time.Millisecond))
		for _, wins := range []bool{true, false} {
			opposite := claim{attacker, !wins}
			full := fullPlan(t, v, opposite)
			if root.basis(claim{attacker, wins}) == unshown || full == nil {
				continue
			}
			var k knowledge
			if l.solve(full, attacker).read(&k, v, l.table); k.basis(opposite) != unshown {
				t.Errorf("%s: %s The full solve says yes, and the ladder no.", v.position().FEN(), opposite.question())
			}
			compared++
		}
	}
}

// Every table of a plan must be a bound, and not just at the position that it was made for.
func TestRevisedTablesAreBounds(t *testing.T) {
	if testing.Short() {
		t.Skip("too slow with -short")
	}
	solver, random := openSolver(t, Config{}), rand.New(rand.NewPCG(5, 0))
	var compared, pastHorizon int
	for _, fen := range []string{
		"7K/8/k1P5/7p/8/8/8/8 w", "8/8/8/p7/k7/8/6P1/1K6 w", "8/8/1KP5/3r4/8/8/8/k7 w", "8/1K6/7P/8/8/2p5/1k6/8 w", "8/8/8/8/1p6/k7/2P5/3K4 w",
	} {
		pos, err := board.ParseFEN(fen)
		if err != nil {
			t.Fatal(err)
		}
		for attacker := board.White; attacker <= board.Black; attacker++ {
			_, l := byDemands(t, solver, viewOf(pos), attacker, plan.Cost(time.Second))
			for _, b := range l.bounds {
				for i := range b.proof.Nodes {
					if node := &b.proof.Nodes[i]; node.Slice.Span == slice.Whole {
						n := compareSamples(t, l, b.proof.Plan, plan.Index(i), random)
						if compared += n; node.Slice.PastHorizon() {
							pastHorizon += n
						}
					}
				}
			}
		}
	}
	if compared < 10_000 || pastHorizon < 1000 {
		t.Errorf("only %d positions were compared, %d of them past the horizon", compared, pastHorizon)
	}
}

// compareSamples checks what a node shows of random positions against exact tables, and counts them.
func compareSamples(t *testing.T, l *ladder, p *plan.Plan, node plan.Index, random *rand.Rand) (compared int) {
	s, table := p.Nodes[node].Slice, l.table(p, schedule.Task{Node: node})
	layout := s.Layout(&p.Limits)
	places := layout.AppendPlacements(nil)
	var exact *proof
	for range 200 {
		spot := slice.Spot{
			Slice: s, At: places[random.IntN(len(places))], Turn: board.Color(random.IntN(2)),
			Kings: [2]board.Square{board.Square(random.IntN(64)), board.Square(random.IntN(64))},
		}
		setup := spot.Setup()
		pos, err := setup.Validate()
		// A wild piece also checks as a knight, so some legal positions are not in its tables.
		if err != nil || pos.Occupied().Count() != 2+s.Count()+s.Fixed().Count() || s.Wild != 0 {
			continue
		}
		cell, _ := kernel.CellOf(&spot, &p.Limits)
		if table.Wins(cell) != (p.Prover == board.White) {
			continue
		}
		v := viewOf(pos)
		if exact == nil {
			exact = l.solve(l.widePlan(v, claim{board.White, true}, nil), board.White)
		}
		var k knowledge
		if exact.read(&k, v, l.table); k.basis(claim{board.White, p.Prover == board.White}) != Proven {
			t.Errorf("%s: a plan wrongly shows %v's claim", pos.FEN(), p.Prover)
		}
		compared++
	}
	return compared
}

func TestAPlanInTheCacheSparesTheSearch(t *testing.T) {
	pos, err := board.ParseFEN("8/8/8/p7/k7/8/6P1/1K6 w")
	if err != nil {
		t.Fatal(err)
	}
	config := Config{CacheDir: t.TempDir()}
	want, first := byDemands(t, openSolver(t, config), viewOf(pos), board.White, plan.Cost(5*time.Second))
	first.searched += worthKeeping
	first.keepPlans()
	got, second := byDemands(t, openSolver(t, config), viewOf(pos), board.White, plan.Cost(5*time.Second))
	if !want.settles(board.White, Adjudicated) || got.value() != want.value() || second.scouts != nil {
		t.Errorf("%+v at first, and then %+v after a search of %v", want.value(), got.value(), time.Duration(second.searched))
	}
}
