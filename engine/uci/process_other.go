//go:build !linux

package uci

import "os/exec"

// tieToParent has nothing to add here. If this program is killed, the engine quits at the end of its input.
func tieToParent(*exec.Cmd) {}
