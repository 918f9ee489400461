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

var errNotRegular = errors.New("not a regular file")

// Write creates the file at path with what fill writes. It fails with [ErrIsInput]
// if the program has read that file, and else with [fs.ErrExist] if it exists and
// overwrite is false. A file that is replaced keeps its mode. On any error the
// path is left as it was.
func Write(path string, overwrite bool, fill func(io.Writer) error) error {
	if IsInput(path) {
		return fmt.Errorf("write %s: %w", path, ErrIsInput)
	}
	if err := replace(followLinks(path), overwrite, fill); err != nil {
		return fmt.Errorf("write %s: %w", path, err)
	}
	return nil
}

// followLinks returns the file that path leads to, which need not exist.
func followLinks(path string) string {
	const mostLinks = 40 // ends a loop of links
	for range mostLinks {
		dir, name := filepath.Split(path)
		if resolved, err := filepath.EvalSymlinks(dir); err == nil {
			path = filepath.Join(resolved, name)
		}
		target, err := os.Readlink(path)
		if err != nil {
			break
		}
		if !filepath.IsAbs(target) {
			target = filepath.Dir(path) + string(filepath.Separator) + target
		}
		path = target
	}
	return path
}

// replace fills a draft beside path, and then puts it in place in one step.
func replace(path string, overwrite bool, fill func(io.Writer) error) error {
	mode := fs.FileMode(0o666)
	old, err := os.Stat(path)
	switch {
	case errors.Is(err, fs.ErrNotExist):
	case err != nil:
		return errors.Unwrap(err)
	case !old.Mode().IsRegular():
		return errNotRegular
	case !overwrite:
		return fs.ErrExist
	default:
		mode = old.Mode().Perm()
	}

	draft := filepath.Join(filepath.Dir(path), ".chesslab-"+rand.Text()+".tmp")
	file, err := os.OpenFile(draft, os.O_WRONLY|os.O_CREATE|os.O_EXCL, mode)
	if err != nil {
		return errors.Unwrap(err) // the draft's name means nothing to the user
	}
	defer os.Remove(draft)
	if old != nil {
		keepOwner(file, old)
		_ = file.Chmod(mode) // undoes the umask; some file systems have no modes
	}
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
