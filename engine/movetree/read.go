package movetree

import (
	"errors"
	"fmt"
	"regexp"
	"slices"
	"strconv"
	"strings"

	"chesslab/engine/board"
	"chesslab/engine/pgn"
)

// The limits of one game, far above any annotated game.
const (
	maxNesting  = 200
	maxNodes    = 50_000
	maxGlyphs   = 16  // on one move
	maxComments = 100 // on one move
)

// maxWarnings is how many omissions are located. The rest are only counted.
const maxWarnings = 5

// Game replays the entry with all its variations. An error names the line of the file.
func (e Entry) Game() (*Game, error) {
	if e.problem != nil {
		return nil, e.problem
	}
	game, err := e.start()
	if err != nil {
		return nil, fmt.Errorf("line %d: %w", e.line, err)
	}
	r := reader{game: game, rest: e.text, line: e.line, at: game.Root}
	r.take(e.movesStart)
	for r.rest != "" {
		if err := r.step(); err != nil {
			return nil, fmt.Errorf("line %d: %w", r.line, err)
		}
	}
	if len(r.outer) > 0 {
		return nil, fmt.Errorf("line %d: %w", r.line, pgn.ErrVariation)
	}
	if more := r.omissions - maxWarnings; more > 0 {
		game.Warnings = append(game.Warnings, fmt.Sprintf("and %d more such omissions", more))
	}
	// Moves that were typed or pasted often have no marker, but then no result either.
	if e.unfinished && game.Tag("Result") != "" {
		game.Warnings = append(game.Warnings, fmt.Sprintf("line %d: the game has no end, so the file may be cut off", e.line))
	}
	return game, nil
}

// start returns the game with its tags and no moves.
func (e Entry) start() (*Game, error) {
	game := New(board.Start(board.Standard))
	for _, tag := range e.header.Tags {
		switch strings.ToLower(tag.Name) {
		case "setup":
			continue
		case "fen":
			start, err := board.ParseFEN(tag.Value)
			if err != nil {
				return nil, fmt.Errorf("the FEN tag: %w", err)
			}
			game.Root.position = start
			continue
		case "variant":
			if !slices.Contains([]string{"", "standard", "chess", "normal", "from position"}, strings.ToLower(tag.Value)) {
				return nil, fmt.Errorf("the game is %s, not standard chess", tag.Value)
			}
		}
		game.SetTag(tag.Name, tag.Value)
	}
	if pgn.ParseResult([]byte(game.Tag("Result"))) == pgn.NoResult && e.marker != pgn.NoResult {
		game.SetTag("Result", string(e.marker))
	}
	return game, nil
}

// A reader builds a tree from the text of one game.
type reader struct {
	game  *Game
	rest  string
	line  int
	at    *Node   // the last move read
	outer []*Node // where each open variation returns to

	opening  bool   // the variation has no move yet
	preface  string // the comments read while opening
	skipping int    // the depth of a variation that is being left out, or 0

	nodes, comments, omissions int
}

// The tokens of PGN that are more than one character. A word may have its move number joined
// to its front and a glyph to its end.
var (
	marker     = regexp.MustCompile(`^(?:1[-:–]0|0[-:–]1|1/2(?:[-:–]1/2)?|½[-–]½|\*)`)
	moveNumber = regexp.MustCompile(`^(?:\d+(?:[.…]+|\s|$)|[.…]+|e\.p\.?)`)
	glyphCode  = regexp.MustCompile(`^\$\d+`)
	moveText   = regexp.MustCompile(`^(?:[O0]-[O0](?:-[O0])?|[\pL♔-♟\d]+(?:[-:][a-h][1-8])?(?:=?[QRBN]|=[qrbn])?)(?:#|\+\+|\+[-=/]?)?`)
	symbolText = regexp.MustCompile(`^(?:[!?]{1,2}|[^\s(){};$!?\pL\d*]+)`)
)

var figurines = strings.NewReplacer(
	"♔", "K", "♕", "Q", "♖", "R", "♗", "B", "♘", "N", "♙", "",
	"♚", "K", "♛", "Q", "♜", "R", "♝", "B", "♞", "N", "♟", "", ":", "x")

// take consumes n bytes and returns them.
func (r *reader) take(n int) string {
	text := r.rest[:n]
	r.rest = r.rest[n:]
	r.line += strings.Count(text, "\n")
	return text
}

// takeUntil consumes up to the next end, or all that is left, and returns what lay between
// that and the first byte.
func (r *reader) takeUntil(end string) string {
	text, _, _ := strings.Cut(r.rest[1:], end)
	r.take(min(len(text)+2, len(r.rest)))
	return text
}

// match returns the token that the text starts with, or "". No token is long.
func (r *reader) match(token *regexp.Regexp) string {
	return token.FindString(r.rest[:min(len(r.rest), 32)])
}

// step reads one token.
func (r *reader) step() error {
	switch c := r.rest[0]; {
	case c <= ' ':
		r.take(1)
	case c == '{':
		return r.comment(r.takeUntil("}"))
	case c == ';':
		return r.comment(r.takeUntil("\n"))
	case c == '%':
		r.takeUntil("\n")
	case c == '[': // a mark such as [+4pF]
		r.symbol("[" + r.takeUntil("]") + "]")
	case c == '(':
		r.take(1)
		return r.open()
	case c == ')':
		r.take(1)
		return r.close()
	default:
		return r.word()
	}
	return nil
}

func (r *reader) word() error {
	for _, ignored := range [...]*regexp.Regexp{marker, moveNumber} {
		if text := r.match(ignored); text != "" {
			r.take(len(text))
			return nil
		}
	}
	if text := r.match(glyphCode); text != "" {
		code, err := strconv.ParseUint(r.take(len(text))[1:], 10, 8)
		if err != nil {
			return fmt.Errorf("there is no glyph %s", text)
		}
		r.glyph(Glyph(code))
		return nil
	}
	text := r.match(moveText)
	if text == "" || text == "N" {
		text = r.match(symbolText)
		text = r.take(max(len(text), 1))
		if text == "--" {
			return r.nullMove()
		}
		r.symbol(text)
		return nil
	}
	// The plus of "Nf3+-" starts a glyph, and the e of "exd6e.p." is no part of the move.
	if n := len(text); n > 2 && text[n-2] == '+' && strings.ContainsAny(text[n-1:], "-=/") {
		text = text[:n-2]
	} else if strings.HasPrefix(r.rest[n-1:], "e.p") {
		text = text[:n-1]
	}
	if r.take(len(text)) == "Z0" {
		return r.nullMove()
	}
	return r.move(text)
}

func (r *reader) move(text string) error {
	r.comments = 0
	if r.skipping > 0 {
		return nil
	}
	if r.nodes++; r.nodes > maxNodes {
		return fmt.Errorf("the game has more than %d moves, variations included", maxNodes)
	}
	move, err := ParseMove(r.at.position, text)
	if err != nil {
		return err
	}
	r.at = r.at.add(move)
	r.at.Preface = r.preface
	r.opening, r.preface = false, ""
	return nil
}

// ParseMove reads a legal move in algebraic or UCI notation. An error quotes the move.
func ParseMove(p board.Position, text string) (board.Move, error) {
	move, err := p.ParseSAN([]byte(figurines.Replace(text)))
	if err == nil {
		return move, nil
	}
	if move, err := p.ParseUCI(text); err == nil {
		return move, nil
	}
	return board.Move{}, fmt.Errorf("%s%.20s: %w", Number(p), clean(text), err)
}

func (r *reader) nullMove() error {
	if len(r.outer) == 0 {
		return errors.New("the main line has a null move")
	}
	if r.skipping == 0 {
		r.skipping = len(r.outer)
		r.warnf("a variation is cut short at a null move")
	}
	return nil
}

// warnf says what is left out of the tree.
func (r *reader) warnf(format string, args ...any) {
	if r.omissions++; r.omissions <= maxWarnings {
		r.game.Warnings = append(r.game.Warnings, fmt.Sprintf("line %d: ", r.line)+fmt.Sprintf(format, args...))
	}
}

func (r *reader) symbol(text string) {
	text = clean(text)
	switch g, known := symbols[text]; {
	case known:
		r.glyph(g)
	case r.skipping == 0 && strings.Trim(text, "+#") != "": // a check follows from the move
		r.warnf("the symbol %.20q is not known, and is left out", text)
	}
}

func (r *reader) glyph(g Glyph) {
	switch {
	case g == 0 || r.skipping > 0: // $0 says nothing
	case r.opening || r.at.parent == nil:
		r.warnf("%v follows no move, and is left out", g)
	case len(r.at.Glyphs) == maxGlyphs:
		r.warnf("%s has more than %d glyphs, and %v is left out", r.at.Label(), maxGlyphs, g)
	default:
		r.at.Glyphs = append(r.at.Glyphs, g)
	}
}

func (r *reader) comment(text string) error {
	if r.comments++; r.comments > maxComments {
		return fmt.Errorf("a move has more than %d comments", maxComments)
	}
	text = commentText(text)
	analysis, isAnalysis := strings.CutPrefix(text, analysisPrefix)
	switch {
	case r.skipping > 0:
	case r.opening:
		r.preface = strings.TrimSpace(r.preface + " " + text)
	case isAnalysis:
		r.at.Analysis = analysis
	default:
		r.at.Comment = strings.TrimSpace(r.at.Comment + " " + text)
	}
	return nil
}

func (r *reader) open() error {
	if len(r.outer) == maxNesting {
		return fmt.Errorf("variations are nested more than %d deep", maxNesting)
	}
	r.outer = append(r.outer, r.at)
	if r.skipping > 0 {
		return nil
	}
	if r.opening || r.at.parent == nil {
		return errors.New("a variation has no move before it to replace")
	}
	r.at, r.opening = r.at.parent, true
	return nil
}

func (r *reader) close() error {
	depth := len(r.outer)
	if depth == 0 {
		return pgn.ErrVariation
	}
	if r.skipping == depth {
		r.skipping = 0
	}
	r.at, r.outer = r.outer[depth-1], r.outer[:depth-1]
	// A variation without moves is a remark on the move before it.
	remark := r.preface
	r.opening, r.preface = false, ""
	if remark == "" {
		return nil
	}
	return r.comment(remark)
}
