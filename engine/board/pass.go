package board

// Pass returns the position with the other side to move, as if the mover had done nothing.
// The mover must not be in check.
func (p *Position) Pass() Position {
	next := *p
	next.turn, next.enPassant = p.turn.Other(), NoSquare
	return next
}
