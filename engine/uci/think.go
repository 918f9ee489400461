package uci

import (
	"context"
	"fmt"
	"slices"
	"strings"
	"sync"
	"time"

	"chesslab/engine/board"
	"chesslab/engine/endgame"
	"chesslab/engine/internal/search"
	"chesslab/engine/study"
)

const (
	// tableWin is the score of a win whose distance to mate is not known, as is the custom.
	tableWin = 20_000
	// searchNodes is the search's share where nothing else limits it.
	searchNodes = 1_000_000
	// reserveNodes is for a move that is needed at once: a few milliseconds.
	reserveNodes = 5_000
)

// A thought is one "go".
type thought struct {
	*session
	settings settings
	game     []board.Position
	limits   limits
	started  time.Time

	cancel    context.CancelFunc
	ponderHit func()
	done      chan struct{}
	shown     time.Time // when progress was last reported
}

// think starts a search, which ends by sending exactly one "bestmove".
func (s *session) think(ctx context.Context, arguments []string) {
	if s.game == nil {
		s.tell("error: there is no legal position")
		s.say("bestmove 0000")
		return
	}
	position := s.game[len(s.game)-1]
	t := &thought{
		session: s, settings: s.settings, game: s.game, started: time.Now(), done: make(chan struct{}),
		limits: parseLimits(arguments, position, s.settings.overhead),
	}
	ctx, t.cancel = context.WithCancel(ctx)
	hit := make(chan struct{})
	t.ponderHit = sync.OnceFunc(func() {
		close(hit)
		if t.limits.time > 0 && t.limits.ponder {
			time.AfterFunc(t.limits.time, t.cancel)
		}
	})
	s.thought = t
	go func() {
		defer close(t.done)
		defer t.cancel()
		line := t.decide(ctx)
		switch {
		case t.limits.infinite:
			<-ctx.Done()
		case t.limits.ponder:
			select {
			case <-ctx.Done():
			case <-hit:
			}
		}
		s.say("bestmove %s", bestMove(line))
	}()
}

func bestMove(line []board.Move) string {
	switch len(line) {
	case 0:
		return "0000"
	case 1:
		return line[0].UCI()
	}
	return line[0].UCI() + " ponder " + line[1].UCI()
}

// share returns a context that ends once the given quarters of the time are spent.
func (t *thought) share(ctx context.Context, quarters int64) (context.Context, context.CancelFunc) {
	if t.limits.time == 0 || t.limits.ponder || t.limits.infinite {
		return context.WithCancel(ctx)
	}
	return context.WithDeadline(ctx, t.started.Add(time.Duration(int64(t.limits.time)*quarters/4)))
}

// decide reports its findings and returns the line to play.
func (t *thought) decide(ctx context.Context) []board.Move {
	position := t.game[len(t.game)-1]
	switch position.Status() {
	case board.Checkmate:
		t.say("info depth 0 score mate 0")
		return nil
	case board.Stalemate:
		t.say("info depth 0 score cp 0")
		return nil
	}
	a := endgame.Analysis{Position: position}
	if err := endgame.InScope(position); err != nil {
		t.tell("%v", err)
	} else {
		a = t.solve(ctx, position)
		t.tell("%s", strings.TrimSpace(study.Summary(a.Value)+". "+study.FiftyMoveNotice(position, a.Value)))
	}
	if len(t.limits.moves) > 0 {
		a.Moves = slices.DeleteFunc(slices.Clone(a.Moves), func(m endgame.Move) bool { return !slices.Contains(t.limits.moves, m.Move) })
		if a.Value = (endgame.Value{}); len(a.Moves) == len(t.limits.moves) {
			a.Value = a.Moves[0].Value
		}
	}
	if _, found := study.TableMove(a); found || a.Result == endgame.Draw && len(a.Moves) > 0 && a.Moves[0].Result == endgame.Draw {
		return t.report(a)
	}
	return t.search(ctx, a)
}

// solve returns what the solver knows when it is done or its time is up.
func (t *thought) solve(ctx context.Context, position board.Position) endgame.Analysis {
	if t.solver == nil {
		var err error
		if t.solver, err = endgame.Open(t.Config); err != nil {
			t.tell("error: %v", err)
			return endgame.Analysis{Position: position}
		}
	}
	strategy := t.settings.strategy
	if strategy == nil {
		strategy = study.PlayingStrategy(position)
	}
	ctx, cancel := t.share(ctx, 3)
	defer cancel()
	a, err := t.solver.Analyse(ctx, position, endgame.Request{
		Moves: true, Metrics: []endgame.Metric{endgame.DTZ}, Strategy: [2]endgame.Strategy{strategy, strategy}, Progress: t.progress,
	})
	if err != nil {
		t.tell("error: %v", err)
		return endgame.Analysis{Position: position}
	}
	return a
}

func (t *thought) progress(p endgame.Progress) {
	if time.Since(t.shown) < time.Second || p.Elapsed < time.Second {
		return
	}
	t.shown = time.Now()
	t.tell("%s so far; %s: %d of %d slices", study.Outcome(p.Analysis.Result), p.Task, p.Slices, p.TotalSlices)
}

// report sends the best moves' lines and returns the first.
func (t *thought) report(a endgame.Analysis) (best []board.Move) {
	for i, move := range a.Moves[:min(len(a.Moves), t.settings.multiPV)] {
		line := []board.Move{move.Move}
		if len(a.Line) > 0 && a.Line[0] == move.Move {
			line = a.Line
		}
		if i == 0 {
			best = line
			move.Spoiled = move.Spoiled || a.Spoiled
		}
		if move.Result.Decided() {
			t.info(i+1, len(line), score(a.Position, move.Value), line)
		}
	}
	return best
}

func (t *thought) info(rank, depth int, score string, line []board.Move) {
	var pv strings.Builder
	for _, move := range line {
		pv.WriteString(" " + move.UCI())
	}
	t.say("info depth %d multipv %d score %s time %d pv%s", depth, rank, score, time.Since(t.started).Milliseconds(), &pv)
}

// score words a decided value for the side to move in p.
func score(p board.Position, v endgame.Value) string {
	winner, won := v.Result.Winner()
	if !won || study.Spoiled(p, v) {
		return "cp 0"
	}
	sign := 1
	if winner != p.Turn() {
		sign = -1
	}
	if dtm := v.Depth(endgame.DTM); dtm.Known && dtm.Exact {
		return mateScore(sign * int(dtm.Plies))
	}
	return fmt.Sprintf("cp %d", sign*(tableWin-int(v.Depth(endgame.DTZ).Plies)))
}

// mateScore turns plies, negative for the side that is mated, into UCI's moves.
func mateScore(plies int) string { return fmt.Sprintf("mate %d", (plies+plies%2)/2) }

// search picks among the moves that the solver has not ruled out, and keeps its score within
// the solver's bounds.
func (t *thought) search(ctx context.Context, a endgame.Analysis) []board.Move {
	t.tell("unproven: this move comes from a small search, not from the tables")
	bounds := search.Limits{Depth: t.limits.depth, Nodes: t.limits.nodes, Moves: study.SoundMoves(a)}
	if len(bounds.Moves) == 0 {
		bounds.Moves = t.limits.moves
	}
	if bounds.Nodes == 0 && (t.limits.time == 0 || t.limits.infinite || t.limits.ponder) {
		bounds.Nodes = searchNodes
	}
	if ctx.Err() != nil {
		ctx, bounds.Nodes = context.WithoutCancel(ctx), reserveNodes
	}
	ctx, cancel := t.share(ctx, 4)
	defer cancel()
	found := search.Best(ctx, t.game, bounds)

	least, most := study.Bounds(a.Result, a.Position.Turn())
	opinion := fmt.Sprintf("cp %d", found.Score)
	if plies, mates := found.Score.MateIn(); mates {
		opinion = mateScore(plies)
	} else if a.Result.Decided() {
		opinion = score(a.Position, a.Value)
	} else if least == 1 && found.Score < 0 || most == 1 && found.Score > 0 {
		opinion = "cp 0"
	}
	line := []board.Move{found.Move}
	t.info(1, found.Depth, opinion, line)
	return line
}
