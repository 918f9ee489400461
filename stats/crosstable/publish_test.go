package crosstable

import (
	"bytes"
	"errors"
	"fmt"
	"slices"
	"strings"
	"testing"

	"github.com/xuri/excelize/v2"
	"golang.org/x/net/html"

	"chesslab/stats/report"
)

func TestWhereTheFilesPlacesDiffer(t *testing.T) {
	s := read(t, "Rank,No,Name,R1,R2\n2,1,A,W3,D2\n1,2,B,B,D1\n3,3,C,L1,B\n").Sections[0]
	byFile, chosen := analyse(t, s, Options{}), analyse(t, s, Options{TieBreaks: []TieBreak{"WON"}})
	equal(t, "the file's", observe(byFile, "rank"), "2, 1, 3")
	equal(t, "chosen", fmt.Sprint(chosen.Table(StandingsView).Pick("rank", "name", "stated_rank").Rows), "[[1 A 2] [2 B 1] [3 C -]]")
	equal(t, "note", chosen.RankingNotes()[0], "Places are by points, WON. In the file, 2 differ: A 2nd; B 1st.")
	level := analyse(t, s, Options{TieBreaks: []TieBreak{Wins}})
	equal(t, "shared", fmt.Sprint(level.Table(StandingsView).Pick("rank", "stated_rank").Rows), "[[1=] [1=] [3]]")
	equal(t, "starting ranks are no places", read(t, "Rank,Name,R1\n1,A,L2\n2,B,W1\n").Sections[0].Ranked, false)
}

func TestClasses(t *testing.T) {
	s := openCase(t, "trf-junior-birth-dates.trf", Reading{}).Sections[0]
	for classes, want := range map[string]string{
		"U2080": "5, 6, 4", "1985-2080": "3, 4", "2140+": "2, 1", "u18": "5, 1, 3", "U16": "5, 1", "S45": "2", "women": "2, 6, 4",
		"fed=fid": "2, 5, 1, 6, 3, 4", "men;U2100": "5, 3", "unrated": "",
	} {
		var options Options
		for class := range strings.SplitSeq(classes, ";") {
			options.Classes = append(options.Classes, Class(class))
		}
		equal(t, classes, observe(analyse(t, s, options), "order standings"), want)
	}
	women := analyse(t, s, Options{Classes: []Class{"women"}})
	equal(t, "places", fmt.Sprint(women.Table(StandingsView).Pick("class_rank", "rank").Rows), "[[1 1] [2 4] [3 6]]")
	equal(t, "upsets", observe(women, "order upsets"), "2, 6, 6, 4")
	// Each class that is listed can be asked for, and has the same winner then.
	clubs := read(t, "Name,Club,Age,Cat,R1\nA,Rooks,17,Jun,W2\nB,ROOKS,18,Sen,L1\nC,Pawns,70,Sen,H\n").Sections[0]
	for _, s := range []*Section{s, clubs} {
		for _, class := range analyse(t, s, Options{}).Classes() {
			a := analyse(t, s, Options{Classes: []Class{class.Class}})
			equal(t, string(class.Class), fmt.Sprint(a.InClass, a.winners()), fmt.Sprint(class.Players, class.Winners))
		}
	}
	equal(t, "classes", fmt.Sprint(analyse(t, clubs, Options{}).Table(ClassesView).Pick("class", "players").Rows),
		"[[U18 1] [U20 2] [50+ 1] [65+ 1] [category=Jun 1] [category=Sen 2] [club=Pawns 1] [club=Rooks 2]]")
}

var awkwardNames = []string{`<script>alert(1)</script>`, `=HYPERLINK("http://x.invalid")`, `[a](www.x.invalid) | *b* <img src=x>`, `"><svg onload=x> &amp;`}

func awkwardSummaries(t *testing.T) []Summary {
	text := "No\tName\tRating\tR1\n"
	for i, name := range awkwardNames {
		text += fmt.Sprintf("%d\t\"%s\"\t%d\t%s\n", i+1, strings.ReplaceAll(name, `"`, `""`), 1500+100*i, []string{"W2", "L1", "W4", "L3"}[i])
	}
	one := read(t, "# <b>Open</b> & [more]\n"+text)
	season := openSeason(t, Reading{}, Options{}, writeFolder(t, map[string]string{"a.tsv": "<i>A\n" + text, "b.tsv": "- B\n" + text}))
	return []Summary{
		{Tournament: one, Analyses: []*Analysis{analyse(t, one.Sections[0], Options{})}},
		{Tournament: season.Tournament, Analyses: season.Events},
		{Tournament: season.Tournament, Analyses: season.Events, Season: season},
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
		equal(t, "a name in a chart", texts["text"+awkwardNames[0]], true)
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
		equal(t, "markup", strings.ContainsAny(text, "<>") || strings.Contains(text, "://") || strings.Contains(text, "\n- B"), false)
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
	for row, player := range summary.Analyses[0].byRank() {
		name, surplus := fmt.Sprint("C", row+2), fmt.Sprint("F", row+2)
		text, _ := book.GetCellValue("standings", name)
		formula, _ := book.GetCellFormula("standings", name)
		equal(t, "name", text+formula, awkwardNames[player])
		kind, _ := book.GetCellType("standings", surplus)
		raw, _ := book.GetCellValue("standings", surplus, excelize.Options{RawCellValue: true})
		shown, _ := book.GetCellValue("standings", surplus)
		want := summary.Analyses[0].Standings[player].VsExpected
		near(t, "the number stored", number(t, raw), want, 1e-12)
		equal(t, "its type and how it shows", fmt.Sprint(kind, shown), fmt.Sprint(excelize.CellTypeUnset, fmt.Sprintf("%+.2f", want)))
	}
}
