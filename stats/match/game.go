package match

import (
	"bytes"
	"cmp"
	"errors"
	"fmt"
	"hash/maphash"
	"strconv"
	"strings"

	"chesslab/engine/pgn"
	"chesslab/engine/plain"
)

// unfinished is the points of a game with no result.
const unfinished halfPoints = -1

// FaultKind is a way for an engine to end a game other than by chess.
type FaultKind string

// The kinds of fault.
const (
	OutOfTime   FaultKind = "time"
	Crash       FaultKind = "crash"
	Stall       FaultKind = "stall"
	IllegalMove FaultKind = "illegal_move"
)

// faultSigns are the Termination tags of each fault, and what the last comment
// says of it where a file has no such tag.
var faultSigns = []struct {
	kind  FaultKind
	signs []string
}{
	{OutOfTime, []string{"time forfeit", "loses on time", "by timeout"}},
	{Crash, []string{"abandoned", "disconnect"}},
	{Stall, []string{"stalled connection", "connection stalls"}},
	{IllegalMove, []string{"illegal move", "rules infraction"}},
}

// A game is what the statistics need of one game in a file.
type game struct {
	line         int
	white, black string
	round        string
	started      string     // as written, which sorts by time
	points       halfPoints // White's

	opening     string // its name
	start       uint64 // a hash of the first position and the book moves
	firstMoves  uint64 // the same, but of the first moves if nothing marks an opening
	course      uint64 // a hash of the engines and the whole game
	fault       FaultKind
	whiteFailed bool
}

// pointsOf returns what an engine of the game took from it.
func (g *game) pointsOf(engine string) halfPoints {
	if engine == g.white {
		return g.points
	}
	return won - g.points
}

// rival returns the other engine, or "" if this one did not play.
func (g *game) rival(engine string) string {
	switch engine {
	case g.white:
		return g.black
	case g.black:
		return g.white
	}
	return ""
}

var hashSeed = maphash.MakeSeed()

// newGame fails for a game whose engines or result are in doubt.
func newGame(source *pgn.Game) (game, error) {
	tag := func(name string) string { return plain.Line(source.Tag(name)) }
	g := game{line: source.Line, white: tag("White"), black: tag("Black"), round: tag("Round"), started: source.Tag("GameStartTime")}
	stated := pgn.ParseResult([]byte(source.Tag("Result")))
	result := cmp.Or(stated, source.Marker)
	switch {
	case source.Unfinished:
		result = pgn.Undecided
	case source.Err != nil && (stated == pgn.NoResult || source.Marker != stated): // two results that agree are enough
		return g, source.Err
	case result == pgn.NoResult:
		return g, errors.New("the game breaks off before its result")
	case source.Marker != pgn.NoResult && source.Marker != result:
		return g, fmt.Errorf("the Result tag is %s, but the moves end in %s", stated, source.Marker)
	}
	if g.white == "" || g.black == "" {
		return g, errors.New("the game lacks a White or a Black tag")
	}
	fen := source.Tag("FEN")
	g.readOpening(source, fen, cmp.Or(tag("Opening"), tag("ECO")))
	switch result {
	case pgn.WhiteWins:
		g.points = won
	case pgn.Draw:
		g.points = drawn
	case pgn.BlackWins:
		g.points = lost
	default:
		g.points = unfinished
	}
	// A fault is a draw if the other side cannot mate; it is then of the side to move.
	g.fault = faultOf(source)
	g.whiteFailed = g.points == lost || g.points == drawn && strings.Contains(fen, " b ") == (len(source.Moves)%2 == 1)
	return g, nil
}

func (g *game) readOpening(source *pgn.Game, fen, name string) {
	var hash maphash.Hash
	hash.SetSeed(hashSeed)
	hash.WriteString(fen)
	hashed := 0
	hashUpTo := func(plies int) uint64 {
		for ; hashed < min(plies, len(source.Moves)); hashed++ {
			hash.Write(source.Moves[hashed])
		}
		return hash.Sum64()
	}
	book := min(bookPlies(source.Text), len(source.Moves))
	g.start = hashUpTo(book)
	g.firstMoves = g.start
	if book == 0 && fen == "" {
		const shortestBook = 4 // plies
		g.firstMoves = hashUpTo(shortestBook)
	}
	hashUpTo(len(source.Moves))
	hash.WriteString("\n" + g.white + "\n" + g.black)
	if len(source.Moves) > 0 {
		g.course = hash.Sum64()
	}
	if g.opening = name; name == "" || name == "?" {
		g.opening = plain.Line(strings.TrimSpace(fen + " " + string(bytes.Join(source.Moves[:book], []byte(" ")))))
	}
}

// bookPlies counts the {book} comments that a game's moves start with.
func bookPlies(text []byte) (plies int) {
	for bytes.HasPrefix(text, []byte("[")) { // a tag may hold a brace
		_, text, _ = bytes.Cut(text, []byte("\n"))
	}
	for {
		_, text, _ = bytes.Cut(text, []byte("{"))
		if text = bytes.TrimLeft(text, " \r\n"); len(text) < 4 || !bytes.EqualFold(text[:4], []byte("book")) {
			return plies
		}
		plies++
	}
}

func faultOf(source *pgn.Game) FaultKind {
	reason := source.Tag("Termination")
	if at := bytes.LastIndexByte(source.Text, '{'); reason == "" && at >= 0 {
		comment, _, _ := bytes.Cut(source.Text[at:], []byte("}"))
		reason = strings.Join(strings.Fields(string(comment)), " ")
	}
	reason = strings.ToLower(reason)
	for _, fault := range faultSigns {
		for _, sign := range fault.signs {
			if strings.Contains(reason, sign) {
				return fault.kind
			}
		}
	}
	return ""
}

// roundNumber returns 7 for "7", and for "7.2", the second game of round 7. It is 0 if unknown.
func (g *game) roundNumber() int {
	whole, _, _ := strings.Cut(g.round, ".")
	n, _ := strconv.Atoi(whole)
	return n
}
