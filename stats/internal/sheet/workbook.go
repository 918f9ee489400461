package sheet

import (
	"archive/zip"
	"bytes"
	"encoding/xml"
	"errors"
	"fmt"
	"io"
	"path"
	"strings"

	"github.com/xuri/excelize/v2"

	"chesslab/engine/files"
)

// maxIndexBytes bounds each part of a workbook that is no worksheet. Those are read whole
// into structures many times their size, where a worksheet is streamed.
const maxIndexBytes = 8 << 20

func readWorkbook(data []byte) (*Book, error) {
	if err := checkArchive(data); err != nil {
		return nil, err
	}
	// Raw values, since a cell's format may round 4.5 to 5. With equal limits nothing goes to a temporary file.
	file, err := excelize.OpenReader(bytes.NewReader(data),
		excelize.Options{RawCellValue: true, UnzipSizeLimit: MaxBytes, UnzipXMLSizeLimit: MaxBytes})
	if err != nil {
		return nil, damaged(err)
	}
	defer file.Close()

	book := &Book{Kind: Workbook}
	var text strings.Builder
	var size tally
	for _, name := range file.GetSheetList() {
		rows, err := readWorksheet(file, name, &size, &text)
		if err != nil {
			return nil, fmt.Errorf("sheet %q: %w", Excerpt(name), err)
		}
		book.grids = append(book.grids, grid{name, rows})
	}
	if book.Text = text.String(); strings.TrimSpace(book.Text) == "" {
		return nil, files.ErrEmpty
	}
	return book, nil
}

func damaged(err error) error { return fmt.Errorf("not a whole xlsx file: %w", err) }

// checkArchive takes the sizes from the archive's directory; a part that is longer than it says fails to read.
func checkArchive(data []byte) error {
	archive, err := zip.NewReader(bytes.NewReader(data), int64(len(data)))
	if err != nil {
		return damaged(err)
	}
	left := uint64(MaxBytes)
	for _, part := range archive.File {
		isIndex := !strings.HasPrefix(part.Name, "xl/worksheets/") && !strings.HasPrefix(part.Name, "xl/media/")
		if part.UncompressedSize64 > left || isIndex && part.UncompressedSize64 > maxIndexBytes {
			return fmt.Errorf("%w: an xlsx file may unpack to %d MiB, and its shared text and styles to %d MiB each; save it as CSV",
				files.ErrTooLarge, MaxBytes>>20, maxIndexBytes>>20)
		}
		left -= part.UncompressedSize64
	}
	for _, part := range archive.File {
		if path.Dir(part.Name) == "xl/worksheets" && path.Ext(part.Name) == ".xml" {
			if err := checkXML(part); err != nil {
				return damaged(err)
			}
		}
	}
	return nil
}

// checkXML finds the faults at which excelize would end a worksheet without a word.
func checkXML(part *zip.File) error {
	r, err := part.Open()
	if err != nil {
		return err
	}
	defer r.Close()
	const deepest = 100
	for decoder, depth := xml.NewDecoder(r), 0; depth < deepest; {
		token, err := decoder.Token()
		if errors.Is(err, io.EOF) {
			return nil
		} else if err != nil {
			return err
		}
		switch token.(type) {
		case xml.StartElement:
			depth++
		case xml.EndElement:
			depth--
		}
	}
	return errors.New("its XML is nested too deeply")
}

// readWorksheet also adds the rows to text, for a report that was pasted into the sheet line by line.
func readWorksheet(file *excelize.File, name string, size *tally, text *strings.Builder) ([]Row, error) {
	cursor, err := file.Rows(name)
	if err != nil {
		return nil, damaged(err)
	}
	defer cursor.Close()
	var rows []Row
	for line := 1; cursor.Next(); line++ {
		cells, err := cursor.Columns(excelize.Options{RawCellValue: true})
		if err != nil {
			return nil, damaged(err)
		}
		// Many cells can share one long string, so the text has a limit of its own.
		for _, cell := range cells {
			if text.Len()+len(cell) > MaxBytes {
				return nil, fmt.Errorf("%w: the cells hold over %d MiB of text", files.ErrTooLarge, MaxBytes>>20)
			}
			text.WriteString(strings.ReplaceAll(cell, "\n", " "))
			text.WriteByte('\t')
		}
		if text.WriteByte('\n'); len(cells) == 0 {
			continue
		}
		if err := size.addRow(len(cells)); err != nil {
			return nil, err
		}
		rows = append(rows, newRow(line, cells))
	}
	if err := cursor.Error(); err != nil {
		return nil, damaged(err)
	}
	return rows, nil
}
