package endgame

import (
	"fmt"
	"slices"
	"time"

	"chesslab/engine/board"
	"chesslab/engine/endgame/internal/slice"
)

// A Question says whose wins to look for.
type Question uint8

const (
	// BothSides asks for the result.
	BothSides Question = iota
	// WhiteOnly asks only whether White wins, as FinalGen's "Search for Draw"
	// does. The answer no is BlackOrDraw.
	WhiteOnly
	// BlackOnly asks only whether Black wins.
	BlackOnly
)

// SettledBy reports whether a result answers the question.
func (q Question) SettledBy(r Result) bool {
	return r.Decided() || q == WhiteOnly && r == BlackOrDraw || q == BlackOnly && r == WhiteOrDraw
}

func (q Question) asks(attacker board.Color) bool {
	return q == BothSides || (q == WhiteOnly) == (attacker == board.White)
}

// A Limit confines a man, as Eiko Bleicher's Freezer does. A limit on a piece
// binds all pieces of that colour and kind.
type Limit struct {
	// Man is where the man stands now.
	Man board.Square
	// Squares is where it may go. A pawn may not move at all, whatever this holds.
	Squares board.Bitboard
}

// A Request says what to find out. The zero Request asks for the result alone.
type Request struct {
	Question Question
	// Moves asks for the value of every move.
	Moves bool
	// Metrics are the depths to find, in this order. With Moves, DTZ is always found.
	Metrics []Metric
	// IfCheap are further depths, to be found only where that adds seconds.
	IfCheap []Metric
	Limits  []Limit
	// Measured, if set, is called each time that the moves have a further depth, and is told if that
	// is the last. The tables can be read until it returns.
	Measured func(a Analysis, tables Tables, last bool)
	// Progress, if set, is called about ten times a second, never concurrently.
	Progress func(Progress)
}

// metrics lists the depths that must be found.
func (r *Request) metrics() []Metric {
	if r.Moves && !slices.Contains(r.Metrics, DTZ) {
		// DTZ costs little, and keeps a line going where other metrics cannot be had.
		return append([]Metric{DTZ}, r.Metrics...)
	}
	return r.Metrics
}

// wantsDepths reports whether depths are wanted for themselves, and not just for a line.
func (r *Request) wantsDepths() bool { return len(r.Metrics) > 0 }

func (r *Request) limitsFor(pos *board.Position) (limits slice.Limits, _ error) {
	var allowed slice.Limits
	for _, limit := range r.Limits {
		if limit.Man >= board.NoSquare {
			return limits, fmt.Errorf("a limit names square %d, which is off the board", limit.Man)
		}
		man, ok := pos.PieceAt(limit.Man)
		switch {
		case !ok:
			return limits, fmt.Errorf("a limit names %v, where no man stands", limit.Man)
		case man.Role == board.Pawn:
			limits[man.Color][man.Role] |= limit.Man.Bitboard()
		default:
			allowed[man.Color][man.Role] |= limit.Squares | pos.Pieces(man.Color, man.Role)
			limits[man.Color][man.Role] = ^allowed[man.Color][man.Role]
		}
	}
	return limits, nil
}

// Progress describes work under way. It has no time left, as nobody knows how many more steps a proof will take.
type Progress struct {
	// Task says what the present step is for, such as "does White win?".
	Task string
	// Slices and Elapsed count from the start of the call.
	Slices  int
	Elapsed time.Duration
	// Analysis is the best known so far. The receiver may keep it, but not change it.
	Analysis Analysis
}

// A Stop says why work ended with something still open.
type Stop uint8

const (
	// NotStopped means that all that was asked has been answered.
	NotStopped Stop = iota
	// StoppedByTime means that the context's deadline passed.
	StoppedByTime
	// StoppedByCancel means that the context was cancelled.
	StoppedByCancel
	// StoppedByMemory means that the next step needs more memory than is allowed.
	StoppedByMemory
	// StoppedByDisk means that the tables fit neither in memory nor in the cache.
	StoppedByDisk
	// StoppedByEffort means that the next step would take too long. A far deadline allows it.
	StoppedByEffort
	// StoppedAtHorizon means that the answer lies with more pieces than a table can hold.
	StoppedAtHorizon
)

// String returns "timeout", "cancelled", "memory", "disk", "effort", "horizon" or nothing.
func (s Stop) String() string {
	return [...]string{"", "timeout", "cancelled", "memory", "disk", "effort", "horizon"}[s]
}
