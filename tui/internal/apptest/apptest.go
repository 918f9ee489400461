// Package apptest drives the app in tests as a person would, by keys and the
// mouse, and reads the screen of a terminal emulator. Every frame is checked to fit the window.
package apptest

import (
	"strings"
	"testing"
	"time"
	"unicode/utf8"

	tea "charm.land/bubbletea/v2"
	"github.com/charmbracelet/colorprofile"
	uv "github.com/charmbracelet/ultraviolet"
	"github.com/charmbracelet/x/ansi"
	"github.com/charmbracelet/x/vt"

	"chesslab/tui/internal/frame"
)

// patience is how long a wait lasts before it fails the test.
const patience = 2 * time.Minute

// Look is a kind of terminal.
type Look struct {
	Name        string
	Profile     colorprofile.Profile
	Dark, ASCII bool
}

// Looks returns the four looks that every screen must suit.
func Looks() []Look {
	return []Look{
		{"dark", colorprofile.TrueColor, true, false},
		{"light", colorprofile.TrueColor, false, false},
		{"no colour", colorprofile.ASCII, true, false},
		{"ascii", colorprofile.ANSI, true, true},
	}
}

// App is a running app.
type App struct {
	Clipboard string // what was last copied
	MayPanic  bool   // a job that panics does not fail the test
	Quit      bool   // the app has asked to end

	t             testing.TB
	model         *frame.Model
	ascii         bool
	width, height int
	frame         string
	terminal      *vt.Emulator
	painted       string // the frame that the terminal shows
	screen        string // its text
	messages      chan tea.Msg
}

// Open starts an app of one tab, dark and 120 by 40.
func Open(t testing.TB, open func(*frame.Env) frame.Tab) *App {
	t.Helper()
	return OpenIn(t, Looks()[0], open)
}

// OpenIn is like [Open] in another look.
func OpenIn(t testing.TB, look Look, open func(*frame.Env) frame.Tab) *App {
	t.Helper()
	return Start(t, look, func(config frame.Config) *frame.Model {
		config.Pages = []frame.Page{{Title: "Test", Open: open}}
		return frame.New(t.Context(), config)
	})
}

// Start runs the model that build makes from a configuration without pages.
func Start(t testing.TB, look Look, build func(frame.Config) *frame.Model) *App {
	t.Helper()
	a := &App{t: t, ascii: look.ASCII, messages: make(chan tea.Msg), terminal: vt.NewEmulator(1, 1)}
	a.model = build(frame.Config{Profile: look.Profile, Dark: look.Dark, ASCII: look.ASCII, Threads: 2, Clipboard: func(text string) tea.Cmd {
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

// send delivers one message and draws the next frame.
func (a *App) send(msg tea.Msg) *App {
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
	}
	return a
}

// Draw makes the frame again, without checking it.
func (a *App) Draw() { a.frame = a.model.View().Content }

func (a *App) checkFrame() {
	a.t.Helper()
	lines := strings.Split(a.frame, "\n")
	if len(lines) > max(a.height, 1) {
		a.t.Fatalf("%d lines in a window of %d:\n%s", len(lines), a.height, ansi.Strip(a.frame))
	}
	if err := a.model.Overflow(); err != nil && a.width >= 80 && a.height >= 24 {
		a.t.Fatalf("%v:\n%s", err, a.Screen())
	}
	if strings.Contains(a.frame, "internal error while") && !a.MayPanic {
		a.t.Fatalf("a job panicked:\n%s", a.Screen())
	}
	for _, line := range lines {
		if ansi.StringWidth(line) > a.width || a.ascii && utf8.RuneCountInString(line) != len(line) {
			a.t.Fatalf("line %q does not suit a window %d wide (ASCII only: %t)", line, a.width, a.ascii)
		}
	}
}

var namedKeys = map[string]rune{
	"enter": tea.KeyEnter, "esc": tea.KeyEscape, "space": tea.KeySpace, "tab": tea.KeyTab, "backspace": tea.KeyBackspace,
	"up": tea.KeyUp, "down": tea.KeyDown, "left": tea.KeyLeft, "right": tea.KeyRight, "home": tea.KeyHome, "end": tea.KeyEnd,
	"pgup": tea.KeyPgUp, "pgdown": tea.KeyPgDown, "delete": tea.KeyDelete, "insert": tea.KeyInsert,
}

// Press presses keys, each a character or a name such as "enter", "space" or "ctrl+u".
func (a *App) Press(names ...string) *App {
	a.t.Helper()
	for _, name := range names {
		var key tea.KeyPressMsg
		for prefix, mod := range map[string]tea.KeyMod{"ctrl+": tea.ModCtrl, "alt+": tea.ModAlt, "shift+": tea.ModShift} {
			if strings.Contains(name, prefix) {
				name, key.Mod = strings.Replace(name, prefix, "", 1), key.Mod|mod
			}
		}
		if key.Code = namedKeys[name]; utf8.RuneCountInString(name) == 1 {
			key.Code, _ = utf8.DecodeRuneInString(name)
		}
		if key.Code == 0 {
			a.t.Fatalf("no key is named %q", name)
		}
		if key.Mod == 0 && (name == string(key.Code) || name == "space") {
			key.Text = string(key.Code)
		}
		a.send(key)
	}
	return a
}

// Type types text.
func (a *App) Type(text string) *App {
	a.t.Helper()
	return a.Press(strings.Split(text, "")...)
}

// Paste pastes text.
func (a *App) Paste(text string) *App {
	a.t.Helper()
	return a.send(tea.PasteMsg{Content: text})
}

// Click clicks a cell, counted from 0.
func (a *App) Click(x, y int) *App {
	a.t.Helper()
	return a.send(tea.MouseClickMsg{X: x, Y: y, Button: tea.MouseLeft}).send(tea.MouseReleaseMsg{X: x, Y: y, Button: tea.MouseLeft})
}

// Drag presses the button on one cell, and lets it go on another.
func (a *App) Drag(x0, y0, x1, y1 int) *App {
	a.t.Helper()
	a.send(tea.MouseClickMsg{X: x0, Y: y0, Button: tea.MouseLeft})
	return a.send(tea.MouseMotionMsg{X: x1, Y: y1, Button: tea.MouseLeft}).send(tea.MouseReleaseMsg{X: x1, Y: y1, Button: tea.MouseLeft})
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
		return a.send(tea.MouseWheelMsg{X: x, Y: y, Button: tea.MouseWheelDown})
	}
	return a.send(tea.MouseWheelMsg{X: x, Y: y, Button: tea.MouseWheelUp})
}

// Resize changes the window's size.
func (a *App) Resize(width, height int) *App {
	a.t.Helper()
	a.width, a.height = width, height
	return a.send(tea.WindowSizeMsg{Width: width, Height: height})
}

// paint shows the frame on the terminal. It waits until the screen is read, for most frames never are.
func (a *App) paint() {
	if a.painted == a.frame {
		return
	}
	if width, height := max(a.width, 1), max(a.height, 1); width != a.terminal.Width() || height != a.terminal.Height() {
		a.terminal.Resize(width, height)
	}
	const newScreen = ansi.ResetStyle + ansi.SetModeAltScreen + ansi.CursorHomePosition + ansi.EraseEntireScreen
	if _, err := a.terminal.WriteString(newScreen + strings.ReplaceAll(a.frame, "\n", "\r\n")); err != nil {
		a.t.Fatal(err)
	}
	a.painted, a.screen = a.frame, a.terminal.String()
}

// Screen returns the text on the terminal.
func (a *App) Screen() string {
	a.paint()
	return a.screen
}

// Cell returns a cell of the terminal, with its colours.
func (a *App) Cell(x, y int) uv.Cell {
	a.t.Helper()
	a.paint()
	cell := a.terminal.CellAt(x, y)
	if cell == nil {
		a.t.Fatalf("there is no cell %d,%d", x, y)
		return uv.Cell{}
	}
	return *cell
}

// Find returns the first cell that shows text, and fails the test if none does.
func (a *App) Find(text string) (x, y int) {
	a.t.Helper()
	for y, line := range strings.Split(a.Screen(), "\n") {
		if before, _, found := strings.Cut(line, text); found {
			return ansi.StringWidth(before), y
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
			a.send(msg)
		case <-deadline:
			a.t.Fatalf("gave up waiting for %s:\n%s", what, a.Screen())
		}
	}
	return a
}
