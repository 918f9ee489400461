package sheet

import (
	"archive/zip"
	"bytes"
	"errors"
	"fmt"
	"io"
	"strings"
	"testing"
	"time"

	"github.com/xuri/excelize/v2"

	"chesslab/engine/files"
)

func check(t testing.TB, errs ...error) {
	t.Helper()
	if err := errors.Join(errs...); err != nil {
		t.Fatal(err)
	}
}

// workbook has a title, an empty row, merged cells, a cell of two lines, and a format that rounds.
func workbook(t testing.TB) []byte {
	t.Helper()
	file := excelize.NewFile()
	whole, err := file.NewStyle(&excelize.Style{NumFmt: 1})
	check(t, err, file.SetCellStr("Sheet1", "A1", "Club"),
		file.SetSheetRow("Sheet1", "A3", &[]any{"Name", 1, nil, "Pts"}), file.MergeCell("Sheet1", "B3", "C3"),
		file.SetSheetRow("Sheet1", "A4", &[]any{"Ada\n1900", 1, 0, 1.5}), file.MergeCell("Sheet1", "A4", "A5"),
		file.SetSheetRow("Sheet1", "B5", &[]any{0, 0.5, "x"}), file.SetCellStyle("Sheet1", "A4", "D5", whole))
	data, err := file.WriteToBuffer()
	check(t, err)
	return data.Bytes()
}

// repack rewrites a workbook's first worksheet.
func repack(t testing.TB, data []byte, write func(w io.Writer, worksheet []byte)) []byte {
	t.Helper()
	archive, err := zip.NewReader(bytes.NewReader(data), int64(len(data)))
	check(t, err)
	var packed bytes.Buffer
	packer := zip.NewWriter(&packed)
	for _, part := range archive.File {
		if part.Name != "xl/worksheets/sheet1.xml" {
			check(t, packer.Copy(part))
			continue
		}
		r, err := part.Open()
		check(t, err)
		worksheet, err := io.ReadAll(r)
		w, createErr := packer.Create(part.Name)
		check(t, err, createErr)
		write(w, worksheet)
	}
	check(t, packer.Close())
	return packed.Bytes()
}

func hasName(h Header) bool { return h.Has(Name) }

const page = `<h1>Club</h1><table><tr><td colspan=4>Club<tr><th>Name<th colspan=2>1<th>Pts
<tr><td rowspan=2><div>Ada</div><div class=rating>1900</div><td>1<td>0<td>1.5<tr><td>0<td>0.5<td>x</table>`

func TestEveryKindGivesTheSameRows(t *testing.T) {
	const csv = "Club,,,\n,,,\nName,1,,Pts\n\"Ada\n1900\",1,0,1.5\n,0,0.5,x\n"
	for kind, data := range map[string][]byte{
		"CSV": []byte(csv), "TSV": []byte(strings.ReplaceAll(csv, ",", "\t")), "semicolons": []byte("sep=;\n" + strings.ReplaceAll(csv, ",", ";")),
		"HTML": []byte(page), "xlsx": workbook(t),
		"xlsx with a byte order mark": repack(t, workbook(t), func(w io.Writer, worksheet []byte) { fmt.Fprintf(w, "\ufeff%s", worksheet) }),
	} {
		book, err := Read(data)
		check(t, err)
		tables, err := book.Tables(hasName)
		if err != nil || len(tables) != 1 || len(tables[0].Rows) != 2 {
			t.Fatalf("%s: %v, %v", kind, tables, err)
		}
		table := tables[0]
		title, _ := table.Above[0].Caption()
		got := fmt.Sprintf("%s %q %q %q %s", title, table.Cells, table.Rows[0].Cells, table.Rows[1].Cells, table.Rows[0].Stack(0)[1].Text)
		if want := `Club ["Name" "1" "" "Pts"] ["Ada 1900" "1" "0" "1.5"] ["" "0" "0.5" "x"] 1900`; got != want {
			t.Errorf("%s: got %s", kind, got)
		}
	}
}

func TestWorkbooksThatAreRefused(t *testing.T) {
	large := repack(t, workbook(t), func(w io.Writer, _ []byte) { _, _ = w.Write(make([]byte, MaxBytes+1)) })
	if _, err := Read(large); !errors.Is(err, files.ErrTooLarge) || !strings.Contains(err.Error(), "64 MiB") {
		t.Errorf("past the limit: %v", err)
	}
	cutShort := repack(t, workbook(t), func(w io.Writer, worksheet []byte) {
		_, _ = w.Write(worksheet[:bytes.LastIndex(worksheet, []byte("<row"))])
	})
	for _, data := range [][]byte{workbook(t)[:500], cutShort} {
		if _, err := Read(data); err == nil || !strings.Contains(err.Error(), "not a whole xlsx file") {
			t.Errorf("cut off: %v", err)
		}
	}
}

func TestDates(t *testing.T) {
	for _, cell := range []string{
		"2026-05-14", "2026.05.14", "2026/5/14", "14.05.2026", "14. 05. 2026", "14/5/26", "5/14/2026", "May 14, 2026",
		"14 May 2026", "14-May-26", "14th May 2026", "20260514", "46156", "2026-05-14T00:00:00Z", "5/14/2026 12:00 AM",
	} {
		if got := ParseDate(cell, false).Format(time.DateTime); got != "2026-05-14 00:00:00" {
			t.Errorf("%s: got %s", cell, got)
		}
	}
	for _, cell := range []string{"", "2026", "2026.??.??", "1987/00/00", "31/02/2026"} {
		if got := ParseDate(cell, false); !got.IsZero() {
			t.Errorf("%s: got %s", cell, got)
		}
	}
	for cells, want := range map[string]string{"3/5/2026 3/14/2026": "true ", "3/5/2026 14/5/2026": "false ", "3/5/2026": "false 3/5/2026", "3.5.2026": "false "} {
		var order DateOrder
		for cell := range strings.FieldsSeq(cells) {
			order.Add(cell)
		}
		if got := fmt.Sprint(order.MonthFirst(false), " ", order.Doubtful()); got != want {
			t.Errorf("%s: got %q", cells, got)
		}
	}
}

func TestResults(t *testing.T) {
	for want, cells := range map[Result]string{
		{White: 1}:                              "1-0|1 : 0|1–0|1.0|1,0-0,0",
		{White: 0.5, Black: 0.5}:                "1/2-1/2|½ - ½|0.5|0,5:0,5|=-=|.5-.5|Draw",
		{White: 1, Forfeit: true}:               "+/-|+ - -|+:-|1F-0F|1X-0F|1-0 FF|1-0 (forfeit)|1K-0K",
		{Black: 1, Forfeit: true}:               "-/+|- - +|0F-1X|0-1F",
		{Forfeit: true}:                         "0-0|-/-|0F-0F",
		{White: 0.5, Black: 0.5, Forfeit: true}: "1/2Z-1/2Z",
	} {
		for cell := range strings.SplitSeq(cells, "|") {
			if got, ok := ParseResult(cell); !ok || got != want {
				t.Errorf("%s: got %+v, %v", cell, got, ok)
			}
		}
	}
}

func readAll(t *testing.T, data []byte) {
	book, err := Read(data)
	if err != nil {
		return
	}
	tables, _ := book.Tables(hasName)
	for _, table := range tables {
		for _, row := range table.Rows {
			for _, cell := range row.Cells {
				rating, _ := ParseRating(cell)
				result, ok := ParseResult(cell)
				if restored, isDate := RestoreResult(cell); isDate {
					result, ok = ParseResult(restored)
				}
				if rating.Value < 0 || rating.Value > MaxRating || ok && result.White+result.Black > 1 || ParseYear(cell) < 0 {
					t.Errorf("%q: %+v, %+v", cell, rating, result)
				}
			}
		}
	}
}

func FuzzRead(f *testing.F) {
	f.Add([]byte(page))
	f.Add([]byte("Name;x\n\"A\nB\";1.850P;1/2Z-1/2Z;2-Jan;5/14/26 1:00 PM\n"))
	f.Add(workbook(f))
	f.Fuzz(readAll)
}

// FuzzWorksheet gets past the archive's checksums.
func FuzzWorksheet(f *testing.F) {
	book := workbook(f)
	repack(f, book, func(_ io.Writer, worksheet []byte) { f.Add(worksheet) })
	f.Fuzz(func(t *testing.T, worksheet []byte) {
		readAll(t, repack(t, book, func(w io.Writer, _ []byte) { _, _ = w.Write(worksheet) }))
	})
}
