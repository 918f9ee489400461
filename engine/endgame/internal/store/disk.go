package store

import (
	"crypto/rand"
	"errors"
	"fmt"
	"maps"
	"os"
	"path/filepath"
	"slices"
	"sync"

	"chesslab/engine/endgame/internal/plan"
	"chesslab/engine/endgame/internal/slice"
)

// Each material has a folder of segment files. A process appends only to
// segments that it made, so processes need no locks, and a record counts only
// once it is whole.

const (
	// batchBytes of small tables are gathered for one write.
	batchBytes = 64 << 10
	// segmentBytes is the size past which a segment is closed. Space is freed a segment at a time.
	segmentBytes = 32 << 20
)

type disk struct {
	dir   string
	quota quota

	mu      sync.Mutex
	shelves map[slice.Material]*shelf
	failure error
}

// A shelf is one material's folder.
type shelf struct {
	mu      sync.Mutex
	dir     string
	records map[plan.Key]record // nil until the folder has been read
	current *segment
	pending []byte // what is still to be appended to current
}

type segment struct {
	path    string
	written int64
	lost    bool
}

type record struct {
	segment *segment
	offset  int64
	size    int
}

var buffers = sync.Pool{New: func() any { return new([]byte) }}

func newDisk(dir string, limit int64) *disk {
	return &disk{dir: dir, quota: quota{dir: dir, limit: limit}, shelves: map[slice.Material]*shelf{}}
}

// lock returns a material's shelf, read and locked.
func (d *disk) lock(material slice.Material) *shelf {
	d.mu.Lock()
	s := d.shelves[material]
	if s == nil {
		s = &shelf{dir: filepath.Join(d.dir, material.String())}
		d.shelves[material] = s
	}
	d.mu.Unlock()

	s.mu.Lock()
	if s.records == nil {
		s.records = map[plan.Key]record{}
		// The newest copy of a table wins, as it may replace a damaged one.
		for _, file := range oldestFirst(segmentsIn(s.dir)) {
			found := &segment{path: file.path, written: file.size}
			scan(file.path, func(key plan.Key, offset int64, size int) { s.records[key] = record{found, offset, size} })
		}
	}
	return s
}

func (d *disk) has(id ID) bool {
	s := d.lock(id.Material)
	defer s.mu.Unlock()
	r, ok := s.records[id.Key]
	return ok && !r.segment.lost
}

// read hands a record's body to parse, which may not keep it. A record that fails is forgotten.
func (d *disk) read(id ID, parse func([]byte) error) {
	s := d.lock(id.Material)
	r, ok := s.records[id.Key]
	if ok && r.offset >= r.segment.written && r.segment == s.current {
		d.append(s, nil)
	}
	s.mu.Unlock()
	if !ok {
		return
	}

	if err := r.read(id.Key, parse); err != nil {
		s.mu.Lock()
		delete(s.records, id.Key)
		r.segment.lost = r.segment.lost || errors.Is(err, os.ErrNotExist)
		s.mu.Unlock()
	}
}

func (r record) read(key plan.Key, parse func([]byte) error) error {
	file, err := os.Open(r.segment.path)
	if err != nil {
		return err
	}
	defer file.Close()
	buffer := buffers.Get().(*[]byte)
	defer buffers.Put(buffer)
	*buffer = slices.Grow((*buffer)[:0], r.size)[:r.size]
	if _, err := file.ReadAt(*buffer, r.offset); err != nil {
		return err
	}
	body, err := bodyOf(*buffer, key)
	if err != nil {
		return err
	}
	return parse(body)
}

func (d *disk) write(id ID, appendBody func([]byte) []byte) {
	buffer := buffers.Get().(*[]byte)
	defer buffers.Put(buffer)
	*buffer = appendBody(slices.Grow((*buffer)[:0], headerBytes)[:headerBytes])
	seal(*buffer, id.Key)

	s := d.lock(id.Material)
	defer s.mu.Unlock()
	if s.current == nil {
		s.current = &segment{path: filepath.Join(s.dir, rand.Text()+extension)}
		s.pending = []byte(signature)
	}
	s.records[id.Key] = record{s.current, s.current.written + int64(len(s.pending)), len(*buffer)}
	if len(s.pending)+len(*buffer) < batchBytes {
		s.pending = append(s.pending, *buffer...)
		return
	}
	d.append(s, *buffer)
}

// append writes what is pending on a locked shelf, and then more.
func (d *disk) append(s *shelf, more []byte) {
	size := int64(len(s.pending) + len(more))
	if size == 0 {
		return
	}
	d.quota.makeRoom(size)
	err := s.current.append(s.pending, more)
	if errors.Is(err, os.ErrNotExist) && s.current.written > 0 {
		err = s.moveOn(more)
	}
	s.pending = nil
	if err != nil {
		s.current = nil
		d.mu.Lock()
		d.failure = fmt.Errorf("write the table cache: %w", err)
		d.mu.Unlock()
	} else if s.current.written >= min(segmentBytes, d.quota.limit/16) {
		s.current = nil
	}
}

// moveOn writes to a new segment what was meant for one that has been deleted.
func (s *shelf) moveOn(more []byte) error {
	gone := s.current
	gone.lost, s.current = true, &segment{path: filepath.Join(s.dir, rand.Text()+extension)}
	for key, r := range s.records {
		if r.segment == gone && r.offset >= gone.written {
			s.records[key] = record{s.current, r.offset - gone.written + int64(len(signature)), r.size}
		}
	}
	return s.current.append([]byte(signature), s.pending, more)
}

func (s *segment) append(parts ...[]byte) error {
	flags := os.O_WRONLY | os.O_APPEND
	if s.written == 0 {
		flags |= os.O_CREATE | os.O_EXCL
		if err := os.MkdirAll(filepath.Dir(s.path), 0o777); err != nil {
			return err
		}
	}
	file, err := os.OpenFile(s.path, flags, 0o666)
	if err != nil {
		return err
	}
	for _, part := range parts {
		if _, err := file.Write(part); err != nil {
			return errors.Join(err, file.Close())
		}
		s.written += int64(len(part))
	}
	return file.Close()
}

func (d *disk) flush() error {
	d.mu.Lock()
	shelves := slices.Collect(maps.Values(d.shelves))
	d.mu.Unlock()
	for _, s := range shelves {
		s.mu.Lock()
		d.append(s, nil)
		s.mu.Unlock()
	}
	d.mu.Lock()
	defer d.mu.Unlock()
	failure := d.failure
	d.failure = nil
	return failure
}
