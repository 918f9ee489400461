package tui

import "chesslab/tui/internal/piecestab"

// PiecesOptions says what the Piece values tab opens.
type PiecesOptions = piecestab.Options
