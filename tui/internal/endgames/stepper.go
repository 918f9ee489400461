package endgames

import (
	"time"

	"chesslab/engine/answer"
	"chesslab/engine/board"
	"chesslab/engine/movetree"
	"chesslab/tui/internal/action"
	"chesslab/tui/internal/control"
)

const autoplayPause = 700 * time.Millisecond

// The stepper moves through the tree and along the best line. A step whose move the sources have yet to
// give is kept, and taken as soon as it can be.
type stepper struct {
	*Tab
	owed      int
	owedLine  bool
	stopTimer func() // not nil while the line plays by itself
}

func (s *stepper) keys() []action.Key {
	return []action.Key{
		action.Horizontal("step", s.step).Doc("step along the notation; past its end, along the best line or the engine's"),
		action.New("space", "play the best move", s.playBest).Quietly(),
		action.Pair("home", "end", "go to the start or the end; at the end, add the whole best line", s.jump).Quietly(),
		action.New("p", "play the line by itself", s.autoplay).Quietly().When(s.stopTimer == nil),
		action.New("p", "pause", s.halt).When(s.stopTimer != nil),
	}
}

// rowKeys are a table's keys for a view in which left, right, home and end step through the moves.
func rowKeys(table *control.Table) []action.Key {
	return append(table.RowKeys(), table.ColumnKey("H", "L").Quietly())
}

func (s *stepper) halt() {
	if s.stopTimer != nil {
		s.stopTimer()
	}
	s.owed, s.owedLine, s.stopTimer = 0, false, nil
}

// step follows the tree, and past its end the best line.
func (s *stepper) step(direction int) {
	at := s.book.At
	switch {
	case direction < 0 && at.Parent() != nil:
		s.halt()
		s.goTo(at.Parent())
	case direction < 0:
		s.halt()
	case at.Next() != nil:
		s.goTo(at.Next())
	default:
		s.playBest()
	}
}

func (s *stepper) playBest() {
	s.owed++
	s.resume()
}

func (s *stepper) jump(direction int) {
	s.halt()
	switch at := s.book.At; {
	case direction < 0:
		s.goTo(s.book.Game.Root)
	case at.Next() != nil:
		s.goTo(at.End())
	default:
		s.owedLine = true
		s.resume()
	}
}

// resume takes the steps that are owed, as far as it can now.
func (s *stepper) resume() {
	for s.owed > 0 || s.owedLine {
		f := s.book.Found()
		move, known := f.Step()
		switch {
		case !known && s.analyst.job.Running() && !f.Finished:
			return
		case !known && f.Position.Status() != board.Ongoing:
			s.halt()
			s.env.Notify("The game is over.")
		case !known:
			s.halt()
			s.env.Notify("No best move is known here.")
		case s.owedLine && len(f.Line.Moves) > 0:
			s.owed, s.owedLine = 0, false
			strategy := s.analyst.request.Strategy
			s.book.AddLine(f.Answer, len(strategy[board.White])+len(strategy[board.Black]) == 0)
			s.refresh()
			s.env.Notify("End of the best line: %v", f.Line.End)
		case s.owedLine && f.Estimate != nil:
			s.owed, s.owedLine = 0, false
			s.extend(f.Estimate.Line, false)
			s.env.Notify("End of the engine's line")
		default:
			s.owed, s.owedLine = max(s.owed-1, 0), false
			s.extend([]board.Move{move}, false)
		}
	}
}

func (s *stepper) autoplay() {
	s.stopTimer = s.env.After(autoplayPause, s.autoplay)
	if ending := answer.Game(s.book.At.Positions()).Ending(); ending != "" && s.book.At.Next() == nil {
		s.halt()
		s.env.Notify("The line ends by %s.", ending)
	} else if s.owed == 0 {
		s.step(1)
	}
}

// goTo makes a node the current position.
func (t *Tab) goTo(node *movetree.Node) {
	t.book.At = node
	t.refresh()
}

// visit is goTo at the user's wish, which ends any stepping.
func (t *Tab) visit(node *movetree.Node) {
	t.stepper.halt()
	t.goTo(node)
}

// extend follows moves from the current position. If they are the user's own, those that are new count as unsaved.
func (t *Tab) extend(moves []board.Move, own bool) {
	if t.book.Extend(moves) && own {
		t.edited()
	}
	t.refresh()
}
