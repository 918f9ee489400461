package board

import (
	"cmp"
	"errors"
	"fmt"
	"strings"
)

// In Crazyhouse a man that is taken goes into the taker's hand, and may be dropped on an empty
// square in place of a move. Position.marked holds the promoted men, which go back to being pawns.
var crazyhouse = rules{
	title: "Crazyhouse", key: "crazyhouse",
	extraMoves: drops,
	play:       playCrazyhouse,
	checkMen:   checkTwoSets,
	readFEN:    readHands,
	writeFEN:   writeHands,
}

// InHand is how many men of a role a side can drop in Crazyhouse, and otherwise 0.
func (p *Position) InHand(c Color, r Role) int {
	if r == King {
		return 0
	}
	return p.tallies[c&1].of(r)
}

func (p *Position) canDrop(role Role, to Square) bool {
	return p.InHand(p.turn, role) > 0 && !p.Occupied().Has(to) && (role != Pawn || !backRanks.Has(to)) &&
		p.threats(p.King(p.turn), p.turn, p.ByColor(p.turn.Other()), p.Occupied()|to.bit()) == 0
}

func drops(p Position) (moves []Move) {
	for role := range King {
		for to := range NoSquare {
			if p.canDrop(role, to) {
				moves = append(moves, Move{to, to, role})
			}
		}
	}
	return moves
}

func playCrazyhouse(p Position, m Move) Position {
	if m.isDrop() {
		p.tallies[p.turn] -= one(m.Promotion)
		p.put(m.To, Piece{p.turn, m.Promotion})
		p.endTurn(false)
		return p
	}
	if victim := p.victim(p.roleAt(m.From), m.To); victim&p.marked != 0 {
		p.tallies[p.turn] += one(Pawn)
	} else if victim != 0 {
		p.tallies[p.turn] += one(p.roleAt(victim.First()))
	}
	promoted := p.marked.Has(m.From) || m.Promotion != NoPromotion
	if p.marked &^= m.From.bit() | m.To.bit(); promoted {
		p.marked |= m.To.bit()
	}
	return p.playAsUsual(m)
}

func checkTwoSets(s *Setup) error {
	men := s.Occupied().Count()
	for role := range King {
		men += s.tallies[White].of(role) + s.tallies[Black].of(role)
	}
	if men > 32 {
		return fmt.Errorf("there are %d men on the board and in hand", men)
	}
	return cmp.Or(s.checkKings(White, Black), s.checkPawnRanks(White, Black))
}

// readHands reads the men in hand, which follow the board in brackets or as a ninth rank, and
// the ~ after each promoted man.
func readHands(s *Setup, fields []string) ([]string, error) {
	placement, hands, _ := strings.Cut(strings.TrimSuffix(fields[0], "]"), "[")
	if last := strings.LastIndexByte(placement, '/'); strings.Count(placement, "/") == 8 {
		placement, hands = placement[:last], placement[last+1:]+hands
	}
	if len(hands) > 30 {
		return nil, errors.New("there are more than 30 men in hand")
	}
	for _, letter := range []byte(strings.Trim(hands, "-")) {
		piece, ok := ParsePiece(letter)
		if !ok || piece.Role == King {
			return nil, fmt.Errorf("%q cannot be in hand", letter)
		}
		s.tallies[piece.Color] += one(piece.Role)
	}
	for i, square := range squaresOf(placement) {
		if strings.HasPrefix(placement[i+1:], "~") {
			s.promoted |= square.Bitboard()
		}
	}
	fields[0] = strings.ReplaceAll(placement, "~", "")
	return fields, nil
}

func writeHands(s *Setup, fields []string) []string {
	var text strings.Builder
	for i, square := range squaresOf(fields[0]) {
		if text.WriteByte(fields[0][i]); s.promoted.Has(square) {
			text.WriteByte('~')
		}
	}
	text.WriteByte('[')
	for c, hand := range s.tallies {
		for role := range King {
			text.WriteString(strings.Repeat(string(Piece{Color(c), role}.Letter()), hand.of(role)))
		}
	}
	fields[0] = text.String() + "]"
	return fields
}

// squaresOf gives, for each byte of a FEN's board, the square of the man that it names, or NoSquare.
func squaresOf(placement string) []Square {
	squares, passed := make([]Square, len(placement)), 0
	for i, c := range []byte(placement) {
		squares[i] = NoSquare
		if _, ok := ParsePiece(c); ok && passed < 64 {
			squares[i] = Square(passed ^ 56)
			passed++
		} else if c-'1' < 8 {
			passed += int(c - '0')
		}
	}
	return squares
}
