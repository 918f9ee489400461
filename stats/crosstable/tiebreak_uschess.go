package crosstable

import "slices"

// usChessAdjusted is what a round adds to a score as the player's opponents count it:
// every unplayed round is a draw.
func (t *tieBreaker) usChessAdjusted(g Game) float64 {
	if g.Kind == Played || g.Kind == Disputed {
		return g.Points
	}
	return t.Scoring.Draw
}

// usChessCumulative adds up the running score after each round, less the points
// that came without play.
func usChessCumulative(_ int, games []Game) float64 {
	running := 0.0
	return sumOver(games, func(g Game) float64 {
		running += g.Points
		return running - g.Points*oneIf(g.Kind == Bye || g.Kind == Forfeit)
	})
}

func (t *tieBreaker) usChess(tieBreak TieBreak) []float64 {
	switch {
	case t.RoundRobin || t.finished == 0:
		return slices.Repeat([]float64{none}, len(t.Players))
	case tieBreak == cumulative:
		return t.overOpponents(usChessCumulative)
	}
	scores := t.sumEach(t.usChessAdjusted)
	if tieBreak == oppositionCumulative {
		scores = t.overEach(usChessCumulative)
	}
	return t.overOpponents(func(player int, games []Game) float64 {
		opponents := make([]float64, len(games)) // an unplayed round is an opponent with nothing
		for i, g := range games {
			if g.Kind == Played {
				opponents[i] = scores[g.Opponent]
			}
		}
		if tieBreak == modifiedMedian {
			opponents = t.median(player, opponents)
		}
		sum := 0.0
		for _, score := range opponents {
			sum += score
		}
		return sum
	})
}

// median drops the lowest scores for a player over 50%, the highest for one under it, and both at 50%.
func (t *tieBreaker) median(player int, opponents []float64) []float64 {
	const longEvent = 9 // rounds, from which two are dropped at an end
	slices.Sort(opponents)
	drop, half := 1+int(oneIf(len(opponents) >= longEvent)), t.Scoring.Win*float64(len(opponents))/2
	return trim(opponents, drop*int(oneIf(t.points[player] >= half)), drop*int(oneIf(t.points[player] <= half)))
}

// trim drops values from the start and the end.
func trim[T any](values []T, first, last int) []T {
	if first+last >= len(values) {
		return nil
	}
	return values[first : len(values)-last]
}
