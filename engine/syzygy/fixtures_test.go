package syzygy

import (
	"flag"
	"math/rand/v2"
	"os"
	"path/filepath"
	"slices"
	"testing"

	"chesslab/assets/testdata/refdata"
	"chesslab/engine/board"
)

// The folder testdata/three holds tables of all endings of three men, made by this file.
const fixtures = "testdata/three"

var remake = flag.Bool("remake", false, "solve the endings of three men, which takes minutes, and write them to "+fixtures)

// arrange puts men on squares, and reports whether that is legal.
func arrange(men []board.Piece, squares []board.Square, turn board.Color) (board.Position, bool) {
	setup := board.Setup{Turn: turn}
	for i, man := range men {
		setup.Put(squares[i], man)
	}
	p, err := setup.Validate()
	return p, err == nil && p.Occupied().Count() == len(men)
}

func randomPosition(random *rand.Rand, men []board.Piece) board.Position {
	for {
		squares := make([]board.Square, len(men))
		for i := range squares {
			squares[i] = board.Square(random.IntN(64))
		}
		if p, ok := arrange(men, squares, board.Color(random.IntN(2))); ok {
			return p
		}
	}
}

// solveWins adds White's wins among some positions, with their DTZ, going back a ply at a time.
// Those that their zeroing moves lead to must be there already.
func solveWins(wins map[board.Position]int, open []board.Position) {
	for plies := range 41 {
		open = slices.DeleteFunc(open, func(p board.Position) bool {
			wonInTime := func(m board.Move) bool {
				next := p.Play(m)
				after, won := wins[next.Key()]
				return won && plies > 0 && (zeroes(&p, m) || after < plies)
			}
			moves := p.LegalMoves()
			won := slices.ContainsFunc(moves, wonInTime)
			if p.Turn() == board.Black {
				won = p.Status() != board.Stalemate && !slices.ContainsFunc(moves, func(m board.Move) bool { return !wonInTime(m) })
			}
			if won {
				wins[p] = plies
			}
			return won
		})
	}
}

// draftOf fills a file's parts with the values that some positions have.
func draftOf(k kind, letters string, positions []board.Position, value func(*board.Position) (int, bool)) *draft {
	_, all := piecesOf(letters)
	l := layout{men: all, sides: 2 - int(k)}
	values := map[*part][]int{}
	for i := range l.sides * (1 + 3*all.sidesWithPawns()) {
		l.parts = append(l.parts, part{encoding: encodingOf(letters, i/l.sides)})
	}
	for i := range l.parts {
		values[&l.parts[i]] = slices.Repeat([]int{-1}, int(l.parts[i].length))
	}
	for _, p := range positions {
		if stored, ok := value(&p); ok {
			part, v := l.find(&p, all)
			values[part][part.indexOf(v)] = stored
		}
	}
	d := &draft{kind: k, men: letters}
	for i := range l.parts {
		list, last := values[&l.parts[i]], 0
		for i := range list {
			if list[i] < 0 {
				list[i] = last // any value will do
			}
			last = list[i]
		}
		d.parts = append(d.parts, pack(list))
		d.parts[i].flags = winsInPlies
	}
	return d
}

func TestRemakeFixtures(t *testing.T) {
	if !*remake {
		t.Skip("needs -remake")
	}
	wins := map[board.Position]int{}
	for _, letter := range []string{"Q", "R", "B", "N", "P"} {
		men, _ := piecesOf(letter + "Kk")
		var positions []board.Position
		for i := 1<<19 - 1; i >= 0; i-- {
			squares := []board.Square{board.Square(i >> 13), board.Square(i >> 7 & 63), board.Square(i >> 1 & 63)}
			if p, ok := arrange(men, squares, board.Color(i&1)); ok {
				positions = append(positions, p)
			}
		}
		if letter != "P" {
			solveWins(wins, slices.Clone(positions))
		}
		for rank := 6; rank > 0 && letter == "P"; rank-- {
			solveWins(wins, slices.DeleteFunc(slices.Clone(positions), func(p board.Position) bool { return p.ByRole(board.Pawn).First().Rank() != rank }))
		}
		for k, value := range [kinds]func(*board.Position) (int, bool){
			func(p *board.Position) (int, bool) {
				if _, won := wins[*p]; won {
					return 4 - 4*int(p.Turn()), true
				}
				return 2, true
			},
			func(p *board.Position) (int, bool) { return wins[*p] - 1, wins[*p] > 0 && p.Turn() == board.White },
		} {
			write(t, filepath.Join(fixtures, "K"+letter+"vK."+extensions[k]), draftOf(kind(k), letter+"Kk", positions, value).bytes())
		}
	}
}

func write(t testing.TB, path string, data []byte) {
	t.Helper()
	if err := os.WriteFile(path, data, 0o644); err != nil {
		t.Fatal(err)
	}
}

// threeMen draws positions of all endings of three men, in both colours.
func threeMen(count int) (positions []board.Position) {
	random := rand.New(rand.NewPCG(3, 0))
	for i := range count {
		men, _ := piecesOf("Kk" + "QRBNPPqrbnpp"[i%12:][:1])
		positions = append(positions, randomPosition(random, men))
	}
	return positions
}

func TestFixturesAgreeWithDeMan(t *testing.T) {
	ours, his := open(t, fixtures), open(t, refdata.Path(t, "syzygy"))
	for _, p := range threeMen(6000) {
		exact, err := ours.DTZ(&p)
		if got, _ := his.DTZ(&p); err != nil || exact.Rounded || !got.admits(exact.Plies) {
			t.Fatalf("%s: %v, %v against %v", p.FEN(), exact, err, got)
		}
	}
}

func (d DTZ) admits(plies int) bool {
	return plies == d.Plies || d.Rounded && plies*plies > d.Plies*d.Plies && (plies-d.Plies)*(plies-d.Plies) == 1
}
