package files

import (
	"fmt"
	"os"
	"path/filepath"
	"slices"
	"testing"
)

func TestRecentFiles(t *testing.T) {
	path := filepath.Join(t.TempDir(), "recent.json")
	for stored, want := range map[string][]string{
		`{"version": 1, "lists": {"games": ["a", "b", "c"], "events": ["d"]}}`: {"b", "a", "c"},
		`{"version": 1, "lis`:                       {"b"},
		`{"version": 2, "lists": {"games": ["a"]}}`: nil,
	} {
		if err := os.WriteFile(path, []byte(stored), 0o600); err != nil {
			t.Fatal(err)
		}
		err := AddRecent(path, "games", "b")
		got, _ := ReadRecent(path, "games")
		after, _ := os.ReadFile(path)
		if !slices.Equal(got, want) || want == nil && (err == nil || string(after) != stored) {
			t.Errorf("from %s: %q, %v, and the file holds %s", stored, got, err, after)
		}
	}
}

func TestOnlyTheNewestAreRecent(t *testing.T) {
	path := filepath.Join(t.TempDir(), "new", "recent.json")
	for i := range mostRecent + 2 {
		if err := AddRecent(path, "games", fmt.Sprint(i)); err != nil {
			t.Fatal(err)
		}
	}
	if got, err := ReadRecent(path, "games"); len(got) != mostRecent || got[0] != "11" {
		t.Errorf("%q, %v", got, err)
	}
}
