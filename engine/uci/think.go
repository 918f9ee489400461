package uci

import (
	"cmp"
	"context"
	"slices"
	"strings"
	"time"

	"chesslab/engine/answer"
	"chesslab/engine/board"
	"chesslab/engine/endgame"
)

const (
	// usualTime is the search's where "go" sets no limit.
	usualTime = time.Second
	// fixedDepthTime is the solver's share of a search that is limited by depth or nodes alone.
	fixedDepthTime = 30 * time.Second
	endlessTime    = 24 * time.Hour
)

// A runningSearch is the work on one "go" command.
type runningSearch struct {
	*session
	sources  *answer.Sources
	settings settings
	game     answer.Game
	limits   limits
	started  time.Time
	said     []string  // the latest line of each rank
	toldAt   time.Time // of the solver's progress

	cancel context.CancelFunc
	hit    chan struct{} // closed by "ponderhit"
	done   chan struct{}
}

// think starts a search, which ends by sending exactly one "bestmove".
func (s *session) think(ctx context.Context, arguments []string) {
	if s.game == nil {
		s.tell("error: there is no legal position")
		s.say("bestmove 0000")
		return
	}
	if s.sources == nil {
		s.sources = answer.Open(s.Config)
	}
	t := &runningSearch{
		session: s, sources: s.sources, settings: s.settings, game: s.game, started: time.Now(), toldAt: time.Now(),
		limits: parseLimits(arguments, s.game[len(s.game)-1], s.settings.overhead), hit: make(chan struct{}), done: make(chan struct{}),
	}
	if l := t.limits; l.time > 0 && !l.ponder && !l.infinite {
		ctx, t.cancel = context.WithTimeout(ctx, l.time)
	} else {
		ctx, t.cancel = context.WithCancel(ctx)
	}
	s.running = t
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
			case <-t.hit:
			}
		}
		s.say("bestmove %s", bestMove(line))
	}()
}

// isEndless reports whether only the GUI can end the search.
func (t *runningSearch) isEndless() bool {
	select {
	case <-t.hit:
		return t.limits.infinite
	default:
		return t.limits.infinite || t.limits.ponder
	}
}

// ponderHit starts the clock of a search that has been on the opponent's time.
func (t *runningSearch) ponderHit() {
	if t.limits.ponder && !t.limits.infinite && t.isEndless() {
		close(t.hit)
		if t.limits.time > 0 {
			time.AfterFunc(t.limits.time, t.cancel)
		}
	}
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

func (t *runningSearch) request() answer.Request {
	l := t.limits
	request := answer.Request{
		Detail: answer.WithLine, UsualDepths: true, Strategy: [2]answer.Strategy{t.settings.strategy, t.settings.strategy}, Only: l.moves,
		Effort:   answer.Effort{Time: l.time, Depth: l.depth, Nodes: l.nodes, Lines: t.settings.multiPV},
		Progress: t.progress,
	}
	switch {
	case l.infinite || l.ponder && l.time > 0:
		request.Effort.Time, request.Timeout = endlessTime, endlessTime
	case l.time > 0:
		request.Patience = l.time
	case l.depth > 0 || l.nodes > 0:
		request.Timeout, request.Patience = fixedDepthTime, fixedDepthTime
	default:
		request.Effort.Time = usualTime
	}
	// The solver is sure to decide such a position, and sooner if it has the cores to itself.
	if pos := t.game[len(t.game)-1]; endgame.IsSmall(&pos) && endgame.InScope(pos) == nil && cmp.Or(t.Config.Use, answer.Offline).Has(answer.Solver) {
		request.Effort.Time = min(request.Effort.Time/8, usualTime)
	}
	return request
}

// decide reports its findings and returns the line to play.
func (t *runningSearch) decide(ctx context.Context) []board.Move {
	switch t.game[len(t.game)-1].Status() {
	case board.Checkmate:
		t.say("info depth 0 score mate 0")
		return nil
	case board.Stalemate:
		t.say("info depth 0 score cp 0")
		return nil
	}
	a, err := t.sources.Ask(ctx, t.game, t.request())
	if err != nil {
		t.tell("error: %v", err)
	}
	for _, warning := range t.sources.Warnings() {
		t.tell("warning: %s", warning)
	}
	moves := t.choices(a)
	if a.OutOfScope != nil {
		t.tell("%v", a.OutOfScope)
	} else {
		t.tell("%s", strings.Join(append([]string{a.Summary() + "."}, a.Notices()...), " "))
	}
	if len(moves) > 0 && !moves[0].UnderLaws().Decided() {
		t.tell("unproven: this move comes from the search, not from the tables")
	}
	t.said = nil
	return t.report(a)
}

// choices are the moves that the GUI allows, the best first.
func (t *runningSearch) choices(a answer.Answer) []answer.Move {
	return slices.DeleteFunc(slices.Clone(a.Moves), func(m answer.Move) bool {
		return len(t.limits.moves) > 0 && !slices.Contains(t.limits.moves, m.Move)
	})
}

func (t *runningSearch) progress(a answer.Answer, p endgame.Progress) {
	if p.Slices > 0 && time.Since(t.toldAt) >= time.Second {
		t.toldAt = time.Now()
		t.tell("%s so far; %s %d slices", answer.Outcome(a.Result), p.Task, p.Slices)
	}
	t.report(a)
}
