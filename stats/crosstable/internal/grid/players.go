package grid

import (
	"cmp"
	"regexp"
	"slices"
	"strings"
	"unicode"

	"chesslab/stats/crosstable/internal/draft"
	"chesslab/stats/internal/sheet"
)

// playerTable is a table with one player a row.
type playerTable struct {
	sheet.Table
	rounds  []span
	columns map[sheet.Meaning]int
	rating  int
	total   int
}

// get returns a row's cell under a title, or "".
func (t *playerTable) get(row sheet.Row, meaning sheet.Meaning) string {
	return row.Cell(t.columns[meaning])
}

func (r *reader) newPlayerTable(table sheet.Table) *playerTable {
	t := &playerTable{Table: table, columns: map[sheet.Meaning]int{}, total: table.Find(sheet.Total)}
	for _, meaning := range []sheet.Meaning{
		sheet.Number, sheet.Rank, sheet.Seed, sheet.Name, sheet.Surname, sheet.GivenName, sheet.Title, sheet.ID, sheet.Region,
		sheet.Club, sheet.Sex, sheet.Born, sheet.Age, sheet.Category, sheet.PostRating, sheet.Section,
	} {
		t.columns[meaning] = t.Find(meaning)
	}
	var strays int
	if t.rounds, strays = roundColumns(t.Header); strays > 0 {
		r.event.Warnf(t.Line, "only rounds 1 to %d were read; the other columns titled as rounds repeat one or follow a gap", len(t.rounds))
	}
	var sets []ratingSet
	for _, column := range t.All(sheet.OwnRating) {
		sets = append(sets, ratingSet{column})
	}
	t.rating = r.chooseRatings(table, sets, 1)[0]
	for column := range t.Cells {
		if t.total == sheet.None && t.Numbered(column, sheet.TieBreak) == 1 {
			t.total = column
		}
	}
	r.warnOfUnread(t)
	return t
}

func (r *reader) warnOfUnread(t *playerTable) {
	if !t.Has(sheet.Name, sheet.Surname) {
		results := slices.Concat(t.rounds...)
		if column := unreadColumn(t.Table, func(cell string) bool { return strings.ContainsFunc(cell, unicode.IsLetter) }, results...); column != sheet.None {
			r.event.Warnf(t.Line, "column %d (%q) was not read; if it holds the names, title it Name", column+1, sheet.Excerpt(t.Cell(column)))
		}
	}
	if t.rating != sheet.None {
		return
	}
	if column := unreadColumn(t.Table, looksLikeRating); column != sheet.None {
		r.event.RatingChoices = append(r.event.RatingChoices, t.Label(column))
		r.event.Warnf(t.Line, "column %d (%q) was not read; if it holds the ratings, give --ratings %q",
			column+1, sheet.Excerpt(t.Cell(column)), t.Label(column))
	}
}

// entrant is a player's row, as it is read and as it is written.
type entrant struct {
	draft.Row
	lines []sheet.Row // more than one where the results stand over each other
	seed  int
}

// group is the rows of one section within a table.
type group struct {
	name     string
	entrants []*entrant
}

// readPlayers adds a table's sections to the event, or continues the last one if the table is its next page.
func (r *reader) readPlayers(table sheet.Table, title string) error {
	t := r.newPlayerTable(table)
	for i, g := range r.groupRows(t, title) {
		notation, matrix := t.style(g.entrants)
		section := r.previousPage(t, g.entrants[0], i == 0)
		if section == nil {
			section = r.event.NewSection(g.name)
			section.RoundRobin, section.Unordered = matrix, matrix
		}
		if matrix {
			r.readMatrix(t, g.entrants)
		} else {
			r.readRounds(t, g.entrants, notation, len(section.Rows))
		}
		if !t.Has(sheet.Total) {
			dropFalseTotals(g.entrants)
		}
		for _, e := range g.entrants {
			if err := r.event.Add(section, e.Row); err != nil {
				return err
			}
		}
	}
	return nil
}

func (r *reader) groupRows(t *playerTable, title string) []*group {
	var groups []*group
	var last *entrant
	byName := map[string]*group{}
	for _, row := range t.Rows {
		e, ok := r.readEntrant(t, row)
		if text, isCaption := row.Caption(); isCaption && (e.Name != "" || e.Number != 0 || !ok || last == nil || !t.onlyResults(row)) {
			r.leaveOut(row.Line, text)
			continue
		}
		if unnamed := e.Number == 0 && e.Name == ""; unnamed && last != nil && t.onlyResults(row) {
			last.lines = append(last.lines, row)
			continue
		} else if !ok || unnamed && e.Rank == 0 && e.seed == 0 {
			r.event.Warnf(row.Line, "%q is not a player's row; it was left out", sheet.Excerpt(strings.Join(row.Cells, " ")))
			continue
		}
		title = cmp.Or(t.get(row, sheet.Section), title)
		if byName[title] == nil {
			byName[title] = &group{name: title}
			groups = append(groups, byName[title])
		}
		g := byName[title]
		if shared := t.get(row, sheet.Rank); strings.Trim(shared, "= ") == "" && len(g.entrants) > 0 {
			e.Rank = g.entrants[len(g.entrants)-1].Rank
		}
		g.entrants, last = append(g.entrants, e), e
	}
	return groups
}

// onlyResults reports whether a row is empty but for its rounds.
func (t *playerTable) onlyResults(row sheet.Row) bool {
	results := slices.Concat(t.rounds...)
	for column := range row.Cells {
		if row.Cell(column) != "" && !slices.Contains(results, column) {
			return false
		}
	}
	return true
}

func (r *reader) previousPage(t *playerTable, first *entrant, opensTable bool) *draft.Section {
	if !opensTable || len(r.event.Sections) == 0 {
		return nil
	}
	previous := r.event.Sections[len(r.event.Sections)-1]
	if previous.Unordered || len(previous.Rows) == 0 {
		return nil
	}
	last := previous.Rows[len(previous.Rows)-1]
	if first.Number == last.Number+1 || !t.Has(sheet.Number) && last.Rank > 0 && (first.Rank == 0 || first.Rank > 1 && first.Rank >= last.Rank) {
		return previous
	}
	return nil
}

var (
	sharedPlace = regexp.MustCompile(`^[=T]?(\d+)\s*(?:[.=]|\.?\s*[-–]\s*\d+\.?)?$`)
	// A French category ends in the sex, as in SenM or PupF.
	frenchCategory = regexp.MustCompile(`^\p{Lu}\p{Ll}{2}([MF])$`)
)

// readEntrant reads all but the results. It fails for a row whose number is no number.
func (r *reader) readEntrant(t *playerTable, row sheet.Row) (*entrant, bool) {
	e := &entrant{lines: []sheet.Row{row}, Row: draft.Row{Line: row.Line}}
	p := readPerson(t.Table, row, t.columns[sheet.Name])
	e.Name, e.Title = fullName(t.get(row, sheet.GivenName), p.name, t.get(row, sheet.Surname)), cmp.Or(t.get(row, sheet.Title), p.title)
	e.seed, _ = sheet.ParseNumber(t.get(row, sheet.Seed))
	e.seed = cmp.Or(e.seed, p.number)
	place := t.get(row, sheet.Rank)
	if m := sharedPlace.FindStringSubmatch(place); m != nil {
		place = m[1]
	}
	e.Rank, _ = sheet.ParseNumber(place)
	if _, isCaption := row.Caption(); isCaption {
		return e, true
	}
	if text := t.get(row, sheet.Number); text != "" {
		var ok bool
		if e.Number, ok = sheet.ParseNumber(text); !ok {
			return e, false
		}
	}
	e.ID, e.Region, e.Club, e.Category = t.get(row, sheet.ID), t.get(row, sheet.Region), t.get(row, sheet.Club), t.get(row, sheet.Category)
	e.Sex, e.Born = draft.ParseSex(t.get(row, sheet.Sex)), sheet.ParseYear(t.get(row, sheet.Born))
	e.Age, _ = sheet.ParseNumber(t.get(row, sheet.Age))
	if m := frenchCategory.FindStringSubmatch(e.Category); m != nil {
		e.Category, e.Sex = strings.TrimSuffix(e.Category, m[1]), cmp.Or(e.Sex, draft.ParseSex(m[1]))
	}
	e.Before = cmp.Or(r.event.Rating(row.Line, row.Cell(t.rating)), p.rating)
	e.After = r.event.Rating(row.Line, t.get(row, sheet.PostRating))
	if t.Has(sheet.Total) {
		r.event.SetTotal(&e.Row, row.Cell(t.total))
	} else {
		e.Total, e.HasTotal = sheet.ParsePoints(row.Cell(t.total))
	}
	return e, true
}

// fullName joins the parts of a name. Beside a surname, the column titled Name has the given name, or the whole.
func fullName(given, name, surname string) string {
	if surname != "" && strings.Contains(name, " ") && strings.Contains(name, surname) {
		return name
	}
	if given != "" && surname != "" {
		name = ""
	}
	return sheet.Tidy(given + " " + name + " " + surname)
}

// dropFalseTotals forgets totals taken from the first tie-break, unless most of
// them show that this column holds the points.
func dropFalseTotals(entrants []*entrant) {
	agree := 0
	for _, e := range entrants {
		sum := 0.0
		for _, entry := range e.Entries {
			sum += entry.Score
		}
		if sum == e.Total {
			agree++
		}
	}
	if 4*agree < 3*len(entrants) {
		for _, e := range entrants {
			e.HasTotal = false
		}
	}
}
