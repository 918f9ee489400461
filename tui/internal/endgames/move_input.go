package endgames

import (
	"errors"
	"slices"
	"strings"

	"chesslab/engine/board"
	"chesslab/tui/internal/frame"
)

// A moveInput makes moves from two chosen squares, or from a drag between them.
type moveInput struct {
	holds   board.Bitboard
	over    board.Bitboard // the square that the man has been dragged to
	pressed bool           // on the man that was picked already
}

// attach shows the picked man on a scene's board, and gives it the mouse.
func (h *moveInput) attach(s *scene, env *frame.Env, p board.Position, play func(board.Move)) {
	if s.diagram.Picked = h.holds; h.holds != 0 && h.over&^h.holds != 0 {
		man, _ := p.PieceAt(h.holds.First())
		s.diagram.Men.Remove(h.holds.First())
		s.diagram.Men.Put(h.over.First(), man)
	}
	s.press = onBoard(func(square board.Square) {
		// The man stays picked until the release shows that this is no drag.
		if h.over, h.pressed = 0, h.holds.Has(square); !h.pressed {
			h.touch(env, p, square, play)
		}
	})
	s.drag = func(square board.Square) {
		if h.over = 0; square != board.NoSquare {
			h.over = square.Bitboard()
		}
	}
	s.release = func(square board.Square) {
		switch h.over = 0; {
		case h.holds == 0:
		case square == board.NoSquare, h.holds.Has(square) && h.pressed:
			h.holds = 0
		case !h.holds.Has(square):
			h.touch(env, p, square, play)
		}
	}
}

// moves returns the legal moves of the picked man.
func (h *moveInput) moves(p board.Position) []board.Move {
	return slices.DeleteFunc(p.LegalMoves(), func(m board.Move) bool { return !h.holds.Has(m.From) })
}

// touch picks a man up, or puts it down and calls play. It asks what a pawn becomes.
func (h *moveInput) touch(env *frame.Env, p board.Position, square board.Square, play func(board.Move)) {
	held := h.holds
	moves := slices.DeleteFunc(h.moves(p), func(m board.Move) bool { return m.To != square })
	h.holds = 0
	switch {
	case len(moves) == 1:
		play(moves[0])
	case len(moves) > 1:
		slices.SortFunc(moves, func(a, b board.Move) int { return int(b.Promotion) - int(a.Promotion) })
		choices := make([]frame.Choice, len(moves))
		for i, move := range moves {
			choices[i] = frame.Choice{Name: p.SAN(move), Detail: move.Promotion.String(), Do: func() { play(move) }}
		}
		env.Choose("Promote to", 0, choices...)
	case p.ByColor(p.Turn()).Has(square) && !held.Has(square):
		h.holds = square.Bitboard()
	case held != 0 && !held.Has(square):
		man, _ := p.PieceAt(held.First())
		env.Fail(errors.New("illegal move: the " + man.String() + " cannot go to " + square.String()))
	}
}

// suggestMoves lists the legal moves that start as typed, in an order that gives nothing away.
func suggestMoves(p board.Position) func(string) []frame.Choice {
	return func(text string) []frame.Choice {
		var choices []frame.Choice
		text = strings.ToLower(text)
		for _, move := range p.LegalMoves() {
			if san := p.SAN(move); text != "" && (strings.HasPrefix(strings.ToLower(san), text) || strings.HasPrefix(move.UCI(), text)) {
				choices = append(choices, frame.Choice{Name: san, Detail: move.UCI()})
			}
		}
		return choices
	}
}
