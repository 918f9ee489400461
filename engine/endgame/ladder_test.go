package endgame

import (
	"math"
	"math/rand/v2"
	"testing"
	"time"

	"chesslab/engine/board"
	"chesslab/engine/endgame/internal/plan"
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

func TestDemandsNeverContradictTheFullSolve(t *testing.T) {
	solver, err := Open(Config{})
	if err != nil {
		t.Fatal(err)
	}
	defer solver.Close()
	wanted := 40
	if testing.Short() {
		wanted = 2
	}
	random := rand.New(rand.NewPCG(4, 0))
	for compared := 0; compared < wanted; {
		v, attacker := viewOf(randomEnding(random)), board.Color(random.IntN(2))
		if fullPlan(t, v, claim{attacker, true}) == nil {
			continue
		}
		q := solver.inquire(t.Context(), Request{}, slice.Limits{})
		root := &target{view: v, enough: Adjudicated}
		l := q.newLadder(root, []*target{root}, attacker)
		// Without rungs to climb, the ladder has only its demands.
		for i := range l.bounds {
			b := &l.bounds[i]
			b.rules.Rung, b.next = plan.Rung(compared%2), plan.Rungs
			p, _ := l.build(b.rules, math.MaxInt64)
			l.attempt(b, p)
		}
		for more := true; more && l.wants(root, attacker); {
			more = l.meetDemands(math.MaxInt64) && l.spent < plan.Cost(100*time.Millisecond)
		}
		for _, wins := range []bool{true, false} {
			opposite := claim{attacker, !wins}
			full := fullPlan(t, v, opposite)
			if root.basis(claim{attacker, wins}) == unshown || full == nil {
				continue
			}
			var k knowledge
			if q.solve(full, attacker).read(&k, v, q.table); k.basis(opposite) != unshown {
				t.Errorf("%s: %s The full solve says yes, and the ladder no.", v.position().FEN(), opposite.question())
			}
			compared++
		}
	}
}
