// Package uci lets a chess GUI use the endgame solver as an engine, through the Universal
// Chess Interface.
//
// Scores are honest. A mate score is given only for a known distance to mate; any other win
// scores 200 pawns less its plies to the next capture or pawn move, and a draw, or a win that
// the 50-move rule spoils, scores 0. Where the solver has no verdict a small search answers,
// and an "info string" says that its move is unproven.
package uci

import (
	"bufio"
	"context"
	"errors"
	"fmt"
	"io"
	"slices"
	"strings"
	"sync"

	"chesslab/engine/board"
	"chesslab/engine/endgame"
	"chesslab/engine/plain"
)

// maxLine holds the moves of the longest game that the rules allow, several times over.
const maxLine = 1 << 20

// Engine is one UCI engine. The zero Engine uses the solver's defaults.
type Engine struct {
	// Version follows the name in "id name".
	Version string
	// Config is what the options Threads, Hash and CacheDir start from.
	Config endgame.Config
}

// Serve answers the commands on in until "quit", the end of in, or the end of ctx.
// At the end of in, a search with a limit is allowed to finish.
func (e Engine) Serve(ctx context.Context, in io.Reader, out io.Writer) error {
	ctx, cancel := context.WithCancel(ctx)
	defer cancel()
	s := &session{Engine: e, out: out, settings: defaultSettings, game: []board.Position{board.Start(board.Standard)}}

	lines, scanner := make(chan string), bufio.NewScanner(in)
	scanner.Buffer(nil, maxLine)
	go func() {
		defer close(lines)
		for scanner.Scan() {
			select {
			case lines <- scanner.Text():
			case <-ctx.Done():
				return
			}
		}
	}()
	for {
		select {
		case <-ctx.Done():
			return s.close()
		case line, open := <-lines:
			if !open {
				s.finish()
				err := scanner.Err()
				if errors.Is(err, bufio.ErrTooLong) {
					err = fmt.Errorf("a command is over the limit of %d MiB", maxLine>>20)
				}
				return errors.Join(err, s.close())
			}
			if !s.obey(ctx, strings.Fields(line)) {
				return s.close()
			}
		}
	}
}

// A session is the state of one conversation.
type session struct {
	Engine
	settings settings
	solver   *endgame.Solver  // opened when first needed
	game     []board.Position // nil after a position command that failed
	thought  *thought         // the latest search, running or not
	solving  sync.WaitGroup   // calls of the solver, which may outlast their search

	outMu  sync.Mutex
	out    io.Writer
	outErr error
}

func (s *session) say(format string, args ...any) {
	s.outMu.Lock()
	defer s.outMu.Unlock()
	if s.outErr == nil {
		_, s.outErr = fmt.Fprintln(s.out, plain.Line(fmt.Sprintf(format, args...)))
	}
}

// tell sends a remark for the user.
func (s *session) tell(format string, args ...any) { s.say("info string "+format, args...) }

var commands = []string{"uci", "isready", "setoption", "ucinewgame", "position", "go", "stop", "ponderhit", "debug", "register", "quit"}

// obey carries out one line, and reports false for "quit". As the protocol asks, unknown
// words before a command are skipped.
func (s *session) obey(ctx context.Context, words []string) bool {
	at := slices.IndexFunc(words, func(word string) bool { return slices.Contains(commands, word) })
	if at < 0 {
		if len(words) > 0 {
			s.tell("unknown command %.40q", words[0])
		}
		return true
	}
	var err error
	switch arguments := words[at+1:]; words[at] {
	case "uci":
		s.say("id name %s", strings.TrimSpace("chesslab "+s.Version))
		s.say("id author the chesslab authors")
		s.listOptions()
		s.say("uciok")
	case "isready":
		s.say("readyok")
	case "setoption":
		s.finish()
		err = s.setOption(arguments)
	case "position":
		s.game, err = parsePosition(arguments)
	case "go":
		s.finish()
		s.think(ctx, arguments)
	case "stop":
		s.stop()
	case "ponderhit":
		if s.thought != nil {
			s.thought.ponderHit()
		}
	case "quit":
		return false
	}
	if err != nil {
		s.tell("error: %v", err)
	}
	return true
}

// stop ends the search, if there is one, and waits for its move.
func (s *session) stop() {
	if s.thought != nil {
		s.thought.cancel()
		<-s.thought.done
	}
}

// finish lets a search with a limit run out, and stops any other.
func (s *session) finish() {
	if s.thought != nil && !s.thought.limits.infinite && !s.thought.limits.ponder {
		<-s.thought.done
	}
	s.stop()
}

func (s *session) openSolver() (solver *endgame.Solver, err error) {
	if s.solver == nil {
		s.solver, err = endgame.Open(s.Config)
	}
	return s.solver, err
}

func (s *session) closeSolver() error {
	s.solving.Wait()
	solver := s.solver
	if s.solver = nil; solver == nil {
		return nil
	}
	return solver.Close()
}

func (s *session) close() error {
	s.stop()
	return errors.Join(s.closeSolver(), s.outErr)
}
