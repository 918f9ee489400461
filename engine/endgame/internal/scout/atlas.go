package scout

import (
	"math/bits"

	"chesslab/engine/board"
	"chesslab/engine/endgame/internal/kernel"
	"chesslab/engine/endgame/internal/plan"
	"chesslab/engine/endgame/internal/slice"
)

// Tables returns the results of a plan's node, or nil if they have been lost.
type Tables func(*plan.Plan, plan.Index) *kernel.Table

// An atlas looks positions up in the two plans of a question, quickly enough for a search.
type atlas struct {
	plans  [2]*plan.Plan // by prover; either may be nil
	limits *slice.Limits
	tables Tables
	charts [1 << chartBits]chart
	marks  [1 << chartBits]bookmark
	// held is the size of the tables that the charts keep from the collector.
	held, mostHeld int64
}

const chartBits = 11

// A chart is one slice in both plans.
type chart struct {
	slice   slice.Slice
	layout  slice.Layout
	valid   bool
	planned [2]bool
	nodes   [2]plan.Index
	tables  [2]*kernel.Table
	// wait is how many more glances it takes to make the tables worth fetching.
	wait int
}

// open turns to new plans.
func (a *atlas) open(plans [2]*plan.Plan) {
	a.plans, a.held = plans, 0
	clear(a.charts[:])
	clear(a.marks[:])
}

func (a *atlas) chartOf(s *slice.Slice) *chart {
	pieces := uint64(s.Pieces[0]) | uint64(s.Pieces[1])<<8 | uint64(s.Pieces[2])<<56
	men := uint64(s.Pawns[board.White]|s.Queen) ^ bits.RotateLeft64(uint64(s.Pawns[board.Black]|s.Wild), 29)
	c := &a.charts[(men*0x9e3779b97f4a7c15+pieces)*0xbf58476d1ce4e5b9>>(64-chartBits)]
	if c.valid && c.slice == *s {
		return c
	}
	for _, table := range c.tables {
		if table != nil {
			a.held -= a.charge(table)
		}
	}
	*c = chart{slice: *s, valid: true}
	for prover, p := range a.plans {
		if p != nil {
			c.nodes[prover], c.planned[prover] = p.Find(*s)
		}
	}
	if c.planned != [2]bool{} {
		c.layout = s.Layout(a.limits)
		c.wait = c.layout.Rows / 8
	}
	return c
}

// charge is what a table adds to held. It is capped, or two large tables would keep driving each other out.
func (a *atlas) charge(table *kernel.Table) int64 { return min(table.Size(), a.mostHeld/4) }

// shows reports whether a plan shows its claim for a spot.
func (a *atlas) shows(prover board.Color, spot *slice.Spot) bool {
	return a.read(a.chartOf(&spot.Slice), prover, spot)
}

func (a *atlas) read(c *chart, prover board.Color, spot *slice.Spot) bool {
	if !c.planned[prover] {
		return false
	}
	table := c.tables[prover]
	if table == nil {
		if table = a.tables(a.plans[prover], c.nodes[prover]); table == nil {
			c.planned[prover] = false
			return false
		}
		if a.held += a.charge(table); a.held > a.mostHeld {
			for i := range a.charts {
				a.charts[i].tables, a.charts[i].wait = [2]*kernel.Table{}, a.charts[i].layout.Rows
			}
			a.held = a.charge(table)
		}
		c.tables[prover], c.wait = table, 0
	}
	cell, ok := kernel.CellIn(&c.layout, spot, a.limits)
	return ok && table.Wins(cell) == (prover == board.White)
}

// glance is the guide's oracle. It looks only where no piece is frozen, and fetches
// a large table only once it has been asked for often.
func (a *atlas) glance(pos *board.Position) (wins, known bool) {
	pieces := slice.PiecesOf(pos)
	if pieces.Count() > slice.MaxPieces || pos.EnPassant() != board.NoSquare {
		return false, false
	}
	men := signatureOf(pos)
	mark := &a.marks[(men[0]*0x9e3779b97f4a7c15+men[1]*0xe7037ed1a0b428db+men[2])*0xbf58476d1ce4e5b9>>(64-chartBits)]
	if mark.men != men || mark.chart == nil || mark.planned && mark.chart.slice != mark.slice {
		mark.men, mark.slice = men, slice.SpotOf(pos, board.White, 0, false).Slice
		mark.chart = a.chartOf(&mark.slice)
		mark.planned = mark.chart.planned != [2]bool{}
	}
	c := mark.chart
	if !mark.planned {
		return false, false
	}
	if c.wait > 0 {
		c.wait--
		return false, false
	}
	spot := slice.Spot{Slice: c.slice, Kings: [2]board.Square{pos.King(board.White), pos.King(board.Black)}, Turn: pos.Turn()}
	for i, p := range c.slice.Pieces[:c.layout.Pieces] {
		spot.At[i] = (pieces & pos.Pieces(p.Color(), p.Role()) & p.Squares()).First()
		pieces &^= spot.At[i].Bitboard()
	}
	wins = a.read(c, board.White, &spot)
	return wins, wins || a.read(c, board.Black, &spot)
}

// A signature tells slices apart, and is quicker to come by.
type signature [3]uint64

// A bookmark finds a chart by its signature.
type bookmark struct {
	men     signature
	slice   slice.Slice
	chart   *chart
	planned bool
}

func signatureOf(pos *board.Position) signature {
	var pieces uint64
	white := pos.ByColor(board.White)
	for _, kind := range [...]board.Bitboard{
		pos.ByRole(board.Knight), pos.ByRole(board.Bishop), pos.ByRole(board.Bishop) & board.LightSquares, pos.ByRole(board.Rook), pos.ByRole(board.Queen),
	} {
		pieces = pieces<<4 | uint64(kind.Count()<<2|(kind&white).Count())
	}
	return signature{uint64(pos.ByRole(board.Pawn) & white), uint64(pos.ByRole(board.Pawn)), pieces}
}
