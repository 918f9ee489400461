package endgames

import (
	"errors"
	"fmt"

	"chesslab/engine/notebook"
	"chesslab/tui/internal/frame"
)

// edited notes a change of the user's, and keeps the notebook where the next start finds it.
func (t *Tab) edited() {
	if t.book.Edited(); t.book.Unsaved {
		t.env.Fail(t.drafts.Keep(t.book.Title, t.book.Game))
	} else {
		t.Discard()
	}
}

// Unsaved says what quitting would lose, or returns "".
func (t *Tab) Unsaved() string {
	if t.book.Unsaved {
		return "The variations in Endgames are not saved; e exports them as PGN."
	}
	return ""
}

// Discard gives the unsaved work up. It serves too once the work has been exported.
func (t *Tab) Discard() {
	t.book.Unsaved = false
	t.env.Fail(t.drafts.Drop())
}

// offerDraft offers the latest work that a closed terminal or a kill has left. The rest waits for later starts.
func (t *Tab) offerDraft() {
	left, err := t.drafts.Abandoned()
	for i := 1; i < len(left); i++ {
		err = errors.Join(err, left[i].Leave())
	}
	if t.env.Fail(err); len(left) == 0 {
		return
	}
	draft := left[0]
	t.env.Choose(fmt.Sprintf("Unsaved work on %s, from %s", draft.Title, draft.Kept.Local().Format("2 Jan 15:04")), 0,
		frame.Choice{Name: "Restore", Detail: "open it as you left it", Do: func() {
			book := notebook.OfGame(draft.Game, draft.Title)
			book.At = draft.Game.Root.End()
			t.replace(book, t.toMoves)
			t.book.Unsaved = true
			t.env.Fail(t.drafts.Restore(draft))
		}},
		frame.Choice{Name: "Later", Detail: "ask again at the next start", Do: func() { t.env.Fail(draft.Leave()) }},
		frame.Choice{Name: "Delete", Do: func() { t.env.Fail(draft.Discard()) }})
}
