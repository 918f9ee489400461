package search_test

import (
	"context"
	"math/rand/v2"
	"slices"
	"strings"
	"testing"

	"chesslab/engine/board"
	"chesslab/engine/search"
)

// game reads a FEN, and moves in SAN after it.
func game(t testing.TB, fen string, moves ...string) []board.Position {
	t.Helper()
	pos, err := board.ParseFEN(fen)
	if err != nil {
		t.Fatal(err)
	}
	positions := []board.Position{pos}
	for _, san := range moves {
		if _, err := pos.PlaySAN([]byte(san)); err != nil {
			t.Fatal(err)
		}
		positions = append(positions, pos)
	}
	return positions
}

func best(t *testing.T, req search.Request) (san string, _ search.Score) {
	t.Helper()
	line := search.New(search.Config{Memory: 4 << 20}).Search(t.Context(), req).Lines[0]
	return req.Game[len(req.Game)-1].SAN(line.Moves[0]), line.Score
}

func TestKnownMoves(t *testing.T) {
	skipIfShort(t)
	for _, want := range []struct{ name, fen, move string }{
		{"Fine 70", "8/k7/3p4/p2P1p2/P2P1P2/8/8/K7 w", "Kb1"},
		{"Saavedra", "8/2P5/8/8/3r4/8/2K5/k7 w", "c8=R"},
		{"Réti", "7K/8/k1P5/7p/8/8/8/8 w", "Kg7"},
		{"the breakthrough", "8/ppp5/8/PPP5/8/8/8/5K1k w", "b6"},
		{"key squares", "5k2/8/8/8/8/2P5/8/3K4 w", "Kc2"},
		{"a smothered mate", "4r2k/6pp/7N/3Q4/8/8/6PP/6K1 w", "Qg8+"},
		{"Morphy's zugzwang", "kbK5/pp6/1P6/8/8/8/8/R7 w", "Ra6"},
		{"en passant", "8/8/8/8/Pp6/8/8/k5K1 b - a3", "bxa3"},
	} {
		if got, score := best(t, search.Request{Game: game(t, want.fen), Nodes: 400_000}); got != want.move {
			t.Errorf("%s: %s for %d, want %s", want.name, got, score, want.move)
		}
	}
}

func TestDrawsScoreAboutNothing(t *testing.T) {
	skipIfShort(t)
	for name, fen := range map[string]string{
		"the wrong bishop":  "7k/8/5K2/7P/8/3B4/8/8 w",
		"a rook's pawn":     "k7/8/1K6/P7/8/8/8/8 w",
		"a lone knight":     "8/8/4k3/7p/8/2N5/8/6K1 w",
		"two knights":       "8/8/4k3/8/8/2NN4/8/6K1 w",
		"opposite bishops":  "8/4k3/2b5/3p4/3P4/2B1P3/4K3/8 w",
		"rook against rook": "8/8/3k4/r7/8/8/3K4/7R w",
		"the 50 moves":      "8/8/8/4k3/8/8/8/R3K3 w - - 92 80",
	} {
		if _, score := best(t, search.Request{Game: game(t, fen), Nodes: 100_000}); max(score, -score) > 50 {
			t.Errorf("%s scores %d", name, score)
		}
	}
}

func TestARepetitionNeedsAThirdTime(t *testing.T) {
	const lost = "q6k/8/8/8/8/8/6PP/6NK w - - 0 1"
	moves := strings.Fields("Nf3 Kg8 Ng1 Kh8 Nf3 Kg8 Ng1 Kh8")
	if _, score := best(t, search.Request{Game: game(t, lost, moves[:4]...), Depth: 6}); score > -150 {
		t.Errorf("a second time scores %d", score)
	}
	if move, score := best(t, search.Request{Game: game(t, lost, moves...), Depth: 6}); move != "Nf3" || score != 0 {
		t.Errorf("a third time: %s for %d", move, score)
	}
}

func TestTablesAndBonusesSteer(t *testing.T) {
	start := game(t, "7k/8/8/8/8/8/P7/K7 w")
	onB1 := func(pos *board.Position, _ int) (search.Score, bool) {
		if pos.King(board.White) == board.B1 {
			return search.TableWin.For(pos.Turn()), true
		}
		return 0, true
	}
	if move, score := best(t, search.Request{Game: start, Depth: 5, Tables: onB1}); move != "Kb1" || score != search.TableWin-1 {
		t.Errorf("with tables: %s for %d", move, score)
	}
	moves := []board.Move{{From: board.A2, To: board.A4}, {From: board.A1, To: board.B2}}
	if move, _ := best(t, search.Request{Game: start, Depth: 8, Moves: moves, Bonus: []search.Score{0, 5000}}); move != "Kb2" {
		t.Errorf("with a bonus: %s", move)
	}
}

func TestMatesCountMoves(t *testing.T) {
	for plies, want := range map[int]int{1: 1, 3: 2, -2: -1, -4: -2} {
		if got, ok := search.MateScore(plies).MateIn(); !ok || got != want {
			t.Errorf("%d plies are %d moves, want %d", plies, got, want)
		}
	}
	if _, score := best(t, search.Request{Game: game(t, "k7/8/2K5/8/8/8/8/7R w")}); score != search.MateScore(3) {
		t.Errorf("a mate in two scores %d", score)
	}
}

// TestEveryMoveGetsALegalLine plays random games, and asks two threads that have no time for all moves' lines.
func TestEveryMoveGetsALegalLine(t *testing.T) {
	random, s := rand.New(rand.NewPCG(1, 2)), search.New(search.Config{Threads: 2})
	over, cancel := context.WithCancel(t.Context())
	cancel()
	played := game(t, "r3k2r/qqqqqqpp/8/8/8/8/QQQQQQPP/R3K2R w KQkq")
	for i := range 150 {
		pos := played[len(played)-1]
		legal, ctx := pos.LegalMoves(), []context.Context{over, t.Context()}[i%2]
		lines := s.Search(ctx, search.Request{Game: played, Lines: len(legal), Depth: 1 + min(i/21, 2)}).Lines
		if len(lines) != len(legal) || !slices.IsSortedFunc(lines, func(a, b search.Line) int { return int(b.Score - a.Score) }) {
			t.Fatalf("%s: %d moves, and %v", pos.FEN(), len(legal), lines)
		}
		for _, line := range lines {
			at := pos
			for _, move := range line.Moves {
				if !at.IsLegal(move) {
					t.Fatalf("%s: %v", pos.FEN(), line)
				}
				at = at.Play(move)
			}
		}
		if len(legal) == 0 || i == 20 {
			played = game(t, benchFENs[i%len(benchFENs)])
		} else {
			played = append(played, pos.Play(legal[random.IntN(len(legal))]))
		}
	}
}

// skipIfShort keeps the run under the race detector quick.
func skipIfShort(t *testing.T) {
	t.Helper()
	if testing.Short() {
		t.Skip("too slow with -short")
	}
}
