package uci

import (
	"os/exec"
	"syscall"
)

// tieToParent has the engine die with this program even if that is killed. It gets a process
// group of its own, so that ending a wrapper script ends the engine too.
func tieToParent(cmd *exec.Cmd) {
	cmd.SysProcAttr = &syscall.SysProcAttr{Setpgid: true, Pdeathsig: syscall.SIGKILL}
	cmd.Cancel = func() error { return syscall.Kill(-cmd.Process.Pid, syscall.SIGKILL) }
}
