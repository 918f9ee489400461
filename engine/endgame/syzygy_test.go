package endgame_test

import (
	"math/rand/v2"
	"os"
	"path/filepath"
	"reflect"
	"strconv"
	"testing"

	"chesslab/assets/testdata/refdata"
	"chesslab/engine/board"
	"chesslab/engine/endgame"
	"chesslab/engine/syzygy"
)

// ownFiles has the endings of three men.
const ownFiles = "../syzygy/testdata/three"

func openFiles(t testing.TB, path string) *syzygy.Tables {
	t.Helper()
	files, err := syzygy.Open(path)
	if err != nil {
		t.Fatal(err)
	}
	t.Cleanup(files.Close)
	return files
}

// agree compares the solver, which is not given the files, with them on random positions.
func agree(t *testing.T, files *syzygy.Tables, count int, materials ...string) {
	t.Helper()
	skipIfShort(t)
	solver, random := open(t, endgame.Config{}), rand.New(rand.NewPCG(14, 5))
	for _, men := range materials {
		for range count {
			pos := scatter(random, men)
			dtz, err := files.DTZ(&pos)
			if err != nil {
				t.Fatalf("%s: %v", pos.FEN(), err)
			}
			want, plies := endgame.Draw, max(dtz.Plies, -dtz.Plies)
			if plies > 0 {
				want = map[bool]endgame.Result{true: endgame.WhiteWins, false: endgame.BlackWins}[dtz.Plies > 0 == (pos.Turn() == board.White)]
			}
			got := analyse(t, solver, pos.FEN(), endgame.Request{Metrics: []endgame.Metric{endgame.DTZ50}})
			longer := int(got.Depth(endgame.DTZ50).Plies) - plies
			measured := plies <= 100 && pos.Status() != board.Checkmate
			if got.Result != want || got.Spoiled != (plies > 100) || measured && longer != 0 && (longer != 1 || !dtz.Rounded) {
				t.Errorf("%s: %v in %v, spoiled %v; the files give %+v", pos.FEN(), got.Result, got.Depth(endgame.DTZ50), got.Spoiled, dtz)
			}
		}
	}
}

func TestSolverAgreesWithProber(t *testing.T) {
	t.Run("three men", func(t *testing.T) { agree(t, openFiles(t, ownFiles), 100, "KQk", "Kkr", "KPk", "Kkp") })
	t.Run("four men", func(t *testing.T) {
		agree(t, openFiles(t, refdata.Path(t, "syzygy")), 100, "KQkr", "KNkr", "KBNk", "Kkbb", "KRkp", "KPkq", "KPkp")
	})
	t.Run("five men", func(t *testing.T) {
		needLong(t)
		agree(t, openFiles(t, refdata.Path(t, "syzygy")), 2000, "KRBkr", "KNknn", "KQQQk")
	})
}

func TestFilesDecideWithoutSolving(t *testing.T) {
	solver := open(t, endgame.Config{Syzygy: openFiles(t, ownFiles)})
	for fen, want := range map[string]endgame.Result{
		"4k3/4P3/4K3/8/8/8/8/8 w":      endgame.WhiteWins,
		"4k3/4P3/4K3/8/8/8/8/8 b":      endgame.Draw,
		"r3k3/8/8/8/8/8/8/R3K3 b":      endgame.BlackWins, // by a capture
		"8/8/8/8/8/k7/1q6/K1B5 w":      endgame.Draw,      // the only move captures
		"8/8/8/2k5/4Pp2/8/8/K7 b - e3": endgame.BlackWins,
	} {
		if got := analyse(t, solver, fen, endgame.Request{}); got.Result != want || got.Basis != endgame.Proven || got.Solved > 0 {
			t.Errorf("%s: %v (%v) from %d slices, want %v", fen, got.Result, got.Basis, got.Solved, want)
		}
	}
	if got := solver.Probe(position(t, "r3k3/8/8/8/8/8/8/B3K3 b")).Result; got != endgame.BlackWins {
		t.Errorf("a probe gives %v", got)
	}
	if got := solver.Probe(position(t, "r3k3/8/8/8/8/8/6B1/4K3 w")).Result; got != endgame.WhiteOrDraw {
		t.Errorf("a capture that draws gives %v", got)
	}
}

// The two solvers share a cache, so each also reads the other's tables.
func TestFilesChangeNoAnswer(t *testing.T) {
	skipIfShort(t)
	dir, random := t.TempDir(), rand.New(rand.NewPCG(14, 6))
	with, without := open(t, endgame.Config{CacheDir: dir, Syzygy: openFiles(t, ownFiles)}), open(t, endgame.Config{CacheDir: dir})
	req := endgame.Request{Moves: true, Metrics: []endgame.Metric{endgame.DTZ50, endgame.DTM}}
	for i := range 60 {
		fen := new(scatter(random, [...]string{"KPk", "Kkr", "KRkn"}[i%3])).FEN()
		got, want := analyse(t, with, fen, req), analyse(t, without, fen, req)
		if got.Value != want.Value || got.Stopped != want.Stopped || !reflect.DeepEqual(got.Moves, want.Moves) {
			t.Errorf("%s: %+v with the files, and %+v without", fen, got, want)
		}
	}
}

func TestFilesGiveWayToLimitsAndDamage(t *testing.T) {
	const won = "4k3/4P3/4K3/8/8/8/8/8 w"
	solver := open(t, endgame.Config{Syzygy: openFiles(t, ownFiles)})
	stuck := endgame.Request{Limits: []endgame.Limit{{Man: board.E7}}}
	if got := analyse(t, solver, won, stuck); got.Result == endgame.WhiteWins {
		t.Error("White wins with a pawn that may not move")
	}
	dir := t.TempDir()
	if err := os.WriteFile(filepath.Join(dir, "KPvK.rtbw"), nil, 0o644); err != nil {
		t.Fatal(err)
	}
	files := openFiles(t, dir)
	if got := analyse(t, open(t, endgame.Config{Syzygy: files}), won, endgame.Request{}); got.Result != endgame.WhiteWins || len(files.Faults()) != 1 {
		t.Errorf("%v, with the faults %v", got.Result, files.Faults())
	}
}

// BenchmarkWithFiles gives twenty verdicts, each from an empty cache: of random positions that
// the files hold, and of some a man beyond them.
func BenchmarkWithFiles(b *testing.B) {
	files := openFiles(b, refdata.Path(b, "syzygy"))
	for _, men := range []string{"KQPkp", "KRBkr", "KQPkpp", "KPPPkp"} {
		for _, config := range []endgame.Config{{}, {Syzygy: files}} {
			b.Run(men+"/files="+strconv.FormatBool(config.Syzygy != nil), func(b *testing.B) {
				for b.Loop() {
					random := rand.New(rand.NewPCG(14, 7))
					for range 20 {
						fromScratch(b.Context(), b, config, new(scatter(random, men)).FEN(), endgame.Request{})
					}
				}
			})
		}
	}
}
