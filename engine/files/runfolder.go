package files

import (
	"errors"
	"os"
	"path/filepath"
	"strings"

	"github.com/gofrs/flock"
)

const (
	lockName = "lock"
	// heldName is made once the lock is held. A folder without it is still being
	// made, or is none of ours.
	heldName = "held"
)

// A RunFolder belongs to one run of the program, which holds a lock in it. The
// system frees that lock however the run ends, so others can tell when it has.
type RunFolder struct {
	Path string
	lock *flock.Flock
}

// NewRunFolder makes a folder in parent, with a name that starts with prefix.
func NewRunFolder(parent, prefix string) (*RunFolder, error) {
	path, err := os.MkdirTemp(parent, prefix)
	if err != nil {
		return nil, err
	}
	f := &RunFolder{path, flock.New(filepath.Join(path, lockName))}
	if locked, _ := f.lock.TryLock(); !locked {
		return f, nil // where there are no locks, it never counts as abandoned
	}
	if err := os.WriteFile(filepath.Join(path, heldName), nil, 0o600); err != nil {
		return nil, errors.Join(err, f.Remove())
	}
	return f, nil
}

// AbandonedFolders takes over the folders in parent whose runs have ended. The
// caller must remove or release each.
func AbandonedFolders(parent, prefix string) []*RunFolder {
	entries, _ := os.ReadDir(parent) // what cannot be listed has none to take
	var folders []*RunFolder
	for _, entry := range entries {
		if !entry.IsDir() || !strings.HasPrefix(entry.Name(), prefix) {
			continue
		}
		path := filepath.Join(parent, entry.Name())
		if _, err := os.Lstat(filepath.Join(path, heldName)); err != nil {
			continue
		}
		lock := flock.New(filepath.Join(path, lockName), flock.SetFlag(os.O_RDWR))
		if locked, _ := lock.TryLock(); locked {
			folders = append(folders, &RunFolder{path, lock})
		}
	}
	return folders
}

// Release leaves the folder for another run to take.
func (f *RunFolder) Release() error { return f.lock.Unlock() }

// Remove deletes the folder. The lock goes last, so that a run which is killed
// meanwhile leaves the rest to the next.
func (f *RunFolder) Remove() error {
	entries, _ := os.ReadDir(f.Path)
	for _, entry := range entries {
		if entry.Name() != lockName && entry.Name() != heldName {
			_ = os.RemoveAll(filepath.Join(f.Path, entry.Name())) // tried again below
		}
	}
	return errors.Join(f.Release(), os.RemoveAll(f.Path))
}
