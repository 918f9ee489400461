// Package guide is a small alpha-beta search that guesses which moves a proof will
// need. Nothing that it finds is believed: a bad guess costs only time.
//
// It is no player. It cares only whether White wins, and takes what tables have shown as final.
package guide

import (
	"math"
	"slices"

	"chesslab/engine/board"
	"chesslab/engine/endgame/internal/slice"
)

// A Score is White's chance of winning, in hundredths of a pawn.
type Score int32

const (
	// Shown is for a win that is certain, and its negative for a position that White certainly does not win.
	Shown Score = 10_000
	// Drawn is for a repetition. It is below level, so that White plays on.
	Drawn Score = -100

	certain  = Shown - 2*maxPly
	infinite = 2 * Shown
)

// For is the score as a side sees it. It is its own inverse.
func (s Score) For(side board.Color) Score { return s * (1 - 2*Score(side)) }

// Nodes counts the positions that a search visits.
type Nodes int

// An Oracle says whether White wins a position, if it knows.
type Oracle func(*board.Position) (wins, known bool)

// A Guide searches positions, and remembers what it finds for the next search.
type Guide struct {
	// Visited counts the nodes of all searches.
	Visited Nodes

	oracle  Oracle
	limits  *slice.Limits // nil if there are none
	memory  memory
	history [2][64][64]int32
	killers [maxPly]board.Move
	line    [maxPly]board.Position
	// path holds the hashes of the game so far, and then of the line being searched.
	path  []uint64
	moves []board.Move
	order []int32
	stop  Nodes
}

// New returns a guide that asks an oracle about every position, and remembers a few thousand.
func New(limits *slice.Limits, oracle Oracle) *Guide {
	g := &Guide{oracle: oracle, memory: make(memory, 1<<11)}
	if *limits != (slice.Limits{}) {
		g.limits = limits
	}
	return g
}

// Grow makes room for more positions.
func (g *Guide) Grow(notes int) {
	if notes/2 >= 2*len(g.memory) {
		g.memory = g.memory.grown(notes / 2 / len(g.memory))
	}
}

// A Candidate is a move, with what the caller thinks of it apart from its score.
type Candidate struct {
	Move  board.Move
	Bonus Score // for the mover
}

// Choose returns the best of some moves and its score, without the bonus, after a
// search of about the given effort. A return to a position of game is a draw. It
// changes the order of the candidates, of which there must be one.
func (g *Guide) Choose(pos *board.Position, candidates []Candidate, game []board.Position, effort Nodes) (board.Move, Score) {
	g.path = g.path[:0]
	for i := range game {
		g.path = append(g.path, hashOf(&game[i]))
	}
	hash := hashOf(pos)
	g.path = append(g.path, hash)
	recalled := g.memory.find(hash)
	if i := slices.IndexFunc(candidates, func(c Candidate) bool { return c.Move == recalled.move }); i > 0 {
		promote(candidates, i)
	}

	start := g.Visited
	g.stop = math.MaxInt
	score, _ := g.searchRoot(pos, candidates, 1, 0)
	for depth := 2; depth < maxDepth && 2*(g.Visited-start) <= effort && max(score, -score) <= certain; depth++ {
		g.stop = start + 3*effort/2
		deeper, ok := g.searchRoot(pos, candidates, depth, score)
		if !ok && deeper != -infinite {
			// The favourite has failed, so it is worth finding out what else there is.
			g.stop += 2 * effort
			deeper, ok = g.searchRoot(pos, candidates, depth, score)
		}
		if ok {
			score = deeper
		}
	}
	return candidates[0].Move, score.For(pos.Turn())
}

func promote(candidates []Candidate, i int) {
	best := candidates[i]
	copy(candidates[1:i+1], candidates[:i])
	candidates[0] = best
}

// window is how far a score may move from one depth to the next without a second search.
const window = 60

// searchRoot moves the best candidate to the front. It fails if it was stopped before it had one as good as the last.
func (g *Guide) searchRoot(pos *board.Position, candidates []Candidate, depth int, last Score) (Score, bool) {
	best, score := -infinite, -infinite
	for i := range candidates {
		c := candidates[i]
		after := g.play(pos, c.Move, 0)
		var got Score
		if i == 0 {
			if got = -g.search(after, depth-1, 1, -last-window, -last+window); max(got-last, last-got) >= window {
				got = -g.search(after, depth-1, 1, -infinite, infinite)
			}
		} else {
			needed := best - c.Bonus
			got = -g.search(after, depth-1-reduction(depth, i)/2, 1, -needed-1, -needed)
			if got > needed {
				got = -g.search(after, depth-1, 1, -infinite, -needed)
			}
		}
		if g.stopped() {
			return score, score > last-window
		}
		if got+c.Bonus > best {
			best, score = got+c.Bonus, got
			promote(candidates, i)
		}
	}
	return score, true
}

func (g *Guide) stopped() bool { return g.Visited > g.stop }
