package study

import (
	"os"
	"path/filepath"
	"slices"
	"strings"
	"testing"
	"time"

	"chesslab/engine/answer"
	"chesslab/engine/board"
	"chesslab/engine/endgame"
	"chesslab/engine/files"
)

// cache is shared, so that each small table is solved once for all the tests.
var cache string

func TestMain(m *testing.M) {
	var err error
	if cache, err = os.MkdirTemp("", "chesslab-study-"); err != nil {
		panic(err)
	}
	defer os.RemoveAll(cache)
	m.Run()
}

func newSources(t *testing.T) *answer.Sources {
	t.Helper()
	sources := answer.Open(answer.Config{Solver: endgame.Config{CacheDir: cache}})
	t.Cleanup(func() { sources.Close() })
	return sources
}

func newSolver(t *testing.T) *endgame.Solver {
	t.Helper()
	solver, err := newSources(t).Solver()
	if err != nil {
		t.Fatal(err)
	}
	return solver
}

func position(t *testing.T, fen string) board.Position {
	t.Helper()
	p, err := board.ParseFEN(fen)
	if err != nil {
		t.Fatal(err)
	}
	return p
}

func play(t *testing.T, p board.Position, moves string) board.Position {
	t.Helper()
	for san := range strings.FieldsSeq(moves) {
		if _, err := p.PlaySAN([]byte(san)); err != nil {
			t.Fatalf("%s: %v", san, err)
		}
	}
	return p
}

func analyse(t *testing.T, sources *answer.Sources, p board.Position, metrics ...endgame.Metric) answer.Answer {
	t.Helper()
	a, err := sources.Ask(t.Context(), answer.Game{p}, answer.Request{Detail: answer.WithMoves, Metrics: metrics, Patience: time.Hour})
	if err != nil {
		t.Fatal(err)
	}
	return a
}

const men = "8/8/4k3/8/4K3/4P3/8/8"

var records = []struct{ line, want, id string }{
	{men + " w", men + " w - - 0 1", ""},
	{`"` + men + ` b - - 12 70"`, men + " b - - 12 70", ""},
	{men + ` w - - bm Kd4; id "a b"; hmvc 7; fmvn 9;`, men + " w - - 7 9", "a b"},
	{men + ` w - - 3 4 id x1; c0 "id y";`, men + " w - - 3 4", "x1"},
	{men + " w - - 3 4\tdraw\t12", men + " w - - 3 4", ""},
	{men + " w - -;", men + " w - - 0 1", ""},
}

func TestParseRecord(t *testing.T) {
	for _, test := range records {
		got := ParseRecord(test.line)
		if got.Err != nil || got.Position.FEN() != test.want || got.ID != test.id {
			t.Errorf("%q: got %s, id %q, %v", test.line, got.Position.FEN(), got.ID, got.Err)
		}
	}
	for _, line := range []string{men, men + " w - - -1 1", men + " w - - 1x 1", men + " w - - 1 2x", men + " w - - hmvc x;", "8/8/8/8/8/8/8/8 w"} {
		if ParseRecord(line).Err == nil {
			t.Errorf("%q was accepted", line)
		}
	}
}

func TestParseTellsPositionsFromGames(t *testing.T) {
	input, err := Parse("# mine\nA title\n\n" + men + " w\n")
	if err != nil || len(input.Positions) != 2 || input.Positions[0].Err == nil || input.Positions[1].Line != 4 {
		t.Errorf("got %+v, %v", input, err)
	}
	if input, err = Parse("[FEN \"" + men + " w\"]\n\n1. Kd4 {\n" + men + " w } *"); err != nil || len(input.Games) != 1 {
		t.Errorf("got %+v, %v", input, err)
	}
	if _, err = Parse("name,rating\nAda,1500\n"); err == nil || !strings.Contains(err.Error(), "neither PGN nor") {
		t.Errorf("got %v", err)
	}
}

func TestLoadTellsAFENFromAFile(t *testing.T) {
	for argument, want := range map[string]string{
		"8/8/4k3/8/4K3/4P3/8 w": "invalid FEN",
		"8/8/4k3 w - - 0 1":     "invalid FEN",
		"a/b/c/d/e/games.pgn":   "a/b/c/d/e/games.pgn",
	} {
		if _, err := Load(t.Context(), files.Opener{}, argument); err == nil || !strings.Contains(err.Error(), want) {
			t.Errorf("%s: got %v, want %q", argument, err, want)
		}
	}
}

func TestShelf(t *testing.T) {
	shelf := Shelf(filepath.Join(t.TempDir(), "new", "positions.json"))
	first, second := Exhibit{"王", "A note.", position(t, men+" w")}, Exhibit{"Two", "", position(t, men+" b - - 3 9")}
	for _, err := range []error{shelf.Add(first), shelf.Add(second), shelf.Remove(first)} {
		if err != nil {
			t.Fatal(err)
		}
	}
	if got, err := shelf.Read(); err != nil || !slices.Equal(got, []Exhibit{second}) {
		t.Errorf("got %v, %v", got, err)
	}
	if shelf.Add(second) == nil {
		t.Error("a name was used twice")
	}
	for text, want := range map[string]string{
		`{"version": 2, "positions": 5}`:              "newer chesslab",
		`{"version": 1, "positions": [{"fen": "x"}]}`: "position 1",
		`{"version": 1, `:                             "not a file of saved positions",
		`{}`:                                          "no version",
	} {
		if err := os.WriteFile(string(shelf), []byte(text), 0o600); err != nil {
			t.Fatal(err)
		}
		err := shelf.Add(first)
		if after, _ := os.ReadFile(string(shelf)); err == nil || !strings.Contains(err.Error(), want) || string(after) != text {
			t.Errorf("%s: got %v, and the file holds %s", text, err, after)
		}
	}
}

// The stored file stands for those that users have, so it is never edited.
func TestShelfOfVersion1(t *testing.T) {
	const stored = "testdata/positions-v1.json"
	want := []Exhibit{{"Opposition", "Whoever moves gives way.", position(t, men+" w")}, {"王", "", position(t, men+" b - - 3 9")}}
	if got, err := Shelf(stored).Read(); err != nil || !slices.Equal(got, want) {
		t.Errorf("got %v, %v", got, err)
	}
	path := filepath.Join(t.TempDir(), "positions.json")
	for _, exhibit := range want {
		if err := Shelf(path).Add(exhibit); err != nil {
			t.Fatal(err)
		}
	}
	written, _ := os.ReadFile(path)
	if sample, err := os.ReadFile(stored); err != nil || string(written) != string(sample) {
		t.Errorf("%v; another format needs another version:\n%s", err, written)
	}
}

func FuzzParse(f *testing.F) {
	for _, test := range records {
		f.Add(test.line)
	}
	f.Add(`{"version": 1, "positions": [{"name": "a", "fen": "` + men + ` w"}]}`)
	f.Fuzz(func(t *testing.T, text string) {
		input, _ := Parse(text)
		for _, record := range input.Positions {
			if record.Err == nil && ParseRecord(record.Position.FEN()).Position != record.Position {
				t.Errorf("%s does not read back", record.Position.FEN())
			}
		}
		if exhibits, err := decodeShelf([]byte(text)); err == nil && slices.Contains(exhibits, Exhibit{}) {
			t.Error("an exhibit has no position")
		}
	})
}
