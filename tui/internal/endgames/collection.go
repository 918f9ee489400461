package endgames

import (
	"fmt"
	"path/filepath"
	"slices"
	"strings"

	"github.com/charmbracelet/x/ansi"

	"chesslab/engine/chessfile"
	"chesslab/engine/gallery"
	"chesslab/engine/movetree"
	"chesslab/engine/plain"
	"chesslab/tui/internal/action"
	"chesslab/tui/internal/control"
	"chesslab/tui/internal/look"
	"chesslab/tui/report"
)

// A collection is the view of a file's games or positions.
type collection struct {
	*Tab
	name  string
	input chessfile.Input
	table control.Table

	previewed int // the row of preview, plus one
	preview   gallery.Item
}

func newCollection(input chessfile.Input, name string) *collection {
	list := &collection{name: name, input: input}
	titles := []string{"Line", "Men", "Name"}
	var table report.Table
	for _, record := range input.Positions {
		men := report.Text("broken").Toned(report.Bad)
		if record.Err == nil {
			men = report.Text(record.Position.Material())
		}
		table.Rows = append(table.Rows, []report.Cell{report.Int(record.Line), men, report.Text(record.ID)})
	}
	for i, game := range input.Games {
		titles = []string{"Game", "White", "Black", "Result", "Moves", "Date", "Event"}
		tag := func(name string) report.Cell { return report.Text(strings.ReplaceAll(game.Tag(name), ".??", "")) }
		table.Rows = append(table.Rows, []report.Cell{
			report.Int(i + 1), tag("White"), tag("Black"), tag("Result"), report.Int((game.Plies + 1) / 2), tag("Date"), tag("Event"),
		})
	}
	for _, title := range titles {
		table.Columns = append(table.Columns, report.Column{Title: title})
	}
	list.table.Frozen, list.table.Opened = 1, list.openRow
	list.table.Set(table)
	return list
}

func (l *collection) size() int { return len(l.input.Games) + len(l.input.Positions) }

func (l *collection) title() string {
	const longest = 20
	return ansi.Truncate(plain.Line(filepath.Base(l.name)), longest, "…")
}

func (l *collection) show() {}

func (l *collection) openRow(row int) {
	if len(l.input.Games) > 0 {
		l.env.Fail(l.openGame(l.input.Games[row], l.name))
	} else if record := l.input.Positions[row]; record.Err != nil {
		l.env.Fail(fmt.Errorf("%s: line %d: %w", l.name, record.Line, record.Err))
	} else {
		l.open(recordNotebook(record), l.toMoves)
	}
}

func (l *collection) keys() []action.Key {
	return append(slices.Insert(l.listKeys(&l.table), 1, control.Keys(l.scanButton())...), action.New("tab", "gallery", l.to(l.gallery)))
}

func (l *collection) scanButton() control.Field {
	return control.Button("Scan the endings", l.scan.toScan).On("A", "scan the endings", "").When(len(l.input.Games) > 0)
}

func (l *collection) draw(width, height int) scene {
	var item gallery.Item
	if row, selected := l.table.Selected(); selected {
		item = l.item(row)
	}
	offer := control.Row(l.env, width, l.scanButton())
	s := l.listScene(&l.table, item, "", width, height-look.Height(offer))
	s.panel = look.Stack(offer, s.panel)
	s.aside = report.Count(l.size()) + map[bool]string{true: " games", false: " positions"}[len(l.input.Games) > 0]
	return s
}

// item describes a row: a position, or the end of a game.
func (l *collection) item(row int) gallery.Item {
	if l.previewed == row+1 {
		return l.preview
	}
	var err error
	var game *movetree.Game
	if len(l.input.Games) == 0 {
		record := l.input.Positions[row]
		l.preview, err = gallery.Item{Name: record.ID, Note: record.Text, Position: record.Position}, record.Err
	} else if game, err = l.input.Games[row].Game(); err == nil {
		last := game.Root.End().Position()
		l.preview = gallery.Item{Name: game.Title(), Note: "The last position, with " + last.Material() + ".", Position: last}
	}
	if l.previewed = row + 1; err != nil {
		l.preview = gallery.Item{Name: "Cannot be read", Note: report.Sentence(plain.Line(err.Error()))}
	}
	return l.preview
}
