package spill

import (
	"cmp"
	"errors"
	"math/rand/v2"
	"os"
	"path/filepath"
	"runtime"
	"slices"
	"strings"
	"testing"

	"pgregory.net/rapid"
)

func TestATableGivesBackItsRows(t *testing.T) {
	folder := t.TempDir()
	rapid.Check(t, func(t *rapid.T) {
		memory := int64(rapid.IntRange(0, 3).Draw(t, "pages")) * pageBytes
		space := NewSpace(memory, folder)
		table, want := NewTable[[3]int32](space), [][3]int32{}
		var early Table[[3]int32]
		for _, n := range rapid.SliceOfN(rapid.IntRange(1, 9000), 1, 5).Draw(t, "sizes") {
			for range n {
				want = append(want, [3]int32{int32(len(want)), 7, -int32(n)})
			}
			if early = table; table.Append(want[len(want)-n:]) != nil {
				t.Fatal("cannot append")
			}
		}
		for _, copied := range []Table[[3]int32]{table, early} {
			from := rapid.IntRange(0, copied.Len()).Draw(t, "from")
			got := make([][3]int32, copied.Len()-from)
			err := copied.Read(got, from)
			cursor := copied.Cursor(&err)
			for i := copied.Len() - 1; i >= 0; i -= 97 {
				if *cursor.At(i) != want[i] {
					t.Fatalf("row %d is %v", i, *cursor.At(i))
				}
			}
			if err != nil || !slices.Equal(got, want[from:copied.Len()]) {
				t.Fatalf("other rows from %d: %v", from, err)
			}
		}
		if table.Free(); space.room.Load() != memory || space.onDisk.Load() != 0 {
			t.Fatalf("%d bytes of memory came back, of %d", space.room.Load(), memory)
		}
	})
}

func TestSorterSorts(t *testing.T) {
	folder := t.TempDir()
	rapid.Check(t, func(t *rapid.T) {
		n, mask := rapid.IntRange(0, 4000).Draw(t, "items"), rapid.Uint64().Draw(t, "mask")
		memory := rapid.Int64Range(2000, 200_000).Draw(t, "memory")
		sorter := NewSorter(NewSpace(0, folder), memory, n, func(a, b *uint32) int { return cmp.Compare(*a, *b) })
		random := rand.New(rand.NewPCG(mask, 1))
		var got, want []Item[uint32]
		for i := range n {
			want = append(want, Item[uint32]{random.Uint64() & mask, random.Uint32()})
			sorter.Add(want[i].Key, want[i].Row)
		}
		slices.SortFunc(want, func(a, b Item[uint32]) int { return cmp.Or(cmp.Compare(a.Key, b.Key), cmp.Compare(a.Row, b.Row)) })
		if err := sorter.Drain(t.Context(), func(item *Item[uint32]) { got = append(got, *item) }); err != nil || !slices.Equal(got, want) {
			t.Fatalf("not sorted: %v", err)
		}
	})
}

func TestNothingIsLeftInTheFolder(t *testing.T) {
	folder := t.TempDir()
	for _, name := range []string{"chesslab-rows-123", "mine.txt"} {
		if err := os.WriteFile(filepath.Join(folder, name), nil, 0o600); err != nil {
			t.Fatal(err)
		}
	}
	table := NewTable[byte](NewSpace(0, folder))
	defer table.Free()
	if err := table.Append([]byte("rows")); err != nil {
		t.Fatal(err)
	}
	if runtime.GOOS == "windows" {
		table.Free()
	}
	if entries, _ := os.ReadDir(folder); len(entries) != 1 || entries[0].Name() != "mine.txt" {
		t.Errorf("the folder holds %v", entries)
	}
}

func TestAnErrorNamesTheFolder(t *testing.T) {
	space := NewSpace(0, filepath.Join(t.TempDir(), "missing"))
	writer, sorter := NewWriter[int](space), NewSorter[int](space, 64, 10, nil)
	for i := range 10 {
		writer.Add(i)
		sorter.Add(uint64(i), i)
	}
	_, writeErr := writer.Table()
	for _, err := range []error{writeErr, sorter.Drain(t.Context(), func(*Item[int]) { t.Error("an item from a sort that failed") })} {
		if !errors.Is(err, ErrDisk) || !strings.Contains(err.Error(), "missing: ") {
			t.Errorf("got %v", err)
		}
	}
}
