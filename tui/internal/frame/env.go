// Package frame is the root of the app: the tab bar, view strip, status line and
// footer, and the dialogs and background jobs that every tab uses.
//
// A tab is a set of views. A view lists its keys and renders itself, and asks
// everything else of its [Env]. All of a tab's code, callbacks included, runs on
// Bubble Tea's goroutine, except the work function of a job.
package frame

import (
	"fmt"
	"strings"
	"time"

	tea "charm.land/bubbletea/v2"

	"chesslab/engine/plain"
	"chesslab/tui/internal/action"
	"chesslab/tui/internal/look"
	"chesslab/tui/report"
)

// Tab is one of the app's tools. It may also be a [Captioner], a [Glossary], an [Opener], a [Saver] or an io.Closer.
type Tab interface {
	// Views lists from one to six views. The list may change.
	Views() []View
	// Keys lists the keys of every view. They come after the view's own.
	Keys() []action.Key
}

// View is one screen of a tab. It may also be a [Shower], a [Glossary], an [Opener] or an [Updater].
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

// Opener says what it can open. The frame gives it the key o, dropped files and pasted text.
type Opener interface{ Opens() FilePrompt }

// Updater hosts a Bubbles component. It gets the messages that the frame has no use for.
type Updater interface{ Update(tea.Msg) tea.Cmd }

// Saver is a tab that may hold unsaved work, which quitting would lose.
type Saver interface {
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

// having returns those of the current view and its tab that implement T.
func having[T any](e *Env) (found []T) {
	for _, part := range []any{e.shown(), e.tab} {
		if t, ok := part.(T); ok {
			found = append(found, t)
		}
	}
	return found
}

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

// run hands a command to Bubble Tea.
func (e *Env) run(command tea.Cmd) { e.model.commands = append(e.model.commands, command) }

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
	e.run(e.model.config.Clipboard(text))
	e.Notify("Copied %s", what)
}

// CopyTables copies tables as aligned text.
func (e *Env) CopyTables(what string, tables ...report.Table) {
	var text strings.Builder
	_ = report.WriteText(&text, tables...) // a builder takes everything
	e.Copy(what, text.String())
}

// After calls do once the delay has passed, unless stop is called first.
func (e *Env) After(delay time.Duration, do func()) (stop func()) {
	stopped := false
	e.run(tea.Tick(delay, func(time.Time) tea.Msg {
		return callback(func() {
			if !stopped {
				do()
			}
		})
	}))
	return func() { stopped = true }
}
