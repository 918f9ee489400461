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
	"github.com/muesli/termenv"

	"chesslab/tui/internal/shell"
	"chesslab/tui/internal/theme"
)

// Run shows the app on the terminal until the user quits or ctx ends.
func Run(ctx context.Context, options Options) error {
	if options.Tab < Crosstable || options.Tab > Endgames {
		return fmt.Errorf("there is no tab %d", options.Tab)
	}
	model := newModel(ctx, shell.Config{
		Theme:     theme.New(termenv.EnvColorProfile(), theme.GuessDark(os.Getenv("COLORFGBG")), options.ASCII),
		Threads:   cmp.Or(options.Threads, runtime.GOMAXPROCS(0)),
		Mouse:     !options.NoMouse,
		Clipboard: copyToClipboard,
	}, options)
	settings := []tea.ProgramOption{tea.WithAltScreen(), tea.WithContext(ctx), tea.WithoutSignalHandler()}
	if !options.NoMouse {
		settings = append(settings, tea.WithMouseCellMotion())
	}
	_, err := tea.NewProgram(model, settings...).Run()
	return errors.Join(err, model.Close())
}

// copyToClipboard asks the terminal to do it, which also works over SSH.
func copyToClipboard(text string) error {
	_, err := osc52.New(text).WriteTo(os.Stdout)
	return err
}
