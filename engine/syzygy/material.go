package syzygy

import (
	"strings"

	"chesslab/engine/board"
)

// maxMen is the most men that a table can have.
const maxMen = 7

// A material counts the men of each colour and role, in four bits each.
type material uint64

const colorBits = 32

// one is the material of a single man.
func one(man board.Piece) material { return 1 << (colorBits*uint(man.Color) + 4*uint(man.Role)) }

func materialOf(p *board.Position) (m material) {
	for role := board.Pawn; role <= board.King; role++ {
		white, black := material(p.Pieces(board.White, role).Count()), material(p.Pieces(board.Black, role).Count())
		m += (white | black<<colorBits) << (4 * role)
	}
	return m
}

// parseMaterial reads a name such as "KRPvKR", in any letter case.
func parseMaterial(name string) (m material, ok bool) {
	white, black, _ := strings.Cut(strings.ToUpper(name), "V")
	letters := white + strings.ToLower(black)
	for _, letter := range []byte(letters) {
		man, ok := board.ParsePiece(letter)
		if !ok {
			return 0, false
		}
		m += one(man)
	}
	return m, len(letters) > 2 && len(letters) <= maxMen && m.of(board.White, board.King) == 1 && m.of(board.Black, board.King) == 1
}

func (m material) of(color board.Color, role board.Role) int {
	return int(m / one(board.Piece{Color: color, Role: role}) & 15)
}

func (m material) swapped() material { return m<<colorBits | m>>colorBits }

func (m material) count() (men int) {
	for ; m != 0; m >>= 4 {
		men += int(m & 15)
	}
	return men
}

// singles counts the men that are the only one of their role and colour.
func (m material) singles() (men int) {
	for ; m != 0; m >>= 4 {
		if m&15 == 1 {
			men++
		}
	}
	return men
}

// sidesWithPawns is 0, 1 or 2.
func (m material) sidesWithPawns() int {
	return min(m.of(board.White, board.Pawn), 1) + min(m.of(board.Black, board.Pawn), 1)
}
