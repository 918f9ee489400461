package simulate

import (
	"encoding/csv"
	"errors"
	"fmt"
	"io"
	"math"
	"regexp"
	"slices"
	"strings"
	"unicode"
)

// A sheet is a CSV file that gives the opponents' ratings: one game a row, or
// one entrant a row with a list of them. Each field is a column, or -1.
type sheet struct {
	header                                   []string
	ratings                                  []int
	entrant, opponent, result, draws, colour int
	listed                                   bool // cells past the header hold more ratings
}

// errNotASheet means that a file is in some other form.
var errNotASheet = errors.New("no column holds the opponents' ratings")

// headerLines is how far down a header is looked for, past titles and blank rows.
const headerLines = 50

// firstRound is the title of a crosstable's first column of results: R1, Rd 1, 1.Rd or just 1.
var firstRound = regexp.MustCompile(`(?i)^\W*(?:r|rd|rnd|round|runde|ronda|ronde)?[\W_]*1\W*(?:rd|rnd|round)?\W*$`)

// recogniseSheet finds the columns in a row that may be the header.
func recogniseSheet(header []string) (sheet, bool) {
	titles := make([]string, len(header))
	for i, title := range header {
		titles[i] = strings.Map(func(r rune) rune {
			if unicode.IsLetter(r) {
				return unicode.ToLower(r)
			}
			return -1
		}, title)
	}
	find := func(names string) int {
		for name := range strings.FieldsSeq(names) {
			if i := slices.Index(titles, name); i >= 0 {
				return i
			}
		}
		return -1
	}
	s := sheet{
		header:   header,
		entrant:  find("entrant player engine program name playername"),
		opponent: find("opponent opp opponentname"),
		result:   find("result outcome score points"),
		draws:    find("draws"),
		colour:   find("colour color side"),
	}
	ratings := find("opponentratings opponentsratings oppratings opponentrating opponentsrating opponentelo opprating oppelo")
	if ratings < 0 && slices.ContainsFunc(header, firstRound.MatchString) {
		return sheet{}, false // a crosstable, whose ratings are the players' own
	}
	if ratings < 0 && s.entrant < 0 && find("white black") < 0 {
		ratings = find("rating elo") // with no player named, it can only be the opponent's
	}
	if ratings < 0 && find("rating elo white black round") < 0 {
		ratings, s.opponent = find("opponents opponent opp"), -1
	}
	if ratings < 0 {
		return sheet{}, false
	}
	for i, title := range titles { // opponent_rating_1, opponent_rating_2 and so on
		if title == titles[ratings] {
			s.ratings = append(s.ratings, i)
		}
	}
	for len(titles) > 0 && strings.TrimSpace(header[len(titles)-1]) == "" {
		titles = titles[:len(titles)-1]
	}
	s.header = header[:len(titles)]
	s.listed = ratings == len(titles)-1 && strings.HasSuffix(titles[ratings], "s")
	return s, true
}

func newCSVReader(text string, delimiter rune) *csv.Reader {
	reader := csv.NewReader(strings.NewReader(text))
	reader.Comma, reader.FieldsPerRecord, reader.TrimLeadingSpace = delimiter, -1, delimiter != '\t'
	return reader
}

// findSheet returns the columns, a reader of the rows under the header, and the header's line.
func findSheet(text string) (sheet, *csv.Reader, int) {
	for number := 1; number <= headerLines && text != ""; number++ {
		var line string
		line, text, _ = strings.Cut(text, "\n")
		delimiter := ','
		for _, other := range ";\t|" {
			if strings.Count(line, string(other)) > strings.Count(line, string(delimiter)) {
				delimiter = other
			}
		}
		header, err := newCSVReader(line, delimiter).Read()
		if s, ok := recogniseSheet(header); ok && err == nil {
			if len(header) == 1 {
				delimiter = '\t' // so that commas stay in the cell
			}
			return s, newCSVReader(text, delimiter), number
		}
	}
	return sheet{}, nil, 0
}

// readSheet returns the players of a sheet.
func readSheet(text string) ([]entry, error) {
	s, reader, headerLine := findSheet(text)
	if reader == nil {
		return nil, errNotASheet
	}
	var players []entry
	byName, opponents := make(map[string]int), make(map[string]int)
	games := 0
	for {
		cells, err := reader.Read()
		if syntax := new(csv.ParseError); errors.As(err, &syntax) {
			return nil, fmt.Errorf("line %d: %w", headerLine+syntax.StartLine, syntax.Err)
		} else if errors.Is(err, io.EOF) {
			break
		}
		for i := range cells {
			cells[i] = strings.TrimSpace(cells[i])
		}
		if strings.Join(cells, "") == "" || strings.HasPrefix(cells[0], "#") && len(cells) == 1 || s.repeatsHeader(cells) {
			continue
		}
		row, err := s.readRow(cells)
		if err != nil {
			line, _ := reader.FieldPos(0)
			return nil, fmt.Errorf("line %d: %w", headerLine+line, err)
		}
		if games += len(row.Opponents) + row.unrated; games > maxGames {
			return nil, errTooManyGames
		}
		opponents[tidy(cell(cells, s.opponent))]++
		// A row that lists its opponents is an entrant of its own, whatever its name.
		if i, known := byName[row.Name]; known && !s.oneEntrantARow() {
			players[i].add(row)
		} else {
			byName[row.Name] = len(players)
			players = append(players, row)
		}
	}
	delete(opponents, "")
	for i := range players {
		players[i].asOpponent = opponents[players[i].Name]
	}
	return players, nil
}

func (s sheet) repeatsHeader(cells []string) bool {
	return cell(cells, s.ratings[0]) == strings.TrimSpace(s.header[s.ratings[0]])
}

func (s sheet) oneEntrantARow() bool {
	title := strings.ToLower(strings.TrimSpace(s.header[s.ratings[0]]))
	return s.entrant >= 0 && (len(s.ratings) > 1 || strings.HasSuffix(title, "s"))
}

func tidy(name string) string { return strings.Join(strings.Fields(name), " ") }

func cell(cells []string, column int) string {
	if column < 0 || column >= len(cells) {
		return ""
	}
	return cells[column]
}

func (s sheet) readRow(cells []string) (entry, error) {
	row := entry{Entrant: Entrant{Name: tidy(cell(cells, s.entrant))}, score: math.NaN()}
	var items []string
	for column, text := range cells {
		extra := column >= len(s.header)
		switch {
		case slices.Contains(s.ratings, column) || extra && s.listed:
			items = append(items, listItems(text)...)
		case extra && text != "":
			return row, fmt.Errorf("%s lies past the last column: quote any cell that holds the separator", quoted(text))
		}
	}
	if len(items) == 0 && !s.oneEntrantARow() {
		items = []string{""}
	}
	for _, item := range items {
		if isUnrated(item) {
			row.unrated++
			continue
		}
		rating, err := parseRating(item)
		if err != nil {
			return row, err
		}
		row.Opponents = append(row.Opponents, rating)
	}
	if s.result < 0 {
		return row, nil
	}
	return row, s.readResult(cells, &row)
}

func (s sheet) readResult(cells []string, row *entry) (err error) {
	switch games := len(row.Opponents); {
	case games == 0:
		row.score = 0
		return nil
	case row.unrated > 0:
		return errors.New("the score includes games against unrated opponents: take them out of both")
	case games == 1:
		row.score, err = parseResult(cell(cells, s.result), cell(cells, s.colour))
		row.draws = fewestDraws(row.score)
		return err
	}
	if row.score, err = ParseScore(cell(cells, s.result)); err != nil {
		return err
	}
	row.draws, row.drawsUnknown = fewestDraws(row.score), s.draws < 0
	if s.draws >= 0 {
		draws, ok := parseDecimal(cell(cells, s.draws))
		if !ok || draws != math.Trunc(draws) || draws > maxGames {
			return fmt.Errorf("%s is not a number of draws", quoted(cell(cells, s.draws)))
		}
		row.draws = int(draws)
	}
	return Record{Entrants: []Entrant{row.Entrant}, Score: row.score, Draws: row.draws}.check()
}

// An entry is one entrant of a sheet.
type entry struct {
	Entrant
	score        float64 // NaN if the sheet has no results
	draws        int
	drawsUnknown bool // draws is the fewest that the score allows
	unrated      int  // games left out
	asOpponent   int  // rows of other entrants that name this one
}

func (e *entry) add(other entry) {
	e.Opponents = append(e.Opponents, other.Opponents...)
	e.score += other.score
	e.draws += other.draws
	e.drawsUnknown = e.drawsUnknown || other.drawsUnknown
	e.unrated += other.unrated
	e.asOpponent += other.asOpponent
}
