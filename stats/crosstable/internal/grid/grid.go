// Package grid reads tables whose columns are found by their titles, from CSV,
// TSV or a web page. A table holds one game a row, one player a row with a column
// for each round, or one player a row with a column for each opponent.
package grid

import (
	"bufio"
	"cmp"
	"encoding/csv"
	"errors"
	"fmt"
	"io"
	"iter"
	"regexp"
	"strings"

	"chesslab/stats/crosstable/internal/draft"
)

// Row is one line of a table.
type Row struct {
	Line  int
	Cells []string
}

func (r Row) cell(column int) string {
	if column < 0 || column >= len(r.Cells) {
		return ""
	}
	return strings.TrimSpace(r.Cells[column])
}

// filled returns how many cells hold more than a rule, and the first of them.
func (r Row) filled() (count int, first string) {
	for _, cell := range r.Cells {
		if strings.Trim(cell, "-=_:+` \t\u00a0") != "" {
			count, first = count+1, cmp.Or(first, cell)
		}
	}
	return count, draft.Tidy(first)
}

// The header must be among the first lines, and no wider than a round robin of MaxRounds players.
const (
	headerLines = 200
	headerBytes = 16 << 10
)

var (
	wideGap   = regexp.MustCompile(`\s{2,}`)
	opensCell = regexp.MustCompile(`(?:^|[,;|\t] *)"[^"]*$`)
)

// Read parses text whose cells are parted by commas, semicolons, tabs, bars or
// runs of spaces.
func Read(text string) (*draft.Event, error) {
	separator, found := findSeparator(text)
	if !found {
		return nil, draft.ErrOtherFormat
	}
	rows, err := splitRows(text, separator)
	if err != nil {
		return nil, err
	}
	event := &draft.Event{Format: "table"}
	return event, Fill(event, rows)
}

func findSeparator(text string) (rune, bool) {
	for number, line := range records(text) {
		if number > headerLines {
			break
		}
		for _, separator := range "\t;,| " {
			if len(line) > headerBytes || !strings.ContainsRune(line, separator) {
				continue
			}
			if rows, err := splitRows(line, separator); err == nil && len(rows) == 1 && IsHeader(rows[0]) {
				return separator, true
			}
		}
	}
	return 0, false
}

// IsHeader reports whether a row holds the titles of a table that [Fill] can read.
func IsHeader(row Row) bool {
	_, ok := parseHeader(row.Cells)
	return ok
}

// records yields the lines of text, with those joined that a quoted cell spans. A
// quote that is not closed within a few lines spoils its own row and no other.
func records(text string) iter.Seq2[int, string] {
	const mostLines = 4
	return func(yield func(int, string) bool) {
		for number := 1; text != ""; number++ {
			line, rest, _ := strings.Cut(text, "\n")
			joined, after, lines := line, rest, 1
			for ; strings.Count(joined, `"`)%2 == 1 && after != "" && lines < mostLines; lines++ {
				var next string
				next, after, _ = strings.Cut(after, "\n")
				joined += " " + next
			}
			if strings.Count(joined, `"`)%2 == 1 || lines > 1 && !opensCell.MatchString(line) {
				joined, after, lines = line, rest, 1
			}
			if !yield(number, joined) {
				return
			}
			text, number = after, number+lines-1
		}
	}
}

func splitRows(text string, separator rune) ([]Row, error) {
	var rows []Row
	buffer := bufio.NewReader(nil) // shared, or each row's reader would make its own
	for number, line := range records(text) {
		var cells []string
		switch {
		case strings.TrimSpace(line) == "":
			continue
		case len(rows) > draft.MaxGames+headerLines:
			return nil, fmt.Errorf("line %d: %w", number, draft.ErrTooManyGames)
		case separator == ' ':
			cells = wideGap.Split(strings.TrimSpace(line), -1)
		case !strings.Contains(line, `"`):
			cells = strings.Split(line, string(separator))
		default:
			buffer.Reset(strings.NewReader(line))
			reader := csv.NewReader(buffer)
			reader.Comma, reader.LazyQuotes, reader.TrimLeadingSpace = separator, true, separator != '\t'
			var err error
			if cells, err = reader.Read(); err != nil && !errors.Is(err, io.EOF) {
				return nil, fmt.Errorf("line %d: %w", number, err)
			}
		}
		rows = append(rows, Row{Line: number, Cells: cells})
	}
	return rows, nil
}

// table is a header and the rows under it.
type table struct {
	header
	title  string
	titles Row // the header as it is written
	rows   []Row
}

// sample returns enough rows to tell how the table is written.
func (t table) sample() []Row { return t.rows[:min(len(t.rows), 50)] }

// Fill adds the tables among the rows to the event. A row with one cell just
// above a header is that table's title.
func Fill(event *draft.Event, rows []Row) error {
	tables := cutTables(event, rows)
	if len(tables) == 1 && event.Name == "" {
		event.Name, tables[0].title = tables[0].title, ""
	}
	ledger := draft.NewLedger(event)
	listsGames := false
	for _, t := range tables {
		t.warnOfUnread(event)
		var err error
		if t.listsGames() {
			listsGames, err = true, readGames(event, ledger, t)
		} else {
			err = readPlayers(event, t)
		}
		if err != nil {
			return err
		}
	}
	if listsGames {
		return ledger.Close()
	}
	return nil
}

func cutTables(event *draft.Event, rows []Row) []table {
	var tables []table
	var captions []Row // the one-cell rows since the last full one
	dropCaptions := func() {
		for _, row := range captions {
			_, text := row.filled()
			event.Warnf(row.Line, "%q is not a row of the table; it was left out", draft.Excerpt(text))
		}
		captions = nil
	}
	for _, row := range rows {
		count, first := row.filled()
		if count == 0 || strings.HasPrefix(first, "sep=") {
			continue
		}
		if h, ok := parseHeader(row.Cells); ok {
			if h.strays > 0 && !h.listsGames() {
				event.Warnf(row.Line, "only rounds 1 to %d were read; the other columns titled as rounds repeat one or follow a gap", len(h.rounds))
			}
			next := table{header: h, titles: row}
			if len(captions) > 0 {
				_, next.title = captions[0].filled()
			}
			tables, captions = append(tables, next), nil
		} else if _, numbered := draft.ParseNumber(first); count == 1 && !numbered {
			captions = append(captions, row)
		} else if len(tables) > 0 {
			dropCaptions()
			last := &tables[len(tables)-1]
			last.rows = append(last.rows, row)
		}
	}
	dropCaptions()
	return tables
}

func readGames(event *draft.Event, ledger *draft.Ledger, t table) error {
	for _, row := range t.rows {
		side := func(name, id, rating field) draft.Side {
			return draft.Side{Name: t.get(row, name), ID: t.get(row, id), Rating: event.Rating(row.Line, t.get(row, rating))}
		}
		game := draft.Game{
			Line: row.Line, Group: t.get(row, section), NoColours: t.noColours,
			White: side(white, whiteID, whiteRating), Black: side(black, blackID, blackRating),
		}
		game.SetRound(t.get(row, round))
		var ok bool
		if game.Result, ok = draft.ParseResult(t.get(row, result)); !ok {
			event.Warnf(row.Line, "%q is not a result; the game was left out", draft.Excerpt(t.get(row, result)))
			continue
		}
		if err := ledger.Add(game); err != nil {
			return err
		}
	}
	return nil
}
