package study

import (
	"context"
	"errors"
	"math"
	"time"

	"chesslab/engine/board"
	"chesslab/engine/endgame"
	"chesslab/engine/internal/choice"
	"chesslab/engine/internal/search"
)

// Defence is how a [Player] resists when it cannot win.
type Defence uint8

// The defences.
const (
	Longest   Defence = iota // put the end off as long as possible
	Trickiest                // leave the opponent the fewest good moves
)

// String returns "longest" or "trickiest".
func (d Defence) String() string { return [...]string{"longest", "trickiest"}[d] }

// Player plays from the tables, and with a small search where they do not reach.
type Player struct {
	Solver  *endgame.Solver
	Defence Defence
	// Patience is how long the solver may work on one position. Zero means ten seconds.
	Patience time.Duration
	// Progress, if set, is handed to the solver.
	Progress func(endgame.Progress)
}

// Choice is a move to play.
type Choice struct {
	Move board.Move
	// Unproven is set if the move is the search's opinion, not a finding of the solver.
	Unproven bool
}

// searchNodes is a tenth of a second or so. A count, unlike a time, makes play repeatable.
const searchNodes = 150_000

// Consider analyses a position as far as the player's patience lasts. Out of scope, all is unknown.
func (p Player) Consider(ctx context.Context, position board.Position) (endgame.Analysis, error) {
	if endgame.InScope(position) != nil {
		return endgame.Analysis{Position: position}, nil
	}
	ctx, cancel := p.patiently(ctx)
	defer cancel()
	strategy := choice.Strategy(position)
	return p.Solver.Analyse(ctx, position, endgame.Request{Moves: true, Strategy: [2]endgame.Strategy{strategy, strategy}, Progress: p.Progress})
}

func (p Player) patiently(ctx context.Context) (context.Context, context.CancelFunc) {
	if p.Patience == 0 {
		p.Patience = 10 * time.Second
	}
	return within(ctx, p.Patience)
}

// Choose picks a move in the last position of a game, given what [Player.Consider] found there.
func (p Player) Choose(ctx context.Context, game []board.Position, a endgame.Analysis) (Choice, error) {
	if a.Position.Status() != board.Ongoing {
		return Choice{}, errors.New("the game is over")
	}
	candidates := choice.SoundMoves(a)
	winner, won := a.Result.Winner()
	if p.Defence == Trickiest && a.Result.Decided() && (!won || winner != a.Position.Turn()) {
		if move, found := p.trickiest(ctx, a, candidates); found {
			return Choice{Move: move}, nil
		}
	}
	if move, found := choice.TableMove(a); found {
		return Choice{Move: move}, nil
	}
	// Among moves that all draw, the search keeps the play sensible.
	found := search.Best(ctx, game, search.Limits{Nodes: searchNodes, Moves: candidates})
	chosen, _ := Find(a, found.Move)
	return Choice{Move: found.Move, Unproven: a.Result != endgame.Draw || chosen.Result != endgame.Draw}, nil
}

// trickiest returns the candidate that leaves the fewest replies which keep the result, of
// those that leave any that do not. Earlier candidates win ties.
func (p Player) trickiest(ctx context.Context, a endgame.Analysis, candidates []board.Move) (board.Move, bool) {
	var positions []board.Position
	replies := make([]int, len(candidates))
	for i, move := range candidates {
		after := a.Position.Play(move)
		for _, reply := range after.LegalMoves() {
			positions = append(positions, after.Play(reply))
			replies[i]++
		}
	}
	ctx, cancel := p.patiently(ctx)
	defer cancel()
	values, _, err := p.Solver.Verdicts(ctx, positions, endgame.Request{})
	if err != nil {
		return board.Move{}, false
	}
	var trickiest board.Move
	fewest := math.MaxInt
	for i, move := range candidates {
		good := 0
		for _, value := range values[:replies[i]] {
			if !Drops(a.Result, value.Result, a.Position.Turn().Other()) {
				good++
			}
		}
		if values = values[replies[i]:]; good < replies[i] && good < fewest {
			trickiest, fewest = move, good
		}
	}
	return trickiest, fewest < math.MaxInt
}

// Ending says how a game has ended, as in "stalemate", or returns "" if it goes on.
func Ending(game []board.Position) string {
	last := game[len(game)-1]
	repeats := 0
	for _, earlier := range game {
		if earlier.Key() == last.Key() {
			repeats++
		}
	}
	switch {
	case last.Status() == board.Checkmate:
		return "checkmate"
	case last.Status() == board.Stalemate:
		return "stalemate"
	case last.InsufficientMaterial():
		return "insufficient material"
	case repeats >= 3:
		return "threefold repetition"
	case last.HalfmoveClock() >= fiftyMoves:
		return "the 50-move rule"
	}
	return ""
}
