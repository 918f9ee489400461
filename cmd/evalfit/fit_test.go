package main

import (
	"fmt"
	"math/rand/v2"
	"os"
	"path/filepath"
	"strings"
	"testing"

	"chesslab/engine/board"
	"chesslab/engine/search/eval"
)

// TestAFitFindsWhatWasPlanted scores the positions of random games by material, with a dear knight.
func TestAFitFindsWhatWasPlanted(t *testing.T) {
	defer func(kept eval.Weights) { eval.Current = kept }(eval.Current)
	random := rand.New(rand.NewPCG(1, 1))
	planted := func(pos *board.Position) int {
		return 100 * (pos.Lead(board.White) + pos.Pieces(board.White, board.Knight).Count() - pos.Pieces(board.Black, board.Knight).Count())
	}
	var positions []board.Position
	rows := "fen\tstockfish_cp\tbest\n"
	for len(positions) < 3000 {
		for pos, ply := board.Start(board.Standard), 0; ply < 60 && pos.Status() == board.Ongoing; ply++ {
			moves := pos.LegalMoves()
			if pos = pos.Play(moves[random.IntN(len(moves))]); ply > 20 && ply%3 == 0 {
				positions, rows = append(positions, pos), rows+fmt.Sprintf("%s\t%d\t-\n", pos.FEN(), planted(&pos))
			}
		}
	}
	miss := func() (mean int) {
		for i := range positions {
			miss := int(eval.Evaluate(&positions[i])) - planted(&positions[i])
			mean += max(miss, -miss)
		}
		return mean / len(positions)
	}
	path := filepath.Join(t.TempDir(), "positions.tsv")
	if err := os.WriteFile(path, []byte(rows), 0o600); err != nil {
		t.Fatal(err)
	}
	eval.Current = priors()
	before := miss()
	var out strings.Builder
	if err := run(t.Context(), []string{"fit", path}, &out); err != nil || !strings.Contains(out.String(), "\n\"Material\":") {
		t.Fatalf("%v: %.200s", err, &out)
	}
	if after := miss(); after > before/2 {
		t.Errorf("the mean miss went from %d to %d", before, after)
	}
}
