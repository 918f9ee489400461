package control

import (
	"fmt"
	"slices"
	"strings"
	"testing"

	"chesslab/tui/internal/action"
	"chesslab/tui/internal/apptest"
	"chesslab/tui/internal/frame"
	"chesslab/tui/report"
)

type tableTab struct {
	env   *frame.Env
	table Table
}

func (t *tableTab) Terms() []frame.Term { return nil }
func (t *tableTab) Keys() []action.Key  { return nil }
func (t *tableTab) Views() []frame.View {
	return []frame.View{tableView{t, "First"}, tableView{t, "Second"}}
}

type tableView struct {
	*tableTab
	title string
}

func (v tableView) Title() string      { return v.title }
func (v tableView) Keys() []action.Key { return append(v.table.FindKeys(v.env), v.table.Keys()...) }
func (v tableView) View(width, height int) string {
	return v.table.box(v.env, "Players", width, height, true)
}

func openTable(t *testing.T) (*apptest.App, *tableTab) {
	t.Helper()
	data := report.Table{Columns: []report.Column{{Title: "Name"}, {Title: "Rating"}}}
	data.Rows = [][]report.Cell{{report.Text("Réti"), report.Int(900)}, {report.Text("王小明")}, {report.Text("ada"), report.Int(2100)}}
	for i := range 50 {
		data.Rows = append(data.Rows, []report.Cell{report.Text(fmt.Sprint("Player ", i)), report.Int(1000 + i)})
	}
	for round := 1; round <= 12; round++ {
		data.Columns = append(data.Columns, report.Column{Title: fmt.Sprint("Round", round)})
	}
	tab := &tableTab{table: Table{Frozen: 1}}
	tab.table.Set(data)
	return apptest.OpenIn(t, apptest.Looks()[2], func(env *frame.Env) frame.Tab {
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
	app.Monkey(1, 1000)
}

// BenchmarkTable moves down a row in 50,000 of 20 columns, and draws 50 of them.
func BenchmarkTable(b *testing.B) {
	data := report.Table{Columns: make([]report.Column, 20), Rows: make([][]report.Cell, 50_000)}
	for i := range data.Rows {
		data.Rows[i] = slices.Repeat([]report.Cell{report.Int(i), report.Signed(1.2, 1), report.Int(i), report.Int(i), report.Int(i)}, 4)
	}
	tab := &tableTab{}
	tab.table.Set(data)
	apptest.Open(b, func(env *frame.Env) frame.Tab {
		tab.env = env
		return tab
	})
	for b.Loop() {
		tab.table.move(1)
		tab.table.View(tab.env, 200, 50, true)
	}
}
