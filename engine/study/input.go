package study

import (
	"context"
	"errors"
	"fmt"
	"io/fs"
	"os"
	"regexp"
	"strings"

	"chesslab/engine/board"
	"chesslab/engine/endgame"
	"chesslab/engine/files"
	"chesslab/engine/movetree"
	"chesslab/engine/plain"
)

// maxInput is the most text that one file may hold: some 300,000 games.
const maxInput = 256 << 20

// Input is what a file, an argument or a paste holds: positions or games, never both.
type Input struct {
	Positions []Record
	Games     []movetree.Entry
}

// Record is one FEN or EPD line.
type Record struct {
	Line     int    // in the file, from 1
	Text     string // as written
	ID       string // the EPD id, if any
	Position board.Position
	Err      error // why there is no position
}

var (
	// placement matches the start of a FEN, sound or not.
	placement = regexp.MustCompile(`^["']?\w+((/\w*){4,}(["']?$|\s)|(/\w*)+\s+[wb](\s|$))`)
	operation = regexp.MustCompile(`(?:^|;)\s*(id|hmvc|fmvn)\s+(?:"([^"]*)"|([^;\s]+))`)
	clocks    = regexp.MustCompile(`^([-+\d][^\s;]*)(?:\s+([-+\d][^\s;]*))?`)
)

// IsFEN reports whether an argument is meant as a FEN rather than as the name of a file.
func IsFEN(argument string) bool {
	if !placement.MatchString(strings.TrimSpace(argument)) {
		return false
	}
	_, err := os.Stat(argument)
	return err != nil && (!errors.Is(err, fs.ErrNotExist) || strings.ContainsAny(argument, "12345678"))
}

// Load reads a FEN, or else the file, URL or standard input of that name.
func Load(ctx context.Context, opener files.Opener, argument string) (Input, error) {
	if IsFEN(argument) {
		record := ParseRecord(argument)
		return Input{Positions: []Record{record}}, record.Err
	}
	text, err := opener.ReadText(ctx, argument, maxInput)
	if err != nil {
		return Input{}, err
	}
	input, err := Parse(text)
	if err != nil {
		return Input{}, fmt.Errorf("%s: %w", files.DisplayName(argument), err)
	}
	return input, nil
}

// Parse reads PGN, or one FEN or EPD a line. Blank lines and those that start with # are
// skipped. A line that is no legal position is kept, with its error.
func Parse(text string) (Input, error) {
	if !listsPositions(text) {
		games, err := movetree.Index(text)
		if errors.Is(err, movetree.ErrNoGames) {
			err = errors.New("this is neither PGN nor a list of FEN or EPD positions")
		}
		return Input{Games: games}, err
	}
	var input Input
	number := 0
	for line := range strings.Lines(text) {
		number++
		if line = strings.TrimSpace(line); line != "" && line[0] != '#' {
			record := ParseRecord(line)
			record.Line = number
			input.Positions = append(input.Positions, record)
		}
	}
	return input, nil
}

// listsPositions reports whether a line starts with a FEN before any starts with a PGN tag.
func listsPositions(text string) bool {
	for line := range strings.Lines(text) {
		line = strings.TrimSpace(line)
		if strings.HasPrefix(line, "[") {
			return false
		}
		if placement.MatchString(line) {
			return true
		}
	}
	return false
}

// ParseRecord reads a FEN, or an EPD with its id and clocks. What follows a tab is ignored.
func ParseRecord(line string) Record {
	const longest = 200
	line = strings.TrimSpace(line)
	record := Record{Text: fmt.Sprintf("%.*s", longest, plain.Line(line))}
	if first, _, _ := strings.Cut(line, "\t"); strings.Contains(first, " ") {
		line = first
	}
	if n := len(line); n > 1 && line[0] == line[n-1] && (line[0] == '"' || line[0] == '\'') {
		line = line[1 : n-1]
	}
	fields := strings.Fields(line)
	fen := strings.TrimSuffix(strings.Join(fields[:min(len(fields), 4)], " "), ";")
	if len(fields) > 4 {
		rest := strings.Join(fields[4:], " ")
		values := map[string]string{"hmvc": "0", "fmvn": "1"}
		if found := clocks.FindStringSubmatch(rest); found != nil {
			rest, values["hmvc"] = rest[len(found[0]):], found[1]
			if found[2] != "" {
				values["fmvn"] = found[2]
			}
		}
		for _, found := range operation.FindAllStringSubmatch(rest, -1) {
			values[found[1]] = found[2] + found[3]
		}
		fen += " " + values["hmvc"] + " " + values["fmvn"]
		record.ID = plain.Line(values["id"])
	}
	record.Position, record.Err = board.ParseFEN(fen)
	return record
}

// ParseStrategies reads one strategy for both sides, "FMZ", or White's and Black's, "FMZ/Z".
func ParseStrategies(text string) (both [2]endgame.Strategy, err error) {
	if text == "" {
		return both, nil
	}
	white, black, apart := strings.Cut(text, "/")
	if !apart {
		black = white
	}
	if both[board.White], err = endgame.ParseStrategy(white); err == nil {
		both[board.Black], err = endgame.ParseStrategy(black)
	}
	return both, err
}
