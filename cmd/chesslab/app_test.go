package main

import (
	"io"
	"os"
	"strings"
	"testing"
)

func TestAnOutputThatIsAnInputLosesNothing(t *testing.T) {
	games, err := os.ReadFile("../../engine/movetree/testdata/three-games.pgn")
	if err != nil {
		t.Fatal(err)
	}
	t.Chdir(t.TempDir())
	for _, line := range []string{
		"endgame games.svg --game 2 --no-cache --pgn ./games.svg",
		"endgame - --game 2 --no-cache --pgn games.svg",
		"endgame games.svg --game 2 --no-cache --plot games.svg",
		"crosstable games.svg --plot games.svg",
		"pieces games.svg --min-games 0 --export-features games.svg",
	} {
		if err := os.WriteFile("games.svg", games, 0o600); err != nil {
			t.Fatal(err)
		}
		stdin, err := os.Open("games.svg")
		if err != nil {
			t.Fatal(err)
		}
		var stderr strings.Builder
		status := run(t.Context(), strings.Fields(line+" --force"), stdin, io.Discard, &stderr)
		stdin.Close()
		after, _ := os.ReadFile("games.svg")
		refused := strings.Contains(stderr.String(), "also an input") && string(after) == string(games)
		putBack := status == exitResult && strings.Count(string(after), "[Event") == 3 && strings.Contains(string(after), "{chesslab")
		if !refused && !putBack {
			t.Errorf("%s: status %d, %s\nThe file holds\n%s", line, status, &stderr, after)
		}
	}
}
