package files_test

import (
	"os"
	"path/filepath"
	"strings"
	"testing"

	"chesslab/engine/files"
)

func TestSettingsOfVersion1(t *testing.T) {
	got, err := files.ReadSettings("testdata/settings-v1.toml")
	want := files.Settings{Version: 1, Sources: "syzygy,solver,online,engine", Syzygy: "/data/syzygy", Engine: "builtin", EngineTime: "2s", TablebaseURL: "https://mirror.example"}
	if err != nil || got != want {
		t.Errorf("got %+v, %v", got, err)
	}
}

func TestSavingSettingsChangesOnlyTheirLines(t *testing.T) {
	path := filepath.Join(t.TempDir(), "settings.toml")
	if got, err := files.ReadSettings(path); err != nil || got != (files.Settings{}) {
		t.Fatalf("without a file: %+v, %v", got, err)
	}
	const later = "# mine\nEngine = 'old'\nengine-time = '2s'\ntheme = 'dark'\n[later]\nengine = 7\n"
	if err := os.WriteFile(path, []byte(later), 0o600); err != nil {
		t.Fatal(err)
	}
	odd := "C:\\it's \"here\"\nsources = 'online'"
	if err := files.SaveSettings(path, map[string]string{"engine": "new", "engine-time": "", "syzygy": odd}); err != nil {
		t.Fatal(err)
	}
	text, _ := os.ReadFile(path)
	if got, err := files.ReadSettings(path); err != nil || got != (files.Settings{Version: 1, Engine: "new", Syzygy: odd, Theme: "dark"}) ||
		!strings.Contains(string(text), "# mine\nengine = 'new'\ntheme = 'dark'\n") || !strings.HasSuffix(string(text), "[later]\nengine = 7\n") {
		t.Errorf("%+v, %v, from\n%s", got, err, text)
	}
}

func TestFaultySettingsAreNamedAndLeftAlone(t *testing.T) {
	path := filepath.Join(t.TempDir(), "settings.toml")
	for text, want := range map[string]string{"version = 2\nengine = 7": "newer chesslab", "version = 1\nengine = stockfish": "line 2", "\nsyzygy = 3": "line 2"} {
		if err := os.WriteFile(path, []byte(text), 0o600); err != nil {
			t.Fatal(err)
		}
		_, err := files.ReadSettings(path)
		if err == nil || !strings.Contains(err.Error(), want) || !strings.Contains(err.Error(), path) {
			t.Errorf("%q: got %v, want %q", text, err, want)
		}
		err = files.SaveSettings(path, map[string]string{"engine": "builtin"})
		if now, _ := os.ReadFile(path); err == nil || string(now) != text {
			t.Errorf("%q became %q (%v)", text, now, err)
		}
	}
}
