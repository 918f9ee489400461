package pieces

import (
	"errors"
	"fmt"
	"math"
	"slices"
	"strconv"
	"strings"

	"chesslab/engine/board"
	"chesslab/engine/files"
	"chesslab/engine/pgn"
)

var (
	errVersion  = errors.New("the feature file is from a newer version of chesslab")
	errNoColumn = errors.New("the feature file has no column")
)

// A rowParser reads the rows of one feature file. Columns are found by name;
// those that it does not know are ignored.
type rowParser struct {
	names     []string
	columns   map[string]int
	snapshots []Snapshot
	// layouts has one for each snapshot, once a row of that variant has been seen.
	layouts [board.VariantCount][]*layout
	seed    string // of the last row

	fields   []string
	features []features
	err      error // the row's first
}

// A layout is where a snapshot's columns are. It is nil if the file lacks the snapshot.
type layout struct {
	counts      []count
	differences []int
	stage       [len(stageColumns)]int
	pair        int
}

// absentColumn is beyond the end of every row.
const absentColumn = math.MaxInt

func newRowParser(names []string, snapshots []Snapshot) (*rowParser, error) {
	p := &rowParser{names: names, columns: map[string]int{}, snapshots: snapshots}
	for i, name := range slices.Backward(names) {
		p.columns[name] = i
	}
	for _, c := range gameColumns {
		if c.name != "used" && c.name != "seed" {
			p.require(c.name)
		}
	}
	for _, snapshot := range snapshots {
		if !p.has(snapshot) && !snapshot.isUsual() {
			return nil, fmt.Errorf("the feature file has no snapshot %s; export it again with that --snapshot", snapshot)
		}
	}
	return p, p.err
}

func (p *rowParser) has(snapshot Snapshot) bool {
	return slices.ContainsFunc(p.names, func(name string) bool { return strings.HasPrefix(name, snapshot.columnPrefix()) })
}

func (p *rowParser) optional(name string) int {
	if column, found := p.columns[name]; found {
		return column
	}
	return absentColumn
}

func (p *rowParser) require(name string) int {
	column := p.optional(name)
	if column == absentColumn && !errors.Is(p.err, errNoColumn) {
		p.err = fmt.Errorf("%w %s", errNoColumn, name)
	}
	return column
}

func (p *rowParser) layoutsOf(variant board.Variant) []*layout {
	for _, snapshot := range p.snapshots[len(p.layouts[variant]):] {
		var l *layout
		if prefix := snapshot.columnPrefix(); p.has(snapshot) {
			l = &layout{counts: schemes[variant].counts(Both), pair: p.optional(prefix + pairCount.name)}
			for _, c := range l.counts {
				l.differences = append(l.differences, p.require(prefix+c.name))
			}
			for i, name := range stageColumns {
				l.stage[i] = p.require(prefix + name)
			}
		}
		p.layouts[variant] = append(p.layouts[variant], l)
	}
	return p.layouts[variant]
}

// parse adds one row to the batch, or says what is wrong with it.
func (p *rowParser) parse(b *batch, fields []string) error {
	p.fields, p.err = fields, nil
	// Spreadsheets drop empty last fields, as the history and all after it may be.
	if len(fields) < min(p.optional(historyColumn), len(p.names)-1) {
		return p.tooFewFields()
	}
	if strings.EqualFold(p.text(p.columns["version"]), "version") {
		return nil // the header again, where files were joined
	}
	if p.whole(p.columns["version"], 1, math.MaxInt32) > featureVersion {
		return errVersion
	}
	variant, known := board.ParseVariant(p.text(p.columns["variant"]))
	if !known {
		p.fail(p.columns["variant"], "one of "+strings.Join(board.VariantNames(), ", "))
		return p.err
	}
	g, d := p.game(), details{history: p.history(p.optional(historyColumn), &schemes[variant])}
	for which, name := range textColumns {
		d.texts[which] = p.name(p.optional(name))
	}
	g.players = [2]identity{identify(pgn.Tag{Raw: d.texts[whiteText]}), identify(pgn.Tag{Raw: d.texts[blackText]})}
	p.features = p.features[:0]
	for _, l := range p.layoutsOf(variant) {
		p.features = append(p.features, p.snapshot(l, int(g.plies)))
	}
	if p.err != nil {
		return p.err
	}
	p.seed = p.text(p.optional("seed"))
	b.add(variant, g, &d, p.features)
	return nil
}

func (p *rowParser) tooFewFields() error {
	return fmt.Errorf("%d fields, and the header has %d", len(p.fields), len(p.names))
}

// name reads a field of users' text, less the apostrophe that kept it from being a formula.
func (p *rowParser) name(column int) []byte {
	text := p.text(column)
	if bare := strings.TrimPrefix(text, "'"); isFormula(bare) {
		text = bare
	}
	return []byte(files.DecodeString([]byte(text)))
}

func (p *rowParser) game() game {
	var e game
	at := p.columns
	id, err := strconv.ParseUint(strings.TrimLeft(p.text(at["game"]), "gG"), 16, 64)
	if err != nil {
		p.fail(at["game"], "a game's identity")
	}
	e.id = identity(id)
	// The time only orders the rows, so one that a spreadsheet has respelled does no harm.
	start := []byte(p.text(at["start"]))
	e.start = parseMoment(start, start[min(len(start), len("2006-01-02T")):])
	e.speed = oneOf(p, at["time_control"], speeds[:])
	e.termination = oneOf(p, at["termination"], terminations[:])
	for side, name := range []string{"white_elo", "black_elo"} {
		if p.text(at[name]) != "" {
			e.ratings[side] = int16(p.whole(at[name], 0, maxRating))
		}
	}
	e.earlier = uint16(p.whole(at["earlier_games"], 0, maxEarlier))
	e.plies = uint16(p.whole(at["plies"], 0, MaxPlies))
	e.result = p.result(at["result"])
	return e
}

func (p *rowParser) fail(column int, want string) {
	if p.err == nil {
		p.err = fmt.Errorf("%s is %.20q, which is not %s", p.names[column], p.text(column), want)
	}
}

// text returns a field, or "" if it is missing in any of the usual spellings.
func (p *rowParser) text(column int) string {
	if column >= len(p.fields) {
		return ""
	}
	switch field := strings.TrimSpace(p.fields[column]); field {
	case "NA", "N/A", "NaN", "nan", "NULL", "null":
		return ""
	default:
		return field
	}
}

// decimal reads a number such as "3.0" from pandas or "0,5" from a spreadsheet, or gives NaN.
func (p *rowParser) decimal(column int) float64 {
	text := p.text(column)
	if point := strings.IndexAny(text, ".,"); point > 0 && len(text)-point == len(",000") && text[0] != '0' {
		return math.NaN() // "1,000" may be a thousand or one
	}
	v, err := strconv.ParseFloat(respell.Replace(text), 64)
	if err != nil {
		return math.NaN()
	}
	return v
}

var respell = strings.NewReplacer(",", ".", "−", "-", "TRUE", "1", "True", "1", "FALSE", "0", "False", "0")

func (p *rowParser) whole(column, low, high int) int {
	if n, err := strconv.Atoi(p.text(column)); err == nil && low <= n && n <= high {
		return n
	}
	if v := p.decimal(column); v == math.Trunc(v) && float64(low) <= v && v <= float64(high) {
		return int(v)
	}
	p.fail(column, fmt.Sprintf("a whole number from %d to %d", low, high))
	return low
}

func oneOf[Name ~string](p *rowParser, column int, names []Name) uint8 {
	i := slices.Index(names, Name(strings.ToLower(p.text(column))))
	if i < 0 {
		p.fail(column, "one of "+joinNames(names, ", "))
	}
	return uint8(max(i, 0))
}

func (p *rowParser) result(column int) result {
	if p.text(column) == "" {
		return undecided
	}
	halves := 2 * p.decimal(column)
	if halves != 0 && halves != 1 && halves != 2 {
		p.fail(column, "0, 0.5 or 1")
		return undecided
	}
	return result(halves)
}

func (p *rowParser) snapshot(l *layout, plies int) (f features) {
	if l == nil || p.text(l.stage[0]) == "" {
		return f
	}
	for i, c := range l.counts {
		f.set(c.slot, p.whole(l.differences[i], -maxDifference, maxDifference))
	}
	switch {
	case l.pair != absentColumn && l.pair >= len(p.fields) && p.err == nil:
		p.err = p.tooFewFields()
	case p.text(l.pair) == "":
		f.high |= lacksPair
	default:
		f.set(pairCount.slot, p.whole(l.pair, -1, 1))
	}
	return f.snapshot(p.whole(l.stage[0], 0, plies), p.whole(l.stage[1], 0, maxLeft), p.whole(l.stage[2], 0, 1) == 1)
}

func (p *rowParser) history(column int, s *scheme) history {
	var changes history
	for word := range strings.FieldsSeq(p.text(column)) {
		f, ok := parseChange(word, s.material)
		if first := changes == nil; !ok || first != (f.ply() == 0) || !first && f.ply() <= changes[len(changes)-1].ply() {
			p.fail(column, "a history of material")
			return nil
		}
		changes = append(changes, f)
	}
	return changes
}

func parseChange(word string, material []count) (f features, ok bool) {
	count := -1 // the ply comes first
	for part := range strings.SplitSeq(strings.TrimLeft(word, "pP"), "/") {
		switch n, err := strconv.Atoi(part); {
		case err == nil && count < 0 && 0 <= n && n <= MaxPlies:
			f = f.at(n)
		case err == nil && 0 <= count && count < len(material) && max(n, -n) <= maxDifference:
			f.set(material[count].slot, n)
		default:
			return f, false
		}
		count++
	}
	return f, count == len(material)
}
