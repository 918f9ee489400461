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
		if trial%5 < 2 {
			after = bytes.Repeat([]byte("enough for the quick way"), 25)
		}
		if rest, ok := Unpack(&back, append(packed, after...)); !ok || back != *row || !bytes.Equal(rest, after) {
			t.Fatalf("trial %d: unpacked: %v, the same: %v, left over: %q", trial, ok, back == *row, rest)
		}
		if _, ok := Unpack(new(Row), packed[:rng.IntN(len(packed))]); ok {
			t.Fatalf("trial %d: a row that was cut short is unpacked", trial)
		}
	}
}

func TestUnpackingAgreesWithItsTwinOnAnyBytes(t *testing.T) {
	rng := rand.New(rand.NewPCG(7, 8))
	for trial := range 2000 {
		filled := rng.Uint64() | 1<<rng.IntN(64)
		differing, noise := filled&(rng.Uint64()>>rng.IntN(65)), rng.Uint64
		if trial == 0 { // the longest row that there can be
			filled, differing, noise = ^uint64(0), ^uint64(0), func() uint64 { return ^uint64(0) }
		}
		data := order.AppendUint64(order.AppendUint64(nil, filled), differing)
		for len(data) < mostPacked {
			data = order.AppendUint64(data, noise())
		}
		var got, want Row
		rest, ok := Unpack(&got, data)
		if left, _ := unpackGo(&want, data, board.Bitboard(filled)); !ok || got != want || len(rest) != len(left) {
			t.Fatalf("trial %d: unpacked: %v, the same: %v, %d bytes left and by the twin %d", trial, ok, got == want, len(rest), len(left))
		}
		if order.PutUint64(data[8:], ^filled); ^filled != 0 {
			if _, ok := Unpack(new(Row), data); ok {
				t.Fatalf("trial %d: a row whose empty lanes differ is unpacked", trial)
			}
		}
	}
}
