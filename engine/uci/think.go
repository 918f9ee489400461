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
	"chesslab/engine/internal/choice"
	"chesslab/engine/internal/search"
	"chesslab/engine/study"
)

const (
	// searchNodes is the search's share where nothing else limits it.
	searchNodes = 1_000_000
	// reserveNodes is for a move that is needed at once: a few milliseconds.
	reserveNodes = 5_000
	// grace is how long a stopped solver may take to hand over its last findings.
	grace = 10 * time.Millisecond
	// fixedDepthTime is the solver's share of a search that is limited by depth or nodes alone.
	fixedDepthTime = 30 * time.Second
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
	if fromTables(a) {
		return t.report(a)
	}
	return t.search(ctx, a)
}

// solve returns what the solver knows when it is done or its time is up. A large slice takes
// a while to abandon, and a GUI's clock does not wait for that.
func (t *thought) solve(ctx context.Context, position board.Position) endgame.Analysis {
	known := endgame.Analysis{Position: position}
	solver, err := t.openSolver()
	if err != nil {
		t.tell("error: %v", err)
		return known
	}
	ctx, cancel := t.solverShare(ctx)
	defer cancel()
	strategy := t.settings.strategy
	if strategy == nil {
		strategy = choice.Strategy(position)
	}
	reports, finished := make(chan endgame.Progress), make(chan endgame.Analysis, 1)
	t.solving.Go(func() {
		a, err := solver.Analyse(ctx, position, endgame.Request{
			Moves: true, Metrics: []endgame.Metric{endgame.DTZ}, Strategy: [2]endgame.Strategy{strategy, strategy},
			Progress: func(p endgame.Progress) {
				select {
				case reports <- p:
				case <-ctx.Done():
				}
			},
		})
		if err != nil {
			t.tell("error: %v", err)
		}
		a.Position = position
		finished <- a
	})
	for shown := time.Now(); ; {
		select {
		case a := <-finished:
			return a
		case p := <-reports:
			if known = p.Analysis; time.Since(shown) >= time.Second {
				shown = time.Now()
				t.progress(p)
			}
			known.Position = position
		case <-ctx.Done():
			select {
			case known = <-finished:
			case <-time.After(grace):
			}
			return known
		}
	}
}

// solverShare leaves the search a quarter of the time. A deadline, however far off, lets the
// solver take on larger steps than it would by itself.
func (t *thought) solverShare(ctx context.Context) (context.Context, context.CancelFunc) {
	switch l := t.limits; {
	case l.infinite:
		return context.WithTimeout(ctx, 24*time.Hour)
	case l.time == 0 && l.depth+l.nodes > 0:
		return context.WithTimeout(ctx, fixedDepthTime)
	}
	return t.share(ctx, 3)
}

func (t *thought) progress(p endgame.Progress) {
	t.tell("%s so far; %s %d of %d slices", study.Outcome(p.Analysis.Result), p.Task, p.Slices, p.TotalSlices)
	if len(t.limits.moves) == 0 && fromTables(p.Analysis) {
		t.report(p.Analysis)
	}
}

// fromTables reports whether an analysis names a move that needs no search.
func fromTables(a endgame.Analysis) bool {
	_, found := choice.TableMove(a)
	return found || a.Result == endgame.Draw && len(a.Moves) > 0 && a.Moves[0].Result == endgame.Draw
}

// search picks among the moves that the solver has not ruled out, and keeps its score within
// the solver's bounds.
func (t *thought) search(ctx context.Context, a endgame.Analysis) []board.Move {
	t.tell("unproven: this move comes from a small search, not from the tables")
	bounds := search.Limits{Depth: t.limits.depth, Nodes: t.limits.nodes, Moves: choice.SoundMoves(a)}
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

	least, most := a.Result.Bounds(a.Position.Turn())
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
