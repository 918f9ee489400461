package crosstable

import (
	"cmp"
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
func (t *tieBreaker) fideAdjusted(games []Game) float64 {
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
func (t *tieBreaker) meetings(player int, adjusted []float64) []meeting {
	games := t.schedule(player)
	meetings := make([]meeting, 0, len(games))
	for _, g := range games {
		m := meeting{opponent: t.points[player], taken: g.Points, voluntary: !t.RoundRobin && voluntary(g)}
		switch {
		case t.RoundRobin && g.Opponent == NoOpponent:
			continue
		case g.Kind == Played || t.RoundRobin:
			m.opponent = adjusted[g.Opponent]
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
	return slices.Concat(meetings[:lowest], meetings[lowest+1:])
}

func sumTerms(meetings []meeting, term func(meeting) float64) float64 {
	sum := 0.0
	for _, m := range meetings {
		sum += term(m)
	}
	return sum
}

func (t *tieBreaker) addOpponentScores(values map[TieBreak]float64, player int, adjusted []float64) {
	meetings := t.meetings(player, adjusted)
	addWithCuts := func(term func(meeting) float64, tieBreaks ...TieBreak) {
		left := meetings
		for _, tieBreak := range tieBreaks {
			values[tieBreak], left = sumTerms(left, term), cutLeast(left, term)
		}
	}
	addWithCuts(sonnebornTerm, SonnebornBerger, SonnebornBergerCut1, SonnebornBergerCut2)
	if !t.RoundRobin {
		addWithCuts(buchholzTerm, Buchholz, BuchholzCut1, BuchholzCut2)
		middle := cutLeast(meetings, buchholzTerm)
		values[BuchholzMedian1] = sumTerms(middle[:max(0, len(middle)-1)], buchholzTerm)
	}
	half := t.Scoring.Win * float64(t.longest) / 2
	values[Koya] = sumOver(t.schedule(player), func(g Game) float64 {
		return g.Points * b2f(t.isGame(g) && t.points[g.Opponent] >= half)
	})
}

// isGame also holds for the forfeits of a round robin, which FIDE counts as games.
func (t *tieBreaker) isGame(g Game) bool {
	return g.Kind == Played || t.RoundRobin && g.Kind == Forfeit && g.Opponent != NoOpponent
}

func (t *tieBreaker) addOwnResults(values map[TieBreak]float64, player int) {
	games := t.schedule(player)
	values[Wins] = sumOver(games, func(g Game) float64 { return b2f(g.Score == 1 && g.Points >= t.Scoring.Win) })
	if !slices.ContainsFunc(games, func(g Game) bool { return g.Kind == Played && g.Colour == NoColour }) {
		values[BlackWins] = sumOver(games, func(g Game) float64 { return b2f(t.isGame(g) && g.Score == 1 && g.Colour == Black) })
	}
}

func (t *tieBreaker) addOpponentRatings(values map[TieBreak]float64, player int) {
	record := t.record(player)
	values[TPR] = float64(orNone(elo.FIDEPerformance(record.Opponents, record.Score)))
	values[PTP] = float64(orNone(elo.FIDEPerfectPerformance(record.Opponents, record.Score)))
	slices.Sort(record.Opponents)
	for cut, tieBreak := range []TieBreak{ARO, AROCut1, AROCut2} {
		if cut < len(record.Opponents) {
			values[tieBreak] = float64(elo.Mean(record.Opponents[cut:]).Round())
		}
	}
}

// directEncounter orders tied players by their games with each other (article 6),
// and returns the groups that stay tied, best first.
func (t *tieBreaker) directEncounter(tied []int) [][]int {
	if len(tied) == 1 {
		return [][]int{tied}
	}
	score, missing := t.miniTable(tied)
	groups := splitBy(tied, func(i int) float64 { return score[i] })
	if slices.ContainsFunc(tied, func(i int) bool { return missing[i] > 0 }) {
		// Only those go ahead whom no result of the missing games could catch.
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
		ranked = append(ranked, t.directEncounter(group)...)
	}
	return ranked
}

// miniTable returns each player's points against the others, with repeated
// meetings averaged, and how many of the others they have not met.
func (t *tieBreaker) miniTable(tied []int) (score map[int]float64, missing map[int]int) {
	score, missing = make(map[int]float64, len(tied)), make(map[int]int, len(tied))
	for _, player := range tied {
		missing[player] = len(tied) - 1
	}
	var games []Game
	for _, player := range tied {
		games = games[:0]
		for _, g := range t.Players[player].Games {
			if _, among := missing[g.Opponent]; among && t.isGame(g) {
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
