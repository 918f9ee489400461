package endgame

import (
	"cmp"
	"math/rand/v2"
	"slices"
	"time"

	"chesslab/engine/board"
	"chesslab/engine/endgame/internal/plan"
	"chesslab/engine/endgame/internal/slice"
)

// A scout finds the slices that a ladder's open targets depend on. It plays
// random games from them, of moves that neither bound has decided: only there can
// a wider plan change the answer.
type scout struct {
	ladder *ladder
	random *rand.Rand
	leads  []lead
	index  map[slice.Slice]int
	// camps holds the latest position seen in each slice. Half the games start
	// there, since few get from a target to the end of a long win.
	camps  []*view
	campOf map[slice.Slice]int
}

// A lead is a slice with the number of games that have run into it.
type lead struct {
	slice slice.Slice
	games int
	cost  plan.Cost
}

const (
	// probeCost is that of looking one position up in both bounds.
	probeCost = plan.Cost(3 * time.Microsecond)
	// The games of a round take about one part in scoutShare of its work.
	scoutShare  = 8
	fewestGames = 8
	longestGame = 120
	// lostGames in a row that find nothing new end the search.
	lostGames = 400
)

func newScout(l *ladder) scout { return scout{ladder: l, random: rand.New(rand.NewPCG(1, 1))} }

// demands lists the slices most worth opening for about the given work.
func (s *scout) demands(work plan.Cost) (demands []slice.Slice) {
	l := s.ladder
	s.leads, s.index, s.camps, s.campOf = nil, map[slice.Slice]int{}, nil, map[slice.Slice]int{}
	open, until := l.open(), l.spent+work/scoutShare
	for games := 0; l.halted == NotStopped && (games < fewestGames || l.spent < until || len(s.leads) == 0 && games < lostGames); games++ {
		l.note(l.ctx.Err())
		if games%2 == 0 || len(s.camps) == 0 {
			s.play(open[games/2%len(open)].view)
		} else {
			s.play(s.camps[s.random.IntN(len(s.camps))])
		}
	}
	slices.SortStableFunc(s.leads, func(a, b lead) int {
		return cmp.Compare(float64(b.games)/float64(b.cost), float64(a.games)/float64(a.cost))
	})
	for _, lead := range s.leads {
		if work -= lead.cost; work < 0 && len(demands) > 0 {
			break
		}
		demands = append(demands, lead.slice)
	}
	return demands
}

// play plays one game, until it leaves both plans.
func (s *scout) play(v *view) {
	seen := map[board.Position]bool{}
	s.note(v)
	for range longestGame {
		pos := v.position()
		seen[pos.Key()] = true
		if v = s.pick(pos, seen); v == nil {
			return
		}
		if v.position().HalfmoveClock() == 0 && !s.note(v) {
			return
		}
		s.camp(v)
	}
}

func (s *scout) camp(v *view) {
	spots := v.spotsFor(s.ladder.attacker, board.White)
	if len(spots) == 0 {
		return
	}
	if i, ok := s.campOf[spots[0].Slice]; ok {
		s.camps[i] = v
		return
	}
	s.campOf[spots[0].Slice], s.camps = len(s.camps), append(s.camps, v)
}

// pick returns the position after a random undecided move, or nil.
func (s *scout) pick(pos *board.Position, seen map[board.Position]bool) *view {
	l := s.ladder
	moves := pos.LegalMoves()
	s.random.Shuffle(len(moves), func(i, j int) { moves[i], moves[j] = moves[j], moves[i] })
	for _, move := range moves {
		after := pos.Play(move)
		if seen[after.Key()] || !l.limits[board.White].Allow(pos, move) {
			continue
		}
		l.spent += probeCost
		if v := viewOf(after); !s.shown(v) {
			return v
		}
	}
	return nil
}

// shown reports whether either plan shows its own claim. One that leaves nothing out
// shows the opposite too, but that is of no use to the other plan until it is opened there.
func (s *scout) shown(v *view) bool {
	l := s.ladder
	var obvious knowledge
	if obvious.addObvious(v.position()); obvious.settles(l.attacker, Proven) {
		return true
	}
	for _, b := range l.bounds {
		if b.proof == nil {
			continue
		}
		var k knowledge
		if b.proof.read(&k, v, l.table); k.basis(claim{l.attacker, b.proof.Prover == board.White}) != unshown {
			return true
		}
	}
	return false
}

// note counts a game's arrival in a slice, and reports whether either plan can guide it on.
func (s *scout) note(v *view) (guided bool) {
	l := s.ladder
	var last slice.Slice
	for prover, b := range l.bounds {
		spots := v.spotsFor(l.attacker, board.Color(prover))
		if len(spots) == 0 || b.proof == nil {
			continue
		}
		wanted := plan.Demand(spots[0].Slice)
		_, planned := b.proof.Find(wanted)
		guided = guided || planned
		if l.demanded[wanted] || wanted == last && prover > 0 {
			continue
		}
		last = wanted
		i, ok := s.index[wanted]
		if !ok {
			i, s.index[wanted] = len(s.leads), len(s.leads)
			s.leads = append(s.leads, lead{slice: wanted, cost: plan.CostOf(&wanted, &b.rules.Limits)})
		}
		s.leads[i].games++
	}
	return guided
}
