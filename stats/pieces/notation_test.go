package pieces

import (
	"os"
	"strings"
	"testing"
)

func TestGamesAsOtherProgramsWriteThem(t *testing.T) {
	for _, name := range []string{"uci-moves", "figurine-moves", "termination-in-french"} {
		text, err := os.ReadFile("testdata/pieces-" + name + ".pgn")
		if err != nil {
			t.Fatal(err)
		}
		games := readTexts(t, ReadOptions{}, string(text))
		if got := account(t, games, Filter{}); got != "4 used" {
			t.Errorf("%s: %s", name, got)
		}
		if got := account(t, games, Filter{Terminations: []Termination{Normal}}); name == "termination-in-french" && !strings.HasPrefix(got, "3 used") {
			t.Errorf("%s, without time forfeits: %s", name, got)
		}
	}
}
