package drafts

import (
	"errors"
	"os"
	"path/filepath"
	"strings"
	"testing"

	"chesslab/engine/board"
	"chesslab/engine/movetree"
)

func commented(text string) *movetree.Game {
	game := movetree.New(board.Start(board.Standard))
	game.Root.Comment = text
	return game
}

func must(t *testing.T, errs ...error) {
	t.Helper()
	if err := errors.Join(errs...); err != nil {
		t.Fatal(err)
	}
}

func abandoned(t *testing.T, s *Store, count int) []Draft {
	t.Helper()
	drafts, err := s.Abandoned()
	if err != nil || len(drafts) != count {
		t.Fatalf("got %v, %v; want %d drafts", drafts, err, count)
	}
	return drafts
}

func TestOnlyAnEndedRunsDraftIsOffered(t *testing.T) {
	dir := filepath.Join(t.TempDir(), "drafts")
	first, second, third := &Store{Dir: dir}, &Store{Dir: dir}, &Store{Dir: dir}
	must(t, first.Keep("Old", commented("old")), first.Keep("Mine", commented("new")))
	abandoned(t, second, 0)

	must(t, first.Close())
	must(t, abandoned(t, third, 1)[0].Leave())
	draft := abandoned(t, second, 1)[0]
	if draft.Title != "Mine" || draft.Game.Root.Comment != "new" {
		t.Errorf("got %q with\n%s", draft.Title, draft.Game.PGN())
	}
	abandoned(t, third, 0)

	must(t, second.Restore(draft), second.Close(), first.Keep("Saved", commented("saved")), first.Drop(), first.Close())
	must(t, abandoned(t, third, 1)[0].Discard())
	if left, _ := os.ReadDir(dir); len(left) > 0 {
		t.Errorf("left %v", left)
	}
}

// leave makes an ended run whose draft holds data.
func leave(t *testing.T, data []byte) (s *Store, path string) {
	t.Helper()
	s = &Store{Dir: t.TempDir()}
	must(t, s.Keep("", commented("")))
	path = filepath.Join(s.own.Path, fileName)
	must(t, os.WriteFile(path, data, 0o600), s.Close())
	return s, path
}

// The stored file stands for those that users have, so it is never edited.
func TestADraftOfVersion1(t *testing.T) {
	data, err := os.ReadFile("testdata/draft-v1.json")
	must(t, err)
	s, _ := leave(t, data)
	draft := abandoned(t, s, 1)[0]
	if draft.Title != "KPvK" || draft.Kept.Year() != 2026 || draft.Game.Root.End().Comment != "the far side" {
		t.Errorf("got %+v", draft)
	}
	must(t, draft.Leave())
}

func TestADraftThatCannotBeReadStays(t *testing.T) {
	for data, want := range map[string]string{`{"version": 2, "pgn": []}`: "newer chesslab", `{"version": 1, "pgn": "1. e5 *"}`: "illegal", `{`: "JSON"} {
		s, path := leave(t, []byte(data))
		drafts, err := s.Abandoned()
		if kept, _ := os.ReadFile(path); drafts != nil || err == nil || !strings.Contains(err.Error(), want) || string(kept) != data {
			t.Errorf("%s: got %v, %v", data, drafts, err)
		}
	}
}

func FuzzDecode(f *testing.F) {
	f.Add([]byte(`{"version":1,"title":"a","kept":"2026-03-14T20:15:00Z","pgn":"1. e4 {a} *"}`))
	f.Fuzz(func(t *testing.T, data []byte) {
		if draft, err := decode(data); err == nil && draft.Game == nil {
			t.Error("a draft has no game")
		}
	})
}
