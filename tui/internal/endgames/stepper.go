package endgames

import (
	"slices"
	"time"

	"chesslab/engine/answer"
	"chesslab/engine/board"
	"chesslab/engine/endgame"
	"chesslab/engine/review"
	"chesslab/tui/internal/action"
	"chesslab/tui/internal/control"
)

const autoplayPause = 700 * time.Millisecond

// The stepper moves through the tree and along the best line. A step that needs a move which
// the sources have yet to give is owed, and taken as soon as it can be.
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
	keys := table.Keys()
	i := slices.IndexFunc(keys, func(key action.Key) bool { return slices.Contains(key.Keys(), "left") })
	sideways := keys[i]
	keys[i] = action.Pair("H", "L", "scroll the columns", func(step int) { sideways.Do(sideways.Ways()[(step+1)/2]) }).Quietly().When(sideways.Enabled())
	return slices.DeleteFunc(keys, func(key action.Key) bool { return slices.Contains(key.Keys(), "home") })
}

func (s *stepper) halt() {
	if s.stopTimer != nil {
		s.stopTimer()
	}
	s.owed, s.owedLine, s.stopTimer = 0, false, nil
}

// step follows the tree, and past its end the best line.
func (s *stepper) step(direction int) {
	at := s.book.at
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
	switch at := s.book.at; {
	case direction < 0:
		s.goTo(s.book.game.Root)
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
		f := s.analyst.found()
		move, known := f.best()
		switch {
		case !known && s.analyst.job.Running() && !f.finished:
			return
		case !known:
			s.halt()
			s.env.Notify("%s", s.whyNoMove(f))
		case s.owedLine && len(f.Line.Moves) > 0:
			s.owed, s.owedLine = 0, false
			review.AddLine(s.book.game.Sequel(s.book.at), f.Line)
			s.book.edits++
			s.extend(f.Line.Moves, false)
			s.recordLine(f)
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

// recordLine gives the positions of the line that ends at the current one its result, which best play under the Laws keeps.
func (s *stepper) recordLine(f *finding) {
	if strategy := s.analyst.request.Strategy; len(strategy[board.White])+len(strategy[board.Black]) > 0 {
		return
	}
	path := s.book.at.Path()
	for _, node := range path[len(path)-len(f.Line.Moves):] {
		s.book.record(node, answer.Value{Value: endgame.Value{Result: f.UnderLaws()}})
	}
}

func (s *stepper) whyNoMove(f *finding) string {
	if f.Position.Status() != board.Ongoing {
		return "The game is over."
	}
	return "No best move is known here."
}

func (s *stepper) autoplay() {
	s.stopTimer = s.env.After(autoplayPause, s.autoplay)
	if ending := answer.Game(s.book.at.Positions()).Ending(); ending != "" && s.book.at.Next() == nil {
		s.halt()
		s.env.Notify("The line ends by %s.", ending)
	} else if s.owed == 0 {
		s.step(1)
	}
}
