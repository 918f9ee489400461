package grid

import (
	"cmp"
	"slices"
	"strings"

	"chesslab/stats/crosstable/internal/draft"
)

// readPlayers reads a table with one player a row.
func readPlayers(event *draft.Event, t table) error {
	notation, matrix := t.style()
	sections := map[string]*draft.Section{}
	if last := len(event.Sections) - 1; last >= 0 && t.continues(event.Sections[last]) {
		sections[t.title] = event.Sections[last]
	}
	for _, row := range t.rows {
		group := cmp.Or(t.get(row, section), t.title)
		into := sections[group]
		if into == nil {
			into = event.NewSection(group)
			into.RoundRobin, into.Unordered = matrix, matrix
			sections[group] = into
		}
		player, ok := t.player(event, row, len(into.Rows)+1)
		if !ok {
			event.Warnf(row.Line, "%q is not a player's row; it was left out", draft.Excerpt(strings.Join(row.Cells, " ")))
			continue
		}
		if matrix {
			// The columns follow the order of the rows, whatever places they share.
			player.Number = len(into.Rows) + 1
			player.Entries = t.meetings(event, row, len(into.Rows))
		} else {
			for i, column := range t.rounds[:min(len(t.rounds), len(row.Cells))] {
				player.Entries = append(player.Entries, event.Cell(row.Line, i+1, row.cell(column), notation))
			}
		}
		if err := event.Add(into, player); err != nil {
			return err
		}
	}
	for _, s := range sections {
		if !t.has(total) {
			dropFalseTotals(s)
		}
	}
	return nil
}

// continues reports whether the table is the previous one's next page.
func (t table) continues(previous *draft.Section) bool {
	if len(t.rows) == 0 || len(previous.Rows) == 0 || previous.Unordered {
		return false
	}
	first, _ := draft.ParseNumber(t.get(t.rows[0], number))
	return first == previous.Rows[len(previous.Rows)-1].Number+1
}

// style finds how the first rows write their results.
func (t table) style() (notation draft.Notation, matrix bool) {
	var paired, bare int
	for _, row := range t.sample() {
		for _, column := range t.rounds {
			cell := row.cell(column)
			if draft.IsOpponentFirst(cell) {
				notation = draft.OpponentFirst
			}
			if entry, ok := draft.ParseCell(cell, draft.ResultFirst); ok && entry.Opponent > 0 {
				paired++
			} else if results, ok := draft.ParseMatrixCell(cell); ok && len(results) > 0 {
				bare++
			}
		}
	}
	return notation, bare > 4*paired && len(t.rounds) >= len(t.rows)
}

// player reads all but the results. Where the number is blank, as for a shared
// place, opponents refer to the row's position.
func (t table) player(event *draft.Event, row Row, position int) (draft.Row, bool) {
	player := draft.Row{
		Line: row.Line, Number: position, Name: draft.Tidy(t.get(row, firstName) + " " + t.get(row, name)),
		ID: t.get(row, id), Title: t.get(row, title), Region: t.get(row, region),
	}
	if text := t.get(row, number); text != "" {
		var ok bool
		if player.Number, ok = draft.ParseNumber(text); !ok {
			return player, false
		}
	} else if player.Name == "" {
		return player, false
	}
	// chess-results.com puts titles in an untitled column before the name.
	if before := row.cell(t.columns[name] - 2); !t.has(title) && isTitle(before) {
		player.Title = before
	}
	player.Before = event.Rating(row.Line, t.get(row, rating))
	player.After = event.Rating(row.Line, t.get(row, postRating))
	if t.has(total) {
		event.SetTotal(&player, t.get(row, total))
	} else {
		player.Total, player.HasTotal = draft.ParsePoints(t.get(row, firstTieBreak))
	}
	return player, true
}

func isTitle(s string) bool {
	return slices.Contains([]string{"GM", "IM", "FM", "CM", "NM"}, strings.TrimLeft(s, "WA"))
}

// meetings reads a row of an all-play-all table.
func (t table) meetings(event *draft.Event, row Row, own int) []draft.Entry {
	var entries []draft.Entry
	for i, column := range t.rounds[:min(len(t.rounds), len(row.Cells))] {
		if i == own {
			continue
		}
		results, ok := draft.ParseMatrixCell(row.cell(column))
		if !ok {
			event.Warnf(row.Line, "column %d: %q is not a result", i+1, draft.Excerpt(row.cell(column)))
			results = []draft.Entry{{Round: 1, Kind: draft.Disputed}}
		}
		for _, entry := range results {
			entry.Opponent = i + 1
			entries = append(entries, entry)
		}
	}
	return entries
}

// dropFalseTotals forgets totals taken from the first tie-break, unless most of
// them show that this column holds the points.
func dropFalseTotals(s *draft.Section) {
	agree := 0
	for _, row := range s.Rows {
		sum := 0.0
		for _, entry := range row.Entries {
			sum += entry.Score
		}
		if sum == row.Total {
			agree++
		}
	}
	if 4*agree < 3*len(s.Rows) {
		for i := range s.Rows {
			s.Rows[i].HasTotal = false
		}
	}
}
