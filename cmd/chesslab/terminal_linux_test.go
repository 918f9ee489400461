package main

import (
	"os"
	"os/exec"
	"strings"
	"syscall"
	"testing"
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
			term := startOnTerminal(t, program(t, "simulate")).await("Running")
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
	term := startOnTerminal(t, underShell(t, `"$0" simulate; echo suspended; read; fg`)).await("Running")
	term.send("\x1a").await("suspended").checkRestored()
	term.send("\n").await("\x1b[?1049h").await("\x1b[?1002h").send("?").await("Help: Simulation").send("qq")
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
	term := startOnTerminal(t, command).await("1.5 points in 2 games").send("q")
	if status := term.exitStatus(); status != exitResult {
		t.Errorf("exit status %d", status)
	}
	term.checkRestored()
}

func TestLookFlagsAndVariables(t *testing.T) {
	plain := program(t, "simulate", "--no-mouse", "--ascii")
	plain.Env = append(plain.Env, "NO_COLOR=1")
	output := startOnTerminal(t, plain).await("100.662").written()
	if strings.Contains(output, "\x1b[?1002h") || strings.Contains(output, "38;5;") || strings.ContainsFunc(output, func(r rune) bool { return r > '~' }) {
		t.Errorf("mouse, colour or more than ASCII in %q", output)
	}

	const lightAccent = "38;2;21;89;189"
	coloured := program(t, "simulate")
	coloured.Env = append(coloured.Env, "COLORTERM=truecolor", "CI=true")
	term := startOnTerminal(t, coloured).await("\x1b]11;?").await("Running")
	if strings.Contains(term.written(), lightAccent) {
		t.Error("the app started in light colours")
	}
	term.send("\x1b]11;rgb:ffff/ffff/ffff\x1b\\").await(lightAccent)
}
