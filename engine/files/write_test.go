package files_test

import (
	"errors"
	"fmt"
	"io"
	"io/fs"
	"log"
	"os"
	"path/filepath"
	"testing"

	"chesslab/engine/files"
)

func text(s string) func(io.Writer) error {
	return func(w io.Writer) error {
		_, err := io.WriteString(w, s)
		return err
	}
}

func ExampleWrite() {
	folder, err := os.MkdirTemp("", "example")
	if err != nil {
		log.Fatal(err)
	}
	defer os.RemoveAll(folder)
	path := filepath.Join(folder, "game.pgn")
	fmt.Println(files.Write(path, false, text("1. e4 *")))
	fmt.Println(errors.Is(files.Write(path, false, text("1. d4 *")), fs.ErrExist))
	// Output:
	// <nil>
	// true
}

// holds checks the file's content, and that no draft lies beside it.
func holds(t *testing.T, path, want string) {
	t.Helper()
	got, err := os.ReadFile(path)
	entries, _ := os.ReadDir(filepath.Dir(path))
	if err != nil || string(got) != want || len(entries) != 1 {
		t.Errorf("got %q, %v among %v; want %q alone", got, err, entries, want)
	}
}

func TestAFailedWriteLeavesTheOldFile(t *testing.T) {
	path, failure := filepath.Join(t.TempDir(), "out"), errors.New("disk full")
	for _, content := range []string{"older", "old"} {
		if err := files.Write(path, true, text(content)); err != nil {
			t.Fatal(err)
		}
	}
	err := files.Write(path, true, func(w io.Writer) error { return errors.Join(text("half")(w), failure) })
	if !errors.Is(err, failure) {
		t.Errorf("got %v", err)
	}
	holds(t, path, "old")
}

func TestAFileThatAppearsMeanwhileIsKept(t *testing.T) {
	path := filepath.Join(t.TempDir(), "out")
	err := files.Write(path, false, func(io.Writer) error { return os.WriteFile(path, []byte("theirs"), 0o600) })
	if !errors.Is(err, fs.ErrExist) {
		t.Errorf("got %v", err)
	}
	holds(t, path, "theirs")
}

func TestALinkIsWrittenThrough(t *testing.T) {
	target, link := filepath.Join(t.TempDir(), "target"), filepath.Join(t.TempDir(), "link")
	if err := errors.Join(os.WriteFile(target, nil, 0o600), os.Symlink(target, link)); err != nil {
		t.Skip(err)
	}
	if err := files.Write(link, true, text("new")); err != nil {
		t.Fatal(err)
	}
	holds(t, target, "new")
}

func TestFoldersAreRefused(t *testing.T) {
	for _, path := range []string{t.TempDir(), filepath.Join(t.TempDir(), "missing", "out")} {
		if files.Write(path, true, text("x")) == nil {
			t.Errorf("wrote %s", path)
		}
	}
}
