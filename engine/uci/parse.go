package uci

import (
	"errors"
	"fmt"
	"slices"
	"strconv"
	"strings"
	"time"

	"chesslab/engine/board"
)

// parsePosition reads the arguments of "position", and returns every position of the game.
func parsePosition(words []string) ([]board.Position, error) {
	var moves []string
	if at := slices.Index(words, "moves"); at >= 0 {
		words, moves = words[:at], words[at+1:]
	}
	position := board.Start(board.Standard)
	switch {
	case len(words) == 1 && words[0] == "startpos":
	case len(words) > 1 && words[0] == "fen":
		var err error
		if position, err = board.ParseFEN(strings.Join(words[1:], " ")); err != nil {
			return nil, err
		}
	default:
		return nil, errors.New("expected position startpos or position fen FEN")
	}
	game := []board.Position{position}
	for _, text := range moves {
		move, err := position.ParseUCI(text)
		if err != nil {
			return nil, fmt.Errorf("%.20s in %s: %w", text, position.FEN(), err)
		}
		position = position.Play(move)
		game = append(game, position)
	}
	return game, nil
}

// limits are the arguments of "go".
type limits struct {
	time             time.Duration // 0 if there is none
	depth, nodes     int
	moves            []board.Move
	infinite, ponder bool
}

// parseLimits skips what it does not understand, since a GUI waits for a move whatever it sent.
func parseLimits(words []string, p board.Position, overhead time.Duration) limits {
	var l limits
	numbers := make(map[string]int)
	for i, word := range words {
		if move, err := p.ParseUCI(word); err == nil && !slices.Contains(l.moves, move) {
			l.moves = append(l.moves, move)
		}
		if n, err := strconv.ParseInt(word, 10, 32); i > 0 && !errors.Is(err, strconv.ErrSyntax) {
			numbers[words[i-1]] = max(int(n), 0)
		}
	}
	l.infinite, l.ponder = slices.Contains(words, "infinite"), slices.Contains(words, "ponder")
	l.depth, l.nodes = numbers["depth"], numbers["nodes"]
	if l.depth == 0 {
		l.depth = 2 * min(numbers["mate"], 100)
	}

	side := [2]string{"w", "b"}[p.Turn()]
	milliseconds := func(name string) time.Duration { return time.Duration(numbers[name]) * time.Millisecond }
	if _, fixed := numbers["movetime"]; fixed {
		l.time = max(milliseconds("movetime")-overhead, milliseconds("movetime")/2, time.Millisecond)
	} else if _, timed := numbers[side+"time"]; timed {
		// Tables made for one move serve the rest, so the share is larger than is usual.
		moves := 10
		if togo := numbers["movestogo"]; togo > 0 {
			moves = min(togo+1, moves)
		}
		clock := milliseconds(side+"time") - overhead
		l.time = max(min(clock/time.Duration(moves)+milliseconds(side+"inc")*3/4, clock/2), time.Millisecond)
	}
	return l
}
