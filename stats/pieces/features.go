package pieces

import "chesslab/engine/board"

// MaxPlies is the length of the longest game that is used.
const MaxPlies = 1000

// features is all that the models know of one position. It has a byte for each of twelve
// differences, White's count less Black's, then one for the material left, one for flags, and two
// for the ply. The zero value stands for a snapshot that the game is too short to have.
type features struct{ low, high uint64 }

// A slot is the place of one difference. The first five are those of the roles.
type slot uint8

const (
	maxDifference = 64
	maxLeft       = 255

	leftShift = 32
	plyShift  = 48
)

// The flags.
const (
	isPresent = 1 << (40 + iota)
	// isQuiet says that neither of the next two plies is a capture.
	isQuiet
	// lacksPair says that the bishop pair was not recorded.
	lacksPair
)

func (f features) difference(s slot) int {
	if s < 8 {
		return int(int8(f.low >> (8 * s & 63)))
	}
	return int(int8(f.high >> (8 * s & 63)))
}

// set fills a slot that is empty.
func (f *features) set(s slot, difference int) {
	if field := uint64(uint8(difference)) << (8 * s & 63); s < 8 {
		f.low |= field
	} else {
		f.high |= field
	}
}

func (f features) has(flag uint64) bool { return f.high&flag != 0 }

// left is the material on the board at 1, 3, 3, 5 and 9: 78 at the usual start.
func (f features) left() int { return int(f.high >> leftShift & maxLeft) }

func (f features) ply() int { return int(f.high >> plyShift) }

// at returns the features with a ply, where they had none.
func (f features) at(ply int) features { return features{f.low, f.high | uint64(ply)<<plyShift} }

// snapshot returns differences as those of a snapshot.
func (f features) snapshot(ply, left int, quiet bool) features {
	if f.high |= isPresent | uint64(min(left, maxLeft))<<leftShift; quiet {
		f.high |= isQuiet
	}
	return f.at(ply)
}

func (f features) and(mask features) features { return features{f.low & mask.low, f.high & mask.high} }

func (f features) or(other features) features {
	return features{f.low | other.low, f.high | other.high}
}

// countMen returns the differences in the five roles, and the material left.
func countMen(p *board.Position) (f features, left int) {
	for role := range board.King {
		white, black := p.Pieces(board.White, role).Count(), p.Pieces(board.Black, role).Count()
		f.low |= uint64(uint8(white-black)) << (8 * role)
		left += role.Worth() * (white + black)
	}
	return f, left
}

// hasPair is 1 if a side has a bishop on each colour of square, and otherwise 0.
func hasPair(p *board.Position, c board.Color) int {
	if bishops := p.Pieces(c, board.Bishop); bishops&board.LightSquares != 0 && bishops&^board.LightSquares != 0 {
		return 1
	}
	return 0
}

// passedRanks groups the ranks as each side counts them: up to 4, 5, 6 and 7.
var passedRanks = [...][2]board.Bitboard{
	{0xffffffff, 0xffffffff << 32},
	{board.Rank1 << 32, board.Rank1 << 24},
	{board.Rank1 << 40, board.Rank1 << 16},
	{board.Rank1 << 48, board.Rank1 << 8},
}

// passedPawns returns the differences in pawns that have no enemy pawn ahead of
// them, on their own file or the next.
func passedPawns(p *board.Position) (f features) {
	white, black := p.Pieces(board.White, board.Pawn), p.Pieces(board.Black, board.Pawn)
	aheadOfWhite, aheadOfBlack := withNeighbours(white)<<8, withNeighbours(black)>>8
	for shift := 8; shift < 64; shift *= 2 {
		aheadOfWhite |= aheadOfWhite << shift
		aheadOfBlack |= aheadOfBlack >> shift
	}
	if white, black = white&^aheadOfBlack, black&^aheadOfWhite; white|black == 0 {
		return f
	}
	for i, ranks := range passedRanks {
		f.set(passedCounts[i].slot, (white&ranks[board.White]).Count()-(black&ranks[board.Black]).Count())
	}
	return f
}

func withNeighbours(b board.Bitboard) board.Bitboard {
	return b | (b&^board.FileA)>>1 | (b&^board.FileH)<<1
}
