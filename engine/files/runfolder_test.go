package files_test

import (
	"bufio"
	"errors"
	"fmt"
	"io"
	"os"
	"os/exec"
	"path/filepath"
	"runtime"
	"testing"

	"chesslab/engine/files"
)

func TestAFolderIsAbandonedOnlyOnceItsRunIsKilled(t *testing.T) {
	const variable = "CHESSLAB_TEST_PARENT"
	if parent := os.Getenv(variable); parent != "" { // this is the other run
		folder, err := files.NewRunFolder(parent, "run-")
		fmt.Println(errors.Join(err, os.WriteFile(filepath.Join(folder.Path, "work"), nil, 0o600)))
		_, _ = io.ReadAll(os.Stdin)
		runtime.KeepAlive(folder)
		return
	}
	parent := t.TempDir()
	run := exec.CommandContext(t.Context(), os.Args[0], "-test.run", t.Name())
	run.Env = append(os.Environ(), variable+"="+parent)
	in, inErr := run.StdinPipe()
	out, outErr := run.StdoutPipe()
	if err := errors.Join(inErr, outErr, os.Mkdir(filepath.Join(parent, "run-foreign"), 0o700), run.Start()); err != nil {
		t.Fatal(err)
	}
	defer in.Close()
	if line, _ := bufio.NewReader(out).ReadString('\n'); line != "<nil>\n" {
		t.Fatal(line)
	}
	if taken := files.AbandonedFolders(parent, "run-"); taken != nil {
		t.Fatalf("took %s from a live run", taken[0].Path)
	}
	_ = run.Process.Kill()
	_ = run.Wait()
	taken := files.AbandonedFolders(parent, "run-")
	if len(taken) != 1 {
		t.Fatalf("took %d folders", len(taken))
	}
	err := taken[0].Remove()
	if left, _ := os.ReadDir(parent); err != nil || len(left) != 1 || left[0].Name() != "run-foreign" {
		t.Errorf("left %v: %v", left, err)
	}
}
