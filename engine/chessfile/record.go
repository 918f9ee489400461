package chessfile

import (
	"errors"
	"fmt"
	"io/fs"
	"os"
	"regexp"
	"strings"

	"chesslab/engine/board"
	"chesslab/engine/plain"
)

// Record is one FEN or EPD line.
type Record struct {
	Line     int    // in the file, from 1; 0 for a FEN that was given as an argument
	Text     string // as written
	ID       string // the EPD id, if any
	Position board.Position
	Warning  string // what was dropped to make the position legal
	Err      error  // why there is no position
}

var (
	// placement matches the start of a FEN, sound or not.
	placement = regexp.MustCompile(`^["']?\w+((/\w*){4,}(["']?$|\s)|(/\w*)+\s+[wb](\s|$))`)
	// linked matches a FEN as a link spells it, alone or in the address of a Lichess board.
	linked = regexp.MustCompile(`^(["']?)(?:https?://lichess\.org/(?:analysis|editor)/(?:standard/|fromPosition/)?)?` +
		`((?:[[:alnum:]]+/){4,}[[:alnum:]]+(?:_|%20)[wb](?:(?:_|%20)[-[:alnum:]]+)*)(?:[?#][^\s"']*)?(["']?(?:$|\s))`)
	linkSpaces = strings.NewReplacer("_", " ", "%20", " ")

	// dashes undoes what a word processor makes of a lone hyphen.
	dashes    = strings.NewReplacer("–", "-", "—", "-")
	fenFields = regexp.MustCompile(`^(?:\s*[^\s;]+){0,4}`)
	clocks    = regexp.MustCompile(`^\s*([-+\d][^\s;]*)(?:\s+([-+\d][^\s;]*))?`)
	// operand matches the next token of an EPD's operations: a string, a word or a semicolon.
	operand  = regexp.MustCompile(`"((?:[^"\\]|\\.)*)"|[^\s;]+|;`)
	unescape = strings.NewReplacer(`\\`, `\`, `\"`, `"`)
)

// fromLink writes a FEN from a link with spaces.
func fromLink(line string) string {
	found := linked.FindStringSubmatch(line)
	if found == nil {
		return line
	}
	return found[1] + linkSpaces.Replace(found[2]) + found[3] + line[len(found[0]):]
}

func startsWithFEN(line string) bool {
	return strings.Contains(line, "/") && placement.MatchString(fromLink(line))
}

// IsFEN reports whether an argument is meant as a FEN rather than as the name of a file.
func IsFEN(argument string) bool {
	if !startsWithFEN(strings.TrimSpace(argument)) {
		return false
	}
	_, err := os.Stat(argument)
	return err != nil && (!errors.Is(err, fs.ErrNotExist) || strings.ContainsAny(argument, "12345678"))
}

// ParseRecord reads a FEN, or an EPD with its id and clocks. What follows a tab is ignored.
func ParseRecord(line string) Record {
	const longest = 200
	line = strings.TrimSpace(line)
	record := Record{Text: fmt.Sprintf("%.*s", longest, plain.Line(line))}
	line = fromLink(line)
	if first, _, _ := strings.Cut(line, "\t"); strings.Contains(first, " ") {
		line = first
	}
	if n := len(line); n > 1 && line[0] == line[n-1] && (line[0] == '"' || line[0] == '\'') {
		line = line[1 : n-1]
	}
	line = strings.Join(strings.Fields(line), " ")
	fen := fenFields.FindString(line)
	if rest := line[len(fen):]; rest != "" {
		values := operations(rest)
		if record.ID = plain.Line(values["id"]); strings.Count(fen, " ") == 3 {
			fen += " " + values["hmvc"] + " " + values["fmvn"]
		}
	}
	record.Position, record.Warning, record.Err = board.ParseFENLoosely(dashes.Replace(fen))
	return record
}

// operations returns the first operand of each of an EPD's operations. A FEN's two clocks
// count as hmvc and fmvn.
func operations(text string) map[string]string {
	values := map[string]string{"hmvc": "0", "fmvn": "1"}
	if found := clocks.FindStringSubmatch(text); found != nil {
		text, values["hmvc"] = text[len(found[0]):], found[1]
		if found[2] != "" {
			values["fmvn"] = found[2]
		}
	}
	opcode, place := "", 0
	for _, token := range operand.FindAllStringSubmatch(text, -1) {
		switch place++; {
		case token[0] == ";":
			place = 0
		case place == 1:
			opcode = token[0]
		case place == 2 && len(token[0]) == len(token[1])+len(`""`) && token[0][0] == '"':
			values[opcode] = unescape.Replace(token[1])
		case place == 2:
			values[opcode] = token[0]
		}
	}
	return values
}
