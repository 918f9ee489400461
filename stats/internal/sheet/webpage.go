package sheet

import (
	"bytes"
	"cmp"
	"fmt"
	"regexp"
	"strings"

	"golang.org/x/net/html"
	"golang.org/x/net/html/atom"
)

var firstTag = regexp.MustCompile(`(?i)<(?:!doctype\s+html|html|head|body|table|pre|a\s+href)\b`)

func isWebPage(text string) bool {
	const within = 8 << 10
	return firstTag.MatchString(text[:min(len(text), within)])
}

// maxSpan is the most columns that HTML lets one cell span.
const maxSpan = 1000

// openTable is a table whose end tag is still to come.
type openTable struct {
	grid    int // an index into the book's grids
	inCell  bool
	columns int // that the cell spans
	rows    int
	parts   []Part
	run     strings.Builder // the text of the part being read
	classes []string        // of the elements that are open in the cell
	covered []int           // for each column, the last row that a cell from above reaches
}

type pageParser struct {
	Book
	text     strings.Builder
	written  int // line feeds in text
	line     int
	hidden   bool            // in a script or a style
	prose    strings.Builder // the line being read
	heading  string          // the latest
	headings [2]string       // the first h1 and the first h2
	open     []*openTable    // innermost last
	size     tally
	err      error
}

// readWebPage builds no tree, so no nesting is too deep.
func readWebPage(source string) (*Book, error) {
	p := pageParser{Book: Book{Kind: WebPage}, line: 1}
	tokens := html.NewTokenizer(strings.NewReader(source))
	for kind := tokens.Next(); kind != html.ErrorToken; kind = tokens.Next() {
		feeds := bytes.Count(tokens.Raw(), []byte("\n"))
		switch kind {
		case html.TextToken:
			p.addText(tokens.Text())
		case html.StartTagToken, html.SelfClosingTagToken, html.EndTagToken:
			p.addTag(tokens.Token())
		}
		if p.err != nil {
			return nil, fmt.Errorf("line %d: %w", p.line, p.err)
		}
		p.line += feeds
	}
	for _, t := range p.open {
		p.endCell(t)
	}
	p.endLine()
	p.Text, p.Title = p.text.String(), cmp.Or(p.headings[:]...)
	return &p.Book, nil
}

func (p *pageParser) table() *openTable {
	if len(p.open) == 0 {
		return nil
	}
	return p.open[len(p.open)-1]
}

func (p *pageParser) addText(text []byte) {
	if p.hidden {
		return
	}
	// Markup may have hidden some line feeds.
	for ; p.written < p.line-1; p.written++ {
		p.text.WriteByte('\n')
	}
	p.text.Write(text)
	p.written += bytes.Count(text, []byte("\n"))
	p.prose.Write(text)
	if t := p.table(); t != nil && t.inCell {
		t.run.Write(text)
	}
}

func (p *pageParser) endLine() string {
	line := Tidy(p.prose.String())
	if p.prose.Reset(); line != "" {
		p.Prose = append(p.Prose, line)
	}
	return line
}

func (p *pageParser) addTag(tag html.Token) {
	start := tag.Type != html.EndTagToken
	t := p.table()
	switch tag.DataAtom {
	case atom.Script, atom.Style:
		p.hidden = tag.Type == html.StartTagToken
	case atom.H1, atom.H2, atom.H3, atom.H4, atom.H5, atom.Caption:
		p.addHeading(tag.DataAtom, start)
	case atom.Table:
		p.endLine()
		if start {
			p.open, p.grids = append(p.open, &openTable{grid: len(p.grids)}), append(p.grids, grid{name: p.heading})
			p.err = p.size.addRow(0)
		} else if t != nil {
			p.endCell(t)
			p.open = p.open[:len(p.open)-1]
		}
	case atom.Tr, atom.Td, atom.Th:
		p.prose.Reset()
		if t != nil {
			p.endCell(t)
			if start {
				p.startCell(t, tag)
			}
		}
	case atom.Br, atom.P, atom.Div, atom.Li, atom.Span:
		if tag.DataAtom != atom.Span {
			p.endLine()
		}
		if t != nil && t.inCell {
			t.cross(tag)
		}
	}
}

func (p *pageParser) addHeading(tag atom.Atom, start bool) {
	line := p.endLine()
	if start {
		return
	}
	p.heading = line
	switch t := p.table(); {
	case tag == atom.H1:
		p.headings[0] = cmp.Or(p.headings[0], line)
	case tag == atom.H2:
		p.headings[1] = cmp.Or(p.headings[1], line)
	case tag == atom.Caption && t != nil:
		p.grids[t.grid].name = line
	}
}

func attribute(tag html.Token, name string) string {
	for _, a := range tag.Attr {
		if a.Key == name {
			return a.Val
		}
	}
	return ""
}

// cross ends a part at the edge of an element within a cell.
func (t *openTable) cross(tag html.Token) {
	t.endPart()
	switch {
	case tag.Type == html.StartTagToken && tag.DataAtom != atom.Br:
		t.classes = append(t.classes, cmp.Or(attribute(tag, "class"), t.class()))
	case tag.Type == html.EndTagToken && len(t.classes) > 0:
		t.classes = t.classes[:len(t.classes)-1]
	}
}

func (t *openTable) class() string {
	if len(t.classes) == 0 {
		return ""
	}
	return t.classes[len(t.classes)-1]
}

func (t *openTable) endPart() {
	if text := Tidy(t.run.String()); text != "" {
		t.parts = append(t.parts, Part{Text: text, Class: t.class()})
	}
	t.run.Reset()
}

func (p *pageParser) startCell(t *openTable, tag html.Token) {
	g := &p.grids[t.grid]
	if tag.DataAtom == atom.Tr || len(g.rows) == 0 {
		g.rows, p.err = append(g.rows, Row{Line: p.line}), p.size.addRow(0)
	}
	if t.inCell = tag.DataAtom != atom.Tr; t.inCell {
		t.columns, _ = ParseNumber(attribute(tag, "colspan"))
		t.rows, _ = ParseNumber(attribute(tag, "rowspan"))
		t.columns = min(max(t.columns, 1), maxSpan)
	}
}

func (p *pageParser) endCell(t *openTable) {
	if !t.inCell {
		return
	}
	t.endPart()
	rows := p.grids[t.grid].rows
	row, before := &rows[len(rows)-1], len(rows[len(rows)-1].Cells)
	for len(row.Cells) < len(t.covered) && t.covered[len(row.Cells)] >= len(rows) {
		row.add(nil)
	}
	for range t.columns {
		if len(row.Cells) == len(t.covered) {
			t.covered = append(t.covered, 0)
		}
		t.covered[len(row.Cells)] = len(rows) + t.rows - 1
		row.add(t.parts)
		t.parts = nil
	}
	t.inCell, t.classes, p.err = false, nil, p.size.addCells(len(row.Cells)-before)
}
