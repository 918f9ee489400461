package files

import (
	"bufio"
	"crypto/rand"
	"errors"
	"fmt"
	"io"
	"io/fs"
	"os"
	"path/filepath"
)

// Write creates the file at path with what fill writes. If the file exists and
// overwrite is false, the error wraps [fs.ErrExist]. On any error the path is
// left as it was.
func Write(path string, overwrite bool, fill func(io.Writer) error) error {
	if err := write(path, overwrite, fill); err != nil {
		return fmt.Errorf("write %s: %w", path, err)
	}
	return nil
}

func write(path string, overwrite bool, fill func(io.Writer) error) error {
	if target, err := filepath.EvalSymlinks(path); err == nil {
		path = target
	}
	mode := fs.FileMode(0o666)
	if old, err := os.Stat(path); err == nil {
		if !old.Mode().IsRegular() {
			return errors.New("not a regular file")
		}
		if !overwrite {
			return fs.ErrExist
		}
		mode = old.Mode().Perm()
	}

	draft := filepath.Join(filepath.Dir(path), ".chesslab-"+rand.Text()+".tmp")
	file, err := os.OpenFile(draft, os.O_WRONLY|os.O_CREATE|os.O_EXCL, mode)
	if err != nil {
		return errors.Unwrap(err) // the draft's name means nothing to the user
	}
	defer os.Remove(draft)
	if err := errors.Join(fillAndSync(file, fill), file.Close()); err != nil {
		return err
	}

	if !overwrite {
		// Unlike a rename, a link refuses a file that appeared meanwhile. Some
		// file systems have no links, and make do with the check above.
		if err := os.Link(draft, path); err == nil {
			return nil
		} else if errors.Is(err, fs.ErrExist) {
			return fs.ErrExist
		}
	}
	return os.Rename(draft, path)
}

func fillAndSync(file *os.File, fill func(io.Writer) error) error {
	buffered := bufio.NewWriter(file)
	if err := fill(buffered); err != nil {
		return err
	}
	if err := buffered.Flush(); err != nil {
		return err
	}
	return file.Sync()
}
