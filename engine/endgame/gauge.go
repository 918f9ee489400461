package endgame

import (
	"slices"

	"chesslab/engine/board"
	"chesslab/engine/endgame/internal/horizon"
	"chesslab/engine/endgame/internal/plan"
	"chesslab/engine/endgame/internal/schedule"
	"chesslab/engine/endgame/internal/slice"
)

// A gauge reads one side's depths from one proof.
type gauge struct {
	*inquiry
	proof *proof
}

// task names the table with a node's depths. It fails if they cannot be had.
func (g gauge) task(node plan.Index, m Metric) (schedule.Task, bool) {
	switch m {
	case DTM:
		return schedule.Task{Node: node, Kind: m.kind()}, !g.proof.Nodes[node].Partial
	case DTZ50:
		results := g.table(g.proof.Plan, schedule.Task{Node: node})
		if results == nil {
			return schedule.Task{}, false
		}
		if results.Longest <= schedule.FiftyMoves {
			m = DTZ
		}
	}
	return schedule.Task{Node: node, Kind: m.kind()}, true
}

// wins lists the places where the proof has a position won. A plan for a hold shows wins only where it leaves nothing out.
func (g gauge) wins(v *view) []finding {
	return slices.DeleteFunc(g.proof.find(v), func(f finding) bool {
		if g.proof.Prover == board.Black && g.proof.Nodes[f.node].Partial {
			return true
		}
		results := g.table(g.proof.Plan, schedule.Task{Node: f.node})
		return results == nil || !results.Wins(f.cell)
	})
}

// depth is the length of the win in a position, whatever its clock. For DTZ50,
// an exact depth that is not known means that the rule spoils the win.
func (g gauge) depth(v *view, m Metric) (best Depth) {
	pos := v.position()
	if pos.Status() == board.Checkmate {
		return Depth{Known: true, Exact: true}
	}
	findings := g.wins(v)
	for _, f := range findings {
		task, ok := g.task(f.node, m)
		if !ok || g.isPast(f) != g.isPast(findings[0]) {
			continue
		}
		if table := g.table(g.proof.Plan, task); table != nil {
			plies, won := table.DepthOf(f.cell)
			exact := !g.proof.Nodes[f.node].Partial && g.proof.Limits == slice.Limits{}
			if exact || won && (!best.Known || Plies(plies) < best.Plies) {
				best = Depth{Plies: Plies(max(plies, 0)), Known: won, Exact: exact}
			}
			if exact {
				break
			}
		}
	}
	if len(findings) == 0 && g.proof.Prover == board.White {
		for _, e := range g.proof.hurried(v) {
			if d := g.through(pos, e.move, e.after, m); d.Known && (!best.Known || d.Plies < best.Plies) {
				best = Depth{Plies: d.Plies, Known: true}
			}
		}
	}
	return best
}

// through is the length of the win after a move, that move included.
func (g gauge) through(before *board.Position, move board.Move, after *view, m Metric) Depth {
	if after.position().Status() == board.Checkmate {
		return Depth{Plies: 1, Known: true, Exact: true}
	}
	switch {
	case !ends(m, g.proof.attacker, before, move, after):
		d := g.depth(after, m)
		if d.Known {
			d.Plies++
		}
		return d
	case m == DTZ50:
		d := g.depth(after, m)
		return Depth{Plies: 1, Known: d.Known, Exact: d.Known || d.Exact}
	case g.shows(g.proof, after):
		return Depth{Plies: 1, Known: true, Exact: true}
	}
	return Depth{}
}

// ends reports whether a move is the last that a metric counts.
func ends(m Metric, winner board.Color, before *board.Position, move board.Move, after *view) bool {
	promotes := move.Promotion != board.NoPromotion
	switch m {
	case DTZ, DTZ50:
		return after.position().HalfmoveClock() == 0
	case DTC:
		return promotes || before.IsCapture(move)
	case DTF:
		spots := after.spotsFor(winner, board.White)
		return promotes && before.Turn() == winner && len(spots) > 0 && horizon.Leads(&spots[0].Slice, board.White)
	}
	return false
}

// pastHorizon reports whether the proof has a position won only with a queen that can
// be clear. Its depths then run to a clear position, and belong to no metric.
func (g gauge) pastHorizon(v *view) bool {
	if findings := g.wins(v); len(findings) > 0 {
		return g.isPast(findings[0])
	}
	return g.proof.Prover == board.White && slices.ContainsFunc(g.proof.hurried(v), func(e exit) bool {
		return e.move.Promotion == board.NoPromotion && g.pastHorizon(e.after)
	})
}

func (g gauge) isPast(f finding) bool { return g.proof.Nodes[f.node].Slice.PastHorizon() }
