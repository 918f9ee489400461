// Package replay plays a tournament's games again at random.
package replay

import (
	"context"
	"math"
	"math/rand/v2"
	"sync"
	"sync/atomic"

	"chesslab/stats/elo"
)

// Entrant is a player, apart from their games.
type Entrant struct {
	Points     float64 // if every game is lost
	SurpriseAt int     // the half points, from games alone, that make a surprise
}

// Event is a field and its pairings.
type Event struct {
	Entrants  []Entrant
	Win, Draw float64 // points over a loss
	games     []game
}

// game is won by first if a uniform 32-bit number is under win, and lost from loss up.
type game struct {
	first, second int32
	win, loss     int64
}

// AddGame adds a game in which the first player has the expected score.
func (e *Event) AddGame(first, second int, expected, evenDraws float64) {
	win, draw := elo.Chances(expected, evenDraws)
	e.games = append(e.games, game{int32(first), int32(second), int64(win * (1 << 32)), int64((win + draw) * (1 << 32))})
}

// Outcome holds shares of the trials.
type Outcome struct {
	First     []float64 // for each entrant
	Surprises []float64 // for each number of surprises, up to the most seen
}

// wholePlace is a first place as a whole number, so that shares add up the same
// in any order. It divides evenly among up to 22 players.
const wholePlace = 232_792_560

// gamesPerBlock is the work between two looks at the context.
const gamesPerBlock = 1 << 20

// Run plays the event. Trials come in blocks with their own generators, so the
// outcome depends on the seed alone.
func (e *Event) Run(ctx context.Context, trials int, seed uint64, threads int, progress func(done, total int)) (Outcome, error) {
	blockSize := int64(max(1, gamesPerBlock/(len(e.games)+len(e.Entrants))))
	workers := make([]*worker, threads)
	var claimed, done atomic.Int64
	var running sync.WaitGroup
	for i := range workers {
		n := len(e.Entrants)
		w := &worker{Event: e, results: make([]uint64, n), first: make([]int64, n), surprises: make([]int64, n+1)}
		workers[i] = w
		running.Go(func() {
			for ctx.Err() == nil {
				start := claimed.Add(blockSize) - blockSize
				count := min(blockSize, int64(trials)-start)
				if count <= 0 {
					return
				}
				random := rand.NewPCG(seed, uint64(start)*0x9e3779b97f4a7c15+1)
				for range count {
					w.play(random)
					w.judge()
				}
				progress(int(done.Add(count)), trials)
			}
		})
	}
	running.Wait()
	return Outcome{
		First:     shares(workers, func(w *worker) []int64 { return w.first }, wholePlace*float64(trials)),
		Surprises: trimZeros(shares(workers, func(w *worker) []int64 { return w.surprises }, float64(trials))),
	}, ctx.Err()
}

func shares(workers []*worker, counts func(*worker) []int64, whole float64) []float64 {
	result := make([]float64, len(counts(workers[0])))
	for i := range result {
		var sum int64
		for _, w := range workers {
			sum += counts(w)[i]
		}
		result[i] = float64(sum) / whole
	}
	return result
}

func trimZeros(values []float64) []float64 {
	for len(values) > 1 && values[len(values)-1] == 0 {
		values = values[:len(values)-1]
	}
	return values
}

type worker struct {
	*Event
	results          []uint64 // wins in the high half, draws in the low
	leaders          []int
	first, surprises []int64
}

func (w *worker) play(random *rand.PCG) {
	const win, draw = 1 << 32, 1
	gains := [4]uint64{0, draw, win}
	results := w.results
	clear(results)
	for _, g := range w.games {
		roll := int64(random.Uint64() >> 32)
		// The sign bits count the half points, with no branch to mispredict.
		halves := uint64(roll-g.win)>>63 + uint64(roll-g.loss)>>63
		results[g.first] += gains[halves&3]
		results[g.second] += gains[(2-halves)&3]
	}
}

func (w *worker) judge() {
	const samePoints = 1e-9
	best, surprises := math.Inf(-1), 0
	for i, result := range w.results {
		wins, draws := int(result>>32), int(uint32(result))
		if 2*wins+draws >= w.Entrants[i].SurpriseAt {
			surprises++
		}
		points := w.Entrants[i].Points + w.Win*float64(wins) + w.Draw*float64(draws)
		if points > best+samePoints {
			best, w.leaders = points, w.leaders[:0]
		}
		if points > best-samePoints {
			w.leaders = append(w.leaders, i)
		}
	}
	w.surprises[surprises]++
	for _, leader := range w.leaders {
		w.first[leader] += wholePlace / int64(len(w.leaders))
	}
}
