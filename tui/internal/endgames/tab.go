// Package endgames is the Endgames tab: a board and a move tree on top of the sources of answers,
// with views to explore a position, review games, train and pick another position.
package endgames

import (
	"errors"
	"path/filepath"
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

// The views, in their order on screen. The last is there while a file of several games or positions is open.
const (
	exploring = iota
	reviewing
	training
	browsing
	listing
)

// The explorer's modes.
const (
	choosing = iota
	explaining
	limiting
	editing
)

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

	why      *whyView
	editor   *editorView
	explore  *modalView // those two, the moves and the limits
	review   *reviewView
	scan     *scanView
	reviews  *modalView // the game's review, the scan and the study's check
	drills   *drillsView
	play     *playView
	training *modalView // those two
	views    []view
	leave    func() // ends the jobs that only the view on show needs
}

// New returns the tab, which starts to solve at once.
func New(env *frame.Env, options Options) *Tab {
	t := &Tab{env: env, options: options, drafts: drafts.Store{Dir: options.Drafts}}
	t.pool.open(options.Sources, env.Threads)
	t.analyst = analyst{Tab: t, request: options.Request}
	t.stepper.Tab = t
	t.why, t.editor = newWhyView(t), &editorView{Tab: t}
	t.explore = &modalView{Tab: t, name: "Explore", place: exploring, modes: []view{choosing: newMovesView(t), explaining: t.why, limiting: newLimitsView(t), editing: t.editor}}
	t.review, t.scan = newReviewView(t), newScanView(t)
	t.reviews = &modalView{Tab: t, name: "Review", place: reviewing, modes: []view{reviewingGame: t.review, scanning: t.scan, checking: newCheckView(t)}}
	t.drills, t.play = newDrillsView(t), &playView{Tab: t}
	t.training = &modalView{Tab: t, name: "Train", place: training, modes: []view{planning: t.drills, playing: t.play}}
	t.views = []view{exploring: t.explore, reviewing: t.reviews, training: t.training, browsing: newGalleryView(t)}

	t.book = notebook.OfPosition(gallery.Builtin()[0])
	t.start()
	t.env.Fail(options.Problem)
	t.offerDraft()
	return t
}

// Views implements [frame.Tab].
func (t *Tab) Views() []frame.View {
	pages := make([]frame.View, len(t.views))
	for i, v := range t.views {
		pages[i] = page{t, v}
	}
	return pages
}

// Caption names the game or position, with a star while it has unsaved work.
func (t *Tab) Caption() string {
	switch {
	case t.reviews.in(scanning) && t.scan.input != nil:
		return plain.Line(filepath.Base(t.scan.input.name))
	case t.training.in(playing) && t.play.drilling():
		return plain.Line(t.play.game.Drill.Origin)
	case t.book.Unsaved:
		return "* " + plain.Line(t.book.Title)
	case t.env.CurrentView() >= browsing, t.training.in(planning):
		return "" // the board shows another position
	}
	return plain.Line(t.book.Title)
}

// Keys implements [frame.Tab].
func (t *Tab) Keys() []action.Key {
	return []action.Key{
		action.New("A", "scan games", t.scan.toScan).When(!t.reviews.in(scanning)).Doc("scan the open file's endings for dropped points, or return to the scan"),
		action.New("T", "train", t.toDrills).When(t.env.CurrentView() != training).Doc("go to the drills"),
		action.New("C", "check as a study", func() { t.reviews.switchTo(checking) }).Quietly().Doc("check the game as a study, for cooks and duals"),
		action.New("f", "flip the board", func() { t.flipped = !t.flipped }).Quietly(),
	}
}

func (t *Tab) position() board.Position { return t.book.At.Position() }

func (t *Tab) toMoves() { t.explore.switchTo(choosing) }

func (t *Tab) viewChanged() {
	if t.env.CurrentView() != exploring {
		t.explore.mode = choosing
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
	t.views[t.env.CurrentView()].show()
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
