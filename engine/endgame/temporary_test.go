package endgame

import (
	"errors"
	"os"
	"testing"
)

func TestOpenClearsOnlyADeadRunsTables(t *testing.T) {
	t.Setenv("TMPDIR", t.TempDir())
	live, liveErr := Open(Config{})
	dead, deadErr := Open(Config{})
	if err := errors.Join(liveErr, deadErr); err != nil {
		t.Fatal(err)
	}
	defer live.Close()
	released := dead.temporary.Release() // as the system does after a kill
	if _, err := Open(Config{CacheDir: t.TempDir()}); err != nil || released != nil {
		t.Fatal(err, released)
	}
	_, liveErr = os.Stat(live.config.CacheDir)
	if _, deadErr = os.Stat(dead.config.CacheDir); liveErr != nil || deadErr == nil {
		t.Errorf("the live run's folder: %v; the dead one's: %v", liveErr, deadErr)
	}
}
