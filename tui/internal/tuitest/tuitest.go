// Package tuitest drives the app in tests as a person would, by keys and
// clicks, and reads the screen. Every frame is checked to fit the window.
package tuitest

import (
	"strings"
	"testing"
	"time"
	"unicode/utf8"

	tea "github.com/charmbracelet/bubbletea"
	"github.com/charmbracelet/x/ansi"
	"github.com/muesli/termenv"

	"chesslab/engine/plain"
	"chesslab/tui/internal/shell"
	"chesslab/tui/internal/theme"
)

// patience is how long a wait lasts before it fails the test.
const patience = 2 * time.Minute

// Look is a theme and its name.
type Look struct {
	Name  string
	Theme theme.Theme
}

// Looks returns the four looks that every screen must suit.
func Looks() []Look {
	return []Look{
		{"dark", theme.New(termenv.TrueColor, true, false)},
		{"light", theme.New(termenv.TrueColor, false, false)},
		{"no colour", theme.New(termenv.Ascii, true, false)},
		{"ascii", theme.New(termenv.ANSI, true, true)},
	}
}

// App is a running app.
type App struct {
	Clipboard string // what was last copied
	MayPanic  bool   // a job that panics does not fail the test
	Quit      bool   // the app has asked to end
	Drawn     func() // if set, is called after every frame

	t             testing.TB
	model         *shell.Model
	ascii         bool
	width, height int
	frame         string
	messages      chan tea.Msg
}

// Open starts an app of one tab, dark and 120 by 40.
func Open(t testing.TB, open func(*shell.Env) shell.Tab) *App {
	t.Helper()
	return OpenIn(t, Looks()[0], open)
}

// OpenIn is like [Open] in another look.
func OpenIn(t testing.TB, look Look, open func(*shell.Env) shell.Tab) *App {
	t.Helper()
	return Start(t, look, func(config shell.Config) *shell.Model {
		config.Pages = []shell.Page{{Title: "Test", Open: open}}
		return shell.New(t.Context(), config)
	})
}

// Start runs the model that build makes from a configuration without pages.
func Start(t testing.TB, look Look, build func(shell.Config) *shell.Model) *App {
	t.Helper()
	a := &App{t: t, ascii: look.Theme.ASCII, messages: make(chan tea.Msg)}
	a.model = build(shell.Config{Theme: look.Theme, Threads: 2, Clipboard: func(text string) error {
		a.Clipboard = text
		return nil
	}})
	t.Cleanup(func() {
		if err := a.model.Close(); err != nil {
			t.Errorf("close the app: %v", err)
		}
	})
	a.run(a.model.Init())
	return a.Resize(120, 40)
}

func (a *App) run(command tea.Cmd) {
	if command == nil {
		return
	}
	ctx := a.t.Context()
	go func() {
		select {
		case a.messages <- command():
		case <-ctx.Done():
		}
	}()
}

// Send delivers one message and draws the next frame.
func (a *App) Send(msg tea.Msg) *App {
	a.t.Helper()
	switch msg := msg.(type) {
	case tea.BatchMsg:
		for _, command := range msg {
			a.run(command)
		}
	case tea.QuitMsg:
		a.Quit = true
	default:
		_, command := a.model.Update(msg)
		a.run(command)
		a.Draw()
		a.checkFrame()
		if a.Drawn != nil {
			a.Drawn()
		}
	}
	return a
}

// Draw makes the frame again, without checking it.
func (a *App) Draw() { a.frame = a.model.View() }

func (a *App) checkFrame() {
	a.t.Helper()
	lines := strings.Split(a.Screen(), "\n")
	if len(lines) > max(a.height, 1) {
		a.t.Fatalf("%d lines in a window of %d:\n%s", len(lines), a.height, a.Screen())
	}
	if strings.Contains(a.frame, "internal error while") && !a.MayPanic {
		a.t.Fatalf("a job panicked:\n%s", a.Screen())
	}
	for _, line := range lines {
		if plain.Width(line) > a.width || a.ascii && utf8.RuneCountInString(line) != len(line) {
			a.t.Fatalf("line %q does not suit a window %d wide (ASCII only: %t)", line, a.width, a.ascii)
		}
	}
}

var namedKeys = func() map[string]tea.KeyType {
	named := map[string]tea.KeyType{"space": tea.KeySpace}
	for key := tea.KeyF20; key <= tea.KeyBackspace; key++ {
		if key != tea.KeyRunes && key.String() != "" {
			named[key.String()] = key
		}
	}
	return named
}()

// Press presses keys, each a character or a name such as "enter", "space" or "ctrl+u".
func (a *App) Press(names ...string) *App {
	a.t.Helper()
	for _, name := range names {
		key, named := namedKeys[name]
		switch {
		case key == tea.KeySpace:
			a.Send(tea.KeyMsg{Type: key, Runes: []rune{' '}})
		case named:
			a.Send(tea.KeyMsg{Type: key})
		case utf8.RuneCountInString(name) == 1:
			a.Type(name)
		default:
			a.t.Fatalf("no key is named %q", name)
		}
	}
	return a
}

// Type types text.
func (a *App) Type(text string) *App {
	a.t.Helper()
	return a.Send(tea.KeyMsg{Type: tea.KeyRunes, Runes: []rune(text)})
}

// Paste pastes text.
func (a *App) Paste(text string) *App {
	a.t.Helper()
	return a.Send(tea.KeyMsg{Type: tea.KeyRunes, Runes: []rune(text), Paste: true})
}

// Click clicks a cell, counted from 0.
func (a *App) Click(x, y int) *App {
	a.t.Helper()
	return a.Send(tea.MouseMsg{X: x, Y: y, Button: tea.MouseButtonLeft})
}

// ClickOn clicks the first place that shows text.
func (a *App) ClickOn(text string) *App {
	a.t.Helper()
	return a.Click(a.Find(text))
}

// Wheel turns the wheel one notch over a cell.
func (a *App) Wheel(x, y int, down bool) *App {
	a.t.Helper()
	if down {
		return a.Send(tea.MouseMsg{X: x, Y: y, Button: tea.MouseButtonWheelDown})
	}
	return a.Send(tea.MouseMsg{X: x, Y: y, Button: tea.MouseButtonWheelUp})
}

// Resize changes the window's size.
func (a *App) Resize(width, height int) *App {
	a.t.Helper()
	a.width, a.height = width, height
	return a.Send(tea.WindowSizeMsg{Width: width, Height: height})
}

// Screen returns the frame without its colours.
func (a *App) Screen() string { return ansi.Strip(a.frame) }

// Find returns the first cell that shows text, and fails the test if none does.
func (a *App) Find(text string) (x, y int) {
	a.t.Helper()
	for y, line := range strings.Split(a.Screen(), "\n") {
		if before, _, found := strings.Cut(line, text); found {
			return plain.Width(before), y
		}
	}
	a.t.Fatalf("the screen lacks %q:\n%s", text, a.Screen())
	return 0, 0
}

// Line returns the first line that shows text, with each run of spaces as one.
func (a *App) Line(text string) string {
	a.t.Helper()
	_, y := a.Find(text)
	return strings.Join(strings.Fields(strings.Split(a.Screen(), "\n")[y]), " ")
}

// Shows fails the test unless the screen shows each text now.
func (a *App) Shows(texts ...string) *App {
	a.t.Helper()
	for _, text := range texts {
		a.Find(text)
	}
	return a
}

// LineShows fails the test unless the first line that shows text, as [App.Line] gives it, also shows want.
func (a *App) LineShows(text, want string) *App {
	a.t.Helper()
	if line := a.Line(text); !strings.Contains(line, want) {
		a.t.Fatalf("the line %q lacks %q:\n%s", line, want, a.Screen())
	}
	return a
}

// AtEverySize calls check in a small, a middling and a large window, after
// drawing in some that are too small to use. It ends at the starting size.
func (a *App) AtEverySize(check func()) *App {
	a.t.Helper()
	width, height := a.width, a.height
	a.Resize(0, 0).Resize(20, 6).Resize(30, 8).Resize(40, 12).Resize(60, 16)
	for _, size := range [][2]int{{80, 24}, {120, 40}, {200, 55}} {
		a.Resize(size[0], size[1]).Lacks("Too small", "NaN")
		check()
	}
	return a.Resize(width, height)
}

// Lacks fails the test if the screen shows any of the texts now.
func (a *App) Lacks(texts ...string) *App {
	a.t.Helper()
	for _, text := range texts {
		if strings.Contains(a.Screen(), text) {
			a.t.Fatalf("the screen still shows %q:\n%s", text, a.Screen())
		}
	}
	return a
}

// WaitFor lets jobs and timers run until the screen shows text.
func (a *App) WaitFor(text string) *App {
	a.t.Helper()
	return a.WaitUntil(text, func() bool { return strings.Contains(a.Screen(), text) })
}

// Settle lets jobs run until none is left.
func (a *App) Settle() *App {
	a.t.Helper()
	return a.WaitUntil("the jobs to end", func() bool { return !a.model.Busy() })
}

// WaitUntil lets jobs and timers run until done reports true. They run at no other time.
func (a *App) WaitUntil(what string, done func() bool) *App {
	a.t.Helper()
	deadline := time.After(patience)
	for !done() {
		select {
		case msg := <-a.messages:
			a.Send(msg)
		case <-deadline:
			a.t.Fatalf("gave up waiting for %s:\n%s", what, a.Screen())
		}
	}
	return a
}
