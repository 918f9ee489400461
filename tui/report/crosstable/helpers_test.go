package crosstable

import (
	"os"
	"strconv"
	"strings"
	"testing"
	"testing/fstest"

	"chesslab/engine/files"
	stats "chesslab/stats/crosstable"
)

const (
	testdata = "../../../stats/crosstable/testdata/"
	cases    = testdata + "cases/"
)

func equal[T comparable](t *testing.T, what string, got, want T) {
	t.Helper()
	if got != want {
		t.Errorf("%s: got %v, want %v", what, got, want)
	}
}

// must returns a function that ends the test if there was an error.
func must[T any](value T, err error) func(*testing.T) T {
	return func(t *testing.T) T {
		t.Helper()
		if err != nil {
			t.Fatal(err)
		}
		return value
	}
}

func read(t *testing.T, text string) *stats.Tournament {
	t.Helper()
	return must(stats.Read(strings.NewReader(text), "test"))(t)
}

func open(t *testing.T, path string) *stats.Tournament {
	t.Helper()
	return must(stats.OpenAll(t.Context(), files.Opener{}, []string{path}, nil))(t)
}

func openSeason(t *testing.T, path string) Season {
	t.Helper()
	return Season{must(stats.AnalyseSeason(open(t, path), stats.Options{}))(t)}
}

func analyse(t *testing.T, s *stats.Section, options stats.Options) Event {
	t.Helper()
	return Event{must(stats.Analyse(s, options))(t)}
}

func writeFolder(t *testing.T, texts map[string]string) string {
	t.Helper()
	folder, contents := t.TempDir(), fstest.MapFS{}
	for name, text := range texts {
		contents[name] = &fstest.MapFile{Data: []byte(text)}
	}
	if err := os.CopyFS(folder, contents); err != nil {
		t.Fatal(err)
	}
	return folder
}

// order lists the numbers of the players in a view's rows.
func order(a Event, view View) string {
	var numbers []string
	for _, player := range a.Table(view).Players {
		numbers = append(numbers, strconv.Itoa(a.Section.Players[player].Number))
	}
	return strings.Join(numbers, ", ")
}
