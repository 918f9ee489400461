// Package endgametab is the Endgames tab: a board and a move tree on top of the sources of answers,
// with views to review a game, see why, play it out, set limits, set up a position and pick one.
package endgametab

import (
	"errors"
	"slices"
	"strings"
	"time"

	"chesslab/engine/answer"
	"chesslab/engine/board"
	"chesslab/engine/drafts"
	"chesslab/engine/plain"
	"chesslab/engine/review"
	"chesslab/engine/study"
	"chesslab/tui/internal/canvas"
	"chesslab/tui/internal/keys"
	"chesslab/tui/internal/shell"
	"chesslab/tui/internal/widget"
)

// Options says what the tab opens and how it solves. The zero value opens the gallery's first
// position, gives no estimates and keeps nothing.
type Options struct {
	Input study.Input
	Name  string // of the input
	Game  int    // the game of Input to open, from 1; with 0 the user picks

	Sources answer.Config
	Problem error // in finding the sources, to be shown at the start
	// Request has the question, metrics, strategies, limits and times to start with.
	Request answer.Request
	// Deepening is how long the engine goes on with the position on screen, if that is longer than the request's time.
	Deepening time.Duration
	From      review.GamePly // where the first game's review starts
	Budget    time.Duration  // for a review
	Shelf     study.Shelf    // where the user's own positions are saved
	Drafts    string         // the folder for unsaved work
}

// A view is one way of working on the position.
type view interface {
	draw(c *canvas.Canvas, area canvas.Rect)
	keys() []keys.Key
	// show is called when the view comes up, and again whenever the position changes.
	show()
}

// The views, in their order on screen.
const (
	exploring = iota
	reviewing
	explaining
	playing
	limiting
	editing
	browsing
)

// Tab is the Endgames tab.
type Tab struct {
	env     *shell.Env
	options Options
	sources *answer.Sources
	drafts  drafts.Store
	flipped bool

	book    notebook
	analyst analyst
	stepper stepper

	strip   widget.Views
	views   []view
	review  *reviewView
	browser *galleryView
	quit    func() // ends the jobs that only the view on show needs
}

// New returns the tab, which starts to solve at once.
func New(env *shell.Env, options Options) *Tab {
	options.Sources.Solver.Threads = env.Threads
	t := &Tab{env: env, options: options, sources: answer.Open(options.Sources), drafts: drafts.Store{Dir: options.Drafts}}
	t.analyst = analyst{Tab: t, request: options.Request}
	t.stepper.Tab = t
	t.review, t.browser = newReviewView(t), newGalleryView(t)
	t.views = []view{
		exploring: newExploreView(t), reviewing: t.review, explaining: newWhyView(t), playing: &playView{Tab: t},
		limiting: &limitsView{Tab: t, cursor: board.NoSquare}, editing: &editorView{Tab: t}, browsing: t.browser,
	}
	t.strip = widget.Views{Names: []string{"Explore", "Review", "Why", "Play", "Limits", "Editor", "Gallery"}, Changed: t.viewChanged}

	t.book = exhibitNotebook(study.Gallery()[0])
	t.start()
	t.env.Fail(options.Problem)
	t.offerDraft()
	return t
}

func (t *Tab) current() view { return t.views[t.strip.Current] }

func (t *Tab) position() board.Position { return t.book.at.Position() }

func (t *Tab) switchTo(view int) {
	t.strip.Current = view
	t.viewChanged()
}

func (t *Tab) viewChanged() {
	t.stepper.halt()
	t.refresh()
}

// refresh tells the view on show that it has a new position.
func (t *Tab) refresh() {
	if t.quit != nil {
		t.quit()
		t.quit = nil
	}
	t.current().show()
}

// Draw implements [shell.Tab].
func (t *Tab) Draw(c *canvas.Canvas, area canvas.Rect) {
	strip, body := area.Top(1)
	if _, rest := t.strip.Draw(c, strip).Left(2); rest.W > 12 {
		title := plain.Line(t.book.title)
		if t.book.unsaved {
			title = "* " + title
		}
		c.TextRight(rest.Inset(1, 0), c.Theme.Title.Render(title))
	}
	t.current().draw(c, body)
}

// Keys implements [shell.Tab].
func (t *Tab) Keys() []keys.Key {
	list := slices.Concat([]keys.Key{t.strip.Key()}, t.current().keys(), []keys.Key{
		keys.Open(t.askFile), keys.New("f", "flip the board", func() { t.flipped = !t.flipped }).Quietly(),
	})
	if t.strip.Current != exploring {
		return list
	}
	jump := func(key, help string, view int) keys.Key { return keys.New(key, help, func() { t.switchTo(view) }) }
	return append(list, jump("r", "review", reviewing), jump("w", "why", explaining), jump("P", "play it out", playing),
		jump("b", "board editor", editing), jump("c", "limits", limiting))
}

// back leaves a view for the explorer. While work runs, esc is left to cancel that.
func (t *Tab) back(jobs ...*shell.Job) []keys.Key {
	for _, job := range jobs {
		if job.Running() {
			return nil
		}
	}
	return []keys.Key{keys.Back("back", func() { t.switchTo(exploring) })}
}

// warn tells of the sources that have failed.
func (t *Tab) warn() {
	if warnings := t.sources.Warnings(); len(warnings) > 0 {
		t.env.Fail(errors.New(strings.Join(warnings, "\n")))
	}
}

// Close ends the engine, and releases the tables.
func (t *Tab) Close() error { return errors.Join(t.drafts.Close(), t.sources.Close()) }
