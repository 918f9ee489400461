package grid

import (
	"cmp"
	"math"
	"regexp"
	"slices"
	"strings"

	"chesslab/stats/crosstable/internal/draft"
	"chesslab/stats/internal/sheet"
)

// readMatrix reads an all-play-all table, and numbers its players by their columns.
func (r *reader) readMatrix(t *playerTable, entrants []*entrant) {
	// The columns follow the order of the rows, whatever places they share, unless the
	// diagonal shows that the rows have been sorted.
	byNumber := !slices.ContainsFunc(entrants, func(e *entrant) bool { return e.Number < 1 || e.Number > len(t.rounds) })
	for _, e := range entrants {
		byNumber = byNumber && !strings.ContainsAny(strings.Join(e.cells(t.rounds[e.Number-1]), ""), "01½=")
	}
	for i, e := range entrants {
		if !byNumber {
			e.Number = i + 1
		}
	}
	if r.readSums(t, entrants) {
		return
	}
	against := map[[2]int][]draft.Entry{}
	for _, e := range entrants {
		for column, columns := range t.rounds {
			if column+1 != e.Number && columns[0] < len(e.lines[0].Cells) {
				against[[2]int{e.Number, column + 1}] = r.meetings(e, column+1, e.cells(columns))
			}
		}
	}
	for _, e := range entrants {
		for opponent := 1; opponent <= len(t.rounds); opponent++ {
			own := against[[2]int{e.Number, opponent}]
			if opponent < e.Number {
				align(own, against[[2]int{opponent, e.Number}])
			}
			e.Entries = append(e.Entries, own...)
		}
	}
}

var sumCell = regexp.MustCompile(`^(?:\d(?:[.,][05])?|[1-9]?½)$`)

// readSums reads a matrix whose cells each add up several games, if every pair's come to the same number.
func (r *reader) readSums(t *playerTable, entrants []*entrant) bool {
	sums := map[[2]int]float64{}
	for _, e := range entrants {
		for column, columns := range t.rounds {
			cell := strings.Join(e.cells(columns), " ")
			if column+1 == e.Number || cell == "" {
				continue
			} else if !sumCell.MatchString(cell) {
				return false
			}
			sums[[2]int{e.Number, column + 1}], _ = sheet.ParsePoints(cell)
		}
	}
	games := 0.0
	for pair, sum := range sums {
		reply, answered := sums[[2]int{pair[1], pair[0]}]
		if games = cmp.Or(games, sum+reply); !answered || sum+reply != games || games < 2 || games != math.Trunc(games) {
			return false
		}
	}
	for _, e := range entrants {
		for opponent := 1; opponent <= len(t.rounds); opponent++ {
			sum, met := sums[[2]int{e.Number, opponent}]
			for game := 0.0; met && game < games; game++ {
				before := game // of the wins: the earlier row's come first, and the later row's last
				if opponent < e.Number {
					before = games - 1 - game
				}
				e.Entries = append(e.Entries, draft.Entry{Round: int(game) + 1, Opponent: opponent, Kind: draft.Played, Score: max(0, min(1, sum-before))})
			}
		}
	}
	if games > 0 {
		r.event.Warnf(t.Line, "each cell adds up %g games, which were read with the fewest draws; to give each, write them as in \"1 ½\"", games)
	}
	return games > 0
}

// meetings reads the results against one opponent. Round counts the meetings.
func (r *reader) meetings(e *entrant, opponent int, cells []string) []draft.Entry {
	var entries []draft.Entry
	for _, cell := range cells {
		if restored, ok := sheet.RestoreResult(cell); ok && restored == "1/2" {
			cell = restored
			r.restoredDates.Add(e.Line)
		}
		results, ok := draft.ParseMatrixCell(cell)
		if !ok {
			r.event.Warnf(e.Line, "column %d: %q is not a result", opponent, sheet.Excerpt(cell))
			results = []draft.Entry{{Kind: draft.Disputed}}
		}
		for _, entry := range results {
			entry.Opponent, entry.Round = opponent, len(entries)+1
			entries = append(entries, entry)
		}
	}
	return entries
}

// align turns two results round if they mirror the opponent's only that way, as where
// each row gives its game with White first.
func align(own, theirs []draft.Entry) {
	if len(own) != 2 || len(theirs) != 2 {
		return
	}
	mirror := func(a, b draft.Entry) bool { return a.Kind == b.Kind && a.Score+b.Score == 1 }
	if !mirror(own[0], theirs[0]) && mirror(own[0], theirs[1]) && mirror(own[1], theirs[0]) {
		own[0], own[1] = own[1], own[0]
		own[0].Round, own[1].Round = 1, 2
	}
}
