package store

import (
	"bytes"
	"math/rand/v2"
	"os"
	"path/filepath"
	"reflect"
	"slices"
	"testing"

	"chesslab/engine/board"
	"chesslab/engine/endgame/internal/kernel"
	"chesslab/engine/endgame/internal/plan"
	"chesslab/engine/endgame/internal/rows"
)

// madeUp returns a table with empty, regular and noisy words.
func madeUp(seed uint64, size int) (ID, *kernel.Table) {
	random := rand.New(rand.NewPCG(seed, 0))
	plane := func() kernel.Plane {
		plane := make(kernel.Plane, size)
		for row := range size - size/4 {
			pattern := board.Bitboard(random.Uint64())
			for lane := range board.NoSquare {
				noise := board.Bitboard(random.Uint64())
				plane[row][lane] = [...]board.Bitboard{0, pattern & rows.Apart(lane), pattern ^ noise>>50, noise}[random.IntN(4)]
			}
		}
		return plane
	}
	table := &kernel.Table{Stuck: [2]kernel.Plane{plane(), plane()}, Longest: kernel.Plies(seed)}
	for range seed % 3 {
		table.Depth[board.Black] = append(table.Depth[board.Black], plane())
	}
	return ID{Key: plan.Key{byte(seed), byte(seed >> 8)}}, table
}

func fill(t *testing.T, s *Store, count uint64, size int) {
	t.Helper()
	for seed := range count {
		s.Put(madeUp(seed, size))
	}
	if err := s.Flush(); err != nil {
		t.Fatal(err)
	}
}

// intact counts the tables that a new store finds, and fails the test if one has changed.
func intact(t *testing.T, dir string, count uint64, size int) (found uint64) {
	t.Helper()
	s := Open(dir, 0, 1<<30)
	for seed := range count {
		id, want := madeUp(seed, size)
		if got := s.Get(id); got != nil {
			if found++; !reflect.DeepEqual(got, want) {
				t.Fatalf("table %d has changed", seed)
			}
		}
	}
	return found
}

func TestTablesComeBackWhole(t *testing.T) {
	for _, size := range []int{1, 5, 300} {
		dir := t.TempDir()
		fill(t, Open(dir, 0, 1<<30), 12, size)
		if found := intact(t, dir, 12, size); found != 12 {
			t.Errorf("%d of 12 tables of %d rows came back", found, size)
		}
	}
}

func TestDamageOnlyLosesTables(t *testing.T) {
	dir := t.TempDir()
	fill(t, Open(dir, 0, 1<<30), 3, 1)
	path := segmentsIn(filepath.Join(dir, "KvK"))[0].path
	whole, err := os.ReadFile(path)
	if err != nil {
		t.Fatal(err)
	}
	for at := 0; at < len(whole); at += 7 {
		flipped := bytes.Clone(whole)
		flipped[at] ^= 1 << (at % 8)
		for _, damaged := range [][]byte{flipped, whole[:at]} {
			if err := os.WriteFile(path, damaged, 0o666); err != nil {
				t.Fatal(err)
			}
			if found := intact(t, dir, 3, 1); found == 3 {
				t.Fatalf("damage at byte %d went unnoticed", at)
			}
		}
	}
}

func TestTheFolderKeepsToItsLimit(t *testing.T) {
	const limit = 1 << 20
	dir := t.TempDir()
	fill(t, Open(dir, 0, limit), 100, 40)
	holdings, err := List(dir)
	if err != nil || len(holdings) != 1 || holdings[0].Bytes > limit {
		t.Fatalf("the folder holds %+v (%v), want at most %d bytes", holdings, err, limit)
	}
	if found := intact(t, dir, 100, 40); found < 10 || int(found) != holdings[0].Tables {
		t.Errorf("%d tables came back, and %d are listed", found, holdings[0].Tables)
	}
}

func TestClearingUnderAWriter(t *testing.T) {
	dir := t.TempDir()
	notes := filepath.Join(dir, "KvK", "notes.txt")
	s := Open(dir, 0, 1<<30)
	fill(t, s, 2, 1)
	if err := os.WriteFile(notes, nil, 0o666); err != nil {
		t.Fatal(err)
	}
	if freed, err := Clear(dir, func(string) bool { return true }); err != nil || freed == 0 {
		t.Fatalf("freed %d bytes: %v", freed, err)
	}
	if _, err := os.Stat(notes); err != nil {
		t.Errorf("a file of the user's is gone: %v", err)
	}
	fill(t, s, 3, 1)
	if found := intact(t, dir, 3, 1); found != 3 {
		t.Errorf("%d of 3 tables were written after the clearing", found)
	}
}

func FuzzBody(f *testing.F) {
	for seed := range uint64(3) {
		_, table := madeUp(seed, 1)
		f.Add(appendTable(nil, table))
	}
	f.Fuzz(func(t *testing.T, data []byte) {
		table, err := parseTable(data)
		if err != nil {
			return
		}
		again, err := parseTable(appendTable(nil, table))
		if err != nil || !reflect.DeepEqual(again, table) {
			t.Fatalf("the table does not survive being stored: %v", err)
		}
	})
}

func FuzzSegment(f *testing.F) {
	id, table := madeUp(1, 1)
	record, empty := appendTable(make([]byte, headerBytes), table), make([]byte, headerBytes)
	seal(record, id.Key)
	seal(empty, plan.Key{})
	f.Add(slices.Concat([]byte(signature), record, empty))
	path := filepath.Join(f.TempDir(), "segment")
	f.Fuzz(func(t *testing.T, data []byte) {
		if err := os.WriteFile(path, data, 0o666); err != nil {
			t.Fatal(err)
		}
		scan(path, func(key plan.Key, offset int64, size int) {
			if got, err := bodyOf(data[offset:][:size], key); err == nil && key == id.Key && !slices.Equal(got, record[headerBytes:]) {
				t.Fatal("a changed table passed its checks")
			}
		})
	})
}
