package sheet

import (
	"bufio"
	"encoding/csv"
	"errors"
	"fmt"
	"io"
	"iter"
	"regexp"
	"strings"
)

// The header must be among the first lines, and no wider than a large round robin's.
const (
	headerLines = 200
	headerBytes = 16 << 10
)

var (
	wideGap   = regexp.MustCompile(`\s{2,}`)
	opensCell = regexp.MustCompile(`(?:^|[,;|\t] *)"[^"]*$`)
)

// splitText returns the rows of text whose cells are parted by tabs, semicolons, commas,
// bars or runs of spaces: whichever first gives a header. With no header it returns none.
func splitText(text string, accept func(Header) bool) ([]Row, error) {
	previous := ""
	for number, line := range records(text) {
		if number > headerLines {
			break
		}
		separators := "\t;,| "
		if !strings.ContainsAny(line, separators[:4]) && !wideGap.MatchString(strings.TrimSpace(line)) {
			line, separators = line+"\t", "\t" // one column, whose cells may hold commas
		}
		for _, separator := range separators {
			if len(line) > headerBytes || !strings.ContainsRune(line, separator) {
				continue
			}
			rows, _ := splitRows(previous+"\n"+line, separator) // any error comes again below
			if len(grid{rows: rows}.cut(accept)) > 0 {
				return splitRows(text, separator)
			}
		}
		if len(line) <= headerBytes {
			previous = line
		}
	}
	return nil, nil
}

// records yields the lines of text, with those joined that a quoted cell spans. A
// quote that is not closed within a few lines spoils its own row and no other.
func records(text string) iter.Seq2[int, string] {
	const mostLines = 12
	return func(yield func(int, string) bool) {
		for number := 1; text != ""; number++ {
			line, rest, _ := strings.Cut(text, "\n")
			joined, after, lines := line, rest, 1
			for ; strings.Count(joined, `"`)%2 == 1 && after != "" && lines < mostLines; lines++ {
				var next string
				next, after, _ = strings.Cut(after, "\n")
				joined += "\n" + next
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
	var size tally
	buffer := bufio.NewReader(nil) // shared, or each row's reader would make its own
	for number, line := range records(text) {
		if strings.TrimSpace(line) == "" {
			continue
		}
		if err := size.addRow(strings.Count(line, string(separator)) + 1); err != nil {
			return nil, fmt.Errorf("line %d: %w", number, err)
		}
		var cells []string
		switch {
		case separator == ' ':
			cells = wideGap.Split(strings.TrimSpace(line), -1)
		case !strings.Contains(line, `"`), strings.Count(line, `"`)%2 == 1 && opensCell.MatchString(line):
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
		rows = append(rows, newRow(number, cells))
	}
	return rows, nil
}

// tally holds a file to the limits on rows and cells.
type tally struct{ rows, cells int }

func (t *tally) addRow(cells int) error {
	t.rows++
	return t.addCells(cells)
}

func (t *tally) addCells(cells int) error {
	if t.cells += cells; t.rows > maxRows || t.cells > maxCells {
		return errTooManyCells
	}
	return nil
}
