package crosstable

import (
	"bytes"
	"errors"
	"fmt"
	"maps"
	"math"
	"slices"
	"strconv"
	"strings"
	"testing"

	"github.com/xuri/excelize/v2"
	"golang.org/x/net/html"

	stats "chesslab/stats/crosstable"
	"chesslab/tui/report"
)

var awkwardNames = []string{`<script>alert(1)</script>`, `=HYPERLINK("http://x.invalid")`, `[a](www.x.invalid) | *b* <img src=x>`, `"><svg onload=x> &amp;`}

func awkwardSummaries(t *testing.T) []Summary {
	text := "No\tName\tRating\tR1\n"
	for i, name := range awkwardNames {
		text += fmt.Sprintf("%d\t\"%s\"\t%d\t%s\n", i+1, strings.ReplaceAll(name, `"`, `""`), 1500+100*i, []string{"W2", "L1", "W4", "L3"}[i])
	}
	one := read(t, "# <b>Open</b> & [more]\n"+text)
	season := openSeason(t, writeFolder(t, map[string]string{"a.tsv": "<i>A\n" + text, "b.tsv": "- Q\n" + text})).Summary()
	return []Summary{
		{Tournament: one, Events: []Event{analyse(t, one.Sections[0], stats.Options{})}},
		{Tournament: season.Tournament, Events: season.Events},
		season,
	}
}

func TestNamesStayTextInAPageThatStandsAlone(t *testing.T) {
	for _, summary := range awkwardSummaries(t) {
		var page strings.Builder
		err := summary.Report().WriteHTML(&page)
		root, parseErr := html.Parse(strings.NewReader(page.String()))
		if err := errors.Join(err, parseErr); err != nil {
			t.Fatal(err)
		}
		texts, ids, links := map[string]bool{}, map[string]bool{}, []string{}
		for node := range root.Descendants() {
			if node.Type == html.TextNode {
				texts[node.Parent.Data+node.Data] = true
			} else if slices.Contains([]string{"script", "img", "link", "b", "i"}, node.Data) {
				t.Errorf("the page has a %s", node.Data)
			}
			for _, a := range node.Attr {
				switch {
				case a.Key == "id":
					ids["#"+a.Val] = true
				case a.Key == "href":
					links = append(links, a.Val)
				case a.Key == "src" || strings.HasPrefix(a.Key, "on"):
					t.Errorf("the page has %s=%q", a.Key, a.Val)
				}
			}
		}
		for _, name := range awkwardNames {
			equal(t, name+" in a table and on a card", texts["a"+name] && texts["h3"+name], true)
		}
		equal(t, "a name in a chart", slices.ContainsFunc(slices.Collect(maps.Keys(texts)), func(text string) bool { return strings.HasPrefix(text, "text<script>") }), true)
		equal(t, "links that lead nowhere", len(slices.DeleteFunc(links, func(link string) bool { return ids[link] })), 0)
	}
}

func TestNamesStayTextInMarkdown(t *testing.T) {
	for _, summary := range awkwardSummaries(t) {
		var page strings.Builder
		if err := summary.Report().WriteMarkdown(&page); err != nil {
			t.Fatal(err)
		}
		text := page.String()
		equal(t, "markup", strings.ContainsAny(text, "<>") || strings.Contains(text, "://") || strings.Contains(text, "\n- Q"), false)
		equal(t, "a name in a table", strings.Contains(text, `| \[a\](www\.x.invalid) &#124; \*b\* &lt;img src=x&gt; |`), true)
	}
}

func TestAWorkbookHasNumbersAndNoFormulas(t *testing.T) {
	summary := awkwardSummaries(t)[0]
	var data bytes.Buffer
	err := report.WriteWorkbook(&data, summary.Sheets()...)
	book, openErr := excelize.OpenReader(&data)
	if err := errors.Join(err, openErr); err != nil {
		t.Fatal(err)
	}
	equal(t, "sheets", strings.Join(book.GetSheetList(), " "),
		"standings performance over-expected over-expected-all-points improvement upsets classes tiebreaks players published Notes")
	for row, player := range summary.Events[0].ByRank() {
		name, surplus := fmt.Sprint("C", row+2), fmt.Sprint("F", row+2)
		text, _ := book.GetCellValue("standings", name)
		formula, _ := book.GetCellFormula("standings", name)
		equal(t, "name", text+formula, awkwardNames[player])
		kind, _ := book.GetCellType("standings", surplus)
		raw, _ := book.GetCellValue("standings", surplus, excelize.Options{RawCellValue: true})
		shown, _ := book.GetCellValue("standings", surplus)
		want := summary.Events[0].Standings[player].VsExpected
		stored, err := strconv.ParseFloat(raw, 64)
		equal(t, "the number stored", err == nil && math.Abs(stored-want) < 1e-12, true)
		equal(t, "its type and how it shows", fmt.Sprint(kind, shown), fmt.Sprint(excelize.CellTypeUnset, fmt.Sprintf("%+.2f", want)))
	}
}

func TestAReportIsNoEventOfASeason(t *testing.T) {
	var page, book strings.Builder
	summary := awkwardSummaries(t)[0]
	if err := errors.Join(summary.Report().WriteHTML(&page), report.WriteWorkbook(&book, summary.Sheets(PlayersView)...)); err != nil {
		t.Fatal(err)
	}
	season := open(t, writeFolder(t, map[string]string{"a.csv": "Name,R1\nA,W2\nB,L1\n", "b.html": page.String(), "c.xlsx": book.String()}))
	equal(t, "reports left out", strings.Count(fmt.Sprint(season.Problems), "left out: it is a report"), 2)
}
