package widget

import (
	"fmt"
	"strings"
	"testing"

	"chesslab/stats/report"
	"chesslab/tui/internal/canvas"
	"chesslab/tui/internal/keys"
	"chesslab/tui/internal/shell"
	"chesslab/tui/internal/tuitest"
)

type tableTab struct {
	env   *shell.Env
	views Views
	table Table
}

func (t *tableTab) Terms() []shell.Term { return nil }

func (t *tableTab) Keys() []keys.Key {
	return append(append(t.table.SortKeys(t.env), t.views.Key()), t.table.Keys()...)
}

func (t *tableTab) Draw(c *canvas.Canvas, area canvas.Rect) {
	strip, area := area.Top(1)
	t.views.Draw(c, strip)
	t.table.DrawBox(c, area, "Players", true)
}

func openTable(t *testing.T) (*tuitest.App, *tableTab) {
	t.Helper()
	data := report.Table{Columns: []report.Column{{Title: "Name"}, {Title: "Rating"}}}
	data.Rows = [][]report.Cell{{report.Text("Réti"), report.Int(900)}, {report.Text("王小明")}, {report.Text("ada"), report.Int(2100)}}
	for i := range 50 {
		data.Rows = append(data.Rows, []report.Cell{report.Text(fmt.Sprint("Player ", i)), report.Int(1000 + i)})
	}
	for round := 1; round <= 12; round++ {
		data.Columns = append(data.Columns, report.Column{Title: fmt.Sprint("Round", round)})
	}
	tab := &tableTab{table: Table{Frozen: 1}, views: Views{Names: []string{"First", "Second"}}}
	tab.table.Set(data)
	return tuitest.OpenIn(t, tuitest.Looks()[2], func(env *shell.Env) shell.Tab {
		tab.env = env
		return tab
	}).Resize(60, 14), tab
}

func TestMovingAndScrolling(t *testing.T) {
	app, tab := openTable(t)
	app.Shows("▸ Réti", "1 of 53").Press("j", "down").Shows("▸ ada").Press("end").Shows("▸ Player 49").Lacks("Réti")
	app.Press("pgup").Shows("▸ Player 42").Wheel(5, 5, false).Shows("▸ Player 39").Press("g").ClickOn("王").Shows("▸ 王")
	opened := -1
	tab.table.Opened = func(row int) { opened = row }
	if app.ClickOn("王"); opened != 1 {
		t.Errorf("a second click opened row %d", opened)
	}
	app.Lacks("Round12").Type(strings.Repeat("l", 20)).Shows("Round12", "Réti", "‹").Lacks("Rating")
	app.Resize(200, 14).Shows("Rating", "Round12").Lacks("columns")
}

func TestSortingPutsMissingValuesLast(t *testing.T) {
	app, tab := openTable(t)
	ends := func() string {
		shown := tab.table.Shown()
		return fmt.Sprint(shown.Cell(0, 0), shown.Cell(52, 0))
	}
	if app.Press("s", "j", "enter").Shows("Rating▾"); ends() != "ada 王小明" {
		t.Error(ends())
	}
	if app.Press("S").Shows("Rating▴"); ends() != "Réti 王小明" {
		t.Error(ends())
	}
	if app.ClickOn("Name").Shows("Name▴"); ends() != "ada 王小明" {
		t.Error(ends())
	}
}

func TestFiltering(t *testing.T) {
	app, tab := openTable(t)
	app.Press("/").Type("RETI").Shows("▸ Réti").Lacks("ada").Press("esc").Shows("ada")
	app.Press("/").Type("q").Press("enter").Shows("No row matches", "0 of 53")
	if _, ok := tab.table.Selected(); ok || app.Quit {
		t.Errorf("selected: %t, quit: %t", ok, app.Quit)
	}
	tab.table.Select(2)
	app.Draw()
	app.Shows("▸ ada").Lacks("filter \"")
}

func TestViews(t *testing.T) {
	app, _ := openTable(t)
	app.Shows("[First]").Press("v").Shows("[Second]").Press("]").Shows("[First]").ClickOn("Second").Shows("[Second]")
}

func TestRandomKeys(t *testing.T) {
	app, _ := openTable(t)
	app.Monkey(1, 2000)
}
