package explain

import (
	"context"
	"fmt"
	"math/rand/v2"
	"strings"
	"testing"

	"chesslab/engine/answer"
	"chesslab/engine/answer/answertest"
	"chesslab/engine/board"
	"chesslab/engine/movetree"
	"chesslab/engine/syzygy"
)

func readStudy(t testing.TB, pgn string) *movetree.Game {
	t.Helper()
	entries, err := movetree.Index(pgn)
	if err != nil {
		t.Fatal(err)
	}
	game, err := entries[0].Game()
	if err != nil {
		t.Fatal(err)
	}
	return game
}

func checkGame(ctx context.Context, t *testing.T, sources *answer.Sources, game *movetree.Game) Check {
	t.Helper()
	study, err := NewStudy(game)
	if err != nil {
		t.Fatal(err)
	}
	c, err := study.Check(ctx, sources, answer.Request{}, 0)
	if err != nil {
		t.Fatal(err)
	}
	return c
}

func describeFlaws(c Check) string {
	var lines []string
	for _, line := range c.Lines {
		var words []string
		for _, f := range line.Flaws {
			words = append(words, fmt.Sprint(movetree.Number(f.At.Parent().Position()), new(f.At.Parent().Position()).SAN(f.Move), " ", f.Kind))
		}
		lines = append(lines, strings.Join(words, ", "))
	}
	return strings.Join(lines, " | ")
}

func TestCheck(t *testing.T) {
	const keySquares = `[FEN "5k2/8/8/8/8/2P5/8/3K4 w"] `
	sources := answertest.Sources(t)
	for name, c := range map[string]struct {
		pgn, flaws   string
		holds, sound Truth
		slow         bool
	}{
		"Barbier and Saavedra": {
			`[FEN "8/8/1KP5/3r4/8/8/8/k7 w"] 1. c7 Rd6+ 2. Kb5 Rd5+ 3. Kb4 Rd4+ 4. Kb3 Rd3+ 5. Kc2 Rd4 6. c8=R Ra4 7. Kb3 1-0`,
			"3.Kb6 waste-of-time, 4.Kc3 minor-dual, 4.Kb5 waste-of-time, 6.Kb3 waste-of-time, 6.Kc3 waste-of-time", True, True, true,
		},
		"Réti": {
			`[FEN "7K/8/k1P5/7p/8/8/8/8 w"] 1. Kg7 h4 (1... Kb6 {main} 2. Kf6 h4 3. Ke5) (1... Ka7 2. Kg8) 2. Kf6 Kb6 (2... h3 {<main>} 3. Ke6) 3. Ke5 1/2-1/2`,
			" |  | 3.Ke7 dual", True, False, true,
		},
		"only moves":           {keySquares + `1. Kc2 Ke7 2. Kb3 1-0`, "", True, True, false},
		"a line that fails":    {keySquares + `1. Kd2 Kg7 2. Kd3 1-0`, "1.Kc2 fails, 1...Ke7 bust", True, False, false},
		"a draw that is a win": {keySquares + `[Stipulation "="] 1. Kc2 *`, "1.Kc1 cook, 1.Ke1 cook, 1.Kd2 cook, 1.Ke2 cook, 1.c4 cook", False, False, false},
		"no win":               {`[FEN "8/8/4k3/8/4K3/4P3/8/8 w"] 1. Kd4 Kd6 1-0`, "", False, False, false},
		"a cook":               {`[FEN "4k3/8/4K3/4P3/8/8/8/8 w"] 1. Kd6 1-0`, "1.Kf6 cook", True, False, false},
		"Black to win":         {`[FEN "3k4/8/2p5/8/8/8/8/5K2 b"] 1... Kc7 2. Ke2 Kb6 *`, "", True, True, false},
	} {
		if c.slow && testing.Short() {
			continue
		}
		got := checkGame(t.Context(), t, sources, readStudy(t, c.pgn))
		if flaws := describeFlaws(got); flaws != c.flaws || got.Holds() != c.holds || got.Sound() != c.sound {
			t.Errorf("%s: holds %v, sound %v, with %q", name, got.Holds(), got.Sound(), flaws)
		}
	}
}

func TestWhatIsNotDecidedIsNotCalledSound(t *testing.T) {
	c := checkGame(t.Context(), t, answertest.Sources(t), readStudy(t, "1. e4 e5 1-0"))
	if c.Holds() != Open || c.Sound() != Open || c.Count(Undecided) != 19 {
		t.Errorf("holds %v, sound %v, with %s", c.Holds(), c.Sound(), describeFlaws(c))
	}
}

func TestOneUndecidedMoveLeavesSoundnessOpen(t *testing.T) {
	c := Check{Stipulation: Stipulation{board.White, true}, Lines: []MainLine{{Holds: True}}}
	c.Value.Result = white
	for kind, want := range map[Kind]Truth{MinorDual: True, Undecided: Open, Dual: False} {
		if c.Lines[0].Flaws = []Flaw{{Kind: kind}}; c.Sound() != want {
			t.Errorf("with one %v, sound is %v", kind, c.Sound())
		}
	}
}

func TestADetourThatCirclesEscapesOnlyInADrawingStudy(t *testing.T) {
	for _, wins := range []bool{true, false} {
		first, second := new(detourNode), new(detourNode)
		first.next, second.next = []*detourNode{second}, []*detourNode{first}
		d := detour{checker: &checker{Stipulation: Stipulation{board.White, wins}}, first: first}
		if d.isForced() != wins {
			t.Errorf("with Wins %v, the way back is forced: %v", wins, !wins)
		}
	}
}

func TestStipulation(t *testing.T) {
	for tags, want := range map[string]Stipulation{
		`[Stipulation "Draw"]`: {board.White, false}, `[Stipulation "+"] [Result "1/2-1/2"]`: {board.White, true}, `[Result "0-1"]`: {board.Black, true},
		`[Stipulation "Black to play and draw"]`: {board.Black, false}, `[Stipulation "#2"] [Result "1-0"]`: {board.White, true},
	} {
		if got, given := stipulationOf(readStudy(t, tags+" 1. e4")); !given || got != want {
			t.Errorf("%s: got %v, want %v", tags, got, want)
		}
	}
}

// The oracle works out, over every placing of the kings and with Syzygy's results, where White
// can win without ever touching the main line. A move is a dual just if it leads there.
func TestDualsAreToldFromDetoursAsAFullAnalysisDoes(t *testing.T) {
	if testing.Short() {
		t.Skip("slow under the race detector")
	}
	oracle, err := syzygy.Open("../syzygy/testdata/three")
	if err != nil {
		t.Fatal(err)
	}
	defer oracle.Close()
	isWon := func(p board.Position) bool {
		wdl, _ := oracle.WDL(&p)
		return wdl != syzygy.Draw
	}
	random, sources, seen := rand.New(rand.NewPCG(3, 4)), answertest.Sources(t), map[bool]int{}
	for studies := 0; studies < 12; {
		var men board.Setup
		pawn := board.SquareAt(1+random.IntN(6), 1+random.IntN(2))
		men.Put(pawn, board.Piece{Color: board.White, Role: board.Pawn})
		men.Put(pawn+board.Square(random.IntN(18)), board.Piece{Color: board.White, Role: board.King})
		men.Put(pawn+board.Square(16+random.IntN(18)), board.Piece{Color: board.Black, Role: board.King})
		start, err := men.Validate()
		if err != nil || start.Occupied().Count() < 3 || !isWon(start) {
			continue
		}
		game := movetree.New(start)
		game.SetTag("Result", "1-0")
		inLine := map[board.Position]bool{}
		for node := game.Root; ; {
			p := node.Position()
			inLine[p.Key()] = true
			// The kings keep close, and White keeps the win.
			var best board.Move
			least := 1 << 20
			for _, move := range p.LegalMoves() {
				after := p.Play(move)
				white, black := after.King(board.White), after.King(board.Black)
				files, ranks := white.File()-black.File(), white.Rank()-black.Rank()
				if cost := 8*(files*files+ranks*ranks) + random.IntN(8); cost < least && isWon(after) && !inLine[after.Key()] && after.ByRole(board.Pawn) == p.ByRole(board.Pawn) {
					best, least = move, cost
				}
			}
			if best == (board.Move{}) || len(node.Path()) > 8 {
				break
			}
			node = node.Play(best)
		}
		if game.Root.Next() == nil {
			continue
		}
		studies++
		escapes := escapesFrom(game.Root.Position(), inLine, isWon)
		for _, flaw := range checkGame(t.Context(), t, sources, game).Lines[0].Flaws {
			after := new(new(flaw.At.Parent().Position()).Play(flaw.Move)).Key()
			want, known := escapes[after]
			if seen[want || !known]++; (flaw.Kind == Cook || flaw.Kind == Dual) != (want || !known) {
				t.Errorf("%s: %v in place of %s is called a %v", game.PGN(), flaw.Move, flaw.At.Label(), flaw.Kind)
			}
		}
	}
	if seen[true] < 5 || seen[false] < 5 {
		t.Errorf("%d duals and %d detours show too little", seen[true], seen[false])
	}
}

// escapesFrom has the won positions that king moves reach, and for each whether White gets to a winning pawn move outside a line.
func escapesFrom(start board.Position, line map[board.Position]bool, isWon func(board.Position) bool) map[board.Position]bool {
	escapes, next := map[board.Position]bool{start.Key(): false}, map[board.Position][]board.Position{}
	for queue := []board.Position{start.Key()}; len(queue) > 0; queue = queue[1:] {
		p := queue[0]
		for _, move := range p.LegalMoves() {
			after := new(p.Play(move)).Key()
			if _, known := escapes[after]; isWon(after) {
				if next[p] = append(next[p], after); !known && after.ByRole(board.Pawn) == start.ByRole(board.Pawn) {
					escapes[after], queue = false, append(queue, after)
				}
			}
		}
	}
	for changed := true; changed; {
		changed = false
		for p, escaped := range escapes {
			ways := 0
			for _, after := range next[p] {
				if free, known := escapes[after]; free || !known {
					ways++
				}
			}
			if !escaped && !line[p] && (ways == len(next[p]) || ways > 0 && p.Turn() == board.White) {
				escapes[p], changed = true, true
			}
		}
	}
	return escapes
}
