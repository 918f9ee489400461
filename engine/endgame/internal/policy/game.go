package policy

import (
	"context"
	"slices"

	"chesslab/engine/board"
	"chesslab/engine/endgame/internal/horizon"
	"chesslab/engine/endgame/internal/plan"
	"chesslab/engine/endgame/internal/slice"
	"chesslab/engine/search"
)

const (
	// A move's search costs one part in searchPart of solving its slice, or leastNodes. More plays better lines, and fewer.
	searchPart, leastNodes = 20, 600
	// longestStay is the most plies in one slice. More lets a line manoeuvre, and wander.
	longestStay = 20
	// tolerance is how much worse than its goal a line may look. More follows sacrifices, and lost causes.
	tolerance = 150
	// leavingPrice is what a defender gives to stay out of new slices. More keeps a hold small, and its play passive.
	leavingPrice = 200
	// noise is the most that chance adds to a move's score, for each idle round and one more. More tries other moves, and worse ones.
	noise = 20
)

// A game is one round's play on one line.
type game struct {
	*player
	reader
	rival reader // of the opposite claim
	ctx   context.Context
	rules *rules
	line  line
	idle  int
	// floor is the prover's score below which the line is given up.
	floor search.Score
	// mates is set if the prover's last search saw a mate.
	mates bool
	cost  plan.Cost
}

// An outcome is what a ply does to a line.
type outcome uint8

const (
	goesOn outcome = iota
	ends
	fails
)

func (g *game) run(goals []goal) {
	// 1. Back up past what the tables now show, or to anywhere if they show nothing new.
	n := len(g.line)
	for n > 0 && (g.shows(&g.line[n-1]) || n > 1 && g.line[n-1].pos.Turn() == g.Prover && g.refutes(&g.line[n-1])) {
		n--
	}
	if n == len(g.line) {
		n = g.random.IntN(n + 1)
	}
	g.line = g.line[:n]

	// 2. Start again if nothing is left, or if the line's goal is decided.
	i := slices.IndexFunc(goals, func(goal goal) bool { return n > 0 && goal.pos == g.line[0].pos })
	if i < 0 {
		i = g.draw(goals)
		g.line = start(&g.Claim, goals[i].pos)
	}
	enough := [2]search.Score{2 * evenScore, 0}[g.Prover]
	g.floor, g.mates = min(goals[i].score.For(g.Prover), enough)-tolerance, goals[i].score.Decisive()

	// 3. Play on. If the prover loses its way, the slice in which it did is not wanted.
	result := goesOn
	for stay := 0; len(g.line) > 0 && result == goesOn && stay < longestStay && g.ctx.Err() == nil; stay++ {
		if g.line.entry() == len(g.line)-1 {
			g.held, g.rival.held, stay = g.held[:0], g.rival.held[:0], 0
		}
		if g.cost += plyCost; g.last().pos.Turn() == g.Prover {
			result = g.prove()
		} else {
			result = g.resist()
		}
	}
	if result == fails {
		g.line = g.line[:g.line.entry()]
	}
}

func (g *game) last() *ply { return &g.line[len(g.line)-1] }

// draw picks a goal by its share of the work.
func (g *game) draw(goals []goal) int {
	for {
		if i := g.random.IntN(len(goals)); g.random.Float64() < share(goals[i].chance) {
			return i
		}
	}
}

// prove makes the prover's move. One that the tables show ends the line, since a proof needs only one route.
func (g *game) prove() outcome {
	p := g.last()
	if horizon.IsClear(&p.spot) {
		return ends
	}
	var moves []board.Move
	var bonuses []search.Score
	lost := false
	for _, move := range g.movesOf(&p.pos) {
		next, fits := p.play(&g.Claim, move)
		switch {
		case !fits || !g.rules.keepsHome(&next.spot):
		case g.shows(&next):
			if g.move(move) == goesOn && !g.last().sharesSlice(&g.line[len(g.line)-2]) {
				g.line = g.line[:len(g.line)-1] // that slice lacks nothing
			}
			return ends
		case g.rival.Plan != nil && next.frozen() == 0 && !next.spot.Slice.Thawed && g.rival.lookUp(&next.spot):
			lost = true
		default:
			moves, bonuses = append(moves, move), append(bonuses, g.bonus(move, &next))
		}
	}
	if lost && len(moves) == 0 {
		return fails
	} else if len(moves) == 0 {
		return g.ending()
	}
	move, score := g.choose(moves, bonuses)
	if g.mates = score.Decisive(); score < g.floor {
		return fails
	}
	return g.move(move)
}

// bonus adds chance to a move of the prover's, and keeps a defender to the slices that the plan has.
func (g *game) bonus(move board.Move, next *ply) (bonus search.Score) {
	if !g.mates { // or chance would outweigh the distance
		bonus = g.chance()
	}
	if p := g.last(); g.Prover == board.Black && !p.pos.IsCapture(move) && !next.hasRow(g.Plan) && (!p.sharesSlice(next) || p.hasRow(g.Plan)) {
		bonus -= leavingPrice
	}
	return bonus
}

// resist makes a move of the opponent's that the tables do not refute.
func (g *game) resist() outcome {
	p := g.last()
	s, all := &p.spot.Slice, g.movesOf(&p.pos)
	_, solved := g.Find(*s)
	switch {
	case len(all) == 0:
		return g.ending()
	case s.Hopeless() || s.Queen != 0 && s.Wild == 0 && !solved: // most promotions are clear at once
		return ends
	case s.Wild != 0 && (!p.pos.InCheck() || slices.ContainsFunc(all, func(m board.Move) bool { return s.Wild.Has(m.From) })):
		return g.thaw(s.Wild) // a wild piece that may be able to move has to be a real one
	}
	var moves, exits []board.Move
	var bonuses []search.Score
	for _, move := range all {
		if next, _ := p.play(&g.Claim, move); !g.refutes(&next) && !g.line.repeats(&next.pos) {
			if moves, bonuses = append(moves, move), append(bonuses, g.chance()); next.pos.HalfmoveClock() == 0 {
				exits = append(exits, move)
			}
		}
	}
	switch {
	case len(moves) == 0:
		return ends
	case solved && len(exits) > 0 && g.random.IntN(2) == 0:
		// A slice cannot be shown before those that it leads to, however poor the moves into them.
		return g.move(exits[g.random.IntN(len(exits))])
	}
	move, _ := g.choose(moves, bonuses)
	return g.move(move)
}

func (g *game) chance() search.Score { return search.Score(g.random.IntN(1 + noise*(1+g.idle))) }

func (g *game) move(move board.Move) outcome {
	if p := g.last(); p.spot.Slice.Queen.Has(move.From) && !p.pos.IsCapture(move) && g.thaw(move.From.Bitboard()) == fails {
		return fails
	}
	next, fits := g.last().play(&g.Claim, move)
	if !fits {
		return fails
	}
	g.line = append(g.line, next)
	return goesOn
}

func (g *game) thaw(squares board.Bitboard) outcome {
	if !g.line.thaw(&g.Claim, squares) {
		return fails
	}
	return goesOn
}

// ending is the outcome of a position without moves.
func (g *game) ending() outcome {
	pos := &g.last().pos
	if whiteWins := pos.Turn() == board.Black && pos.Status() == board.Checkmate; whiteWins == (g.Prover == board.White) {
		return ends
	}
	return fails
}

// choose returns the best of some moves, and the mover's score.
func (g *game) choose(moves []board.Move, bonuses []search.Score) (board.Move, search.Score) {
	req := search.Request{Moves: moves, Bonus: bonuses}
	if g.Limits != (slice.Limits{}) {
		req.Allow = g.Limits.Allow
	}
	for _, p := range g.line[g.line.entry():] {
		req.Game = append(req.Game, p.pos)
	}
	// A larger slice is confined to about the size of one with two pieces.
	s := g.last().spot.Slice
	clear(s.Pieces[2:])
	req.Nodes = max(search.Nodes(plan.CostOf(&s, &g.Limits)/searchPart/nodeCost), leastNodes)
	found := g.searcher.Search(g.ctx, req)
	g.cost += plan.Cost(found.Nodes) * nodeCost
	return found.Lines[0].Moves[0], found.Lines[0].Score
}
