// Package msa reads the crosstables of US Chess's Member Services Area: two or
// three lines a player, with cells between bars.
package msa

import (
	"cmp"
	"regexp"
	"strings"

	"chesslab/stats/crosstable/internal/draft"
	"chesslab/stats/internal/sheet"
)

var (
	// signature is the heading, or failing that a line of ratings.
	signature = regexp.MustCompile(`(?i)\|\s*USCF\s+ID|\|[\s\d]*/\s*[A-Z]{1,2}\s*:[^|\n]*->`)
	ratings   = regexp.MustCompile(`(?i)^(\w*)\s*/?\s*(?:([A-Z]{1,2})\s*:\s*(.*?)\s*(?:->\s*(.*))?)?$`)
	heading   = regexp.MustCompile(`(?i)^Section\s+\d+\s*-\s*(.+)$`)
	pageTitle = regexp.MustCompile(`Cross Table for (.+?)(?: \(Event \d+\))?$`)
	dates     = regexp.MustCompile(`\d{4}-\d\d-\d\d thru (\d{4}-\d\d-\d\d)`)
)

type reader struct {
	event    *draft.Event
	section  *draft.Section
	nextName string // of the section that the next table starts
	title    string // the first line of plain text
	player   *draft.Row
	subline  int // how many lines of the player have been read
}

// Read parses one or more sections.
func Read(text string) (*draft.Event, error) {
	if !strings.Contains(text, "|") || !signature.MatchString(draft.Head(text)) {
		return nil, draft.ErrOtherFormat
	}
	r := reader{event: &draft.Event{Format: "US Chess crosstable", USChess: true}}
	for number, line := range draft.Lines(text) {
		cells := strings.Split(line, "|")
		if len(cells) < 3 {
			r.readText(number, sheet.Tidy(line))
			continue
		}
		for i := range cells {
			cells[i] = strings.TrimSpace(cells[i])
		}
		if err := r.readCells(number, cells); err != nil {
			return nil, err
		}
	}
	r.event.Name = cmp.Or(r.event.Name, r.title)
	return r.event, r.finishPlayer()
}

func (r *reader) readText(number int, line string) {
	if strings.Trim(line, "-=_ ") == "" {
		return
	}
	if strings.Contains(line, "|") && r.section != nil {
		r.event.Warnf(number, "%q is too short for a row; it was left out", sheet.Excerpt(line))
	} else if m := heading.FindStringSubmatch(line); m != nil {
		r.nextName = m[1]
	} else if m := pageTitle.FindStringSubmatch(line); m != nil {
		r.event.Name = m[1]
	} else if m := dates.FindStringSubmatch(line); m != nil {
		r.event.Date = sheet.ParseDate(m[1], false)
	} else if r.section == nil && r.title == "" {
		r.title = line
	}
}

func (r *reader) readCells(line int, cells []string) error {
	number, numbered := sheet.ParseNumber(cells[0])
	switch {
	case numbered:
		if err := r.finishPlayer(); err != nil {
			return err
		}
		// A table may repeat its heading, so a section starts only with a name or a number 1.
		if r.section == nil || r.nextName != "" || number == 1 && r.hasNumberOne() {
			r.section, r.nextName = r.event.NewSection(r.nextName), ""
		}
		r.startPlayer(line, number, cells)
	case strings.EqualFold(cells[0], "Pair") || strings.EqualFold(cells[0], "Num"):
	case r.section == nil && len(cells) < 5: // a page's menu
	case r.player == nil || r.subline > 2 || !r.readRatings(line, cells):
		r.event.Warnf(line, "%q is not part of a player's row; it was left out", sheet.Excerpt(strings.Join(cells, "|")))
		r.subline = 3
	}
	return nil
}

func (r *reader) hasNumberOne() bool {
	for _, row := range r.section.Rows {
		if row.Number == 1 {
			return true
		}
	}
	return false
}

func (r *reader) startPlayer(line, number int, cells []string) {
	r.player, r.subline = &draft.Row{Line: line, Number: number, Name: sheet.Tidy(cells[1])}, 1
	r.event.SetTotal(r.player, cells[2])
	rounds := cells[3:]
	for len(rounds) > 0 && rounds[len(rounds)-1] == "" {
		rounds = rounds[:len(rounds)-1]
	}
	for i, cell := range rounds {
		if cell == "*" {
			r.section.RoundRobin, r.section.Unordered = true, true
			cell = ""
		}
		r.player.Entries = append(r.player.Entries, r.event.Cell(line, i+1, cell, draft.Notation{}))
	}
}

// readRatings reads a player's second or third line, if that is what the cells are.
func (r *reader) readRatings(line int, cells []string) bool {
	text := cells[1]
	if r.subline == 2 || !strings.Contains(text, "/") {
		text = "/" + text
	}
	m := ratings.FindStringSubmatch(text)
	if m == nil {
		return false
	}
	before, after := r.event.Rating(line, m[3]), r.event.Rating(line, m[4])
	if r.subline++; r.subline == 3 {
		r.player.QuickBefore, r.player.QuickAfter = before, after
		r.section.DualRated = r.section.DualRated || m[2] != ""
		return true
	}
	r.player.Region, r.player.ID, r.player.Before, r.player.After = cells[0], m[1], before, after
	for i, cell := range cells[3:min(len(cells), 3+len(r.player.Entries))] {
		r.player.Entries[i].Colour = sheet.Colours{}.Parse(cell)
	}
	return true
}

func (r *reader) finishPlayer() error {
	if r.player == nil {
		return nil
	}
	if r.subline == 1 {
		r.event.Warnf(r.player.Line, "the line with this player's ratings is missing; read as unrated")
	}
	if r.section.RoundRobin {
		r.player.Entries = byMeeting(r.player.Entries)
	}
	return r.event.Add(r.section, *r.player)
}

// byMeeting renumbers a round robin's cells, whose columns are opponents and not
// rounds, so that both sides of a game carry the same number.
func byMeeting(columns []draft.Entry) []draft.Entry {
	var entries []draft.Entry
	met := map[int]int{}
	for _, entry := range columns {
		if entry.Kind == draft.Bye && entry.Score == 0 {
			continue
		}
		if entry.Kind == draft.Forfeit {
			entry.Opponent = cmp.Or(entry.Opponent, entry.Round)
		}
		met[entry.Opponent]++
		entry.Round = met[entry.Opponent]
		entries = append(entries, entry)
	}
	return entries
}
