package spill

import (
	"os"
	"runtime"
	"unsafe"
)

const (
	pageBytes = 64 << 10
	// windowBytes is how much of a file a cursor reads at once.
	windowBytes = 8 << 10
)

// A Table is a list of rows that only grows. Its first rows are in pages of memory, and any others
// in a file. A copy of it keeps the rows that it had, and may be read while the original grows.
type Table[T any] struct {
	owner *owner
	pages [][]T
	file  *os.File
	rows  int
}

// An owner ends a lease when the last copy of its table is gone.
type owner struct{ *lease }

// NewTable returns an empty table.
func NewTable[T any](space *Space) Table[T] {
	o := &owner{&lease{space: space}}
	runtime.AddCleanup(o, (*lease).end, o.lease)
	return Table[T]{owner: o}
}

// Free gives the memory and the file back without waiting for the collector. No copy may be in use.
func (t *Table[T]) Free() {
	if t.owner != nil {
		t.owner.end()
		runtime.KeepAlive(t.owner)
	}
	*t = Table[T]{}
}

// Len is the number of rows.
func (t *Table[T]) Len() int { return t.rows }

func sizeOf[T any]() int { return int(unsafe.Sizeof(*new(T))) }

func bytesOf[T any](rows []T) []byte {
	return unsafe.Slice((*byte)(unsafe.Pointer(unsafe.SliceData(rows))), len(rows)*sizeOf[T]())
}

// Append adds rows. On disk each call is one write, so it pays to add many at once.
func (t *Table[T]) Append(rows []T) error {
	perPage := pageBytes / sizeOf[T]()
	for len(rows) > 0 && t.file == nil {
		if t.rows == len(t.pages)*perPage {
			if !t.owner.takeMemory(pageBytes) {
				break
			}
			t.pages = append(t.pages, make([]T, perPage))
		}
		n := copy(t.pages[len(t.pages)-1][t.rows%perPage:], rows)
		t.rows, rows = t.rows+n, rows[n:]
	}
	if len(rows) == 0 {
		return nil
	}
	if err := t.owner.write(bytesOf(rows)); err != nil {
		return err
	}
	t.file, t.rows = t.owner.file, t.rows+len(rows)
	return nil
}

// Read fills rows with those from the given one on.
func (t *Table[T]) Read(rows []T, from int) error {
	perPage := pageBytes / sizeOf[T]()
	for len(rows) > 0 && from/perPage < len(t.pages) {
		n := copy(rows, t.pages[from/perPage][from%perPage:])
		from, rows = from+n, rows[n:]
	}
	if len(rows) == 0 {
		return nil
	}
	if _, err := t.file.ReadAt(bytesOf(rows), int64(from-len(t.pages)*perPage)*int64(sizeOf[T]())); err != nil {
		return t.owner.space.explain(err)
	}
	runtime.KeepAlive(t.owner)
	return nil
}

// A Cursor reads single rows, and is quick if each is near the one before.
type Cursor[T any] struct {
	table          Table[T]
	from           int
	window, buffer []T
	err            *error
}

// Cursor returns a cursor on the rows so far. If it fails to read, it sets *err and gives zero rows.
func (t *Table[T]) Cursor(err *error) *Cursor[T] { return &Cursor[T]{table: *t, err: err} }

// At returns row i, which must not be changed, and is valid until the next call.
func (c *Cursor[T]) At(i int) *T {
	if uint(i-c.from) >= uint(len(c.window)) {
		c.move(i)
	}
	return &c.window[i-c.from]
}

func (c *Cursor[T]) move(i int) {
	t, perPage, perWindow := &c.table, pageBytes/sizeOf[T](), windowBytes/sizeOf[T]()
	if i/perPage < len(t.pages) {
		c.from, c.window = i-i%perPage, t.pages[i/perPage]
		return
	}
	if c.buffer == nil {
		c.buffer = make([]T, perWindow)
	}
	c.from = i - i%perWindow
	c.window = c.buffer[:min(perWindow, t.rows-c.from)]
	if err := t.Read(c.window, c.from); err != nil {
		clear(c.window)
		*c.err = err
	}
}

// A Writer adds single rows to a table, a page at a time.
type Writer[T any] struct {
	table   Table[T]
	waiting []T
	err     error
}

// NewWriter returns a writer of a new table.
func NewWriter[T any](space *Space) *Writer[T] { return &Writer[T]{table: NewTable[T](space)} }

// Add adds a row. An error is kept for [Writer.Table].
func (w *Writer[T]) Add(row T) {
	if w.waiting = append(w.waiting, row); len(w.waiting) == pageBytes/sizeOf[T]() {
		w.flush()
	}
}

func (w *Writer[T]) flush() {
	if w.err == nil {
		w.err = w.table.Append(w.waiting)
	}
	w.waiting = w.waiting[:0]
}

// Table ends the writing, and returns the rows or the first error.
func (w *Writer[T]) Table() (Table[T], error) {
	if w.flush(); w.err != nil {
		w.table.Free()
	}
	return w.table, w.err
}
