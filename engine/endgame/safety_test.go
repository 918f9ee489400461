package endgame_test

import (
	"context"
	"math/rand/v2"
	"os"
	"os/exec"
	"path/filepath"
	"reflect"
	"testing"
	"time"

	"chesslab/engine/endgame"
)

// race needs some hundred tables, a few of them large.
const race = "8/8/8/p7/k7/8/6P1/1K6 w"

var everything = endgame.Request{Moves: true, Metrics: []endgame.Metric{endgame.DTM}}

func sameAnswers(t *testing.T, got, want endgame.Analysis) {
	t.Helper()
	if got.Value != want.Value || !reflect.DeepEqual(got.Moves, want.Moves) || got.Stopped != endgame.NotStopped {
		t.Errorf("got %+v\nwant %+v", got, want)
	}
}

func tableFiles(t *testing.T, dir string) []string {
	t.Helper()
	files, err := filepath.Glob(filepath.Join(dir, "*", "*.tables"))
	if err != nil {
		t.Fatal(err)
	}
	return files
}

func tablesIn(t *testing.T, dir string) (tables int) {
	t.Helper()
	entries, err := endgame.ListCache(dir)
	if err != nil {
		t.Fatal(err)
	}
	for _, entry := range entries {
		tables += entry.Tables
	}
	return tables
}

// awaitTables returns once another solver has stored some tables.
func awaitTables(t *testing.T, dir string) {
	t.Helper()
	for tablesIn(t, dir) < 5 {
		time.Sleep(time.Millisecond)
	}
}

const childDir = "CHESSLAB_TEST_CACHE"

// child is another process, which runs a test with a cache folder.
func child(t *testing.T, test, dir string) *exec.Cmd {
	cmd := exec.CommandContext(t.Context(), os.Args[0], "-test.run=^"+test+"$")
	cmd.Env = append(os.Environ(), childDir+"="+dir)
	return cmd
}

func TestSafety(t *testing.T) {
	skipIfShort(t)
	if dir := os.Getenv(childDir); dir != "" {
		analyse(t, open(t, endgame.Config{CacheDir: dir}), race, everything)
		return
	}
	filled := t.TempDir()
	want := analyse(t, open(t, endgame.Config{CacheDir: filled}), race, everything)
	// resume solves on from what a folder holds.
	resume := func(t *testing.T, dir string) {
		t.Helper()
		kept := tablesIn(t, dir)
		got := analyse(t, open(t, endgame.Config{CacheDir: dir}), race, everything)
		if sameAnswers(t, got, want); kept == 0 || got.Solved != want.Solved-kept {
			t.Errorf("with %d of %d tables kept, %d were solved", kept, want.Solved, got.Solved)
		}
	}

	t.Run("reopening", func(t *testing.T) { resume(t, filled) })
	t.Run("cancel", func(t *testing.T) {
		dir := t.TempDir()
		ctx, cancel := context.WithCancel(t.Context())
		go func() { awaitTables(t, dir); cancel() }()
		got, err := open(t, endgame.Config{CacheDir: dir}).Analyse(ctx, position(t, race), everything)
		if err != nil || got.Result.Decided() && got.Result != want.Result {
			t.Errorf("a cancelled solve gives %v (%v)", got.Result, err)
		}
		resume(t, dir)
	})
	t.Run("two processes", func(t *testing.T) {
		dir := t.TempDir()
		other := child(t, "TestSafety", dir)
		if err := other.Start(); err != nil {
			t.Fatal(err)
		}
		sameAnswers(t, analyse(t, open(t, endgame.Config{CacheDir: dir}), race, everything), want)
		if err := other.Wait(); err != nil {
			t.Error(err)
		}
		resume(t, dir)
	})
	t.Run("kill", func(t *testing.T) {
		dir := t.TempDir()
		victim := child(t, "TestSafety", dir)
		if err := victim.Start(); err != nil {
			t.Fatal(err)
		}
		awaitTables(t, dir)
		_, _ = victim.Process.Kill(), victim.Wait() // it may have finished
		resume(t, dir)
	})
	t.Run("damage", func(t *testing.T) {
		damage(t, filled)
		got := analyse(t, open(t, endgame.Config{CacheDir: filled}), race, everything)
		if sameAnswers(t, got, want); got.Solved == 0 {
			t.Error("nothing was solved again")
		}
	})
	t.Run("little memory", func(t *testing.T) {
		sameAnswers(t, analyse(t, open(t, endgame.Config{Memory: 256 << 20}), race, everything), want)
	})
	t.Run("no folder", func(t *testing.T) {
		got := analyse(t, open(t, endgame.Config{CacheDir: tableFiles(t, filled)[0]}), race, everything)
		if sameAnswers(t, got, want); len(got.Warnings) == 0 {
			t.Error("no warning that the cache cannot be written")
		}
	})
}

// damage changes a bit in every kilobyte of a cache.
func damage(t *testing.T, dir string) {
	t.Helper()
	random := rand.New(rand.NewPCG(3, 0))
	for _, path := range tableFiles(t, dir) {
		data, err := os.ReadFile(path)
		if err != nil {
			t.Fatal(err)
		}
		for at := 100; at < len(data); at += 1024 {
			data[at] ^= 1 << random.IntN(8)
		}
		if err := os.WriteFile(path, data, 0o666); err != nil {
			t.Fatal(err)
		}
	}
}

func TestTooLittleMemoryGivesNoVerdict(t *testing.T) {
	skipIfShort(t)
	got := analyse(t, open(t, endgame.Config{Memory: 64 << 20}), "6rk/8/8/8/8/8/8/KRB5 w", endgame.Request{})
	if got.Result.Decided() || got.Stopped != endgame.StoppedByMemory {
		t.Errorf("%v, stopped: %v", got.Result, got.Stopped)
	}
}

// The folder was written by the first release. Its tables must serve every later one.
func TestStoredTablesStillServe(t *testing.T) {
	dir := t.TempDir()
	if err := os.CopyFS(dir, os.DirFS(filepath.Join("testdata", "cache-v1"))); err != nil {
		t.Fatal(err)
	}
	got := analyse(t, open(t, endgame.Config{CacheDir: dir}), "8/8/8/4k3/8/8/8/R3K3 w", endgame.Request{Metrics: []endgame.Metric{endgame.DTM}})
	if got.Solved != 0 || got.Result != endgame.WhiteWins || got.Depth(endgame.DTM).Plies != 27 {
		t.Errorf("%v with DTM %v, after solving %d slices", got.Result, got.Depth(endgame.DTM), got.Solved)
	}
}
