package syzygy

import (
	"math/bits"
	"math/rand/v2"
	"os"
	"path/filepath"
	"runtime"
	"slices"
	"testing"

	"chesslab/engine/board"
)

func TestLengths(t *testing.T) {
	lengthOf := func(letters string) (sum index) {
		for column := range 4 {
			sum += encodingOf(letters, column).length
		}
		return sum
	}
	for _, c := range [][2]index{
		{encodingOf("KkQRBnr", 0).length, 31332 * 61 * 60 * 59 * 58},
		{encodingOf("KkNNNNN", 0).length, 462 * 6471002},
		{encodingOf("KkRRbbb", 0).length, 462 * 1891 * 34220},
		{encodingOf("PPPKk", 0).length, 5201 * 61 * 60},
		{encodingOf("PPPKk", 3).length, 125 * 61 * 60},
		{encodingOf("ppPPPKk", 1).length, 180 * 15180 * 59 * 58},
		// Half of all sets of five pawns, and half of those whose two highest mirror each other.
		{lengthOf("PPPPPKk"), 902704 * 59 * 58},
		{index(kingPairs[0][board.D1]), 0},
		{index(kingPairs[6][board.C1]), 339},
		{index(kingPairs[6][board.C3]), 441},
		{index(kingPairs[9][board.H8]), 461},
	} {
		if c[0] != c[1] {
			t.Errorf("got %d, want %d", c[0], c[1])
		}
	}
}

// image is the least of a placing's mirror images, as a set of squares for each man.
func image(p *board.Position, men []board.Piece) (least [maxMen]board.Bitboard) {
	symmetries := 8
	if men[0].Role == board.Pawn {
		symmetries = 2
	}
	for symmetry := range symmetries {
		var sets [maxMen]board.Bitboard
		for i, man := range men {
			for s := range p.Pieces(man.Color, man.Role).Squares() {
				if s ^= board.Square(symmetry&1*7 | symmetry&2*28); symmetry >= 4 {
					s = board.SquareAt(s.Rank(), s.File())
				}
				sets[i] |= s.Bitboard()
			}
		}
		if symmetry == 0 || slices.Compare(sets[:], least[:]) < 0 {
			least = sets
		}
	}
	return least
}

// An index must lie within its part, and be shared only by mirror images. A fault would most
// likely mix up close placings, so the men walk, one at a time.
func TestIndexTellsPositionsApart(t *testing.T) {
	skipIfShort(t)
	random := rand.New(rand.NewPCG(7, 0))
	for _, letters := range []string{
		"KkQRBnr", "QkrKBBB", "KkNNNNN", "kKRRbbb", "KkQQrr", "NKkRRbb",
		"PPPPPKk", "ppPPPKk", "pPPPPkK", "PPppKk", "PPPKkrr", "PpKkQRb", "PPPPKkq",
	} {
		men, all := piecesOf(letters)
		l := layout{men: all, sides: 1}
		for column := range 4 {
			l.parts = append(l.parts, part{encoding: encodingOf(letters, column)})
		}
		type key struct {
			*part
			index
		}
		seen, highest := map[key][maxMen]board.Bitboard{}, 0.0
		for range 25 {
			start := randomPosition(random, men)
			for from := range start.Occupied().Squares() {
				for to := range (^start.Occupied()).Squares() {
					setup := start.Setup()
					man, _ := setup.PieceAt(from)
					setup.Remove(from)
					setup.Put(to, man)
					p, err := setup.Validate()
					if err != nil || all == all.swapped() && p.Turn() == board.Black {
						continue
					}
					part, v := l.find(&p, all)
					k, placing := key{part, part.indexOf(v)}, image(&p, men)
					if other, ok := seen[k]; k.index >= part.length || ok && other != placing {
						t.Fatalf("%s: index %d of %d is out of range or taken", p.FEN(), k.index, part.length)
					}
					seen[k], highest = placing, max(highest, float64(k.index)/float64(part.length))
				}
			}
		}
		if highest < 0.95 {
			t.Errorf("%s: the indices reach only %.2f of the length", letters, highest)
		}
	}
}

// All 1,712,304 sets of five pawns, of which those with the leader on files a to d fill the digits exactly.
func TestFiveLeadingPawnsFillTheirDigits(t *testing.T) {
	skipIfShort(t)
	var seen [4][]bool
	count := 0
	for column := range seen {
		seen[column] = make([]bool, leaderStarts[5][board.SquareAt(column, 7)])
		count += len(seen[column])
	}
	for set := uint64(31); set < 1<<pawnSquares; {
		pawns := board.Bitboard(set << 8)
		if lead := leader(pawns); lead.File() < 4 {
			digit := pawnsDigit(slices.AppendSeq([]board.Square{lead}, (pawns &^ lead.Bitboard()).Squares()))
			if seen[lead.File()][digit] {
				t.Fatalf("digit %d is taken twice", digit)
			}
			seen[lead.File()][digit], count = true, count-1
		}
		carried := set + set&-set // on to the next set of as many
		set = carried | (carried^set)>>(2+bits.TrailingZeros64(set))
	}
	if count != 0 {
		t.Errorf("%d digits are unused", count)
	}
}

// The file has 8 GB, nearly all of it a hole. Its part has 65,000 million values, and a wide map.
func TestSevenMenBeyondFourGigabytes(t *testing.T) {
	skipIfShort(t)
	if runtime.GOOS == "windows" || bits.UintSize < 64 {
		t.Skip("needs files with holes, and 64 bits")
	}
	const letters, perBlock = "KkQbRRR", 1 << 15
	men, all := piecesOf(letters)
	e := encodingOf(letters, 0)
	random := rand.New(rand.NewPCG(7, 7))
	text := runsOf(slices.Concat(slices.Repeat([]int{0}, 9*longestRun), slices.Repeat([]int{1}, longestRun)))
	p := draftPart{flags: mapped | wideMaps, maps: [4][]int{2: {7, 500}}, code: newCode(text), blockBits: 12, spanBits: 20}
	// The last block ends with a stretch of the sparse index, which then needs no spare ones.
	p.lengths = slices.Repeat([]int{perBlock}, int((e.length-1)>>p.spanBits+1)<<p.spanBits/perBlock)
	header := (&draft{kind: dtzKind, men: letters, parts: []draftPart{p}}).header()

	path := filepath.Join(t.TempDir(), "KQRRRvKB.rtbz")
	write(t, path, header)
	out, err := os.OpenFile(path, os.O_WRONLY, 0)
	if err != nil {
		t.Fatal(err)
	}
	defer out.Close()
	put := func(block int, data []byte) {
		if _, err := out.WriteAt(data, int64(len(header)+block<<p.blockBits)); err != nil {
			t.Fatal(err)
		}
	}
	put(len(p.lengths), make([]byte, checksumBytes))
	f := open(t, filepath.Dir(path)).files[dtzKind][all]
	if err := f.ready(); err != nil {
		t.Fatal(err)
	}
	farthest := 0
	for n := 0; ; n++ {
		pos := randomPosition(random, men)
		if pos.Turn() == board.Black {
			continue
		}
		if n >= 40 {
			if _, _, err := f.dtz(&pos, all, CursedWin); err == nil || farthest < 1<<32 {
				t.Errorf("a hole gives %v, and the farthest block was at %d", err, farthest)
			}
			return
		}
		i := int(e.indexOf(view{Position: &pos}))
		values := make([]int, perBlock)
		values[i%perBlock] = 1
		block, _, _ := p.code.fill(runsOf(values), p.blockBits)
		put(i/perBlock, block)
		farthest = max(farthest, i/perBlock<<p.blockBits)
		if got, _, err := f.dtz(&pos, all, CursedWin); err != nil || got != (DTZ{1101, true}) {
			t.Fatalf("%s: %v, %v", pos.FEN(), got, err)
		}
	}
}
