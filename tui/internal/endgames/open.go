package endgames

import (
	"cmp"
	"context"
	"fmt"
	"os"
	"path/filepath"
	"slices"
	"strings"

	"chesslab/engine/chessfile"
	"chesslab/engine/files"
	"chesslab/engine/gallery"
	"chesslab/engine/movetree"
	"chesslab/engine/notebook"
	"chesslab/engine/plain"
	"chesslab/engine/scan"
	"chesslab/tui/internal/frame"
)

// open replaces the notebook, after asking if that would lose work. Show brings up the view for it.
func (t *Tab) open(book *notebook.Book, show func()) {
	if !t.book.Unsaved {
		t.replace(book, show)
		return
	}
	t.env.Confirm(t.Unsaved()+"\nDrop them and open "+plain.Line(book.Title)+"?", func() { t.replace(book, show) })
}

func (t *Tab) replace(book *notebook.Book, show func()) {
	t.Discard()
	t.book = book
	t.analyst.job.Drop()
	t.review.forget()
	show()
	if book.Warning != "" {
		t.env.Notify("%s", book.Warning)
	}
}

// start opens what the command line named.
func (t *Tab) start() {
	o := t.options
	if o.Name != "" {
		t.env.Remember(o.Name)
	}
	switch {
	case o.Train, o.Name == "" && o.Scan == "" && o.Reminder() != "":
		t.switchTo(t.drills)
		t.drills.show()
		t.drills.coach(o.Input, o.Name)
	case o.Scan != "" && len(o.Input.Games) > 0:
		t.list(newCollection(o.Input, o.Name))
		t.scan.offered.player = o.Player
		t.scan.toScan()
	case o.Scan != "":
		t.scan.scanNamed(o.Scan, o.Player)
	case len(o.Input.Positions) == 1 && o.Input.Positions[0].Err == nil:
		book := recordNotebook(o.Input.Positions[0])
		book.SetLimits(o.Request.Limits)
		t.replace(book, t.toMoves)
	case o.Game > 0 && o.Game <= len(o.Input.Games):
		t.list(newCollection(o.Input, o.Name))
		t.env.Fail(t.openGame(o.Input.Games[o.Game-1], o.Name))
	case len(o.Input.Positions)+len(o.Input.Games) > 0:
		t.take(newCollection(o.Input, o.Name))
	}
	if t.shown() == t.moves {
		t.refresh() // the sample, if nothing took its place
	}
}

func recordNotebook(record chessfile.Record) *notebook.Book {
	book := notebook.OfPosition(gallery.Item{Name: record.ID, Position: record.Position})
	book.Warning = record.Warning
	return book
}

// openGame reviews a game, or explores it if it has been marked already or has no moves.
func (t *Tab) openGame(entry movetree.Entry, name string) error {
	game, err := entry.Game()
	if err != nil {
		return fmt.Errorf("%s: %w", name, err)
	}
	book := notebook.OfGame(game, cmp.Or(game.Title(), filepath.Base(name)))
	show := t.toMoves
	if game.Root.Next() != nil && !book.CameMarked() {
		show, book.At = t.to(t.review), game.Root.End()
	}
	if len(game.Warnings) > 0 {
		book.Warning = name + ": " + strings.Join(game.Warnings, "; ")
	}
	t.open(book, show)
	return nil
}

// take opens a lone position or game, and lists several to pick from.
func (t *Tab) take(list *collection) {
	if t.list(list); list.size() == 1 {
		list.openRow(0)
	} else if list.size() > 1 {
		t.switchTo(list)
	}
}

// list gives a file of several games or positions its view, and offers its games to the scan.
func (t *Tab) list(list *collection) {
	if games := list.input.Games; len(games) > 0 {
		t.scan.offered = &scanInput{name: list.name, games: scan.Entries(list.name, games)}
	}
	if list.Tab = t; list.size() > 1 {
		t.pages = slices.DeleteFunc(t.pages, func(p *page) bool { return p.current == t.file })
		t.file = list
		t.addPage(list.title(), list)
	}
}

// Opens implements [frame.Opener]. Pasted text is a FEN, EPD lines or PGN.
func (t *Tab) Opens() frame.FilePrompt {
	if t.shown() == t.scan {
		return t.scan.filePrompt()
	}
	return frame.FilePrompt{
		Title: "Open a game or position", Hint: "A FEN; a PGN, FEN or EPD file; or lichess:user/NAME", Folders: true,
		Open: t.openNamed, Read: t.openText,
	}
}

// openNamed opens a FEN or a file, and scans a folder or a Lichess user.
func (t *Tab) openNamed(name string) error {
	if chessfile.IsFEN(name) {
		return t.openFEN(name)
	}
	_, isUser := files.LichessUser(name)
	if info, err := os.Stat(name); isUser || err == nil && info.IsDir() {
		t.scan.scanNamed(name, "")
		return nil
	}
	t.load(files.DisplayName(name), func(ctx context.Context) (chessfile.Input, error) { return chessfile.Load(ctx, t.options.Opener, name) })
	return nil
}

func (t *Tab) openFEN(text string) error {
	record := chessfile.ParseRecord(text)
	if record.Err == nil {
		t.open(recordNotebook(record), t.toMoves)
	}
	return record.Err
}

func (t *Tab) openText(text string) error {
	if t.shown() == t.editor {
		return t.editor.setFEN(text)
	}
	t.load("pasted text", func(context.Context) (chessfile.Input, error) { return chessfile.Parse(text) })
	return nil
}

func (t *Tab) load(name string, read func(context.Context) (chessfile.Input, error)) {
	frame.Load(t.env, "reading", func(ctx context.Context, _ *frame.Feed) (*collection, error) {
		input, err := read(ctx)
		return newCollection(input, name), err
	}, t.take)
}
