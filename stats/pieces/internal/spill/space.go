// Package spill keeps and sorts more rows than memory holds. A [Space] lends
// memory to its tables while it has any, and then they go on in temporary files.
//
// The files have no names while they are in use, so the system takes them back
// however the process ends. Rows are stored as they lie in memory, and must hold no pointers.
package spill

import (
	"cmp"
	"errors"
	"fmt"
	"io/fs"
	"os"
	"path/filepath"
	"runtime"
	"sync/atomic"
)

const filePattern = "chesslab-rows-*"

// A Space is the memory and the folder that some tables share.
type Space struct {
	folder string
	room   atomic.Int64
	onDisk atomic.Int64
	peak   atomic.Int64
}

// NewSpace returns a space with so many bytes of memory. An empty folder means the system's.
func NewSpace(memory int64, folder string) *Space {
	s := &Space{folder: cmp.Or(folder, defaultFolder())}
	s.room.Store(memory)
	// A process that was killed between making a file and unlinking it has left an empty one.
	entries, _ := os.ReadDir(s.folder)
	for _, entry := range entries {
		if left, _ := filepath.Match(filePattern, entry.Name()); left {
			_ = os.Remove(filepath.Join(s.folder, entry.Name())) // another user's, or gone already
		}
	}
	return s
}

// defaultFolder avoids /tmp on Linux, where it is often memory under another name.
func defaultFolder() string {
	const lasting = "/var/tmp"
	if info, err := os.Stat(lasting); err == nil && info.IsDir() && runtime.GOOS == "linux" && os.Getenv("TMPDIR") == "" {
		return lasting
	}
	return os.TempDir()
}

// PeakDisk is the most bytes that the space has had in files at one time.
func (s *Space) PeakDisk() int64 { return s.peak.Load() }

// ErrDisk is wrapped by every error of a temporary file.
var ErrDisk = errors.New("the games do not fit in memory, and the disk cannot take them")

func (s *Space) explain(err error) error {
	if pathErr, ok := errors.AsType[*fs.PathError](err); ok {
		err = pathErr.Err
	}
	return fmt.Errorf("%w: %s: %w", ErrDisk, s.folder, err)
}

// A lease is what one table has taken of its space.
type lease struct {
	space        *Space
	memory, disk int64
	file         *os.File
}

func (l *lease) takeMemory(bytes int64) bool {
	if l.space.room.Add(-bytes) < 0 {
		l.space.room.Add(bytes)
		return false
	}
	l.memory += bytes
	return true
}

func (l *lease) write(data []byte) (err error) {
	if l.file == nil {
		if l.file, err = createNameless(l.space.folder); err != nil {
			return l.space.explain(err)
		}
	}
	if _, err := l.file.WriteAt(data, l.disk); err != nil {
		return l.space.explain(err)
	}
	l.disk += int64(len(data))
	now := l.space.onDisk.Add(int64(len(data)))
	for peak := l.space.peak.Load(); now > peak && !l.space.peak.CompareAndSwap(peak, now); {
		peak = l.space.peak.Load()
	}
	return nil
}

func (l *lease) end() {
	l.space.room.Add(l.memory)
	l.space.onDisk.Add(-l.disk)
	if l.file != nil {
		_ = l.file.Close() // its content is no longer wanted
	}
	l.memory, l.disk, l.file = 0, 0, nil
}
