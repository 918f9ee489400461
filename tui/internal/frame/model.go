package frame

import (
	"cmp"
	"context"
	"errors"
	"io"
	"slices"
	"strconv"
	"strings"
	"sync"
	"time"

	tea "charm.land/bubbletea/v2"
	"github.com/charmbracelet/colorprofile"

	"chesslab/tui/internal/action"
	"chesslab/tui/internal/look"
)

// Config is what the frame is made from.
type Config struct {
	Pages   []Page
	First   int // the page to show at the start
	Threads int

	Profile colorprofile.Profile
	Dark    bool // the background, until the terminal says otherwise
	ASCII   bool
	Mouse   bool

	Clipboard func(text string) tea.Cmd
	Settings  func(*Env) // if set, opens the settings
	Recent    string     // the file that lists recent files, or "" to keep none
}

// Model is the root of the app. It owns size, theme, focus and dialogs.
type Model struct {
	config        Config
	theme         look.Theme
	choice        look.Choice
	envs          []*Env
	shown         int
	dialogs       []Dialog // the last has focus; with none, the view has
	width, height int
	overflow      error
	mouse         mouse

	ctx      context.Context
	cancel   context.CancelFunc
	workers  sync.WaitGroup
	commands []tea.Cmd
	ticking  bool
	ticks    int
}

// A callback is a message that runs on the model's goroutine.
type callback func()

// New returns the root model. Its jobs end with ctx, or on [Model.Close].
func New(ctx context.Context, config Config) *Model {
	m := &Model{config: config, shown: config.First}
	m.ctx, m.cancel = context.WithCancel(ctx)
	m.SetLook(look.Choice{})
	for _, page := range config.Pages {
		m.envs = append(m.envs, &Env{Theme: &m.theme, Threads: max(config.Threads, 1), model: m, page: page})
	}
	return m
}

// SetLook changes the theme to the user's choice.
func (m *Model) SetLook(choice look.Choice) {
	m.choice, m.theme = choice, choice.Theme(m.config.Profile, m.config.Dark, m.config.ASCII)
}

// Show brings a page into view, and returns its tab.
func (m *Model) Show(page int) Tab {
	m.shown = page
	e := m.current()
	e.news = false
	if e.tab == nil {
		if e.tab = e.page.Open(e); e.view > 0 {
			e.announceView()
		}
	}
	return e.tab
}

// Fail shows an error in the tab that is showing.
func (m *Model) Fail(err error) { m.current().Fail(err) }

// Notify shows a message in the tab that is showing.
func (m *Model) Notify(text string) { m.current().Notify("%s", text) }

// Tab returns a page's tab, or nil if it has never been shown.
func (m *Model) Tab(page int) Tab { return m.envs[page].tab }

// Current returns the tab that is showing.
func (m *Model) Current() Tab { return m.current().tab }

func (m *Model) current() *Env { return m.envs[m.shown] }

// focus returns what takes the keys.
func (m *Model) focus() Dialog {
	if len(m.dialogs) > 0 {
		return m.dialogs[len(m.dialogs)-1]
	}
	return m.current().shown()
}

// Typing reports whether letters are now text.
func (m *Model) Typing() bool {
	_, typing := m.focus().(*prompt)
	return typing
}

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
	// Some terminals never answer, so the app starts on a guess. The basic 16 colours suit any background.
	if m.config.Profile >= colorprofile.ANSI256 {
		m.current().run(tea.RequestBackgroundColor)
	}
	return m.flush()
}

// Update implements tea.Model.
func (m *Model) Update(msg tea.Msg) (tea.Model, tea.Cmd) {
	switch msg := msg.(type) {
	case tea.WindowSizeMsg:
		m.width, m.height = msg.Width, msg.Height
	case tea.BackgroundColorMsg:
		m.config.Dark = msg.IsDark()
		m.SetLook(m.choice)
	case tea.KeyPressMsg:
		m.press(msg)
	case tea.PasteMsg:
		m.paste(msg)
	case tea.MouseMsg:
		if _, click := msg.(tea.MouseClickMsg); click {
			m.current().notice = notice{}
		}
		m.mouse.handle(msg)
	case callback:
		msg()
	default:
		m.forward(msg)
	}
	return m, m.flush()
}

func (m *Model) forward(msg tea.Msg) {
	if updater, ok := m.focus().(Updater); ok {
		m.current().run(updater.Update(msg))
	}
}

// flush returns the queued commands. The clock ticks only while there is work,
// so an idle app sleeps.
func (m *Model) flush() tea.Cmd {
	if m.Busy() && !m.ticking {
		m.ticking = true
		m.current().run(tea.Tick(tickInterval, func(time.Time) tea.Msg { return callback(m.tick) }))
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

func (m *Model) press(msg tea.KeyPressMsg) {
	e, name := m.current(), msg.String()
	failed := e.notice.failed
	e.notice = notice{}
	switch {
	case name == "esc" && failed && len(m.dialogs) == 0: // it only dismisses the error
	case action.Press(m.constantKeys(), name), action.Press(m.keys(), name):
	default:
		m.forward(msg)
	}
}

func (m *Model) paste(msg tea.PasteMsg) {
	e := m.current()
	e.notice = notice{}
	if openers := having[Opener](e); len(m.dialogs) == 0 && len(openers) > 0 {
		e.Fail(e.openPasted(openers[0].Opens(), strings.NewReplacer("\r\n", "\n", "\r", "\n").Replace(msg.Content)))
	} else {
		m.forward(msg)
	}
}

// keys lists the keys that work now.
func (m *Model) keys() []action.Key {
	if len(m.dialogs) > 0 {
		return m.focus().Keys()
	}
	return m.tabKeys()
}

func (m *Model) tabKeys() []action.Key {
	return slices.Concat(m.current().shown().Keys(), m.current().tab.Keys(), m.ownKeys())
}

// Keys lists the keys of every tab.
func (m *Model) Keys() []action.Key { return append(m.ownKeys(), m.constantKeys()...) }

// ownKeys give way to a view's.
func (m *Model) ownKeys() []action.Key {
	e := m.current()
	views := len(e.tab.Views())
	digits := make([]string, len(m.envs))
	for i := range digits {
		digits[i] = strconv.Itoa(i + 1)
	}
	return []action.Key{
		m.openKey(),
		action.Cycle("v ]", "V [", "view", func(step int) { e.SetView((e.CurrentView() + views + step) % views) }).
			Doc("next view, or back").When(views > 1).Quietly(),
		action.Any("1-"+digits[len(digits)-1], strings.Join(digits, " "), "switch tab", func(digit string) {
			m.Show(slices.Index(digits, digit))
		}).Quietly(),
		action.Back("cancel", e.cancelJobs).Doc("cancel the work in progress").When(len(e.jobs) > 0).Quietly(),
		m.settingsKey(),
		action.New(": ctrl+p", paletteHelp, m.openPalette).Doc("find any action by name"),
		action.New("?", "help", func() { e.Open(&helpPage{env: e}) }).Doc("help: keys and terms"),
		action.New("q", "quit", m.quit),
	}
}

// openKey and settingsKey show in the tab bar, where no window is too narrow for them.
func (m *Model) openKey() action.Key {
	e := m.current()
	openers := having[Opener](e)
	return action.New("o", "open", func() { e.AskFile(openers[0].Opens()) }).Doc("open a file").When(len(openers) > 0).Quietly()
}

func (m *Model) settingsKey() action.Key {
	return action.New("0", "settings", func() { m.config.Settings(m.current()) }).
		Doc("settings: theme, board colours and sources").When(m.config.Settings != nil).Quietly()
}

// constantKeys work in dialogs too.
func (m *Model) constantKeys() []action.Key {
	return []action.Key{
		action.New("ctrl+z", "suspend", func() { m.current().run(tea.Suspend) }),
		action.New("ctrl+c", "quit from anywhere", m.quit),
	}
}

// quit asks first if work would be lost. Asked to quit again, it takes that as yes.
func (m *Model) quit() {
	var savers []Saver
	var losses string
	for _, e := range m.envs {
		if saver, ok := e.tab.(Saver); ok {
			savers, losses = append(savers, saver), look.Stack(losses, saver.Unsaved())
		}
	}
	leave := func() {
		for _, saver := range savers {
			saver.Discard()
		}
		m.current().run(tea.Quit)
	}
	const ask = "\nQuit anyway?"
	if asked, _ := m.focus().(*question); losses == "" || strings.HasSuffix(cmp.Or(asked, &question{}).text, ask) {
		leave()
	} else {
		m.current().Confirm(losses+ask, leave)
	}
}
