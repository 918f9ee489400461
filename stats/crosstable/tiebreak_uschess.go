package crosstable

import "slices"

// usChessAdjusted is a score as the player's opponents count it: every unplayed
// round is a draw.
func (t *tieBreaker) usChessAdjusted(games []Game) float64 {
	return sumOver(games, func(g Game) float64 {
		if g.Kind == Played || g.Kind == Disputed {
			return g.Points
		}
		return t.Scoring.Draw
	})
}

// usChessCumulative adds up the running score after each round, less the points
// that came without play.
func usChessCumulative(games []Game) float64 {
	running := 0.0
	return sumOver(games, func(g Game) float64 {
		running += g.Points
		return running - g.Points*b2f(g.Kind == Bye || g.Kind == Forfeit)
	})
}

func (t *tieBreaker) addUSChess(values map[TieBreak]float64, player int, adjusted, cumulative []float64) {
	if t.RoundRobin || t.finished == 0 {
		return
	}
	games := t.schedule(player)
	opponents := make([]float64, len(games)) // an unplayed round is an opponent with nothing
	values[Cumulative], values[OppositionCumulative] = cumulative[player], 0
	for i, g := range games {
		if g.Kind == Played {
			opponents[i] = adjusted[g.Opponent]
			values[OppositionCumulative] += cumulative[g.Opponent]
		}
	}
	slices.Sort(opponents)

	const longEvent = 9 // rounds, from which the median drops two at an end
	drop := 1
	if len(games) >= longEvent {
		drop = 2
	}
	from, to := 0, len(opponents)
	half := t.Scoring.Win * float64(len(games)) / 2
	if t.points[player] >= half {
		from += drop
	}
	if t.points[player] <= half {
		to -= drop
	}
	values[Solkoff], values[ModifiedMedian] = 0, 0
	for i, score := range opponents {
		values[Solkoff] += score
		values[ModifiedMedian] += score * b2f(i >= from && i < to)
	}
}
