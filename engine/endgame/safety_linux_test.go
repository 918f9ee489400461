package endgame_test

import (
	"os"
	"syscall"
	"testing"

	"chesslab/engine/endgame"
)

// A limit on the size of files makes writes fail half way, as a full disk does.
func TestFullDisk(t *testing.T) {
	skipIfShort(t)
	if dir := os.Getenv(childDir); dir != "" {
		if err := syscall.Setrlimit(syscall.RLIMIT_FSIZE, &syscall.Rlimit{Cur: 100_000, Max: 100_000}); err != nil {
			t.Fatal(err)
		}
		if got := analyse(t, open(t, endgame.Config{CacheDir: dir}), race, everything); got.Result != endgame.WhiteWins || len(got.Warnings) == 0 {
			t.Fatalf("%v, with the warnings %q", got.Result, got.Warnings)
		}
		return
	}
	dir := t.TempDir()
	if output, err := child(t, "TestFullDisk", dir).CombinedOutput(); err != nil {
		t.Fatalf("%v\n%s", err, output)
	}
	sameAnswers(t, analyse(t, open(t, endgame.Config{CacheDir: dir}), race, everything), analyse(t, open(t, endgame.Config{}), race, everything))
}
