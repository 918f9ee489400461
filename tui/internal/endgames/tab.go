// Package endgames is the Endgames tab: a board and a move tree on top of the sources of answers,
// with views to explore a position, review games, train and pick another position.
package endgames

import (
	"errors"
	"path/filepath"
	"slices"
	"time"

	"chesslab/engine/answer"
	"chesslab/engine/board"
	"chesslab/engine/chessfile"
	"chesslab/engine/drafts"
	"chesslab/engine/files"
	"chesslab/engine/gallery"
	"chesslab/engine/notebook"
	"chesslab/engine/plain"
	"chesslab/engine/review"
	"chesslab/engine/train"
	"chesslab/tui/internal/action"
	"chesslab/tui/internal/frame"
)

// Options says what the tab opens and how it solves. The zero value opens the gallery's first
// position, gives no estimates and keeps nothing.
type Options struct {
	Input chessfile.Input
	Name  string // of the input
	Game  int    // the game of Input to open, from 1; with 0 the user picks
	// Scan names a file, folder or Lichess user to scan at the start. If Input has games, it is those.
	Scan   string
	Player string // whose games to scan
	Opener files.Opener

	Sources answer.Config
	Problem error // in finding the sources, to be shown at the start
	// Request has the question, metrics, strategies, limits and times to start with.
	Request answer.Request
	// Deepening is how long the engine goes on with the position on screen, if that is longer than the request's time.
	Deepening time.Duration
	From      review.GamePly // where the first game's review starts
	Budget    time.Duration  // for a review or a scan
	Positions gallery.File   // where the user's own positions are saved
	Drafts    string         // the folder for unsaved work

	Train    bool             // start with the drills, which are those of Input if it has any
	Progress train.File       // where the training's progress is kept
	Now      func() time.Time // the clock by which drills are due; nil is the system's
}

// A view is one way of working on the position. A [page] sets it beside the board.
type view interface {
	title() string
	keys() []action.Key
	// show is called when the view comes up, and again whenever the position changes.
	show()
	// draw is given the size of the panel beside the board.
	draw(width, height int) scene
}

// Tab is the Endgames tab.
type Tab struct {
	env     *frame.Env
	options Options
	pool    pool
	drafts  drafts.Store
	flipped bool

	book    *notebook.Book
	analyst analyst
	stepper stepper

	moves   *movesView
	why     *whyView
	limits  *limitsView
	editor  *editorView
	review  *reviewView
	scan    *scanView
	check   *checkView
	drills  *drillsView
	play    *playView
	gallery *galleryView
	file    *collection // nil until a file of several games or positions is open
	pages   []*page
	leave   func() // ends the jobs that only the view on show needs
}

// New returns the tab, which starts to solve at once.
func New(env *frame.Env, options Options) *Tab {
	t := &Tab{env: env, options: options, drafts: drafts.Store{Dir: options.Drafts}}
	t.pool.open(options.Sources, env.Threads)
	t.analyst = analyst{Tab: t, request: options.Request}
	t.stepper.Tab = t
	t.moves, t.why, t.limits, t.editor = newMovesView(t), newWhyView(t), newLimitsView(t), &editorView{Tab: t}
	t.review, t.scan, t.check = newReviewView(t), newScanView(t), newCheckView(t)
	t.drills, t.play, t.gallery = newDrillsView(t), &playView{Tab: t}, newGalleryView(t)
	t.addPage("Explore", t.moves, t.why, t.limits, t.editor)
	t.addPage("Review", t.review, t.scan, t.check)
	t.addPage("Train", t.drills, t.play)
	t.addPage("Gallery", t.gallery)

	t.book = notebook.OfPosition(gallery.Builtin()[0])
	t.start()
	t.env.Fail(options.Problem)
	t.offerDraft()
	return t
}

// Views implements [frame.Tab].
func (t *Tab) Views() (views []frame.View) {
	for _, p := range t.pages {
		views = append(views, p)
	}
	return views
}

// Caption names the game or position, with a star while it has unsaved work.
func (t *Tab) Caption() string {
	switch shown := t.shown(); {
	case shown == t.scan && t.scan.input != nil:
		return plain.Line(filepath.Base(t.scan.input.name))
	case shown == t.play && t.play.drilling():
		return plain.Line(t.play.game.Drill.Origin)
	case t.book.Unsaved:
		return "* " + plain.Line(t.book.Title)
	case shown == t.gallery, shown == t.file, shown == t.drills:
		return "" // the board shows another position
	}
	return plain.Line(t.book.Title)
}

// Keys implements [frame.Tab].
func (t *Tab) Keys() []action.Key {
	return []action.Key{
		action.New("A", "scan games", t.scan.toScan).When(t.shown() != t.scan).Doc("scan the open file's endings for dropped points, or return to the scan"),
		action.New("T", "train", t.to(t.drills)).When(t.shown() != t.drills && t.shown() != t.play).Doc("go to the drills"),
		action.New("C", "check as a study", t.to(t.check)).Quietly().Doc("check the game as a study, for cooks and duals"),
		action.New("f", "flip the board", func() { t.flipped = !t.flipped }).Quietly(),
	}
}

func (t *Tab) position() board.Position { return t.book.At.Position() }

func (t *Tab) shown() view { return t.pages[t.env.CurrentView()].current }

// switchTo brings up a view, in whichever page has it.
func (t *Tab) switchTo(v view) {
	at := slices.IndexFunc(t.pages, func(p *page) bool { return slices.Contains(p.views, v) })
	t.pages[at].current = v
	t.env.SetView(at)
}

// to returns the action of switching to a view.
func (t *Tab) to(v view) func() { return func() { t.switchTo(v) } }

func (t *Tab) toMoves() { t.switchTo(t.moves) }

func (t *Tab) viewChanged() {
	if explore := t.pages[0]; t.shown() != explore.current {
		explore.current = t.moves
	}
	t.stepper.halt()
	t.refresh()
}

// refresh tells the view on show that it has a new position.
func (t *Tab) refresh() {
	if t.leave != nil {
		t.leave()
		t.leave = nil
	}
	t.shown().show()
}

// back leaves for the explorer's moves. While work runs, esc is left to cancel that.
func (t *Tab) back(jobs ...*frame.Job) action.Key {
	idle := true
	for _, job := range jobs {
		idle = idle && !job.Running()
	}
	return action.Back("back", t.toMoves).When(idle).Doc("go back to the moves in Explore")
}

// Close ends the engine, and releases the tables.
func (t *Tab) Close() error { return errors.Join(t.drafts.Close(), t.pool.close()) }
