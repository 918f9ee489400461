package tui

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"os"
	"path/filepath"
	"runtime"
	"strconv"
	"strings"

	tea "charm.land/bubbletea/v2"
	"github.com/charmbracelet/colorprofile"
	"github.com/charmbracelet/x/ansi"
	"golang.org/x/term"

	"chesslab/engine/files"
	"chesslab/tui/internal/frame"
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

	config := frame.Config{
		Threads: threads, Profile: colorProfile(), Dark: guessDark(os.Getenv("COLORFGBG")),
		ASCII: options.ASCII, Mouse: !options.NoMouse, Clipboard: copyToClipboard,
	}
	config.Recent, _ = files.RecentPath() // without a home folder none are kept
	if folder, err := files.ConfigDir(); err == nil {
		options.Crosstable.Names = filepath.Join(folder, "names.json")
	}
	input := os.Stdin
	if !term.IsTerminal(int(input.Fd())) { // it held the data
		in, out, err := tea.OpenTTY()
		if err != nil {
			return fmt.Errorf("open the terminal: %w", err)
		}
		defer in.Close()
		defer out.Close()
		input = in
	}
	root := newModel(ctx, config, options)
	_, err := tea.NewProgram(root,
		tea.WithContext(ctx), tea.WithoutSignalHandler(), tea.WithFilter(watchSuspension(ctx)),
		tea.WithInput(&keyboard{File: input}), tea.WithColorProfile(config.Profile), tea.WithFPS(framesPerSecond),
	).Run()
	return errors.Join(err, root.Close())
}

// watchSuspension runs wakeUntil for as long as the app is suspended.
func watchSuspension(ctx context.Context) func(tea.Model, tea.Msg) tea.Msg {
	stop := func() {}
	return func(_ tea.Model, msg tea.Msg) tea.Msg {
		stop() // no message is read during a suspension
		if _, suspends := msg.(tea.SuspendMsg); suspends {
			var suspended context.Context
			suspended, stop = context.WithCancel(ctx)
			go wakeUntil(suspended)
		}
		return msg
	}
}

// framesPerSecond is Bubble Tea's most. A key waits for the next frame, and an idle app draws none.
const framesPerSecond = 120

// colorProfile takes any NO_COLOR as set, where the library wants a boolean, and
// believes COLORTERM under tmux too. Bold and reverse always stay, for the cursor.
func colorProfile() colorprofile.Profile {
	if os.Getenv("NO_COLOR") != "" {
		return colorprofile.ASCII
	}
	if os.Getenv("TMUX") != "" && os.Getenv("COLORTERM") == "truecolor" {
		return colorprofile.TrueColor
	}
	return max(colorprofile.Env(os.Environ()), colorprofile.ASCII)
}

// guessDark reads the COLORFGBG variable that some terminals set, such as
// "0;15". Without it the background is taken to be dark.
func guessDark(colorFgBg string) bool {
	background, err := strconv.Atoi(colorFgBg[strings.LastIndexByte(colorFgBg, ';')+1:])
	return err != nil || background < 7 || background == 8
}

// copyToClipboard asks the terminal to do it, which also works over SSH.
func copyToClipboard(text string) tea.Cmd {
	const longestForScreen = 76
	switch sequence := ansi.SetSystemClipboard(text); {
	case os.Getenv("TMUX") != "": // tmux takes one form or the other, depending on its settings
		return tea.Raw(sequence + ansi.TmuxPassthrough(sequence))
	case os.Getenv("STY") != "":
		return tea.Raw(ansi.ScreenPassthrough(sequence, longestForScreen))
	}
	return tea.SetClipboard(text)
}
