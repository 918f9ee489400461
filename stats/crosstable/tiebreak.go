package crosstable

import (
	"cmp"
	"slices"
	"sync"
)

// tieBreaker holds what the tie-breaks share. It works each out when it is first asked for.
type tieBreaker struct {
	*Section
	rules     int
	finished  int       // rounds
	longest   int       // the most games that a player's schedule has
	schedules [][]Game  // each player's games in the finished rounds
	points    []float64 // in those

	mu      sync.Mutex
	columns map[TieBreak][]float64
}

// newTieBreaker gives a Swiss a bye for no points in each missing round; a round robin has
// no byes. With fore, the last round's pairings count as draws.
func newTieBreaker(s *Section, rules int, fore bool) *tieBreaker {
	t := &tieBreaker{Section: s, rules: rules, finished: s.FinishedRounds(), columns: map[TieBreak][]float64{}}
	t.schedules = make([][]Game, len(s.Players))
	for i := range s.Players {
		games, next := make([]Game, 0, max(t.finished, len(s.Players[i].Games))), 1
		fillTo := func(round int) {
			for ; next < round && !t.RoundRobin; next++ {
				games = append(games, Game{Round: next, Opponent: NoOpponent, Kind: Bye})
			}
			next = round + 1
		}
		for _, g := range s.Players[i].Games {
			if g.Round > t.finished || t.RoundRobin && g.Kind == Bye {
				continue
			}
			if fillTo(g.Round); fore && g.Round == t.finished && g.Opponent != NoOpponent {
				g.Kind, g.Score, g.Points = Played, 0.5, s.Scoring.Draw
			}
			games = append(games, g)
		}
		fillTo(t.finished + 1)
		t.schedules[i], t.longest = games, max(t.longest, len(games))
	}
	t.points = t.sumEach(func(g Game) float64 { return g.Points })
	return t
}

// overEach returns one figure for each player's schedule.
func (t *tieBreaker) overEach(figure func(player int, games []Game) float64) []float64 {
	figures := make([]float64, len(t.Players))
	for i, games := range t.schedules {
		figures[i] = figure(i, games)
	}
	return figures
}

// overOpponents is overEach for a figure that needs every opponent, which a disputed game leaves unknown.
func (t *tieBreaker) overOpponents(figure func(player int, games []Game) float64) []float64 {
	return t.overEach(func(player int, games []Game) float64 {
		if t.Players[player].disputed() {
			return none
		}
		return figure(player, games)
	})
}

func (t *tieBreaker) sumEach(value func(Game) float64) []float64 {
	return t.overEach(func(_ int, games []Game) float64 { return sumOver(games, value) })
}

func sumOver(games []Game, value func(Game) float64) float64 {
	sum := 0.0
	for _, g := range games {
		sum += value(g)
	}
	return sum
}

// column returns every player's value of a tie-break, with NaN where it does not apply.
func (t *tieBreaker) column(tieBreak TieBreak) []float64 {
	t.mu.Lock()
	defer t.mu.Unlock()
	if t.columns[tieBreak] == nil {
		t.columns[tieBreak] = t.compute(tieBreak.rule())
	}
	return t.columns[tieBreak]
}

func (t *tieBreaker) compute(r rule) []float64 {
	switch r.name {
	case buchholz, foreBuchholz, SonnebornBerger, opponentsBuchholz, koya:
		return t.opponentScores(r)
	case aro, tpr, ptp, opponentsTPR, opponentsPTP:
		return t.opponentRatings(r)
	case directEncounter:
		ranks := make([]float64, len(t.Players))
		for _, tied := range t.onEqualPoints() {
			eachRank(t.directEncounter(tied, r.forfeits), 1, func(player, rank int) { ranks[player] = float64(rank) * oneIf(len(tied) > 1) })
		}
		return ranks
	case modifiedMedian, solkoff, cumulative, oppositionCumulative:
		return t.usChess(r.name)
	}
	return t.ownResults(r)
}

// onEqualPoints returns the groups of players by their totals, best first.
func (t *tieBreaker) onEqualPoints() [][]int {
	everyone := make([]int, len(t.Players))
	for i := range everyone {
		everyone[i] = i
	}
	return splitBy(everyone, func(i int) float64 { return t.Players[i].Points })
}

// rank orders tied players, and returns the groups that stay tied, best first.
func (t *tieBreaker) rank(tied []int, order []rule) [][]int {
	if len(tied) == 1 || len(order) == 0 {
		return [][]int{tied}
	}
	var groups, ranked [][]int
	if r := order[0]; r.name == directEncounter {
		groups = t.directEncounter(tied, r.forfeits)
	} else {
		values, sign := t.column(r.full), 1-2*oneIf(r.reverse != (r.name == pairingNumber))
		groups = splitBy(tied, func(i int) float64 { return sign * values[i] })
	}
	for _, group := range groups {
		ranked = append(ranked, t.rank(group, order[1:])...)
	}
	return ranked
}

// splitBy returns the runs of players with equal values, highest first.
func splitBy(players []int, value func(player int) float64) [][]int {
	sorted := slices.Clone(players)
	slices.SortFunc(sorted, func(x, y int) int { return cmp.Or(cmp.Compare(value(y), value(x)), x-y) })
	var groups [][]int
	for start, end := 0, 1; end <= len(sorted); end++ {
		if end == len(sorted) || cmp.Compare(value(sorted[end]), value(sorted[start])) != 0 {
			groups, start = append(groups, sorted[start:end]), end
		}
	}
	return groups
}

// eachRank numbers groups as places are shared: 1, 2, 2, 4.
func eachRank(groups [][]int, first int, visit func(player, rank int)) {
	for _, group := range groups {
		for _, player := range group {
			visit(player, first)
		}
		first += len(group)
	}
}
