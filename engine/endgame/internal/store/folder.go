package store

import (
	"bytes"
	"errors"
	"io/fs"
	"os"
	"path/filepath"
	"regexp"
	"slices"
	"strings"
	"sync"
	"time"

	"chesslab/engine/endgame/internal/plan"
)

// Only files with this extension, in folders with such names, are ever read or deleted.
const extension = ".tables"

var materialName = regexp.MustCompile(`^K[QRBNP]*vK[QRBNP]*$`)

type segmentFile struct {
	path     string
	size     int64
	modified time.Time
}

func segmentsIn(dir string) (files []segmentFile) {
	entries, _ := os.ReadDir(dir) // an unreadable folder has nothing to offer
	for _, entry := range entries {
		if info, err := entry.Info(); err == nil && info.Mode().IsRegular() && strings.HasSuffix(entry.Name(), extension) {
			files = append(files, segmentFile{filepath.Join(dir, entry.Name()), info.Size(), info.ModTime()})
		}
	}
	return files
}

func oldestFirst(files []segmentFile) []segmentFile {
	slices.SortFunc(files, func(a, b segmentFile) int { return a.modified.Compare(b.modified) })
	return files
}

func materialsIn(dir string) (names []string, err error) {
	entries, err := os.ReadDir(dir)
	if errors.Is(err, fs.ErrNotExist) {
		return nil, nil
	}
	for _, entry := range entries {
		if entry.IsDir() && materialName.MatchString(entry.Name()) {
			names = append(names, entry.Name())
		}
	}
	return names, err
}

// quota keeps a folder under its size limit.
type quota struct {
	dir   string
	limit int64

	mu sync.Mutex
	// credit is what may be written before the folder is measured again. It is
	// kept small, because other processes may be writing too.
	credit int64
}

// makeRoom deletes the oldest segments until size more bytes fit.
func (q *quota) makeRoom(size int64) {
	q.mu.Lock()
	defer q.mu.Unlock()
	if q.credit -= size; q.credit >= 0 {
		return
	}
	q.credit = q.limit / 16
	var files []segmentFile
	names, _ := materialsIn(q.dir) // the write itself will report a bad folder
	for _, name := range names {
		files = append(files, segmentsIn(filepath.Join(q.dir, name))...)
	}
	excess := size + q.credit - q.limit
	for _, file := range files {
		excess += file.size
	}
	for _, file := range oldestFirst(files) {
		if excess > 0 && os.Remove(file.path) == nil {
			excess -= file.size
		}
	}
}

// A Holding is what a folder has of one material.
type Holding struct {
	Material string
	Tables   int
	Bytes    int64
	Modified time.Time
}

// List describes a folder, by material.
func List(dir string) ([]Holding, error) {
	names, err := materialsIn(dir)
	var holdings []Holding
	for _, name := range names {
		h, keys := Holding{Material: name}, map[plan.Key]bool{}
		for _, file := range oldestFirst(segmentsIn(filepath.Join(dir, name))) {
			scan(file.path, func(key plan.Key, _ int64, _ int) {
				if !bytes.HasPrefix(key[:], []byte(plan.KeyPrefix)) {
					keys[key] = true
				}
			})
			h.Bytes, h.Modified = h.Bytes+file.size, file.modified
		}
		if h.Tables = len(keys); h.Bytes > 0 {
			holdings = append(holdings, h)
		}
	}
	return holdings, err
}

// Clear deletes the tables of the materials that choose accepts, and returns their size.
func Clear(dir string, choose func(material string) bool) (freed int64, err error) {
	names, err := materialsIn(dir)
	if err != nil {
		return 0, err
	}
	for _, name := range slices.DeleteFunc(names, func(name string) bool { return !choose(name) }) {
		for _, file := range segmentsIn(filepath.Join(dir, name)) {
			if err := os.Remove(file.path); err != nil && !errors.Is(err, fs.ErrNotExist) {
				return freed, err
			}
			freed += file.size
		}
		_ = os.Remove(filepath.Join(dir, name)) // stays if it holds anything else
	}
	return freed, nil
}
