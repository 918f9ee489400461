package endgametab

import (
	"cmp"
	"slices"

	"chesslab/engine/board"
	"chesslab/engine/endgame"
	"chesslab/engine/movetree"
	"chesslab/engine/study"
)

// A notebook is the game or position being studied.
type notebook struct {
	game        *movetree.Game
	at          *movetree.Node
	title, note string

	// unsaved is set by the user's own moves and edits. The solver's can be had again.
	unsaved bool
	edits   int // counts every change to the tree

	played bool                    // the main line was read from a file
	kept   map[*movetree.Node]bool // marked in the file, perhaps under other settings

	limits    []endgame.Limit
	limitedAt *movetree.Node // the limits hold from here on
}

func exhibitNotebook(e study.Exhibit) notebook {
	game := movetree.New(e.Position)
	if e.Name != "" {
		game.SetTag("Event", e.Name)
	}
	return notebook{game: game, at: game.Root, title: cmp.Or(e.Name, study.Material(e.Position)), note: e.Note}
}

func (b *notebook) edited() {
	b.unsaved = true
	b.edits++
}

// annotate marks a node's continuations from its analysis, but for those that came marked.
func (b *notebook) annotate(node *movetree.Node, a endgame.Analysis) {
	for _, child := range node.Children() {
		if move, found := study.Find(a, child.Move()); found && !b.kept[child] {
			study.Annotate(child, move)
			b.edits++
		}
	}
}

// limitsAt carries the limits along the moves to a node.
func (b *notebook) limitsAt(node *movetree.Node) []endgame.Limit {
	if len(b.limits) == 0 {
		return nil
	}
	path := node.Path()
	// A move that a variation repeats has its limits there too.
	from := slices.IndexFunc(path, func(n *movetree.Node) bool {
		return n.Parent() == b.limitedAt.Parent() && n.Move() == b.limitedAt.Move()
	})
	if from < 0 {
		return nil
	}
	limits := b.limits
	for _, step := range path[from+1:] {
		limits = study.FollowLimits(limits, step.Parent().Position(), step.Move())
	}
	return limits
}

// goTo makes a node the current position.
func (t *Tab) goTo(node *movetree.Node) {
	t.book.at = node
	t.refresh()
}

// extend follows moves from the current position, adding those that the tree lacks.
func (t *Tab) extend(moves []board.Move, own bool) {
	node := t.book.at
	for _, move := range moves {
		parent := t.book.game.Sequel(node)
		if node = parent.Child(move); node == nil {
			node = parent.Play(move)
			t.book.edits++
			t.book.unsaved = t.book.unsaved || own
		}
		t.analyst.annotate(parent)
	}
	t.goTo(node)
}
