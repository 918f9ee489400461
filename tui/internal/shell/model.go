package shell

import (
	"context"
	"errors"
	"io"
	"slices"
	"strconv"
	"strings"
	"sync"
	"time"

	tea "github.com/charmbracelet/bubbletea"

	"chesslab/tui/internal/canvas"
	"chesslab/tui/internal/keys"
	"chesslab/tui/internal/theme"
)

// Config is what the shell is made from.
type Config struct {
	Pages     []Page
	First     int // the page to show at the start
	Theme     theme.Theme
	Threads   int
	Mouse     bool // the terminal reports the mouse
	Clipboard func(text string) error
}

// Model is the root of the app. It owns size, theme and focus.
type Model struct {
	config        Config
	envs          []*Env
	shown         int
	dialog        dialog // nil when the tab has focus
	quitQuestion  dialog // the last one asked; ctrl+c answers it with yes
	width, height int
	canvas        canvas.Canvas

	ctx      context.Context
	cancel   context.CancelFunc
	workers  sync.WaitGroup
	commands []tea.Cmd
	ticking  bool
	ticks    int
}

// A dialog covers part of the tab and takes all keys until it closes.
type dialog interface {
	draw(c *canvas.Canvas, area canvas.Rect)
	keys() []keys.Key
}

// A callback is a message that runs on the model's goroutine.
type callback func()

// BackgroundMsg reports the terminal's background.
type BackgroundMsg struct{ Dark bool }

// New returns the root model. Its jobs end with ctx, or on [Model.Close].
func New(ctx context.Context, config Config) *Model {
	m := &Model{config: config, shown: config.First}
	m.ctx, m.cancel = context.WithCancel(ctx)
	m.canvas.Theme = &m.config.Theme
	for _, page := range config.Pages {
		m.envs = append(m.envs, &Env{Threads: max(config.Threads, 1), model: m, page: page})
	}
	return m
}

// Show brings a page into view, and returns its tab.
func (m *Model) Show(page int) Tab {
	m.shown = page
	e := m.current()
	e.news = false
	if e.tab == nil {
		e.tab = e.page.Open(e)
	}
	return e.tab
}

func (m *Model) current() *Env { return m.envs[m.shown] }

// Busy reports whether any job is running.
func (m *Model) Busy() bool {
	return slices.ContainsFunc(m.envs, func(e *Env) bool { return len(e.jobs) > 0 })
}

// closeGrace is how long Close waits for a job that is stuck, as on a read of a pipe.
const closeGrace = 2 * time.Second

// Close cancels the jobs, lets them finish what they are writing, and closes the tabs.
func (m *Model) Close() error {
	m.cancel()
	finished := make(chan struct{})
	go func() {
		m.workers.Wait()
		close(finished)
	}()
	select {
	case <-finished:
	case <-time.After(closeGrace):
	}
	var err error
	for _, e := range m.envs {
		if closer, ok := e.tab.(io.Closer); ok {
			err = errors.Join(err, closer.Close())
		}
	}
	return err
}

// Init implements tea.Model.
func (m *Model) Init() tea.Cmd {
	m.Show(m.shown)
	return m.flush()
}

// Update implements tea.Model.
func (m *Model) Update(msg tea.Msg) (tea.Model, tea.Cmd) {
	switch msg := msg.(type) {
	case tea.WindowSizeMsg:
		m.width, m.height = msg.Width, msg.Height
	case BackgroundMsg:
		m.config.Theme = m.config.Theme.OnBackground(msg.Dark)
	case tea.ResumeMsg:
		if m.config.Mouse {
			m.queue(tea.EnableMouseCellMotion) // Bubble Tea restores everything but this
		}
	case tea.KeyMsg:
		m.input(msg)
	case tea.MouseMsg:
		m.mouse(msg)
	case callback:
		msg()
	}
	return m, m.flush()
}

func (m *Model) queue(command tea.Cmd) { m.commands = append(m.commands, command) }

// flush returns the queued commands. The clock ticks only while there is work,
// so an idle app sleeps.
func (m *Model) flush() tea.Cmd {
	if m.Busy() && !m.ticking {
		m.ticking = true
		m.queue(tea.Tick(tickInterval, func(time.Time) tea.Msg { return callback(m.tick) }))
	}
	commands := m.commands
	m.commands = nil
	return tea.Batch(commands...)
}

func (m *Model) tick() {
	m.ticking = false
	m.ticks++
	for _, e := range m.envs {
		for _, job := range e.jobs {
			if job.Running() {
				job.feed.deliver()
			}
		}
	}
}

// input splits letters that arrived together, as they do from a fast typist or a slow link.
func (m *Model) input(msg tea.KeyMsg) {
	if msg.Type != tea.KeyRunes || msg.Paste || msg.Alt {
		m.press(msg)
		return
	}
	for _, r := range msg.Runes {
		m.press(tea.KeyMsg{Type: tea.KeyRunes, Runes: []rune{r}})
	}
}

func (m *Model) press(msg tea.KeyMsg) {
	e := m.current()
	name := msg.String()
	if name == " " {
		name = "space"
	}
	failed := e.notice.failed
	e.notice = notice{}
	switch {
	case name == "ctrl+c" && m.dialog != nil && m.dialog == m.quitQuestion:
		m.leave()
	case name == "ctrl+c":
		m.quit()
	case name == "ctrl+z":
		m.queue(tea.Suspend)
	case name == "esc" && failed && m.dialog == nil: // it only dismisses the error
	case !msg.Paste && keys.Press(m.keys(), name):
	case m.dialog != nil:
		if prompt, ok := m.dialog.(*promptDialog); ok {
			prompt.edit(msg)
		}
	case msg.Paste:
		if paster, ok := e.tab.(Paster); ok {
			paster.Paste(strings.NewReplacer("\r\n", "\n", "\r", "\n").Replace(string(msg.Runes)))
		}
	}
}

func (m *Model) mouse(msg tea.MouseMsg) {
	if msg.Action != tea.MouseActionPress {
		return
	}
	switch msg.Button {
	case tea.MouseButtonLeft:
		m.current().notice = notice{}
		m.canvas.Click(msg.X, msg.Y)
	case tea.MouseButtonWheelUp:
		m.canvas.Wheel(msg.X, msg.Y, -1)
	case tea.MouseButtonWheelDown:
		m.canvas.Wheel(msg.X, msg.Y, 1)
	}
}

// keys lists the keys that work now.
func (m *Model) keys() []keys.Key {
	if m.dialog != nil {
		return m.dialog.keys()
	}
	return m.tabKeys()
}

func (m *Model) tabKeys() []keys.Key {
	e := m.current()
	list := slices.Clone(e.tab.Keys())
	if len(e.jobs) > 0 {
		cancel := keys.Back("cancel", e.cancelJobs)
		cancel.Quiet = true // the status line says so, once the work proves slow
		list = append(list, cancel)
	}
	digits := make([]string, len(m.envs))
	for i := range digits {
		digits[i] = strconv.Itoa(i + 1)
	}
	return append(list,
		keys.Any("1-"+digits[len(digits)-1], strings.Join(digits, " "), "switch tab", func(digit string) {
			m.Show(slices.Index(digits, digit))
		}).Quietly(),
		keys.New("?", "help", func() { m.dialog = &helpDialog{model: m} }),
		keys.New("q", "quit", m.quit),
	)
}

// leave quits at the user's wish, which gives up what is not saved.
func (m *Model) leave() {
	for _, e := range m.envs {
		if keeper, ok := e.tab.(Keeper); ok {
			keeper.Discard()
		}
	}
	m.queue(tea.Quit)
}

func (m *Model) quit() {
	var losses []string
	for _, e := range m.envs {
		if keeper, ok := e.tab.(Keeper); ok && keeper.Unsaved() != "" {
			losses = append(losses, keeper.Unsaved())
		}
	}
	if len(losses) == 0 {
		m.leave()
		return
	}
	m.current().Confirm(strings.Join(losses, "\n")+"\nQuit anyway?", m.leave)
	m.quitQuestion = m.dialog
}
