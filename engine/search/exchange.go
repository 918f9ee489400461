package search

import "chesslab/engine/board"

// worth is what each man counts for in an exchange.
var worth = [...]Score{board.Pawn: 100, board.Knight: 330, board.Bishop: 330, board.Rook: 520, board.Queen: 980, board.King: 10_000}

// gain is the material that a move wins at once.
func gain(pos *board.Position, move board.Move) (sum Score) {
	if move.Promotion != board.NoPromotion {
		sum = worth[move.Promotion] - worth[board.Pawn]
	}
	if pos.IsCapture(move) {
		sum += worth[roleAt(pos, move.To)] // en passant finds the zero Role, a pawn
	}
	return sum
}

// exchange is the material that a move wins once both sides have taken on its square for as long
// as that pays, each with its cheapest man: the static exchange evaluation. It ignores pins.
func exchange(pos *board.Position, move board.Move) Score {
	var gains [33]Score
	gains[0] = gain(pos, move)
	to, occupied := move.To, pos.Occupied()&^move.From.Bitboard()
	steppers := board.KnightAttacks(to)&pos.ByRole(board.Knight) | board.KingAttacks(to)&pos.ByRole(board.King) |
		board.PawnAttacks(board.White, to)&pos.Pieces(board.Black, board.Pawn) | board.PawnAttacks(board.Black, to)&pos.Pieces(board.White, board.Pawn)
	queens := pos.ByRole(board.Queen)
	standing, side, n := max(roleAt(pos, move.From), move.Promotion), pos.Turn().Other(), 0
	for ; n+1 < len(gains); side = side.Other() {
		sliders := board.BishopAttacks(to, occupied)&(pos.ByRole(board.Bishop)|queens) | board.RookAttacks(to, occupied)&(pos.ByRole(board.Rook)|queens)
		takers := (steppers | sliders) & occupied & pos.ByColor(side)
		if takers == 0 {
			break
		}
		n++
		gains[n] = worth[standing] - gains[n-1]
		for standing = board.Pawn; takers&pos.ByRole(standing) == 0; {
			standing++
		}
		occupied &^= (takers & pos.ByRole(standing)).First().Bitboard()
	}
	for ; n > 0; n-- {
		gains[n-1] = min(gains[n-1], -gains[n])
	}
	return gains[0]
}

// appendCaptures appends the captures, but for en passant, and the promotions to a queen. Some
// may leave the king in check. It is several times quicker than sifting the legal moves.
func appendCaptures(moves []board.Move, pos *board.Position) []board.Move {
	side, occupied := pos.Turn(), pos.Occupied()
	seventh := board.Rank1 << (8 * (6 ^ 7*int(side)))
	for role := board.Pawn; role <= board.King; role++ {
		for rest := pos.Pieces(side, role); rest != 0; rest &= rest - 1 {
			move := board.Move{From: rest.First()}
			targets := board.Attacks(board.Piece{Color: side, Role: role}, move.From, occupied) & pos.ByColor(side.Other())
			if role == board.Pawn && seventh.Has(move.From) {
				move.Promotion = board.Queen
				targets |= board.SquareAt(move.From.File(), 7^7*int(side)).Bitboard() &^ occupied
			}
			for ; targets != 0; targets &= targets - 1 {
				move.To = targets.First()
				moves = append(moves, move)
			}
		}
	}
	return moves
}
