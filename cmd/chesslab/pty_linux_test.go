package main

import (
	"bytes"
	"fmt"
	"io"
	"os"
	"os/exec"
	"strings"
	"sync"
	"syscall"
	"testing"
	"time"

	"github.com/charmbracelet/x/vt"
	"golang.org/x/sys/unix"
)

func init() {
	roles = map[string]func(){"program": main, "busy": func() { runBusyApp(os.Args[1]) }}
}

// A terminal is a pty that answers no queries, with a process running on it.
type terminal struct {
	t              testing.TB
	master, device *os.File
	process        *exec.Cmd
	original       unix.Termios

	mu      sync.Mutex
	output  []byte
	read    int // how much of output has been waited past
	arrived chan struct{}

	emulator *vt.Emulator
	emulated int // how much of output it has been given
}

const (
	columns, rows = 120, 40
	patience      = 30 * time.Second
)

func check(t testing.TB, err error) {
	t.Helper()
	if err != nil {
		t.Fatal(err)
	}
}

func program(t testing.TB, args ...string) *exec.Cmd {
	t.Helper()
	self, err := os.Executable()
	check(t, err)
	command := exec.Command(self, args...)
	command.Dir = t.TempDir()
	command.Env = []string{roleVariable + "=program", "TERM=xterm-256color", "HOME=" + command.Dir, "PATH=" + os.Getenv("PATH")}
	return command
}

func startOnTerminal(t testing.TB, process *exec.Cmd) *terminal {
	t.Helper()
	master, err := os.OpenFile("/dev/ptmx", os.O_RDWR|unix.O_NOCTTY, 0)
	if err != nil {
		t.Skipf("no pty: %v", err)
	}
	check(t, unix.IoctlSetPointerInt(int(master.Fd()), unix.TIOCSPTLCK, 0))
	number, err := unix.IoctlGetInt(int(master.Fd()), unix.TIOCGPTN)
	check(t, err)
	device, err := os.OpenFile(fmt.Sprint("/dev/pts/", number), os.O_RDWR|unix.O_NOCTTY, 0)
	check(t, err)
	check(t, unix.IoctlSetWinsize(int(device.Fd()), unix.TIOCSWINSZ, &unix.Winsize{Row: rows, Col: columns}))

	term := &terminal{t: t, master: master, device: device, process: process, arrived: make(chan struct{}, 1)}
	term.original = term.modes()
	if process.Stdin == nil {
		process.Stdin = device
	}
	process.Stdout, process.Stderr = device, device
	process.SysProcAttr = &syscall.SysProcAttr{Setsid: true, Setctty: true, Ctty: 1}
	check(t, process.Start())
	t.Cleanup(term.close)
	go term.listen()
	return term
}

func (term *terminal) close() {
	// These fail only if the process has already ended.
	_ = term.process.Process.Kill()
	_ = term.process.Wait()
	term.device.Close()
	term.master.Close()
}

func (term *terminal) listen() {
	for buffer := make([]byte, 1<<16); ; {
		n, err := term.master.Read(buffer)
		if err != nil {
			return
		}
		term.mu.Lock()
		term.output = append(term.output, buffer[:n]...)
		term.mu.Unlock()
		select {
		case term.arrived <- struct{}{}:
		default:
		}
	}
}

func (term *terminal) modes() unix.Termios {
	modes, err := unix.IoctlGetTermios(int(term.device.Fd()), unix.TCGETS)
	check(term.t, err)
	return *modes
}

func (term *terminal) send(keys string) *terminal {
	_, err := term.master.WriteString(keys)
	check(term.t, err)
	return term
}

func (term *terminal) written() string {
	term.mu.Lock()
	defer term.mu.Unlock()
	return string(term.output)
}

// await waits for text to be written after whatever was last waited for.
func (term *terminal) await(text string) *terminal {
	term.t.Helper()
	for deadline := time.After(patience); ; {
		term.mu.Lock()
		at := bytes.Index(term.output[term.read:], []byte(text))
		if at >= 0 {
			term.read += at + len(text)
		}
		term.mu.Unlock()
		if at >= 0 {
			return term
		}
		select {
		case <-term.arrived:
		case <-deadline:
			all := term.written()
			term.t.Fatalf("gave up waiting for %q after %q", text, all[max(len(all)-2000, 0):])
		}
	}
}

// screen returns the text that the output so far leaves on a terminal.
func (term *terminal) screen() string {
	if term.emulator == nil {
		term.emulator = vt.NewEmulator(columns, rows)
		go io.Copy(io.Discard, term.emulator) //nolint:errcheck // its answers to queries go nowhere
		term.t.Cleanup(func() { term.emulator.InputPipe().(io.Closer).Close() })
	}
	all := term.written()
	_, err := term.emulator.WriteString(all[term.emulated:])
	check(term.t, err)
	term.emulated = len(all)
	return term.emulator.String()
}

// shows waits until text is on the screen. The app writes only the cells that change, so the text may never be written whole.
func (term *terminal) shows(text string) *terminal {
	term.t.Helper()
	for deadline := time.After(patience); !strings.Contains(term.screen(), text); {
		select {
		case <-term.arrived:
		case <-deadline:
			term.t.Fatalf("gave up waiting for %q on\n%s", text, term.screen())
		}
	}
	return term
}

// checkRestored fails unless the screen, cursor, mouse, pasting and line modes are as they were.
func (term *terminal) checkRestored() {
	term.t.Helper()
	_, err := term.device.WriteString("<end>") // it follows all that the process wrote
	check(term.t, err)
	all := term.await("<end>").written()
	for mode, usual := range map[string]string{"1049": "l", "25": "h", "1002": "l", "1006": "l", "2004": "l"} {
		prefix := "\x1b[?" + mode
		if last := strings.LastIndex(all, prefix); last >= 0 && !strings.HasPrefix(all[last:], prefix+usual) {
			term.t.Errorf("mode %s is left changed", mode)
		}
	}
	if modes := term.modes(); modes != term.original {
		term.t.Errorf("line modes are %+v, were %+v", modes, term.original)
	}
}

func (term *terminal) exitStatus() int {
	_ = term.process.Wait() // the state says how it ended
	return term.process.ProcessState.ExitCode()
}
