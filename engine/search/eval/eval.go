// Package eval scores a position without searching. The score is a sum of weighted terms, blended
// between the middlegame and the ending, times a factor for how drawish the material is.
//
// The weights are fitted to Stockfish's scores, so 100 means about an even chance of a win.
package eval

import "chesslab/engine/board"

// Centipawns is an advantage for White.
type Centipawns int32

// FullPhase is the phase with all the pieces on the board.
const FullPhase = 24

// A Term is a weight, and how many more times it counts for White than for Black.
type Term struct {
	Weight *Weight
	Count  int32
}

// A Factor is the shares that make up a side's factor, should it lead. Each counts once.
type Factor []*Share

// An Account is the parts of an evaluation, for fitting the weights.
type Account struct {
	Terms   []Term
	Phase   int32
	Factors [2]Factor
}

// Evaluate scores a position of standard chess.
func Evaluate(pos *board.Position) Centipawns {
	e := evaluation{pos: pos}
	sum := e.sum()
	leader := board.White
	if sum < 0 {
		leader = board.Black
	}
	return Centipawns(sum*e.factor(leader)/Whole + e.mopUp(leader)*sign(leader))
}

// Explain lists the parts of a position's evaluation.
func Explain(pos *board.Position) Account {
	e := evaluation{pos: pos, account: new(Account)}
	e.sum()
	e.factor(board.White)
	e.factor(board.Black)
	e.account.Phase = e.phase()
	return *e.account
}

// An evaluation is the work on one position.
type evaluation struct {
	pos     *board.Position
	account *Account // nil unless it is asked for
	// totals holds each side's two sums in the halves of a word, so that one addition serves both.
	totals [2]int64

	attacks [2][6]board.Bitboard // by side and role
	all     [2]board.Bitboard
	passers [2]board.Bitboard
}

func sign(side board.Color) int32 { return 1 - 2*int32(side) }

// add counts a weight some times for a side.
func (e *evaluation) add(side board.Color, w *Weight, times int) {
	e.totals[side&1] += (int64(w[0]) + int64(w[1])<<32) * int64(times)
	if e.account != nil {
		e.account.Terms = append(e.account.Terms, Term{w, int32(times) * sign(side)})
	}
}

func (e *evaluation) sum() int32 {
	pos := e.pos
	for side := range board.Color(2) {
		e.attacks[side][board.Pawn] = pawnAttacks(side, pos.Pieces(side, board.Pawn))
		e.attacks[side][board.King] = board.KingAttacks(pos.King(side))
	}
	for side := range board.Color(2) {
		e.pieces(side)
	}
	var queens [2]int
	for side := range board.Color(2) {
		e.pawns(side)
		queens[side] = e.passedPawns(side)
		e.king(side)
		e.threats(side)
	}
	for side, ply := range queens {
		if ply < queens[side^1]-1 {
			e.add(board.Color(side), &Current.Unstoppable[1], 1)
		}
	}
	e.add(pos.Turn(), &Current.Tempo, 1)
	total, phase := e.totals[board.White]-e.totals[board.Black], e.phase()
	return (int32(total)*phase + int32((total+1<<31)>>32)*(FullPhase-phase)) / FullPhase
}

func (e *evaluation) phase() int32 {
	pos := e.pos
	minors := pos.ByRole(board.Knight) | pos.ByRole(board.Bishop)
	return int32(min(minors.Count()+2*pos.ByRole(board.Rook).Count()+4*pos.ByRole(board.Queen).Count(), FullPhase))
}

func (e *evaluation) place(side board.Color, role board.Role, square board.Square) {
	e.add(side, &Current.Placement[role][(4*rankOf(side, square)+min(square.File(), 7-square.File()))&31], 1)
}

// pieces scores a side's material and pieces, and notes what they attack.
func (e *evaluation) pieces(side board.Color) {
	pos, w, other := e.pos, &Current, side.Other()&1
	side &= 1
	pawns, occupied, king := pos.Pieces(side, board.Pawn), pos.Occupied(), pos.King(other)
	safe := ^(pawns | pos.Pieces(side, board.King) | e.attacks[other][board.Pawn])
	e.add(side, &w.Material[board.Pawn], pawns.Count())
	e.add(side, &w.WithPawns[board.Pawn], pawns.Count()*pawns.Count()/2)
	e.all[side] = e.attacks[side][board.Pawn] | e.attacks[side][board.King]
	pressure := 0
	for role := board.Knight; role <= board.Queen; role++ {
		for rest := pos.Pieces(side, role); rest != 0; rest &= rest - 1 {
			square := rest.First()
			attacks := board.Attacks(board.Piece{Role: role}, square, occupied)
			e.attacks[side][role] |= attacks
			pressure += (attacks & board.KingAttacks(king)).Count()
			mobility := (attacks & safe).Count()
			if role == board.Queen {
				mobility /= 2
			}
			e.add(side, &w.Material[role], 1)
			e.add(side, &w.WithPawns[role], pawns.Count())
			e.add(side, &w.Mobility[role][min(mobility, 13)], 1)
			e.place(side, role, square)
			e.post(side, role, square)
		}
		e.all[side] |= e.attacks[side][role]
	}
	if bishops := pos.Pieces(side, board.Bishop); bishops&board.LightSquares != 0 && bishops&^board.LightSquares != 0 {
		e.add(side, &w.BishopPair, 1)
	}
	if pressure > 0 {
		e.add(side, &w.KingAttack[min(pos.Pieces(side, board.Queen).Count(), 1)][min(pressure, 7)], 1)
	}
}

// post scores how a piece stands among the pawns.
func (e *evaluation) post(side board.Color, role board.Role, square board.Square) {
	pos, w := e.pos, &Current
	own, others := pos.Pieces(side, board.Pawn), pos.Pieces(side.Other(), board.Pawn)
	if file := board.FileA << square.File(); role == board.Rook && file&own == 0 {
		e.add(side, &w.RookFile[1-min((file&others).Count(), 1)], 1)
	}
	if role == board.Bishop {
		same, blocked := own&colourOf(square), ahead(side.Other(), pos.Occupied())
		e.add(side, &w.BadBishop[0], (same &^ blocked).Count())
		e.add(side, &w.BadBishop[1], (same & blocked).Count())
	}
	if role <= board.Bishop && rankOf(side, square) >= 3 && e.attacks[side&1][board.Pawn].Has(square) &&
		frontSpan[side&1][square&63]&^frontFile[side&1][square&63]&others == 0 {
		e.add(side, &w.Outpost[role-board.Knight], 1)
	}
}

// king scores a king's shelter while there are pieces, and its activity once there are few.
func (e *evaluation) king(side board.Color) {
	pos, w, other := e.pos, &Current, side.Other()&1
	side &= 1
	king, pawns := pos.King(side), pos.Pieces(side, board.Pawn)
	e.place(side, board.King, king)
	for i, targets := range [2]board.Bitboard{pawns, pos.Pieces(other, board.Pawn) &^ e.attacks[other][board.Pawn]} {
		if targets != 0 {
			e.add(side, &w.KingToPawns[i][nearest(king, targets)], 1)
		}
	}
	around := e.attacks[side][board.King]
	e.add(side, &w.KingFreedom[(around&^(e.all[other]|pos.ByColor(side))).Count()], 1)
	if pos.Pieces(other, board.Queen)|pos.Pieces(other, board.Rook) == 0 {
		return
	}
	e.add(side, &w.Shelter[min(((around|ahead(side, around))&frontSpan[side][king&63]&pawns).Count(), 3)], 1)
	safe := ^(e.all[side] | pos.ByColor(other))
	slanted, straight := board.BishopAttacks(king, pos.Occupied()), board.RookAttacks(king, pos.Occupied())
	for role, checks := range [...]board.Bitboard{board.Knight: board.KnightAttacks(king), slanted, straight, slanted | straight} {
		if checks&safe&e.attacks[other][role] != 0 {
			e.add(other, &w.SafeCheck[role], 1)
		}
	}
}

// threats scores the men that a side could take with profit.
func (e *evaluation) threats(side board.Color) {
	pos, other := e.pos, side.Other()&1
	side &= 1
	attacks, w := &e.attacks[side], &Current.Threat[1^side^pos.Turn()&1]
	victims := pos.ByColor(other) &^ pos.ByRole(board.King) & e.all[side]
	queens := pos.ByRole(board.Queen)
	cheaper := (attacks[board.Knight]|attacks[board.Bishop])&(pos.ByRole(board.Rook)|queens) | attacks[board.Rook]&queens
	for kind, threatened := range [...]board.Bitboard{attacks[board.Pawn], cheaper, ^e.all[other]} {
		for rest := victims & threatened; rest != 0; rest &= rest - 1 {
			victim, _ := pos.PieceAt(rest.First())
			e.add(side, &w[kind][victim.Role], 1)
		}
	}
}
