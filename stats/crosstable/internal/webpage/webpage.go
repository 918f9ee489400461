// Package webpage reads a saved web page: the crosstables of chess-results.com
// and others like them, or the text of a page that holds a preformatted table.
package webpage

import (
	"bytes"
	"cmp"
	"regexp"
	"slices"
	"strings"

	"golang.org/x/net/html"
	"golang.org/x/net/html/atom"

	"chesslab/stats/crosstable/internal/draft"
	"chesslab/stats/crosstable/internal/grid"
)

// sniffBytes is how far into a file its first tag may be.
const sniffBytes = 8 << 10

var (
	signature  = regexp.MustCompile(`(?i)<(?:!doctype\s+html|html|head|body|table|pre|a\s+href)\b`)
	lastUpdate = regexp.MustCompile(`Last update (\d\d\.\d\d\.\d{4})`)
)

// Recognise reports whether text is HTML.
func Recognise(text string) bool { return signature.MatchString(text[:min(len(text), sniffBytes)]) }

// Page is what a page shows.
type Page struct {
	// Text is the page without its markup. Each line keeps its number.
	Text    string
	heading string
	tables  []*table
}

type table struct {
	rows   []grid.Row
	cell   strings.Builder
	inCell bool
}

func (t *table) endCell() {
	if t.inCell {
		row := &t.rows[len(t.rows)-1]
		row.Cells = append(row.Cells, draft.Tidy(t.cell.String()))
	}
	t.inCell = false
	t.cell.Reset()
}

type parser struct {
	Page
	text    strings.Builder
	open    []*table // innermost last
	line    int
	within  atom.Atom // a script, style or heading that is open
	written int       // line feeds in text
}

// Parse takes a page apart. It builds no tree, so no nesting is too deep.
func Parse(source string) Page {
	p := parser{line: 1}
	tokens := html.NewTokenizer(strings.NewReader(source))
	for kind := tokens.Next(); kind != html.ErrorToken; kind = tokens.Next() {
		feeds := bytes.Count(tokens.Raw(), []byte("\n"))
		switch kind {
		case html.TextToken:
			p.addText(tokens.Text())
		case html.StartTagToken, html.EndTagToken:
			name, _ := tokens.TagName()
			p.addTag(atom.Lookup(name), kind == html.StartTagToken)
		}
		p.line += feeds
	}
	for _, t := range p.open {
		t.endCell()
	}
	p.Text = p.text.String()
	return p.Page
}

func (p *parser) addText(text []byte) {
	if p.within == atom.Script || p.within == atom.Style {
		return
	}
	// Markup may have hidden some line feeds.
	for ; p.written < p.line-1; p.written++ {
		p.text.WriteByte('\n')
	}
	p.text.Write(text)
	p.written += bytes.Count(text, []byte("\n"))
	if p.within == atom.H2 {
		p.heading = cmp.Or(p.heading, draft.Tidy(string(text)))
	}
	if last := len(p.open) - 1; last >= 0 && p.open[last].inCell {
		p.open[last].cell.Write(text)
	}
}

func (p *parser) addTag(tag atom.Atom, start bool) {
	switch tag {
	case atom.Script, atom.Style, atom.H2:
		if p.within = 0; start {
			p.within = tag
		}
	case atom.Table:
		if start {
			p.open = append(p.open, &table{})
			p.tables = append(p.tables, p.open[len(p.open)-1])
		} else if last := len(p.open) - 1; last >= 0 {
			p.open[last].endCell()
			p.open = p.open[:last]
		}
	case atom.Tr, atom.Td, atom.Th:
		if len(p.open) == 0 {
			return
		}
		t := p.open[len(p.open)-1]
		t.endCell()
		if start && (tag == atom.Tr || len(t.rows) == 0) {
			t.rows = append(t.rows, grid.Row{Line: p.line})
		}
		t.inCell = start && tag != atom.Tr
	}
}

// Read returns the page's crosstables.
func (p Page) Read() (*draft.Event, error) {
	var rows []grid.Row
	for _, t := range p.tables {
		if slices.ContainsFunc(t.rows, grid.IsHeader) {
			rows = append(rows, t.rows...)
		}
	}
	if rows == nil {
		return nil, draft.ErrOtherFormat
	}
	event := &draft.Event{Format: "web page", Name: p.heading}
	if strings.Contains(strings.ToLower(p.Text), "chess-results") {
		event.Format = "chess-results.com page"
	}
	if m := lastUpdate.FindStringSubmatch(p.Text); m != nil {
		event.Date = draft.ParseDate(m[1])
	}
	err := grid.Fill(event, rows)
	if err == nil && event.Empty() {
		return nil, draft.ErrOtherFormat
	}
	return event, err
}
