package crosstable

import (
	"cmp"
	"math"
	"slices"

	"chesslab/stats/elo"
)

// requestedBye is a bye for half a point or none.
func requestedBye(g Game) bool { return g.Kind == Bye && g.Score < 1 }

// voluntary is FIDE's "voluntary unplayed round". A pairing that never got a
// result is taken for a forfeit by both.
func voluntary(g Game) bool {
	return requestedBye(g) || g.Kind == Forfeit && g.Score == 0 || g.Kind == Pending
}

// fideAdjusted is a score as the player's opponents count it (article 16.3): the
// byes of someone who does not come back are draws.
func (t *tieBreaker) fideAdjusted(_ int, games []Game) float64 {
	sum, gone := 0.0, true
	for _, g := range slices.Backward(games) {
		if gone = gone && voluntary(g); gone && requestedBye(g) {
			sum += t.Scoring.Draw
		} else {
			sum += g.Points
		}
	}
	return sum
}

// meeting is what one round adds to Buchholz and Sonneborn-Berger.
type meeting struct {
	opponent  float64 // score
	taken     float64 // points
	voluntary bool
}

func buchholzTerm(m meeting) float64 { return m.opponent }

func sonnebornTerm(m meeting) float64 { return m.opponent * m.taken }

// meetings stands a dummy opponent in for each unplayed round of a Swiss (article 16.4).
func (t *tieBreaker) meetings(player int, adjusted []float64, forfeits bool) []meeting {
	games := t.schedules[player]
	meetings := make([]meeting, 0, len(games))
	for _, g := range games {
		m := meeting{opponent: t.points[player], taken: g.Points, voluntary: !t.RoundRobin && voluntary(g)}
		switch {
		case t.RoundRobin && g.Opponent == NoOpponent:
			continue
		case t.isGame(g, forfeits) || t.RoundRobin:
			m.opponent, m.voluntary = adjusted[g.Opponent], false
		case t.rules < 2026:
		case g.Opponent != NoOpponent:
			m.opponent = min(m.opponent, adjusted[g.Opponent])
		default:
			m.opponent = min(m.opponent, t.Scoring.Draw*float64(t.longest))
		}
		meetings = append(meetings, m)
	}
	slices.SortFunc(meetings, func(x, y meeting) int {
		return cmp.Or(cmp.Compare(x.opponent, y.opponent), cmp.Compare(x.taken, y.taken))
	})
	return meetings
}

// cutLeast drops the least significant of the sorted meetings, or the lowest
// voluntary unplayed round if that adds no less (article 16.5).
func cutLeast(meetings []meeting, term func(meeting) float64) []meeting {
	if len(meetings) == 0 {
		return nil
	}
	lowest := -1
	for i, m := range meetings {
		if m.voluntary && (lowest < 0 || term(m) < term(meetings[lowest])) {
			lowest = i
		}
	}
	if lowest < 0 || term(meetings[lowest]) < term(meetings[0]) {
		lowest = 0
	}
	return slices.Delete(meetings, lowest, lowest+1)
}

// opponentScores computes the tie-breaks of articles 8 and 9.
func (t *tieBreaker) opponentScores(r rule) []float64 {
	switch {
	case r.name == koya:
		least := t.Scoring.Win*float64(t.longest)/2 + r.limit
		return t.overOpponents(func(_ int, games []Game) float64 {
			return sumOver(games, func(g Game) float64 { return g.Points * oneIf(t.isGame(g, false) && t.points[g.Opponent] >= least) })
		})
	case t.RoundRobin && r.name != SonnebornBerger:
		return slices.Repeat([]float64{none}, len(t.Players))
	case r.name == opponentsBuchholz:
		r.name = buchholz
		return t.meanOfOpponents(t.opponentScores(r))
	case r.fore:
		r.fore = false
		return newTieBreaker(t.Section, t.rules, true).opponentScores(r)
	}
	term, adjusted := buchholzTerm, t.overEach(t.fideAdjusted)
	if r.name == SonnebornBerger {
		term = sonnebornTerm
	}
	return t.overOpponents(func(player int, _ []Game) float64 {
		meetings, sum := t.meetings(player, adjusted, r.forfeits), 0.0
		for range r.cutLow {
			meetings = cutLeast(meetings, term)
		}
		for _, m := range trim(meetings, 0, r.cutHigh) {
			sum += term(m)
		}
		return sum
	})
}

// meanOfOpponents averages a figure over the opponents played who have it.
func (t *tieBreaker) meanOfOpponents(figures []float64) []float64 {
	return t.overOpponents(func(_ int, games []Game) float64 {
		var sum, count float64
		for _, g := range games {
			if g.Kind == Played && !math.IsNaN(figures[g.Opponent]) {
				sum, count = sum+figures[g.Opponent], count+1
			}
		}
		return sum / count
	})
}

// isGame also holds for a forfeit in a round robin, which FIDE counts as a game, or where forfeits are asked for.
func (t *tieBreaker) isGame(g Game, forfeits bool) bool {
	return g.Kind == Played || (t.RoundRobin || forfeits) && g.Kind == Forfeit && g.Opponent != NoOpponent
}

// ownResults computes the tie-breaks of article 7, and the player's own rating.
func (t *tieBreaker) ownResults(r rule) []float64 {
	return t.overEach(func(player int, games []Game) float64 {
		count := func(holds func(Game) bool) float64 {
			return sumOver(games, func(g Game) float64 { return oneIf(holds(g)) })
		}
		switch r.name {
		case roundsWon:
			return count(func(g Game) bool { return g.Score == 1 && g.Points >= t.Scoring.Win })
		case gamesWon:
			return count(func(g Game) bool { return g.Kind == Played && g.Score == 1 })
		case roundsElected:
			return count(func(g Game) bool { return !voluntary(g) })
		case standardPoints:
			return sumOver(games, func(g Game) float64 { return float64(1+cmp.Compare(g.Points, t.Scoring.Draw)) / 2 })
		case pairingNumber:
			return float64(t.Players[player].Number)
		case ownRating:
			return float64(orNone(t.Players[player].Rating, t.Players[player].Rated()))
		case progressive:
			running := 0.0
			return sumOver(games, func(g Game) float64 {
				running += g.Points
				return running * oneIf(g.Round > r.cutLow)
			}) / oneIf(t.finished > 0) // it needs the order of the rounds
		}
		if count(func(g Game) bool { return g.Kind == Played && g.Colour == NoColour }) > 0 {
			return none
		}
		if r.name == blackGames {
			return count(func(g Game) bool { return g.Kind == Played && g.Colour == Black })
		}
		return count(func(g Game) bool { return t.isGame(g, false) && g.Score == 1 && g.Colour == Black })
	})
}

// opponentRatings computes the tie-breaks of article 10. They count every game played, even one too short to be rated.
func (t *tieBreaker) opponentRatings(r rule) []float64 {
	if own, averaged := map[TieBreak]TieBreak{opponentsTPR: tpr, opponentsPTP: ptp}[r.name]; averaged {
		r.name = own
		means := t.meanOfOpponents(t.opponentRatings(r))
		for i, mean := range means {
			means[i] = float64(elo.Rating(mean).Round())
		}
		return means
	}
	return t.overOpponents(func(_ int, games []Game) float64 {
		opponents, score := make([]elo.Rating, 0, len(games)), 0.0
		for _, g := range games {
			if g.Kind != Played {
				continue
			}
			if rating := cmp.Or(t.Players[g.Opponent].Rating, r.unrated); rating > 0 {
				opponents, score = append(opponents, rating), score+g.Score
			}
		}
		switch r.name {
		case tpr:
			return float64(orNone(elo.FIDEPerformance(opponents, score)))
		case ptp:
			return float64(orNone(elo.FIDEPerfectPerformance(opponents, score)))
		}
		slices.Sort(opponents)
		if opponents = trim(opponents, r.cutLow, r.cutHigh); opponents == nil {
			return none
		}
		return float64(elo.Mean(opponents).Round())
	})
}

// directEncounter orders tied players by their games with each other (article 6),
// and returns the groups that stay tied, best first.
func (t *tieBreaker) directEncounter(tied []int, forfeits bool) [][]int {
	if len(tied) == 1 {
		return [][]int{tied}
	}
	score, missing := t.miniTable(tied, forfeits)
	groups := splitBy(tied, func(i int) float64 { return score[i] })
	if slices.ContainsFunc(tied, func(i int) bool { return missing[i] > 0 }) {
		// A player is ranked ahead only if no result of the unplayed games could let the others catch up.
		order := slices.Concat(groups...)
		groups = nil
		for len(order) > 1 && !slices.ContainsFunc(order[1:], func(i int) bool {
			return score[i]+t.Scoring.Win*float64(missing[i]) >= score[order[0]]
		}) {
			groups, order = append(groups, order[:1]), order[1:]
		}
		groups = append(groups, order)
	}
	if len(groups) == 1 {
		return [][]int{tied}
	}
	var ranked [][]int
	for _, group := range groups {
		ranked = append(ranked, t.directEncounter(group, forfeits)...)
	}
	return ranked
}

// miniTable returns each player's points against the others, with repeated
// meetings averaged, and how many of the others they have not met.
func (t *tieBreaker) miniTable(tied []int, forfeits bool) (score map[int]float64, missing map[int]int) {
	score, missing = make(map[int]float64, len(tied)), make(map[int]int, len(tied))
	for _, player := range tied {
		missing[player] = len(tied) - 1
	}
	var games []Game
	for _, player := range tied {
		games = games[:0]
		for _, g := range t.Players[player].Games {
			if _, among := missing[g.Opponent]; among && t.isGame(g, forfeits) {
				games = append(games, g)
			}
		}
		slices.SortFunc(games, func(x, y Game) int { return x.Opponent - y.Opponent })
		total := 0.0
		for start, end := 0, 1; end <= len(games); end++ {
			if end == len(games) || games[end].Opponent != games[start].Opponent {
				total += sumOver(games[start:end], func(g Game) float64 { return g.Points }) / float64(end-start)
				missing[player]--
				start = end
			}
		}
		// Thirds must add up to the same value in any order.
		score[player] = float64(float32(total))
	}
	return score, missing
}
