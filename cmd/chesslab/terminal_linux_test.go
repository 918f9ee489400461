package main

import (
	"os"
	"os/exec"
	"path/filepath"
	"strings"
	"syscall"
	"testing"
	"time"

	"chesslab/engine/files"
)

// A library would ask for the cursor's place at start-up, and wait five seconds for it.
func TestNothingWaitsForASilentTerminal(t *testing.T) {
	for want, args := range map[string][]string{"chesslab version": {"--version"}, "Piece values": nil} {
		if output := startOnTerminal(t, program(t, args...)).await(want).written(); strings.Contains(output, "\x1b[6n") {
			t.Errorf("%q asked for the cursor: %q", args, output)
		}
	}
}

func TestEveryWayOutRestoresTheTerminal(t *testing.T) {
	signal := func(s os.Signal) func(*terminal) {
		return func(term *terminal) { check(term.t, term.process.Process.Signal(s)) }
	}
	for name, c := range map[string]struct {
		leave  func(*terminal)
		status int
	}{
		"q":       {func(term *terminal) { term.send("q") }, exitResult},
		"ctrl+c":  {func(term *terminal) { term.send("o\x03") }, exitResult},
		"SIGINT":  {signal(syscall.SIGINT), exitInterrupted},
		"SIGTERM": {signal(syscall.SIGTERM), exitInterrupted},
		"SIGHUP":  {signal(syscall.SIGHUP), exitInterrupted},
	} {
		t.Run(name, func(t *testing.T) {
			term := startOnTerminal(t, program(t, "simulate")).shows("q quit")
			if term.modes() == term.original {
				t.Fatal("the app never took the terminal")
			}
			c.leave(term)
			if status := term.exitStatus(); status != c.status {
				t.Errorf("exit status %d", status)
			}
			term.checkRestored()
		})
	}
}

// underShell runs a script with job control, where $0 is the program.
func underShell(t *testing.T, script string) *exec.Cmd {
	t.Helper()
	command := program(t)
	bash, err := exec.LookPath("bash")
	if err != nil {
		t.Skip(err)
	}
	command.Path, command.Args = bash, []string{"bash", "-mc", script, command.Path}
	return command
}

func TestSuspendAndResume(t *testing.T) {
	term := startOnTerminal(t, underShell(t, `"$0" simulate; echo suspended; read; fg`)).shows("q quit")
	term.send("\x1a").await("suspended").checkRestored()
	term.send("\n").await("\x1b[?1049h").await("\x1b[?1002h").send("?").shows("Help: Simulation").send("qq")
	if status := term.exitStatus(); status != exitResult {
		t.Errorf("exit status %d", status)
	}
	term.checkRestored()
}

func TestAClosedPipeEndsTheProgramQuietly(t *testing.T) {
	term := startOnTerminal(t, underShell(t, `"$0" crosstable --format json | true; echo ended`)).await("ended")
	if output := term.written(); strings.TrimSpace(output) != "ended" {
		t.Errorf("%q", output)
	}
	term.checkRestored()
}

func TestKeysComeFromTheTerminalWhenInputIsPiped(t *testing.T) {
	command := program(t, "simulate", "-")
	command.Stdin = strings.NewReader("+1500 =1600")
	term := startOnTerminal(t, command).shows("1.5 points in 2 games").send("q")
	if status := term.exitStatus(); status != exitResult {
		t.Errorf("exit status %d", status)
	}
	term.checkRestored()
}

const lightAccent = "38;2;21;89;189"

func TestLookFlagsAndVariables(t *testing.T) {
	plain := program(t, "simulate", "--no-mouse", "--ascii")
	plain.Env = append(plain.Env, "NO_COLOR=1")
	output := startOnTerminal(t, plain).shows("100.662").written()
	if strings.Contains(output, "\x1b[?1002h") || strings.Contains(output, "38;5;") || strings.ContainsFunc(output, func(r rune) bool { return r > '~' }) {
		t.Errorf("mouse, colour or more than ASCII in %q", output)
	}

	coloured := program(t, "simulate")
	coloured.Env = append(coloured.Env, "COLORTERM=truecolor", "CI=true")
	term := startOnTerminal(t, coloured).await("\x1b]11;?").shows("q quit")
	if strings.Contains(term.written(), lightAccent) {
		t.Error("the app started in light colours")
	}
	term.send("\x1b]11;rgb:ffff/ffff/ffff\x1b\\").await(lightAccent)
}

// onEnding starts the app on a pawn ending.
func onEnding(t *testing.T, variables ...string) *terminal {
	t.Helper()
	command := program(t, "endgame", "5k2/8/8/8/8/2P5/8/3K4 w", "--sources", "solver")
	command.Env = append(command.Env, variables...)
	return startOnTerminal(t, command)
}

func TestSuspendingWithNoShellGoesOn(t *testing.T) {
	term := onEnding(t).shows("q quit").send("\x1a").await("\x1b[?1049l").await("\x1b[?1049h").send("?").shows("Help: Endgames").send("qq")
	if status := term.exitStatus(); status != exitResult {
		t.Errorf("exit status %d", status)
	}
	term.checkRestored()
}

func TestAPasteWithoutMarksIsNotKeys(t *testing.T) {
	term := onEnding(t).shows("Kc2").send("8/8/8/3k4/8/2r5/6Q1/7K b - - 0 1").shows("KQvKR")
	term.send("?").shows("Help: Endgames")
}

func TestADumbTerminalGetsText(t *testing.T) {
	term := onEnding(t, "TERM=dumb").await("Kc2")
	if status := term.exitStatus(); status != exitResult || strings.Contains(term.written(), "\x1b") {
		t.Errorf("exit status %d after %q", status, term.written())
	}
	command := program(t)
	command.Env = append(command.Env, "TERM=dumb")
	if status := startOnTerminal(t, command).await("needs a terminal").exitStatus(); status != exitWrongUsage {
		t.Errorf("with no command, exit status %d", status)
	}
}

func TestASlowAnswerIsNotKeys(t *testing.T) {
	term := onEnding(t, "COLORTERM=truecolor").await("\x1b]11;?").send("\x1b]1")
	time.Sleep(100 * time.Millisecond)
	term.send("1;rgb:ffff/ffff/ffff\x1b\\").await(lightAccent).send("?").shows("Help: Endgames")
}

func TestCopyingUnderGNUScreen(t *testing.T) {
	term := onEnding(t, "TERM=screen", "STY=1.pts-0.host").shows("Kc2").send("y\r").await("\x1bP\x1b]52;c;").await("\a\x1b\\")
	if strings.Count(term.written(), "]52;") != 1 {
		t.Errorf("more than one copy in %q", term.written())
	}
}

func TestTheSettingsDialogSavesOnlyWhatItChanges(t *testing.T) {
	command := program(t, "endgame", "5k2/8/8/8/8/2P5/8/3K4 w", "--sources", "solver,syzygy", "--engine", "builtin")
	term := startOnTerminal(t, command).shows("q quit").send("0").shows("no folder is named")
	term.send("lljljj\r").shows("Syzygy folders").send(".\r").shows("0 WDL and 0 DTZ files").send("kl")
	term.send("qq").exitStatus()
	got, err := files.ReadSettings(filepath.Join(command.Dir, ".config", "chesslab", "settings.toml"))
	if want := (files.Settings{Version: 1, Theme: "light", Board: "green", Syzygy: command.Dir, Sources: "solver,engine"}); got != want {
		t.Errorf("saved %+v, %v; want %+v", got, err, want)
	}

	again := program(t, "simulate")
	again.Env = append(again.Env, "COLORTERM=truecolor", "HOME="+command.Dir)
	startOnTerminal(t, again).await(lightAccent)
}
