package board

import (
	"cmp"
	"errors"
)

// In Horde, White has 36 pawns and no king, and loses with its last man. A pawn on the first rank
// may step twice, but cannot then be taken en passant: the move generator allows for such pawns.
var horde = rules{
	title: "Horde", key: "horde",
	start:     "rnbqkbnr/pppppppp/8/1PP2PP1/PPPPPPPP/PPPPPPPP/PPPPPPPP/PPPPPPPP w kq - 0 1",
	commoners: [2]bool{White: true},
	ending: func(p Position) Status {
		return p.statusIf(false, p.ByColor(White) == 0)
	},
	checkMen: func(s *Setup) error {
		switch {
		case s.Pieces(White, King) != 0:
			return errors.New("the horde has a king")
		case s.Pieces(White, Pawn)&Rank8 != 0:
			return errors.New("a pawn of the horde stands on the last rank")
		}
		return cmp.Or(s.checkKings(Black), s.checkArmies(Black))
	},
}
