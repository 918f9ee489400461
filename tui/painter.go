package tui

import (
	"bytes"
	"io"
	"os"
	"strings"

	tea "github.com/charmbracelet/bubbletea"
	"github.com/charmbracelet/x/ansi"
)

// Bubble Tea paints on a clock that never stops: fast, it costs an idle app over
// 1% of a core, and slow, it makes keys wait. So the app paints each frame as
// it is made, and Bubble Tea, on its slowest clock, is given a blank to paint,
// which never reaches the terminal. It still owns the terminal's modes.
const (
	slowestClock = 1 // frames a second
	blankFrame   = "\x1b[0;0;0m"
)

// A painter is a model that writes its own frames, as the lines that have changed.
type painter struct {
	model   tea.Model
	out     io.Writer
	opening string   // written once, when the terminal has stopped echoing
	shown   []string // what is on the screen
	err     error    // the first failure to write
}

func (p *painter) Init() tea.Cmd {
	p.write(p.opening)
	return p.model.Init()
}

func (p *painter) Update(msg tea.Msg) (tea.Model, tea.Cmd) {
	switch msg.(type) {
	case tea.WindowSizeMsg, tea.ResumeMsg:
		p.shown = nil
	}
	var command tea.Cmd
	if p.model, command = p.model.Update(msg); p.err != nil {
		command = tea.Quit
	}
	return p, command
}

func (p *painter) View() string {
	lines := strings.Split(p.model.View(), "\n")
	var changes strings.Builder
	for row, line := range lines {
		if row >= len(p.shown) || line != p.shown[row] {
			changes.WriteString(ansi.CursorPosition(1, row+1))
			changes.WriteString(line)
		}
	}
	p.shown = lines
	p.write(changes.String())
	return blankFrame
}

func (p *painter) write(text string) {
	if text != "" && p.err == nil {
		_, p.err = io.WriteString(p.out, text)
	}
}

// withoutBlanks is the terminal as Bubble Tea gets it.
type withoutBlanks struct{ *os.File }

func (w withoutBlanks) Write(p []byte) (int, error) {
	if bytes.Contains(p, []byte(blankFrame)) {
		return len(p), nil
	}
	return w.File.Write(p)
}
