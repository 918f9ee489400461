package pieces

import (
	"errors"
	"os"
	"path/filepath"
	"reflect"
	"strings"
	"testing"

	"chesslab/engine/board"
	"chesslab/stats/pieces/internal/spill"
)

// cramped returns a reader that has room for so many bytes of rows, and next to none to work in.
func cramped(t *testing.T, rows int64, folder string) *Reader {
	r := newReader(t, ReadOptions{Snapshots: PublishedSnapshots(), NoOthers: true, Threads: 3})
	r.space, r.scratch = spill.NewSpace(rows, folder), 100_000
	for v := range r.stores {
		r.stores[v] = newStore(r.space, len(r.snapshots))
	}
	return r
}

func TestTheDiskGivesTheSameStudy(t *testing.T) {
	folder := t.TempDir()
	plan := Plan{Models: []Model{Material, Survival}, Snapshots: []Snapshot{Random}, ByRating: true, HeldOut: true, RatingGap: 100}
	simulated := func() simulation { return simulationOf(1).withPlayers(5000, 0, 30) }
	n := blockSize + 3000
	if testing.Short() {
		n = 6000
	}
	if got := simulated().feed(cramped(t, 300_000, folder), n); !reflect.DeepEqual(analyse(t, got, plan), analyse(t, simulated().games(t, n), plan)) {
		t.Error("another study of simulated games")
	}

	text, r := strings.Join(sampleText(t, 1500), ""), cramped(t, 0, folder)
	if err := r.ReadBytes(t.Context(), "1.pgn", []byte(text)); err != nil {
		t.Fatal(err)
	}
	got, want := r.Games(board.Atomic), readTexts(t, ReadOptions{Snapshots: PublishedSnapshots(), NoOthers: true}, text)
	if !reflect.DeepEqual(analyse(t, got, plan), analyse(t, want, plan)) || featureText(t, got) != featureText(t, want) || r.space.PeakDisk() == 0 {
		t.Error("another study or export of the sample")
	}
}

// A study of the games that happened to fit would pass for one of them all.
func TestAFailingDiskEndsTheWork(t *testing.T) {
	if testing.Short() {
		t.Skip("slow under the race detector")
	}
	missing, text := filepath.Join(t.TempDir(), "missing"), []byte(strings.Join(sampleText(t, 1000), ""))
	failures := map[string]int{}
	for rows := int64(0); rows < 1200<<10; rows += 64 << 10 {
		r := cramped(t, rows, missing)
		r.scratch = 1 << 20
		err, stage := r.ReadBytes(t.Context(), "1.pgn", text), "reading"
		var study *Study
		if err == nil {
			stage = "fitting"
			study, err = r.Games(board.Atomic).Analyse(t.Context(), Plan{Models: []Model{Material}, Snapshots: []Snapshot{Random}, HeldOut: true, ByRating: true})
		}
		if err != nil && !errors.Is(err, ErrDisk) || err == nil && (study.GamesRead != 1000 || len(study.Failures) > 0 || study.Fits[0].HeldOut == nil) {
			t.Errorf("with %d bytes: %v, %+v", rows, err, study)
		} else if err != nil {
			failures[stage]++
		}
	}
	if _, err := os.Stat(missing); len(failures) != 2 || err == nil {
		t.Errorf("failures: %v", failures)
	}
}
