package tui

import "chesslab/tui/internal/endgametab"

// EndgameOptions says what the Endgames tab opens, and how it solves.
type EndgameOptions = endgametab.Options
