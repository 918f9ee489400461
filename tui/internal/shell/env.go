// Package shell is the frame around the tabs: the tab bar, status line, footer
// and help page, and the dialogs and background jobs that every tab uses.
//
// A tab draws itself and lists its keys. Everything else it asks of its [Env].
// All of a tab's code, callbacks included, runs on one goroutine, except the
// work function of a job.
package shell

import (
	"fmt"
	"time"

	tea "github.com/charmbracelet/bubbletea"

	"chesslab/engine/plain"
	"chesslab/tui/internal/canvas"
	"chesslab/tui/internal/keys"
)

// Tab is one screen of the app. It may also be a [Paster], a [Keeper] or an io.Closer.
type Tab interface {
	// Draw paints the tab in area, which may have any size, even none.
	Draw(c *canvas.Canvas, area canvas.Rect)
	// Keys lists the keys that work now, the most useful first. They come
	// before the shell's own keys.
	Keys() []keys.Key
	// Terms explains the words on the screen, for the help page.
	Terms() []Term
}

// Term is a word on a screen and its plain meaning.
type Term struct{ Name, Meaning string }

// Paster is a tab that takes text pasted while no prompt is open.
type Paster interface{ Paste(text string) }

// Keeper is a tab that may hold work which quitting would lose.
type Keeper interface {
	// Unsaved says in a sentence what would be lost, or returns "".
	Unsaved() string
	// Discard is called when the user has chosen to quit all the same.
	Discard()
}

// Page names a tab and says how to make it. Open runs when the tab is first
// shown, and must leave anything slow to a job.
type Page struct {
	Title string
	Open  func(*Env) Tab
}

// Env is what the shell offers one tab.
type Env struct {
	Threads int // how many workers long work may use; at least 1

	model  *Model
	page   Page
	tab    Tab // nil until first shown
	jobs   []*Job
	notice notice
	news   bool // work ended while the tab was out of view
}

// A notice stands on the status line until the next key or click.
type notice struct {
	text   string
	failed bool
}

// Notify shows a message on the status line.
func (e *Env) Notify(format string, args ...any) {
	e.notice = notice{text: plain.Lines(fmt.Sprintf(format, args...))}
}

// Fail shows an error over the foot of the tab. A nil error shows nothing.
func (e *Env) Fail(err error) {
	if err != nil {
		e.notice = notice{text: plain.Lines(err.Error()), failed: true}
	}
}

// Copy puts text on the clipboard, and says that it copied what, such as "the FEN".
func (e *Env) Copy(what, text string) {
	if err := e.model.config.Clipboard(text); err != nil {
		e.Fail(fmt.Errorf("copy %s: %w", what, err))
		return
	}
	e.Notify("Copied %s", what)
}

// After calls do once the delay has passed, unless stop is called first.
func (e *Env) After(delay time.Duration, do func()) (stop func()) {
	stopped := false
	e.model.queue(tea.Tick(delay, func(time.Time) tea.Msg {
		return callback(func() {
			if !stopped {
				do()
			}
		})
	}))
	return func() { stopped = true }
}
