package simulate

import (
	"cmp"
	"errors"
	"fmt"
	"math"
	"slices"
	"strings"

	"chesslab/stats/internal/sheet"
)

// A gameList is a table that gives the opponents' ratings: one game a row, or one entrant a
// row with a list of them. Each field is a column, or [sheet.None].
type gameList struct {
	sheet.Table
	ratings                                  []int
	entrant, opponent, result, draws, colour int
	colours                                  sheet.Colours
	restored                                 int // results that a spreadsheet had made dates of
}

// errNotASheet means that a file is in some other form.
var errNotASheet = errors.New("no column holds the opponents' ratings")

// titledAsOpponents returns the columns with titles such as "Opp Rtg" and "opponent_ratings".
func titledAsOpponents(h sheet.Header) []int {
	var columns []int
	for column := range h.Cells {
		for _, whose := range []sheet.Meaning{sheet.Opponent, sheet.Opponents} {
			if h.Joins(column, whose, sheet.OwnRating) || h.Joins(column, whose, sheet.Ratings) {
				columns = append(columns, column)
			}
		}
	}
	return slices.Compact(columns)
}

// opponentColumns returns those titled "Opponent" or "Opponents", with or without a number.
func opponentColumns(h sheet.Header) []int {
	columns := slices.Concat(h.All(sheet.Opponents), h.All(sheet.Opponent))
	for column := range h.Cells {
		if h.Numbered(column, sheet.Opponent) > 0 {
			columns = append(columns, column)
		}
	}
	return columns
}

// listsOpponents knows a header, and tells it from a tournament's, whose ratings are the players' own.
func listsOpponents(h sheet.Header) bool {
	if len(titledAsOpponents(h)) > 0 {
		return true
	}
	for column := range h.Cells {
		if h.Numbered(column, sheet.Round) == 1 {
			return false
		}
	}
	if h.Has(sheet.WhiteSide, sheet.BlackSide, sheet.FirstSide) {
		return false
	}
	opponents, ratings := opponentColumns(h), h.All(sheet.OwnRating)
	switch {
	case len(ratings) == 0:
		return len(opponents) > 0
	case h.Has(sheet.Entrant, sheet.Name): // then a rating is the opponent's only if it follows their name
		return len(opponents) > 0 && slices.Max(ratings) > opponents[0]
	}
	return true
}

// newGameList finds the columns. The notes say which ratings were taken, if that was a choice.
func newGameList(t sheet.Table, chosen string) (l *gameList, choices, notes []string) {
	l = &gameList{
		Table: t, entrant: t.Find(sheet.Entrant, sheet.Name), opponent: t.Find(sheet.Opponent),
		result: t.Find(sheet.Outcome, sheet.Total), draws: t.Find(sheet.Draws), colour: t.Find(sheet.OwnColour),
	}
	l.colours = t.SettleColours(t.Column(l.colour))
	sure := titledAsOpponents(t.Header)
	if opponents := opponentColumns(t.Header); len(sure) == 0 && len(opponents) > 0 && (!t.Has(sheet.OwnRating) || l.holdsRatings(opponents[0])) {
		sure, l.opponent = opponents, sheet.None
	}
	bare := t.All(sheet.OwnRating)
	if at := slices.IndexFunc(bare, func(column int) bool { return column > l.opponent }); at > 0 {
		bare[0], bare[at] = bare[at], bare[0] // the rating after the opponent's name is theirs
	}
	candidates := slices.Concat(t.Titled(chosen), sure, bare)
	stem := func(column int) string { return strings.TrimRight(t.Key(column), "0123456789") }
	l.ratings = candidates[:1]
	if slices.Contains(sure, candidates[0]) { // opponent_rating_1, opponent_rating_2 and so on
		l.ratings = slices.DeleteFunc(slices.Clone(sure), func(column int) bool { return stem(column) != stem(candidates[0]) })
	}
	choices = []string{t.Label(l.ratings[0])}
	for _, column := range slices.Concat(sure, bare) {
		if !slices.Contains(l.ratings, column) {
			choices = append(choices, t.Label(column))
		}
	}
	if len(t.Titled(chosen)) == 0 && len(sure) != len(l.ratings) {
		notes = []string{fmt.Sprintf("Column %d (%s) was taken for the opponents' ratings; --ratings names another.", l.ratings[0]+1, choices[0])}
	}
	return l, choices, notes
}

func (l *gameList) holdsRatings(column int) bool {
	return slices.ContainsFunc(l.Column(column), func(cell string) bool {
		items := listItems(cell)
		_, err := parseRating(cmp.Or(items...))
		return err == nil
	})
}

// plural reports whether the title of the ratings promises several in a cell.
func (l *gameList) plural() bool { return strings.HasSuffix(l.Key(l.ratings[0]), "s") }

func (l *gameList) oneEntrantARow() bool {
	return l.entrant != sheet.None && (len(l.ratings) > 1 || l.plural())
}

// readSheet returns the entrants of a table that is at hand as text.
func readSheet(text string) ([]entry, error) {
	book, err := sheet.Read([]byte(text))
	if err != nil {
		return nil, err
	}
	var file File
	err = file.fill(book, "")
	return file.entries, err
}

// fill takes a file's entrants from the tables of a book.
func (f *File) fill(book *sheet.Book, ratings string) error {
	tables, err := book.Tables(listsOpponents)
	if err != nil {
		return err
	} else if len(tables) == 0 {
		return errNotASheet
	}
	byName, opponents := make(map[string]int), make(map[string]int)
	games, restored := 0, 0
	for _, t := range tables {
		var l *gameList
		if l, f.choices, f.notes = newGameList(t, ratings); ratings != "" && len(t.Titled(ratings)) == 0 {
			return fmt.Errorf("no column is titled %s; the ratings are under %s", quoted(ratings), strings.Join(f.choices, ", "))
		}
		f.guessed = len(f.notes) > 0
		name := ""
		for _, row := range t.Rows {
			if text, _ := row.Caption(); strings.HasPrefix(text, "#") {
				continue
			}
			e, err := l.readRow(row)
			if err != nil {
				return fmt.Errorf("line %d: %w", row.Line, err)
			}
			if games += len(e.Opponents) + e.unrated; games > maxGames {
				return errTooManyGames
			}
			opponents[sheet.Tidy(row.Cell(l.opponent))]++
			if !l.oneEntrantARow() {
				name = cmp.Or(e.Name, name) // a cell may be merged over a player's games
				e.Name = name
			}
			// A row that lists its opponents is an entrant of its own, whatever its name.
			if i, known := byName[e.Name]; known && !l.oneEntrantARow() {
				f.entries[i].add(e)
			} else {
				byName[e.Name], f.entries = len(f.entries), append(f.entries, e)
			}
		}
		restored += l.restored
	}
	if restored > 0 {
		f.notes = append(f.notes, fmt.Sprintf("A spreadsheet turned results into dates, as 1-0 into Jan-00; they were restored (%d in all).", restored))
	}
	delete(opponents, "")
	for i := range f.entries {
		f.entries[i].asOpponent = opponents[f.entries[i].Name]
	}
	return nil
}

func (l *gameList) readRow(row sheet.Row) (entry, error) {
	e := entry{Entrant: Entrant{Name: sheet.Tidy(row.Cell(l.entrant))}, score: math.NaN()}
	last := len(l.Cells) - 1
	for l.Cell(last) == "" {
		last--
	}
	var items []string
	for column := range row.Cells {
		switch text := row.Cell(column); {
		case slices.Contains(l.ratings, column) || column > last && l.ratings[0] == last && l.plural():
			items = append(items, listItems(text)...)
		case column > last && text != "":
			return e, fmt.Errorf("%s lies past the last column: quote any cell that holds the separator", quoted(text))
		}
	}
	if len(items) == 0 && !l.oneEntrantARow() {
		items = []string{""}
	}
	for _, item := range items {
		if rating, ok := sheet.ParseRating(item); ok && rating.Value == 0 {
			e.unrated++
			continue
		}
		rating, err := parseRating(item)
		if err != nil {
			return e, err
		}
		e.Opponents = append(e.Opponents, rating)
	}
	if l.result == sheet.None {
		return e, nil
	}
	return e, l.readResult(row, &e)
}

func (l *gameList) readResult(row sheet.Row, e *entry) (err error) {
	cell := row.Cell(l.result)
	switch games := len(e.Opponents); {
	case games == 0:
		e.score = 0
		return nil
	case e.unrated > 0:
		return errors.New("the score includes games against unrated opponents: take them out of both")
	case games == 1:
		if result, ok := sheet.RestoreResult(cell); ok {
			cell, l.restored = result, l.restored+1
		}
		if isForfeit(cell) {
			e.Opponents, e.score, e.unplayed = nil, 0, 1
			return nil
		}
		e.score, err = parseResult(cell, l.colours.Parse(row.Cell(l.colour)))
		e.draws = fewestDraws(e.score)
		return err
	}
	if e.score, err = ParseScore(cell); err != nil {
		return err
	}
	e.draws, e.drawsUnknown = fewestDraws(e.score), l.draws == sheet.None
	if l.draws != sheet.None {
		draws, ok := sheet.ParsePoints(row.Cell(l.draws))
		if !ok || draws != math.Trunc(draws) || draws > maxGames {
			return fmt.Errorf("%s is not a number of draws", quoted(row.Cell(l.draws)))
		}
		e.draws = int(draws)
	}
	return Record{Entrants: []Entrant{e.Entrant}, Score: e.score, Draws: e.draws}.check()
}

// An entry is one entrant of a sheet.
type entry struct {
	Entrant
	score             float64 // NaN if the sheet has no results
	draws             int
	drawsUnknown      bool // draws is the fewest that the score allows
	unrated, unplayed int  // games left out
	asOpponent        int  // rows of other entrants that name this one
}

func (e *entry) add(other entry) {
	e.Opponents = append(e.Opponents, other.Opponents...)
	e.score += other.score
	e.draws += other.draws
	e.drawsUnknown = e.drawsUnknown || other.drawsUnknown
	e.unrated += other.unrated
	e.unplayed += other.unplayed
	e.asOpponent += other.asOpponent
}
