package schedule

import (
	"context"
	"errors"
	"sync"
	"sync/atomic"

	"chesslab/engine/endgame/internal/kernel"
	"chesslab/engine/endgame/internal/plan"
	"chesslab/engine/endgame/internal/store"
)

// Why a table may be out of reach.
var (
	ErrMemory = errors.New("a slice needs more memory than is allowed")
	ErrDisk   = errors.New("the tables fit neither in memory nor in the cache folder")
)

// A Runner gets tables, solving what it must. It does one thing at a time.
type Runner struct {
	Store   *store.Store
	Threads int
	// Memory is the most bytes that one slice may take, with those that it leads to.
	Memory int64

	solved, working atomic.Int64
	// redone counts the tables that were lost, and solved again, in the present call.
	redone, mayRedo atomic.Int64

	mu      sync.Mutex
	failure error
}

// Solved counts the slices that the runner has solved.
func (r *Runner) Solved() int { return int(r.solved.Load()) }

// Failure is the latest failure to write to the cache folder.
func (r *Runner) Failure() error {
	r.mu.Lock()
	defer r.mu.Unlock()
	return r.failure
}

// Keep stores a plan.
func (r *Runner) Keep(p *plan.Plan) {
	r.Store.PutPlan(p)
	r.flush()
}

func (r *Runner) flush() {
	if err := r.Store.Flush(); err != nil {
		r.mu.Lock()
		r.failure = err
		r.mu.Unlock()
	}
}

// Stored returns a table if it needs no solving, and nil otherwise.
func (r *Runner) Stored(p *plan.Plan, task Task) *kernel.Table { return r.Store.Get(task.id(p)) }

// Table returns a table of a plan.
func (r *Runner) Table(ctx context.Context, p *plan.Plan, task Task) (*kernel.Table, error) {
	if table := r.Stored(p, task); table != nil {
		return table, nil
	}
	defer r.flush()
	b := r.newBatch(ctx, p)
	if err := b.gather(task); err != nil {
		return nil, err
	}
	return b.run()
}

// Solve makes sure that the store has the results of a plan's nodes, from one on.
func (r *Runner) Solve(ctx context.Context, p *plan.Plan, first plan.Index) error {
	b := r.newBatch(ctx, p)
	for task := (Task{Node: first}); int(task.Node) < len(p.Nodes); task.Node++ {
		if task.isInline(p) {
			continue
		}
		if err := b.include(task); err != nil {
			return err
		}
	}
	if len(b.jobs) == 0 {
		return nil
	}
	defer r.flush()
	_, err := b.run()
	return err
}

func (r *Runner) newBatch(ctx context.Context, p *plan.Plan) *batch {
	r.redone.Store(0)
	r.mayRedo.Store(int64(len(p.Nodes)))
	return &batch{Runner: r, ctx: ctx, plan: p}
}

// need is the table that a task needs of an edge's child.
func (r *Runner) need(ctx context.Context, p *plan.Plan, task Task, edge *plan.Edge) (_ Task, counted bool, _ error) {
	switch {
	case task.Kind.counts(&edge.Exit, &p.Nodes[edge.Child].Slice):
		return Task{edge.Child, task.Kind}, true, nil
	case task.Kind == ToZeroingFifty:
		results, err := r.fetch(ctx, p, Task{edge.Child, Results})
		if err != nil || results.Longest > FiftyMoves {
			return Task{edge.Child, ToZeroingFifty}, false, err
		}
	}
	return Task{edge.Child, Results}, false, nil
}

// appendReads appends the tables that solving a task reads.
func (r *Runner) appendReads(ctx context.Context, reads []Task, p *plan.Plan, task Task) ([]Task, error) {
	edges := p.Edges(task.Node)
	for i := range edges {
		child, _, err := r.need(ctx, p, task, &edges[i])
		switch {
		case err != nil:
		case child.isInline(p):
			reads, err = r.appendReads(ctx, reads, p, child)
		default:
			reads = append(reads, child)
		}
		if err != nil {
			return nil, err
		}
	}
	return reads, nil
}

// fetch returns a table that should be in the store. If it has been lost, to
// damage or to the size limit, fetch solves it again.
func (r *Runner) fetch(ctx context.Context, p *plan.Plan, task Task) (*kernel.Table, error) {
	if table := r.Stored(p, task); table != nil {
		return table, nil
	}
	if !task.isFleeting(p) && r.redone.Add(1) > r.mayRedo.Load() {
		return nil, ErrDisk
	}
	return r.solve(ctx, new(kernel.Worker), p, task, nil)
}

// idle is the number of threads that have no job.
func (r *Runner) idle() int { return max(r.Threads-max(int(r.working.Load()), 1), 0) }

// solve solves and stores a table. It may use children as a buffer.
func (r *Runner) solve(ctx context.Context, worker *kernel.Worker, p *plan.Plan, task Task, children []kernel.Child) (*kernel.Table, error) {
	job := kernel.Job{Slice: p.Nodes[task.Node].Slice, Limits: p.LimitsOf(task.Node), Prover: p.Prover}
	if task.rows(p) > 1 {
		job.Idle = r.idle
	}
	var err error
	if job.Children, err = r.appendChildren(ctx, children[:0], p, task, holding{}); err != nil {
		return nil, err
	}
	defer clear(job.Children)

	var table *kernel.Table
	switch task.Kind {
	case Results:
		table, err = worker.Solve(ctx, job)
	case ToZeroingFifty:
		table, err = worker.Deepen(ctx, job, FiftyMoves)
	default:
		table, err = worker.Deepen(ctx, job, kernel.Unlimited)
	}
	if err != nil {
		return nil, err
	}
	if task.isFleeting(p) {
		r.Store.Lend(task.id(p), table)
		return table, nil
	}
	r.Store.Put(task.id(p), table)
	r.solved.Add(1)
	return table, nil
}

func (r *Runner) appendChildren(ctx context.Context, children []kernel.Child, p *plan.Plan, task Task, held holding) ([]kernel.Child, error) {
	edges := p.Edges(task.Node)
	for i := range edges {
		needed, counted, err := r.need(ctx, p, task, &edges[i])
		child := kernel.Child{Exit: edges[i].Exit, Slice: &p.Nodes[needed.Node].Slice, Limits: p.LimitsOf(needed.Node), Counted: counted}
		switch {
		case err != nil:
		case needed.isInline(p):
			child.Children, err = r.appendChildren(ctx, nil, p, needed, held)
		default:
			child.Table, err = r.hold(ctx, p, needed, held)
		}
		if err != nil {
			return nil, err
		}
		children = append(children, child)
	}
	return children, nil
}

// A holding is the tables that one slice has fetched. Many exits may lead to the same
// one, and if the store let it go in between, each would read a copy of its own.
type holding map[Task]*kernel.Table

func (r *Runner) hold(ctx context.Context, p *plan.Plan, task Task, held holding) (_ *kernel.Table, err error) {
	if task.rows(p) <= 1 {
		return r.fetch(ctx, p, task) // too small to matter
	}
	if held[task] == nil {
		held[task], err = r.fetch(ctx, p, task)
	}
	return held[task], err
}
