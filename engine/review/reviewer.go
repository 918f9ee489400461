package review

import (
	"context"
	"slices"
	"time"

	"chesslab/engine/answer"
	"chesslab/engine/board"
	"chesslab/engine/endgame"
	"chesslab/engine/movetree"
)

// A reviewer shares a budget among the positions of a game.
type reviewer struct {
	sources *answer.Sources
	options Options
	nodes   []*movetree.Node
	game    answer.Game // from its start, which may be before the first node
	found   []finding   // one for each node
	end     time.Time

	shown Review // what Progress was last given
	asked int    // questions so far
}

type finding struct {
	answer.Answer
	detailed bool // moves and depths have been asked for, and were not cut short
}

func (r *reviewer) left() time.Duration { return time.Until(r.end) }

// run spends the budget on what matters most first.
func (r *reviewer) run(ctx context.Context) error {
	effort := r.options.Request.Effort
	for _, stage := range []func() error{
		// 1. A quick estimate of every position, and whatever tables are at hand.
		func() error { return r.estimate(ctx, min(effort.Time, quickTime), r.left()/2) },
		// 2. A short solve, so that no estimate is spent on what is quick to decide, and full estimates of the rest.
		func() error { return r.easyVerdicts(ctx, min(r.left()/10, firstSolveTime)) },
		func() error { return r.estimate(ctx, effort.Time, r.left()/4) },
		// 3. The verdicts that are easy to reach. They show the moves that changed the result.
		func() error { return r.easyVerdicts(ctx, r.left()*3/4) },
		// 4. The other moves and the depths, for the finer marks.
		func() error { return r.detail(ctx, r.left()*2/3) },
		// 5. The open verdicts, and then their details.
		func() error { return r.hardVerdicts(ctx) },
		func() error { return r.detail(ctx, r.left()) },
	} {
		if err := stage(); err != nil {
			return err
		}
	}
	return nil
}

const (
	quickTime      = 5 * time.Millisecond
	firstSolveTime = 2 * time.Second
	// overtime is how far past a small budget the quick estimates may go, so that every ply of an ordinary game has an estimate.
	overtime = 3 * time.Second
	// A position's time in the first round is the budget divided by firstShares.
	firstShares = 12
	// A round ends after mostHard structures have run out of time, since earlier ones have more men and are seldom easier.
	mostHard = 3
	// If a position with the same structure has just used up its time, this one gets only that time divided by
	// rereadShare, to read the new tables.
	rereadShare = 30
	// longShotTime is all that a structure gets if the solver is unlikely to decide it.
	longShotTime = 3 * time.Second
)

// estimate divides limit equally among the undecided positions, up to each for one. It goes
// backwards, so that a search finds the later positions in the engine's hash table.
func (r *reviewer) estimate(ctx context.Context, each, limit time.Duration) error {
	var open []int
	for i, found := range slices.Backward(r.found) {
		if !found.Result.Decided() {
			open = append(open, i)
		}
	}
	for _, i := range open {
		request := answer.Request{NoNewTables: true}
		if each > 0 {
			request.Effort.Time = max(min(each, limit/time.Duration(len(open))), time.Millisecond)
		}
		if r.left() <= 0 && r.found[i].Opinion != nil || r.left() <= -overtime {
			break
		}
		if err := r.ask(ctx, i, request); err != nil {
			return err
		}
	}
	return nil
}

// easyVerdicts repeats rounds with more time for each position, until no position runs out of time.
func (r *reviewer) easyVerdicts(ctx context.Context, limit time.Duration) error {
	ctx, cancel := answer.WithBudget(ctx, limit)
	defer cancel()
	for share := r.left() / firstShares; ctx.Err() == nil; share += share / 4 {
		if again, err := r.round(ctx, share); err != nil || !again {
			return err
		}
	}
	return nil
}

// round gives each open verdict a share of time, so that a hard one does not hold up those before it. It
// reports whether any but a long shot ran out of time. The next round resumes from its tables.
func (r *reviewer) round(ctx context.Context, share time.Duration) (again bool, _ error) {
	hard := map[structure]bool{}
	for i, found := range slices.Backward(r.found) {
		key, limit, longShot := structureOf(found.Position), share, answer.IsLongShot(found.Position)
		if longShot {
			limit = min(limit, longShotTime)
		}
		if hard[key] {
			limit /= rereadShare
		} else if len(hard) == mostHard {
			break
		}
		limited, cancel := answer.WithBudget(ctx, limit)
		err := r.verdict(limited, i)
		if limited.Err() != nil {
			hard[key], again = true, again || !longShot
		}
		if cancel(); err != nil {
			return false, err
		}
	}
	return again, nil
}

// hardVerdicts gives each open verdict that is no long shot half of the time left. Unlike a round it skips
// none, and it gives the solver a deadline, so that steps which a round gave up as too large are tried.
func (r *reviewer) hardVerdicts(ctx context.Context) error {
	for i, found := range slices.Backward(r.found) {
		if answer.IsLongShot(found.Position) || r.left() <= 0 {
			continue
		}
		limited, cancel := context.WithTimeout(ctx, max(r.left()/2, min(r.left(), time.Second)))
		err := r.verdict(limited, i)
		if cancel(); err != nil {
			return err
		}
	}
	return nil
}

// A structure is what positions have in common if the same tables decide them.
type structure struct {
	pawns [2]board.Bitboard
	men   int
}

func structureOf(p board.Position) structure {
	return structure{[...]board.Bitboard{p.Pieces(board.White, board.Pawn), p.Pieces(board.Black, board.Pawn)}, p.Occupied().Count()}
}

func (r *reviewer) verdict(ctx context.Context, i int) error {
	if found := &r.found[i]; !r.options.Request.Question.SettledBy(found.Result) && endgame.InScope(found.Position) == nil {
		return r.ask(ctx, i, answer.Request{})
	}
	return nil
}

// detail starts where the result was thrown away, since the better move matters most there.
func (r *reviewer) detail(ctx context.Context, limit time.Duration) error {
	ctx, cancel := answer.WithBudget(ctx, limit)
	defer cancel()
	var drops, others []int
	for i, found := range slices.Backward(r.found) {
		if i+1 < len(r.found) && answer.Drops(found.Result, r.found[i+1].Result, found.Position.Turn()) {
			drops = append(drops, i)
		} else {
			others = append(others, i)
		}
	}
	asked := r.options.Request
	for _, i := range append(drops, others...) {
		if found := r.found[i]; found.Result != endgame.Unknown && !found.detailed {
			// If only the rules gave a result, the solver has already tried and failed.
			request := answer.Request{Detail: answer.WithMoves, Metrics: asked.Metrics, UsualDepths: asked.UsualDepths, Strategy: asked.Strategy}
			request.NoNewTables = found.Source == answer.Rules && answer.IsLongShot(found.Position)
			if err := r.ask(ctx, i, request); err != nil {
				return err
			}
		}
	}
	return nil
}

// ask works on position i, and keeps the fullest answer and the latest opinion.
func (r *reviewer) ask(ctx context.Context, i int, request answer.Request) error {
	select {
	case <-ctx.Done():
		return nil
	default:
	}
	found := &r.found[i]
	request.Question, request.Patience = r.options.Request.Question, 5*r.options.Budget // the budget is shared out here
	if show := r.options.Progress; show != nil {
		known := r.snapshot()
		request.Progress = func(_ answer.Answer, p endgame.Progress) { show(known, found.Position, p) }
		show(known, found.Position, endgame.Progress{})
	}
	if timeout := r.options.Request.Timeout; timeout > 0 && !request.NoNewTables {
		var cancel context.CancelFunc
		ctx, cancel = answer.WithBudget(ctx, timeout)
		defer cancel()
	}
	a, err := r.sources.Ask(ctx, r.game[:len(r.game)-len(r.nodes)+i+1], request)
	opinion := found.Opinion
	if a.Opinion != nil && (opinion == nil || a.Opinion.By != opinion.By || a.Opinion.Depth >= opinion.Depth) {
		opinion = a.Opinion
	}
	if err == nil && a.Fuller(found.Answer) {
		*found = finding{a, request.Detail == answer.WithMoves && ctx.Err() == nil}
	}
	found.Opinion, found.Value = opinion, found.Estimated(opinion)
	return err
}

// snapshotPlies is the length of line for which every question gets a new snapshot.
const snapshotPlies = 200

// snapshot is the review so far. Making one takes a pass over the whole line, so a very long
// line shares it among several questions. Otherwise the time would grow with the square of the length.
func (r *reviewer) snapshot() Review {
	if r.asked%(1+len(r.nodes)/snapshotPlies) == 0 {
		r.shown = r.review()
	}
	r.asked++
	return r.shown
}

func (r *reviewer) review() Review {
	plies := make([]Ply, len(r.nodes)-1)
	for i, node := range r.nodes[1:] {
		plies[i] = judge(r.found[i].Answer, node, r.found[i+1].Answer)
	}
	return Review{Plies: plies}
}
