package tui

import (
	"chesslab/stats/simulate"
	"chesslab/tui/internal/action"
	"chesslab/tui/internal/frame"
)

// pending stands for a tab that has yet to move to the frame.
type pending struct{ send func(simulate.Record) }

func (p pending) Views() []frame.View   { return []frame.View{p} }
func (pending) Keys() []action.Key      { return nil }
func (pending) Terms() []frame.Term     { return nil }
func (pending) Title() string           { return "" }
func (pending) View(_, _ int) string    { return "" }
func (pending) Receive(simulate.Record) {}
