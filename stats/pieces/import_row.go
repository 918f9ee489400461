package pieces

import (
	"errors"
	"fmt"
	"math"
	"slices"
	"strconv"
	"strings"
)

var errVersion = errors.New("the feature file is from a newer version of chesslab")

// A rowParser reads the rows of one feature file. Columns are found by name;
// those that it does not know are ignored.
type rowParser struct {
	names   []string
	columns map[string]int
	// snapshots has, for each that the Reader keeps, where its snapshotColumns
	// are, or nil if the file lacks it.
	snapshots [][]int
	seed      string // of the last row

	fields []string
	err    error // the row's first
}

func newRowParser(names []string, snapshots []Snapshot) (*rowParser, error) {
	p := &rowParser{names: names, columns: map[string]int{}, snapshots: make([][]int, len(snapshots))}
	for i, name := range slices.Backward(names) {
		p.columns[name] = i
	}
	for _, name := range gameColumns {
		if _, found := p.columns[name]; !found && name != "used" && name != "seed" {
			return nil, fmt.Errorf("the feature file has no column %s", name)
		}
	}
	for kind, snapshot := range snapshots {
		prefix := snapshot.columnPrefix()
		if !slices.ContainsFunc(names, func(name string) bool { return strings.HasPrefix(name, prefix) }) {
			if kind >= len(usualSnapshots()) {
				return nil, fmt.Errorf("the feature file has no snapshot %s; export it again with that --snapshot", snapshot)
			}
			continue
		}
		for _, name := range snapshotColumns {
			column, found := p.columns[prefix+name]
			if !found {
				return nil, fmt.Errorf("the feature file has no column %s", prefix+name)
			}
			p.snapshots[kind] = append(p.snapshots[kind], column)
		}
	}
	return p, nil
}

// parse adds one row to the batch, or says what is wrong with it.
func (p *rowParser) parse(b *batch, fields []string) error {
	if len(fields) < len(p.names)-1 { // spreadsheets drop an empty last field
		return fmt.Errorf("%d fields, and the header has %d", len(fields), len(p.names))
	}
	p.fields, p.err = fields, nil
	if strings.EqualFold(p.text(p.columns["version"]), "version") {
		return nil // the header again, where files were joined
	}
	if p.whole(p.columns["version"], 1, math.MaxInt32) > featureVersion {
		return errVersion
	}
	e, kept := p.entry(), len(b.snapshots)
	for _, columns := range p.snapshots {
		b.snapshots = append(b.snapshots, p.features(columns, int(e.plies)))
	}
	if p.err != nil {
		b.snapshots = b.snapshots[:kept]
		return p.err
	}
	if column, found := p.columns["seed"]; found {
		p.seed = p.text(column)
	}
	b.add(e)
	return nil
}

func (p *rowParser) entry() entry {
	var e entry
	at := p.columns
	id, err := strconv.ParseUint(strings.TrimLeft(p.text(at["game"]), "gG"), 16, 64)
	if err != nil {
		p.fail(at["game"], "a game's identity")
	}
	e.id = identity(id)
	var supported bool
	if e.variant, supported = parseVariant([]byte(p.text(at["variant"]))); !supported || p.text(at["variant"]) == "" {
		p.fail(at["variant"], "standard or atomic")
	}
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
	if column, found := at[historyColumn]; found {
		e.history = p.history(column)
	}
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

// features reads one snapshot, whose columns are in the order of snapshotColumns.
func (p *rowParser) features(columns []int, plies int) features {
	if columns == nil || p.text(columns[allCounts]) == "" {
		return absent
	}
	f := plyField(p.whole(columns[allCounts], 0, plies)) | leftField(p.whole(columns[allCounts+1], 0, maxLeft))
	if p.whole(columns[allCounts+2], 0, 1) == 1 {
		f |= quietField
	}
	for count, column := range columns[:allCounts] {
		f |= differenceField(count, p.whole(column, -maxDifference, maxDifference))
	}
	return f
}

func (p *rowParser) history(column int) history {
	var changes history
	for word := range strings.FieldsSeq(p.text(column)) {
		f, ok := parseChange(word)
		if first := changes == nil; !ok || first != (f.ply() == 0) || !first && f.ply() <= changes[len(changes)-1].ply() {
			p.fail(column, "a history of material")
			return nil
		}
		changes = append(changes, f)
	}
	return changes
}

func parseChange(word string) (f features, ok bool) {
	count := -1 // the ply comes first
	for part := range strings.SplitSeq(strings.TrimLeft(word, "pP"), "/") {
		switch n, err := strconv.Atoi(part); {
		case err == nil && count < 0 && 0 <= n && n <= MaxPlies:
			f = plyField(n)
		case err == nil && 0 <= count && count < materialCounts && max(n, -n) <= maxDifference:
			f |= differenceField(count, n)
		default:
			return 0, false
		}
		count++
	}
	return f, count == materialCounts
}
