package match

import (
	"os"
	"path/filepath"
	"reflect"
	"strings"
	"testing"
)

// polled writes the file, and checks that following it gives what reading it afresh does.
func polled(t *testing.T, f *Follower, text string) {
	t.Helper()
	if err := os.WriteFile(f.path, []byte(text), 0o600); err != nil {
		t.Fatal(err)
	}
	got, err := f.Poll(t.Context(), Work{})
	if err != nil || got == nil {
		t.Fatalf("%q: %v, %v", text, got, err)
	}
	want := logOf(t, text)
	if want.Name = got.Name; !reflect.DeepEqual(got, want) {
		t.Fatalf("%q:\n%+v\nwant\n%+v", text, got, want)
	}
}

func TestFollowingByteByByte(t *testing.T) {
	skipIfShort(t)
	for lineEnd, step := range map[string]int{"\n": 1, "\r\n": 7} {
		f := Follow(filepath.Join(t.TempDir(), "live.pgn"))
		text := strings.ReplaceAll(pgnOf("1 A B 1-0 e4", "1 B A 1/2-1/2 e4", "2 A B 0-1 d4"), "\n", lineEnd)
		for n := 0; n <= len(text); n += step {
			polled(t, f, text[:n])
		}
		if f.offset != int64(strings.LastIndex(text[:strings.LastIndex(text, "[Event")], "[Event")) {
			t.Errorf("only %d of %d bytes are settled", f.offset, len(text))
		}
	}
}

func TestFollowingAFileThatComesGoesAndIsReplaced(t *testing.T) {
	f := Follow(filepath.Join(t.TempDir(), "live.pgn"))
	unchanged := func() {
		t.Helper()
		if log, err := f.Poll(t.Context(), Work{}); log != nil || err != nil {
			t.Fatal(log, err)
		}
	}
	unchanged()
	polled(t, f, pgnOf("1 A B 1-0 e4", "1 B A 0-1 e4", "2 A B 1-0 d4"))
	unchanged()
	polled(t, f, pgnOf("1 A B 0-1 e4", "1 B A 1-0 e4", "2 A B 1-0 d4", "2 B A 1-0 d4")) // longer, in the same place
	polled(t, f, pgnOf("1 A B 0-1 e4", "1 B A 1-0 e4"))
	polled(t, f, "")
	if err := os.Remove(f.path); err != nil {
		t.Fatal(err)
	}
	unchanged()
	polled(t, f, pgnOf("1 C D 0-1 e4", "1 D C 1-0 e4"))
}

func TestWhatCannotBeFollowed(t *testing.T) {
	for _, path := range []string{"-", "https://example.org/a.pgn", t.TempDir(), filepath.Join(t.TempDir(), "no", "a.pgn")} {
		if CheckFollow(path) == nil {
			t.Error(path)
		}
	}
}
