package answer

import (
	"fmt"
	"slices"
	"strings"

	"chesslab/engine/board"
	"chesslab/engine/endgame"
)

// A Strategy chooses among the moves that keep the result, by its first metric, then by its second,
// and so on: least for the winner and most for the loser. Like Müller and Haworth's, it ignores
// the Laws on repetition and the 50 moves. The empty Strategy is a player's choice under them.
type Strategy []endgame.Metric

// ParseStrategy reads letters such as "FMZ". "Z50" is DTZ50.
func ParseStrategy(letters string) (Strategy, error) {
	var strategy Strategy
	for rest := strings.ToUpper(strings.TrimSpace(letters)); rest != "" || strategy == nil; {
		// DTZ50 goes first, since its letter starts with another's.
		known := []endgame.Metric{endgame.DTZ50, endgame.DTZ, endgame.DTC, endgame.DTM, endgame.DTF}
		i := slices.IndexFunc(known, func(m endgame.Metric) bool { return strings.HasPrefix(rest, m.Letter()) })
		if i < 0 || slices.Contains(strategy, known[i]) {
			return nil, fmt.Errorf("strategy %q: give one or more of F, M, C, Z and Z50, each once, as in FMZ", letters)
		}
		strategy, rest = append(strategy, known[i]), rest[len(known[i].Letter()):]
	}
	return strategy, nil
}

// ParseStrategies reads one strategy for both sides, "FMZ", or White's and Black's, "FMZ/Z".
func ParseStrategies(text string) (both [2]Strategy, err error) {
	if text == "" {
		return both, nil
	}
	white, black, apart := strings.Cut(text, "/")
	if !apart {
		black = white
	}
	if both[board.White], err = ParseStrategy(white); err == nil {
		both[board.Black], err = ParseStrategy(black)
	}
	return both, err
}

// String returns letters such as "FMZ".
func (s Strategy) String() string {
	var letters strings.Builder
	for _, m := range s {
		letters.WriteString(m.Letter())
	}
	return letters.String()
}
