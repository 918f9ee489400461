package spill

import (
	"cmp"
	"context"
	"math/bits"
	"slices"
)

// maxRun bounds the items that are sorted in one go, however much memory there is.
const maxRun = 1 << 20

// An Item is a row with the key that it is sorted by.
type Item[T any] struct {
	Key uint64
	Row T
}

// A Sorter is an external merge sort: it sorts runs in memory, and merges them.
type Sorter[T any] struct {
	tie        func(a, b *T) int
	runSize    int
	run, spare []Item[T]
	runs       Table[Item[T]]
	err        error
}

// NewSorter returns a sorter that works in so many bytes, beside what its space lends. It expects
// at most so many items. Tie orders those with equal keys, and may be nil if there are none.
func NewSorter[T any](space *Space, memory int64, items int, tie func(a, b *T) int) *Sorter[T] {
	size := max(min(int(min(memory/2/int64(sizeOf[Item[T]]()), maxRun)), items), 1)
	return &Sorter[T]{tie: tie, runSize: size, run: make([]Item[T], 0, size), runs: NewTable[Item[T]](space)}
}

// Add adds an item. An error is kept for [Sorter.Drain].
func (s *Sorter[T]) Add(key uint64, row T) {
	if len(s.run) == s.runSize {
		s.endRun()
	}
	s.run = append(s.run, Item[T]{key, row})
}

func (s *Sorter[T]) sortRun() {
	if s.spare == nil {
		s.spare = make([]Item[T], len(s.run)) // no later run is longer
	}
	s.radixSort(s.run, s.spare[:len(s.run)])
}

func (s *Sorter[T]) endRun() {
	if s.err == nil {
		s.sortRun()
		s.err = s.runs.Append(s.run)
	}
	s.run = s.run[:0]
}

func (s *Sorter[T]) less(a, b *Item[T]) bool {
	return a.Key < b.Key || a.Key == b.Key && s.tie(&a.Row, &b.Row) < 0
}

// radixSort deals the items out by the highest bits in which their keys differ, and then sorts each
// pile.
func (s *Sorter[T]) radixSort(items, spare []Item[T]) {
	const digitBits, fewItems = 8, 32
	if len(items) <= fewItems {
		s.insertionSort(items)
		return
	}
	var differing uint64
	for i := range items {
		differing |= items[i].Key ^ items[0].Key
	}
	if differing == 0 {
		s.sortTies(items, spare)
		return
	}
	shift := max(bits.Len64(differing)-digitBits, 0) & 63
	var next [1 << digitBits]int32 // first each pile's size, then where its next item goes
	for i := range items {
		next[uint8(items[i].Key>>shift)]++
	}
	var from int32
	for pile, size := range next {
		next[pile], from = from, from+size
	}
	for i := range items {
		at := &next[uint8(items[i].Key>>shift)]
		spare[*at] = items[i]
		*at++
	}
	copy(items, spare)
	from = 0
	for _, to := range next {
		if to-from > 1 {
			s.radixSort(items[from:to], spare[from:to])
		}
		from = to
	}
}

func (s *Sorter[T]) insertionSort(items []Item[T]) {
	for i := 1; i < len(items); i++ {
		for j := i; j > 0 && s.less(&items[j], &items[j-1]); j-- {
			items[j], items[j-1] = items[j-1], items[j]
		}
	}
}

// sortTies sorts items of one key. It goes by their indexes, since the address of a row that
// was passed by value would move that row to the heap.
func (s *Sorter[T]) sortTies(items, spare []Item[T]) {
	copy(spare, items)
	order := make([]int32, len(items))
	for i := range order {
		order[i] = int32(i)
	}
	slices.SortFunc(order, func(a, b int32) int { return s.tie(&spare[a].Row, &spare[b].Row) })
	for i, from := range order {
		items[i] = spare[from]
	}
}

// A head is the next item of a run that is being merged.
type head[T any] struct {
	item    *Item[T]
	cursor  *Cursor[Item[T]]
	at, end int
}

// Drain visits the items in order, and leaves the sorter unusable.
func (s *Sorter[T]) Drain(ctx context.Context, visit func(*Item[T])) error {
	defer s.runs.Free()
	if s.runs.Len() == 0 && s.err == nil {
		s.sortRun()
		for i := range s.run {
			visit(&s.run[i])
		}
		return ctx.Err()
	}
	s.endRun()
	s.run, s.spare = nil, nil
	var heap []*head[T]
	for from := 0; from < s.runs.Len() && s.err == nil; from += s.runSize {
		cursor := s.runs.Cursor(&s.err)
		heap = append(heap, &head[T]{cursor.At(from), cursor, from, min(from+s.runSize, s.runs.Len())})
	}
	for i := len(heap) / 2; i >= 0; i-- {
		s.sink(heap, i)
	}
	for n := 0; len(heap) > 0 && s.err == nil && (n%4096 != 0 || ctx.Err() == nil); n++ {
		top := heap[0]
		visit(top.item)
		if top.at++; top.at < top.end {
			top.item = top.cursor.At(top.at)
		} else {
			heap[0], heap = heap[len(heap)-1], heap[:len(heap)-1]
		}
		s.sink(heap, 0)
	}
	return cmp.Or(s.err, ctx.Err())
}

func (s *Sorter[T]) sink(heap []*head[T], i int) {
	for child := 2*i + 1; child < len(heap); i, child = child, 2*child+1 {
		if child+1 < len(heap) && s.less(heap[child+1].item, heap[child].item) {
			child++
		}
		if !s.less(heap[child].item, heap[i].item) {
			return
		}
		heap[i], heap[child] = heap[child], heap[i]
	}
}
