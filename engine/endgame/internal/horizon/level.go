package horizon

import (
	"slices"

	"chesslab/engine/board"
	"chesslab/engine/endgame/internal/rows"
	"chesslab/engine/endgame/internal/slice"
)

// IsLevel reports whether Black, which is to hold, has a queen against just a piece and a minor
// piece. That is a draw unless its king is cornered, or hemmed in by several pawns of its own.
func IsLevel(s *slice.Slice) bool {
	isMinor := func(p slice.Piece) bool { return p.Color() == board.White && p.Role() <= board.Bishop }
	return s.Prover == board.Black && (s.Queen != 0 || s.MovingQueen() != slice.Nobody) &&
		s.Pawns[board.White] == 0 && s.Pawns[board.Black].Count() <= 1 &&
		s.CountOf(board.White)+s.Wild.Count() == 2 && slices.ContainsFunc(s.Pieces[:s.Count()], isMinor)
}

// isClose reports whether Black has too little to hold with a cornered king: it
// is level, or is less than a clear lead ahead of a queen.
func isClose(s *slice.Slice) bool {
	white := s.PieceWorth(board.White)
	return s.Prover == board.Black && white > slice.WorthOf(board.Rook) && s.PieceWorth(board.Black)-white < clearLead
}

// uncornered holds the placings in which Black's king is not cornered. It is so on
// the edge two steps from White's, and on the edge in or next to a corner three steps from it.
var uncornered = func() (row rows.Row) {
	const ranks, files = board.Rank1 | board.Rank8, board.FileA | board.FileH
	corners := (ranks&files | rows.Around(ranks&files)) & (ranks | files)
	for king := range board.NoSquare {
		row[king] = ^(rows.Around(board.KingAttacks(king))&(ranks|files) | withinThreeSteps(king)&corners)
	}
	return row
}()
