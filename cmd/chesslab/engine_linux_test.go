package main

import (
	"os"
	"path/filepath"
	"strings"
	"syscall"
	"testing"
	"time"
)

func TestNoEngineOutlivesTheProgram(t *testing.T) {
	eventually := func(what string, holds func() bool) {
		t.Helper()
		for deadline := time.Now().Add(time.Minute); !holds(); time.Sleep(10 * time.Millisecond) {
			if time.Now().After(deadline) {
				t.Fatal("waited in vain for " + what)
			}
		}
	}
	for _, signal := range []syscall.Signal{syscall.SIGINT, syscall.SIGHUP, syscall.SIGKILL} {
		command := program(t, "endgame", startFEN, "--engine", "deaf", "--format", "json")
		// It reads nothing, so the end of its input would not end it.
		check(t, os.WriteFile(filepath.Join(command.Dir, "deaf"), []byte("#!/bin/sh\necho $$ > pid\nexec sleep 600\n"), 0o700))
		check(t, command.Start())
		var pid []byte
		eventually("the engine to start", func() bool {
			pid, _ = os.ReadFile(filepath.Join(command.Dir, "pid"))
			return strings.HasSuffix(string(pid), "\n")
		})
		check(t, command.Process.Signal(signal))
		_ = command.Wait()
		eventually("the engine to end on "+signal.String(), func() bool {
			status, err := os.ReadFile("/proc/" + strings.TrimSpace(string(pid)) + "/stat")
			return err != nil || strings.Contains(string(status), ") Z")
		})
	}
}
