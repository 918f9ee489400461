package uci

import (
	"errors"
	"fmt"
	"slices"
	"strconv"
	"strings"
	"time"

	"chesslab/engine/answer"
	"chesslab/engine/board"
	"chesslab/engine/endgame"
	"chesslab/engine/search"
)

// A command is one line from the GUI. One that is not known has no name.
type command struct {
	name      string
	arguments []string
}

var commands = []string{"uci", "isready", "setoption", "ucinewgame", "position", "go", "stop", "ponderhit", "debug", "register", "quit"}

// parseCommand skips unknown words before a command, as the protocol asks.
func parseCommand(line string) command {
	words := strings.Fields(strings.TrimPrefix(line, "\ufeff"))
	at := slices.IndexFunc(words, func(word string) bool { return slices.Contains(commands, word) })
	if at < 0 {
		return command{arguments: words}
	}
	return command{words[at], words[at+1:]}
}

func (c command) isGo() bool { return c.name == "go" }

// parsePosition reads the arguments of "position", and returns every position of the game.
func parsePosition(words []string) (answer.Game, error) {
	var moves []string
	if at := slices.Index(words, "moves"); at >= 0 {
		words, moves = words[:at], words[at+1:]
	}
	position := board.Start(board.Standard)
	switch {
	case len(words) == 1 && words[0] == "startpos":
	case len(words) > 1 && words[0] == "fen":
		var err error
		if position, _, err = board.ParseFENLoosely(strings.Join(words[1:], " ")); err != nil {
			return nil, err
		}
	default:
		return nil, errors.New("expected position startpos or position fen FEN")
	}
	game := answer.Game{position}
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
	depth            int
	nodes            search.Nodes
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
	l.depth, l.nodes = numbers["depth"], search.Nodes(numbers["nodes"])
	if mate := min(numbers["mate"], 100); l.depth == 0 && mate > 0 {
		l.depth = 4*mate + 4 // quiet moves are searched less deeply than the depth says
	}

	side := [2]string{"w", "b"}[p.Turn()]
	milliseconds := func(name string) time.Duration { return time.Duration(numbers[name]) * time.Millisecond }
	if _, fixed := numbers["movetime"]; fixed {
		l.time = max(milliseconds("movetime")-overhead, milliseconds("movetime")/2, time.Millisecond)
	} else if _, timed := numbers[side+"time"]; timed {
		moves := 30
		if endgame.InScope(p) == nil && !answer.IsLongShot(p) {
			moves = 10 // tables made for one move serve the rest
		}
		if togo := numbers["movestogo"]; togo > 0 {
			moves = min(togo+1, moves)
		}
		clock := milliseconds(side+"time") - overhead
		l.time = max(min(clock/time.Duration(moves)+milliseconds(side+"inc")*3/4, clock/2), time.Millisecond)
	}
	return l
}
