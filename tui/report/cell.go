package report

import (
	"cmp"
	"math"
	"strconv"
	"strings"

	"chesslab/engine/plain"
)

// Tone is the colour of a cell or series, named by its meaning.
type Tone uint8

// The tones. A chart series left Plain is given one that sets it apart.
const (
	Plain Tone = iota
	Muted
	Accent
	Good
	Bad
	Warn
	Violet
	Teal
)

type cellKind uint8

const (
	missingCell cellKind = iota
	numberCell
	textCell
)

// Cell is one value of a table. The zero Cell is a value that does not apply:
// a dash on screen, empty in CSV, and last in any sort.
type Cell struct {
	text  string
	value float64
	kind  cellKind
	tone  Tone
}

// Text returns a cell of text, cleaned of terminal escapes.
func Text(s string) Cell { return Cell{text: plain.Line(s), kind: textCell} }

// Number returns a cell that shows as text, but sorts and exports as v.
// NaN and the infinities give the zero Cell, here and in the functions below.
func Number(v float64, text string) Cell {
	if !finite(v) {
		return Cell{}
	}
	return Cell{text: plain.Line(text), value: v, kind: numberCell}
}

// Int returns a cell for a whole number.
func Int(n int) Cell { return Number(float64(n), strconv.Itoa(n)) }

// Float returns a cell that shows v to the given decimals. CSV keeps them all.
func Float(v float64, decimals int) Cell { return Number(v, fixed(v, decimals)) }

// Signed is like [Float] with a plus sign, and a tone for gain or loss.
func Signed(v float64, decimals int) Cell {
	text := fixed(v, decimals)
	switch {
	case strings.Trim(text, "0.") == "":
		return Number(v, text)
	case v > 0:
		return Number(v, "+"+text).Toned(Good)
	default:
		return Number(v, text).Toned(Bad)
	}
}

// Percent returns a cell that shows the fraction v as a percentage. CSV keeps
// the fraction.
func Percent(v float64, decimals int) Cell { return Number(v, fixed(100*v, decimals)+"%") }

// Toned returns the cell in another tone.
func (c Cell) Toned(tone Tone) Cell {
	c.tone = tone
	return c
}

// Tone returns the cell's tone.
func (c Cell) Tone() Tone {
	if c.Missing() {
		return Muted
	}
	return c.tone
}

// Missing reports whether the cell holds no value.
func (c Cell) Missing() bool { return c.kind == missingCell }

// String returns the cell as people read it.
func (c Cell) String() string {
	if c.Missing() {
		return "-"
	}
	return c.text
}

// Compare orders cells: numbers by value, then text without regard to case.
func (c Cell) Compare(other Cell) int {
	if c.kind != other.kind {
		return cmp.Compare(c.kind, other.kind)
	}
	if c.kind == numberCell {
		return cmp.Compare(c.value, other.value)
	}
	return strings.Compare(strings.ToLower(c.text), strings.ToLower(other.text))
}

// csv returns the cell for a spreadsheet, which must not take text for a formula.
func (c Cell) csv() string {
	if c.kind == numberCell {
		if size := math.Abs(c.value); size != 0 && size < 1e-6 {
			return strconv.FormatFloat(c.value, 'e', -1, 64)
		}
		return strconv.FormatFloat(c.value, 'f', -1, 64)
	}
	if text := strings.TrimSpace(c.text); text != "" && strings.ContainsRune("=+-@", rune(text[0])) {
		return "'" + c.text
	}
	return c.text
}

// fixed formats v to the given decimals, never as "-0.0".
func fixed(v float64, decimals int) string {
	text := strconv.FormatFloat(v, 'f', decimals, 64)
	if strings.Trim(text, "-0.") == "" {
		return strings.TrimPrefix(text, "-")
	}
	return text
}

func finite(v float64) bool { return !math.IsNaN(v) && !math.IsInf(v, 0) }
