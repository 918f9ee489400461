package endgametab

import (
	"cmp"
	"context"
	"fmt"
	"path/filepath"
	"slices"
	"strings"

	"chesslab/engine/board"
	"chesslab/engine/endgame"
	"chesslab/engine/movetree"
	"chesslab/engine/source"
	"chesslab/engine/study"
	"chesslab/tui/internal/shell"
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

// open replaces the notebook, after asking if that would lose work.
func (t *Tab) open(book notebook, view int) {
	if !t.book.unsaved {
		t.replace(book, view)
		return
	}
	t.env.Confirm(t.Unsaved()+"\nDrop them and open "+book.title+"?", func() { t.replace(book, view) })
}

func (t *Tab) replace(book notebook, view int) {
	book.edits = t.book.edits + 1
	t.book = book
	t.analyst.forget()
	t.analyst.accepted = false
	t.review.forget()
	t.switchTo(view)
}

// start opens what the command line named.
func (t *Tab) start() {
	o := t.options
	switch {
	case len(o.Input.Positions) == 1 && o.Input.Positions[0].Err == nil:
		book := recordNotebook(o.Input.Positions[0])
		book.limits, book.limitedAt = o.Request.Limits, book.at
		t.replace(book, exploring)
	case o.Game > 0 && o.Game <= len(o.Input.Games):
		t.browser.file = newCollection(o.Input, o.Name)
		t.env.Fail(t.openGame(o.Input.Games[o.Game-1], o.Name))
	case len(o.Input.Positions)+len(o.Input.Games) > 0:
		t.take(newCollection(o.Input, o.Name))
	}
	if t.strip.Current == exploring {
		t.refresh() // the sample, if nothing took its place
	}
}

func recordNotebook(record study.Record) notebook {
	return exhibitNotebook(study.Exhibit{Name: record.ID, Position: record.Position})
}

// openGame reviews a game, or explores it if it has been marked already or has no moves.
func (t *Tab) openGame(entry movetree.Entry, name string) error {
	game, err := entry.Game()
	if err != nil {
		return fmt.Errorf("%s: %w", name, err)
	}
	book := notebook{game: game, at: game.Root, title: cmp.Or(game.Title(), filepath.Base(name)), played: true, kept: make(map[*movetree.Node]bool)}
	for node := range game.Root.All() {
		if node.Analysis != "" {
			book.kept[node] = true
		}
	}
	view := exploring
	if game.Root.Next() != nil && len(book.kept) == 0 {
		view, book.at = reviewing, game.Root.End()
	}
	t.open(book, view)
	if len(game.Warnings) > 0 {
		t.env.Notify("%s: %s", name, strings.Join(game.Warnings, "; "))
	}
	return nil
}

// take opens a lone position or game, and lists several to pick from.
func (t *Tab) take(list *collection) {
	if list.size() == 1 {
		t.env.Fail(list.open(t, 0))
		return
	}
	t.browser.file, t.browser.showFile = list, true
	t.switchTo(browsing)
}

func (t *Tab) askFile() {
	t.env.AskFile(shell.FilePrompt{Title: "Open a game or position", Hint: "A FEN, or a PGN, FEN or EPD file", Open: func(name string) error {
		if study.IsFEN(name) {
			return t.openFEN(name)
		}
		t.load(source.DisplayName(name), func(ctx context.Context) (study.Input, error) { return study.Load(ctx, source.Opener{}, name) })
		return nil
	}})
}

func (t *Tab) openFEN(text string) error {
	record := study.ParseRecord(text)
	if record.Err == nil {
		t.open(recordNotebook(record), exploring)
	}
	return record.Err
}

// Paste implements [shell.Paster]: it opens a FEN, EPD lines or PGN.
func (t *Tab) Paste(text string) {
	if editor, ok := t.current().(*editorView); ok {
		t.env.Fail(editor.setFEN(text))
		return
	}
	t.load("pasted text", func(context.Context) (study.Input, error) { return study.Parse(text) })
}

func (t *Tab) load(name string, read func(context.Context) (study.Input, error)) {
	shell.Load(t.env, "reading", func(ctx context.Context, _ *shell.Feed) (*collection, error) {
		input, err := read(ctx)
		return newCollection(input, name), err
	}, t.take)
}
