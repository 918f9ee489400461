package crosstable

import (
	"cmp"
	"slices"
)

// TieBreak is a way to rank players on equal points. A higher value is better,
// except for DirectEncounter.
type TieBreak string

// FIDE's tie-breaks, from its Play-Off and Tie-Break Regulations (C.07).
const (
	Buchholz            TieBreak = "buchholz"
	BuchholzCut1        TieBreak = "buchholz_cut1"
	BuchholzCut2        TieBreak = "buchholz_cut2"
	BuchholzMedian1     TieBreak = "buchholz_median1"
	SonnebornBerger     TieBreak = "sonneborn_berger"
	SonnebornBergerCut1 TieBreak = "sonneborn_berger_cut1"
	SonnebornBergerCut2 TieBreak = "sonneborn_berger_cut2"
	ARO                 TieBreak = "aro" // the rounded mean of the rated opponents played
	AROCut1             TieBreak = "aro_cut1"
	AROCut2             TieBreak = "aro_cut2"
	DirectEncounter     TieBreak = "direct_encounter" // the rank among those on equal points; 0 if there are none
	Wins                TieBreak = "wins"             // rounds that gave a win's points, played or not
	BlackWins           TieBreak = "wins_with_black"
	Koya                TieBreak = "koya" // points against players on 50% or more
	TPR                 TieBreak = "tpr"
	PTP                 TieBreak = "ptp"
)

// The tie-breaks of US Chess's rule 34E.
const (
	ModifiedMedian       TieBreak = "modified_median"
	Solkoff              TieBreak = "solkoff"
	Cumulative           TieBreak = "cumulative"
	OppositionCumulative TieBreak = "opposition_cumulative"
)

// tieBreakTitles has each tie-break's short title and decimals.
var tieBreakTitles = []struct {
	TieBreak
	title    string
	decimals int
}{
	{Buchholz, "BH", 1}, {BuchholzCut1, "BH-C1", 1}, {BuchholzCut2, "BH-C2", 1}, {BuchholzMedian1, "BH-M1", 1},
	{SonnebornBerger, "SB", 2}, {SonnebornBergerCut1, "SB-C1", 2}, {SonnebornBergerCut2, "SB-C2", 2},
	{ARO, "ARO", 0}, {AROCut1, "ARO-C1", 0}, {AROCut2, "ARO-C2", 0},
	{DirectEncounter, "DE", 0}, {Wins, "Wins", 0}, {BlackWins, "BWG", 0}, {Koya, "Koya", 1}, {TPR, "TPR", 0}, {PTP, "PTP", 0},
	{ModifiedMedian, "Median", 1}, {Solkoff, "Solkoff", 1}, {Cumulative, "Cumul", 1}, {OppositionCumulative, "OppCumul", 1},
}

// TieBreaks lists every tie-break.
func TieBreaks() []TieBreak {
	all := make([]TieBreak, len(tieBreakTitles))
	for i, column := range tieBreakTitles {
		all[i] = column.TieBreak
	}
	return all
}

// tieBreaker holds what the tie-breaks share.
type tieBreaker struct {
	*Section
	rules    int
	finished int       // rounds
	longest  int       // the most games that a player's schedule has
	points   []float64 // in the finished rounds
	scratch  []Game
}

// schedule returns a player's games in the finished rounds, valid until the next
// call. In a Swiss a missing round is a bye for no points; a round robin has no byes.
func (t *tieBreaker) schedule(player int) []Game {
	games, next := t.scratch[:0], 1
	fillTo := func(round int) {
		for ; next < round && !t.RoundRobin; next++ {
			games = append(games, Game{Round: next, Opponent: NoOpponent, Kind: Bye})
		}
		next = round + 1
	}
	for _, g := range t.Players[player].Games {
		if g.Round > t.finished || t.RoundRobin && g.Kind == Bye {
			continue
		}
		fillTo(g.Round)
		games = append(games, g)
	}
	fillTo(t.finished + 1)
	t.scratch = games
	return games
}

// overEach returns one figure for each player's schedule.
func (t *tieBreaker) overEach(figure func(games []Game) float64) []float64 {
	figures := make([]float64, len(t.Players))
	for i := range figures {
		figures[i] = figure(t.schedule(i))
	}
	return figures
}

func sumOver(games []Game, value func(Game) float64) float64 {
	sum := 0.0
	for _, g := range games {
		sum += value(g)
	}
	return sum
}

func (a *Analysis) breakTies() {
	t := &tieBreaker{Section: a.Section, rules: a.Options.Rules, finished: a.Section.finishedRounds()}
	t.points = t.overEach(func(games []Game) float64 {
		t.longest = max(t.longest, len(games))
		return sumOver(games, func(g Game) float64 { return g.Points })
	})
	fideAdjusted, usAdjusted, cumulative := t.overEach(t.fideAdjusted), t.overEach(t.usChessAdjusted), t.overEach(usChessCumulative)
	for i := range a.Standings {
		values := make(map[TieBreak]float64, len(tieBreakTitles))
		for _, column := range tieBreakTitles {
			values[column.TieBreak] = none
		}
		t.addOwnResults(values, i)
		// A disputed game leaves an opponent unknown, and with it every sum over opponents.
		if !t.Players[i].disputed() {
			t.addOpponentScores(values, i, fideAdjusted)
			t.addOpponentRatings(values, i)
			t.addUSChess(values, i, usAdjusted, cumulative)
		}
		a.Standings[i].TieBreaks = values
	}
	place := 1
	for _, tied := range splitBy(a.byPoints(), func(i int) float64 { return t.Players[i].Points }) {
		eachRank(t.directEncounter(tied), 1, func(player, rank int) {
			a.Standings[player].Place = place
			a.Standings[player].TieBreaks[DirectEncounter] = float64(rank) * b2f(len(tied) > 1)
		})
		eachRank(a.rank(t, tied, a.Options.TieBreaks), place, func(player, rank int) { a.Standings[player].Rank = rank })
		place += len(tied)
	}
}

// rank orders tied players, and returns the groups that stay tied, best first.
func (a *Analysis) rank(t *tieBreaker, tied []int, order []TieBreak) [][]int {
	if len(tied) == 1 || len(order) == 0 {
		return [][]int{tied}
	}
	var groups, ranked [][]int
	if order[0] == DirectEncounter {
		groups = t.directEncounter(tied)
	} else {
		groups = splitBy(tied, func(i int) float64 { return a.Standings[i].TieBreaks[order[0]] })
	}
	for _, group := range groups {
		ranked = append(ranked, a.rank(t, group, order[1:])...)
	}
	return ranked
}

// splitBy returns the runs of players with equal values, highest first.
func splitBy(players []int, value func(player int) float64) [][]int {
	sorted := slices.Clone(players)
	slices.SortStableFunc(sorted, func(x, y int) int { return cmp.Compare(value(y), value(x)) })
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
