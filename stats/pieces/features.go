package pieces

import "chesslab/engine/board"

// MaxPlies is the length of the longest game that is used.
const MaxPlies = 1000

// The differences that describe a position, each White's count less Black's.
// The first five are indexed by [board.Role].
const (
	materialCounts = 5
	passedCounts   = 4
	allCounts      = materialCounts + passedCounts
)

var countNames = [allCounts]string{
	"pawn", "knight", "bishop", "rook", "queen", "passed234", "passed5", "passed6", "passed7",
}

// features is all that the models know of one position, in one word. From the
// lowest bit: nine differences of 5 bits, the material left (8), whether the
// position is quiet (1), and the ply (10).
type features uint64

const (
	countBits  = 5
	leftShift  = allCounts * countBits
	quietShift = leftShift + 8
	plyShift   = quietShift + 1

	maxDifference = 1<<(countBits-1) - 1
	maxLeft       = 255

	materialMask features = 1<<(materialCounts*countBits) - 1
	// absent stands for a snapshot that the game is too short to have.
	absent features = 1<<64 - 1
)

func (f features) difference(count int) int {
	return int(int64(f) << ((64 - countBits - countBits*uint(count)) & 63) >> (64 - countBits))
}

// left is the material of both sides at 1, 3, 3, 5 and 9: 78 at the start.
func (f features) left() int { return int(f >> leftShift & maxLeft) }

// quiet reports that neither of the next two plies is a capture.
func (f features) quiet() bool { return f>>quietShift&1 != 0 }

func (f features) ply() int { return int(f >> plyShift) }

// The functions below return one field. Join them with |.

func differenceField(count, difference int) features {
	return features(difference) & (1<<countBits - 1) << (countBits * count)
}

func leftField(left int) features { return features(min(left, maxLeft)) << leftShift }

func plyField(ply int) features { return features(ply) << plyShift }

const quietField features = 1 << quietShift

var classicalWorth = [materialCounts]int{1, 3, 3, 5, 9}

// material returns the five differences and the material left.
func material(p *board.Position) features {
	var f features
	left := 0
	for role, worth := range classicalWorth {
		white, black := p.Pieces(board.White, board.Role(role)).Count(), p.Pieces(board.Black, board.Role(role)).Count()
		f |= differenceField(role, white-black)
		left += worth * (white + black)
	}
	return f | leftField(left)
}

// passedRanks groups the ranks as each side counts them: 2 to 4, 5, 6 and 7.
var passedRanks = [passedCounts][2]board.Bitboard{
	{0xffffff << 8, 0xffffff << 32},
	{board.Rank1 << 32, board.Rank1 << 24},
	{board.Rank1 << 40, board.Rank1 << 16},
	{board.Rank1 << 48, board.Rank1 << 8},
}

// passedPawns returns the differences in pawns that have no enemy pawn ahead of
// them, on their own file or the next.
func passedPawns(p *board.Position) features {
	white, black := p.Pieces(board.White, board.Pawn), p.Pieces(board.Black, board.Pawn)
	aheadOfWhite, aheadOfBlack := withNeighbours(white)<<8, withNeighbours(black)>>8
	for shift := 8; shift < 64; shift *= 2 {
		aheadOfWhite |= aheadOfWhite << shift
		aheadOfBlack |= aheadOfBlack >> shift
	}
	white, black = white&^aheadOfBlack, black&^aheadOfWhite
	var f features
	for i, ranks := range passedRanks {
		f |= differenceField(materialCounts+i, (white&ranks[board.White]).Count()-(black&ranks[board.Black]).Count())
	}
	return f
}

func withNeighbours(b board.Bitboard) board.Bitboard {
	return b | (b&^board.FileA)>>1 | (b&^board.FileH)<<1
}
