package files_test

import (
	"errors"
	"os"
	"path/filepath"
	"runtime"
	"strings"
	"sync"
	"testing"

	"chesslab/engine/files"
)

func appendX(old []byte) ([]byte, error) { return append(old, 'x'), nil }

func TestUpdatesTakeTurns(t *testing.T) {
	path, link := filepath.Join(t.TempDir(), "new", "shared"), filepath.Join(t.TempDir(), "link")
	if err := os.Symlink(path, link); err != nil {
		t.Skip(err)
	}
	var group sync.WaitGroup
	for _, name := range []string{path, link, path, link} {
		group.Go(func() {
			for range 10 {
				if err := files.Update(name, appendX); err != nil {
					t.Error(err)
				}
			}
		})
	}
	group.Wait()
	holds(t, path, strings.Repeat("x", 40))
}

func TestAFailedUpdateLeavesTheFile(t *testing.T) {
	path, failure := filepath.Join(t.TempDir(), "shared"), errors.New("no")
	err := errors.Join(files.Update(path, appendX), files.Update(path, func([]byte) ([]byte, error) { return nil, failure }))
	if !errors.Is(err, failure) || err.Error() != path+": no" {
		t.Errorf("got %v", err)
	}
	holds(t, path, "x")
}

func TestModesAreKept(t *testing.T) {
	if runtime.GOOS == "windows" {
		t.Skip("Windows has no modes")
	}
	path := filepath.Join(t.TempDir(), "out")
	for _, mode := range []os.FileMode{0o664, 0o600, 0o777} {
		err := errors.Join(os.WriteFile(path, nil, 0o600), os.Chmod(path, mode), files.Write(path, true, text("new")), files.Update(path, appendX))
		if info, _ := os.Stat(path); err != nil || info.Mode() != mode {
			t.Errorf("%v became %v: %v", mode, info.Mode(), err)
		}
	}
}

func TestARelativeXDGPathIsIgnored(t *testing.T) {
	if runtime.GOOS != "linux" {
		t.Skip("the variables are not read here")
	}
	t.Setenv("HOME", "/home/u")
	for value, want := range map[string][2]string{
		"":     {"/home/u/.config/chesslab", "/home/u/.cache/chesslab"},
		"rel":  {"/home/u/.config/chesslab", "/home/u/.cache/chesslab"},
		"/abs": {"/abs/chesslab", "/abs/chesslab"},
	} {
		t.Setenv("XDG_CONFIG_HOME", value)
		t.Setenv("XDG_CACHE_HOME", value)
		config, configErr := files.ConfigDir()
		cache, cacheErr := files.CacheDir()
		if err := errors.Join(configErr, cacheErr); err != nil || [2]string{config, cache} != want {
			t.Errorf("%q: got %s and %s, %v", value, config, cache, err)
		}
	}
}
