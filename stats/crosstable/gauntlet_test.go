package crosstable

import (
	"fmt"
	"math"
	"strings"
	"testing"

	"chesslab/stats/elo"
)

// In a gauntlet each gap follows from one score, however uncertain the level of the whole field is.
func TestAGauntletsGapsAreItsScores(t *testing.T) {
	const games = 200
	wins := []int{140, 150, 165}
	var text strings.Builder
	for opponent, won := range wins {
		for game := range games {
			players := []string{"Tinpawn", fmt.Sprint("Rival ", opponent)}
			result := map[bool]string{true: "1-0", false: "0-1"}[(game < won) == (game%2 == 0)]
			fmt.Fprintf(&text, "[White %q]\n[Black %q]\n[Result %q]\n\n1. e4 e5 %[3]s\n\n", players[game%2], players[1-game%2], result)
		}
	}
	section := read(t, text.String()).Sections[0]
	ratings := map[string]elo.Rating{}
	for i, rating := range withJoint(t, section, Options{IgnoreRatings: true}).Ratings {
		ratings[section.Players[i].Name] = rating.Value
	}
	for opponent, won := range wins {
		want := elo.Rating(400 * math.Log10(float64(won)/float64(games-won)))
		near(t, "gap", ratings["Tinpawn"]-ratings[fmt.Sprint("Rival ", opponent)], want, 3)
	}
}
