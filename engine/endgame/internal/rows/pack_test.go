package rows

import (
	"bytes"
	"math/rand/v2"
	"testing"

	"chesslab/engine/board"
)

func TestRowsComeBackFromTheirPacking(t *testing.T) {
	rng := rand.New(rand.NewPCG(5, 6))
	for trial := range 2000 {
		row := randomRow(rng)
		if trial%2 == 0 {
			// As in real tables, most lanes are like the one before.
			Fill(row, board.Bitboard(rng.Uint64()|rng.Uint64()), board.Bitboard(rng.Uint64()))
			row[rng.IntN(64)] &= board.Bitboard(rng.Uint64())
		}
		packed := AppendPacked(nil, row)
		var plain [mostPacked]byte
		if want := plain[:packGo(&plain, row)]; !bytes.Equal(packed, want) {
			t.Fatalf("trial %d: packed as %x, and by the twin as %x", trial, packed, want)
		}
		var back Row
		after := []byte("more of the table")[:trial%12]
		if rest, ok := Unpack(&back, append(packed, after...)); !ok || back != *row || !bytes.Equal(rest, after) {
			t.Fatalf("trial %d: unpacked: %v, the same: %v, left over: %q", trial, ok, back == *row, rest)
		}
		if _, ok := Unpack(new(Row), packed[:rng.IntN(len(packed))]); ok {
			t.Fatalf("trial %d: a row that was cut short is unpacked", trial)
		}
	}
}
