package tui

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"os"
	"runtime"

	"github.com/aymanbagabas/go-osc52/v2"
	tea "github.com/charmbracelet/bubbletea"
	"github.com/charmbracelet/x/ansi"
	"github.com/muesli/termenv"
	"golang.org/x/term"

	"chesslab/tui/internal/shell"
	"chesslab/tui/internal/theme"
)

// Run shows the app on the terminal until the user quits or ctx ends, and then
// leaves the terminal as it was. While it runs, it raises GOMAXPROCS.
func Run(ctx context.Context, options Options) error {
	if options.Tab < Crosstable || options.Tab > Endgames {
		return fmt.Errorf("there is no tab %d", options.Tab)
	}
	if err := ctx.Err(); err != nil {
		return err
	}
	threads := cmp.Or(options.Threads, runtime.GOMAXPROCS(0))
	// Go lets a busy goroutine keep its thread for 10 ms, and a key passes through
	// several goroutines. With a thread for every tab's workers and some to spare,
	// it is the system that shares out the cores, and that favours whoever has just woken.
	defer runtime.GOMAXPROCS(runtime.GOMAXPROCS(int(Endgames+1)*threads + 4))

	look := theme.New(colorProfile(), theme.GuessDark(os.Getenv("COLORFGBG")), options.ASCII)
	root := newModel(ctx, shell.Config{Theme: look, Threads: threads, Mouse: !options.NoMouse, Clipboard: copyToClipboard}, options)
	screen := &painter{model: root, out: os.Stdout}

	settings := []tea.ProgramOption{
		tea.WithAltScreen(), tea.WithOutput(withoutBlanks{os.Stdout}), tea.WithFPS(slowestClock),
		tea.WithContext(ctx), tea.WithoutSignalHandler(),
	}
	if !options.NoMouse {
		settings = append(settings, tea.WithMouseCellMotion())
	}
	input := &backgroundReader{File: os.Stdin}
	if look.Color() && canAskBackground() && term.IsTerminal(int(os.Stdin.Fd())) {
		screen.opening, settings = ansi.RequestBackgroundColor, append(settings, tea.WithInput(input))
	}
	program := tea.NewProgram(screen, settings...)
	input.report = func(dark bool) { program.Send(shell.BackgroundMsg{Dark: dark}) }
	_, err := program.Run()
	return errors.Join(err, screen.err, root.Close())
}

// colorProfile honours NO_COLOR. Left to itself, termenv would also turn colour off wherever CI is set.
func colorProfile() termenv.Profile {
	return termenv.NewOutput(os.Stdout, termenv.WithTTY(true)).EnvColorProfile()
}

// copyToClipboard asks the terminal to do it, which also works over SSH.
func copyToClipboard(text string) error {
	sequence := osc52.New(text).String()
	if os.Getenv("TMUX") != "" { // tmux takes one form or the other, depending on its settings
		sequence += osc52.New(text).Tmux().String()
	}
	_, err := os.Stdout.WriteString(sequence)
	return err
}
