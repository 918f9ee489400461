// Package frame is the root of the app: the tab bar, view strip, status line and
// footer, and the dialogs and background jobs that every tab uses.
//
// A tab is a set of views. A view lists its keys and renders itself, and asks
// everything else of its [Env]. All of a tab's code, callbacks included, runs on
// Bubble Tea's goroutine, except the work function of a job.
package frame

import (
	"fmt"
	"time"

	tea "charm.land/bubbletea/v2"

	"chesslab/engine/plain"
	"chesslab/tui/internal/action"
	"chesslab/tui/internal/look"
)

// Tab is one of the app's tools. It may also be a [Captioner], a [Paster], a [Keeper] or an io.Closer.
type Tab interface {
	// Views lists from one to six views. The list may change.
	Views() []View
	// Keys lists the keys of every view. They come after the view's own.
	Keys() []action.Key
	Glossary
}

// View is one screen of a tab. It may also be a [Shower], a [Glossary], a [Paster] or an [Updater].
type View interface {
	Title() string
	Dialog
}

// Dialog is what takes keys and fills a space. It may also be an [Updater] or a [Previewer].
type Dialog interface {
	// Keys lists the keys, the most useful first.
	Keys() []action.Key
	// View renders at most the given size, which is at least 1 by 1.
	View(width, height int) string
}

// Previewer is a dialog whose effect shows in the tab, which therefore does not fade.
type Previewer interface{ Previews() }

// Glossary explains the words on the screen, for the help page.
type Glossary interface{ Terms() []Term }

// Term is a word on a screen and its plain meaning.
type Term struct{ Name, Meaning string }

// Captioner is a tab that names its data beside the strip of views.
type Captioner interface{ Caption() string }

// Shower is a view that wants to know when it comes up.
type Shower interface{ Show() }

// Paster takes text pasted while no dialog is open.
type Paster interface{ Paste(text string) }

// Updater hosts a Bubbles component. It gets the messages that the frame has no use for.
type Updater interface{ Update(tea.Msg) tea.Cmd }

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

// Env is what the frame offers one tab.
type Env struct {
	Theme   *look.Theme
	Threads int // how many workers long work may use; at least 1

	model  *Model
	page   Page
	tab    Tab // nil until first shown
	view   int
	jobs   []*Job
	notice notice
	news   bool     // work ended while the tab was out of view
	recent []string // the files opened in this run, newest first
}

// A notice stands on the status line until the next key or click.
type notice struct {
	text   string
	failed bool
}

// CurrentView returns the place of the view that is showing.
func (e *Env) CurrentView() int {
	if e.tab == nil {
		return e.view
	}
	return min(e.view, len(e.tab.Views())-1)
}

func (e *Env) shown() View { return e.tab.Views()[e.CurrentView()] }

// SetView brings up one of the tab's views.
func (e *Env) SetView(view int) {
	if e.view = view; e.tab != nil {
		e.announceView()
	}
}

func (e *Env) announceView() {
	if shower, ok := e.shown().(Shower); ok {
		shower.Show()
	}
}

// Run hands a command to Bubble Tea.
func (e *Env) Run(command tea.Cmd) { e.model.commands = append(e.model.commands, command) }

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
	e.Run(e.model.config.Clipboard(text))
	e.Notify("Copied %s", what)
}

// After calls do once the delay has passed, unless stop is called first.
func (e *Env) After(delay time.Duration, do func()) (stop func()) {
	stopped := false
	e.Run(tea.Tick(delay, func(time.Time) tea.Msg {
		return callback(func() {
			if !stopped {
				do()
			}
		})
	}))
	return func() { stopped = true }
}
