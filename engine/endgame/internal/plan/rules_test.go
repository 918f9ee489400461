package plan

import (
	"testing"

	"chesslab/engine/board"
	"chesslab/engine/endgame/internal/slice"
)

// A queen that froze on a barred square could not thaw when the rook takes the other one, and that capture was lost.
func TestNoQueenFreezesOnABarredSquare(t *testing.T) {
	pos, err := board.ParseFEN("8/1P5p/8/8/8/8/r6k/1Q1K4 w")
	if err != nil {
		t.Fatal(err)
	}
	for _, barred := range []board.Bitboard{0, board.Rank8} {
		rules := Rules{Start: slice.Spots(&pos, board.White)[0].Slice, Rung: Horizon}
		rules.Limits[board.White][board.Queen] = barred
		p, err := Build(t.Context(), rules, unlimited)
		if err != nil {
			t.Fatal(err)
		}
		var frozen board.Bitboard
		for i := range p.Nodes {
			frozen |= p.Nodes[i].Slice.Queen
		}
		if (frozen&board.Rank8 == 0) != (barred != 0) {
			t.Errorf("with %#x barred, queens freeze on %#x", barred, frozen)
		}
	}
}

// A plan is sound only if it follows every move of the opponent's, and a promotion as a wild piece or as all four.
func TestPlansFollowEveryOpposingMove(t *testing.T) {
	pos, err := board.ParseFEN("7k/1P6/8/8/3q4/5p2/Q7/K7 w")
	if err != nil {
		t.Fatal(err)
	}
	for prover := board.White; prover <= board.Black; prover++ {
		for rung := Forcing; rung < Rungs; rung++ {
			for _, races := range []bool{false, true} {
				p, err := Build(t.Context(), Rules{Start: slice.Spots(&pos, prover)[0].Slice, Prover: prover, Rung: rung, Races: races}, unlimited)
				if err != nil {
					t.Fatal(err)
				}
				checkOpposingMoves(t, p)
			}
		}
	}
}

func checkOpposingMoves(t *testing.T, p *Plan) {
	t.Helper()
	for i := range p.Nodes {
		s, opponent := &p.Nodes[i].Slice, p.Prover.Other()
		if s.Hopeless() || !s.Moves(opponent) {
			continue
		}
		for _, exit := range s.AppendExits(nil, opponent, &p.Limits) {
			ways := 0
			for _, edge := range p.Edges(Index(i)) {
				if exit.Origins = edge.Exit.Origins; edge.Exit != exit {
					continue
				}
				if ways++; !exit.Promotes || p.Nodes[edge.Child].Slice.Wild.Has(exit.To) {
					ways = len(promotions)
				}
			}
			if ways != len(promotions) {
				t.Fatalf("rung %d, races %v: %+v is not fully followed from %+v", p.Rung, p.Races, exit, *s)
			}
		}
	}
}
