package pieces

import (
	"context"
	"fmt"
	"math"
	"slices"
	"strings"

	"chesslab/engine/board"
	"chesslab/stats/elo"
	"chesslab/stats/logit"
)

// The survival model is a multinomial logit in discrete time. Each move (a ply
// by each side) ends in a win for White, a win for Black, or neither:
//
//	log(P(side wins) / P(neither)) = k (baseline[side][stage] + β[side]·x)
//
// where k = ln(10)/400, and x is that side's lead in rating and material before
// the move. As Begg and Gray showed, each side's coefficients can be fitted by a
// binary logit of its wins against "neither". Moves with the same x are one
// case.

const (
	maxStages = 8
	// winsPerStage is about how many wins of the rarer kind a stage should hold.
	winsPerStage = 50
	// survivalCovariates is the rating gap and the five pieces.
	survivalCovariates = 1 + materialCounts
)

// A spell is a run of moves of one game, within one stage and with the same material.
type spell struct {
	key    features // the material, with the stage in place of the ply
	gap    int16
	moves  uint16
	result result // of its last move; undecided if the game went on
}

// lastMove is the index, from 0, of the move in which a game ended.
func lastMove(g *game) int { return (int(g.plies)+1)/2 - 1 }

func winFor(side board.Color) result {
	return [...]result{board.White: whiteWon, board.Black: blackWon}[side]
}

// fitSurvival fits the model to the sampled games that pass.
func (a *analysis) fitSurvival(ctx context.Context) (Fit, error) {
	// A game that ended before this move would have been filtered out, so none is at risk until then.
	firstMove := a.MinPlies / 2
	sample := slices.DeleteFunc(slices.Clone(a.games.sample), func(one sampled) bool {
		return a.verdict(one.game) != used || lastMove(a.games.game(one.game)) < firstMove
	})
	stages := a.games.stages(sample, firstMove)
	most := len(sample) * len(stages)
	for _, one := range sample {
		most += len(one.history)
	}
	spells := make([]spell, 0, most)
	for _, one := range sample {
		spells = appendSpells(spells, a.games.game(one.game), one.history, stages)
	}
	a.assign(len(spells), func(i int) features { return spells[i].key })
	result := Fit{N: len(sample)}
	var baselines [2][]float64
	for _, side := range []board.Color{board.White, board.Black} {
		design, _ := a.design(survivalFormula(side, stages), func(i int) (logit.Case, bool) { return spells[i].asCase(side), true })
		fit, err := a.solve(ctx, design, len(sample))
		if err != nil {
			return Fit{}, err
		}
		result.Terms = append(result.Terms, termsOf(fit, design.Terms, func(column int) int {
			if column >= survivalCovariates {
				return -1
			}
			return eloTerm + 1
		})...)
		baselines[side] = fit.Coefficients[survivalCovariates:]
	}
	for stage, from := range stages {
		white, black := math.Exp(elo.Scale*baselines[board.White][stage]), math.Exp(elo.Scale*baselines[board.Black][stage])
		all := 1 + white + black
		result.Hazards = append(result.Hazards, Hazard{FromMove: from + 1, White: white / all, Black: black / all})
	}
	return result, nil
}

// stages returns the first moves of stages that hold about equally many wins.
func (g *Games) stages(sample []sampled, firstMove int) []int {
	ends := new(histogram)
	var results [undecided]int
	for _, one := range sample {
		game := g.game(one.game)
		if results[game.result]++; game.result != drawn {
			ends.add(lastMove(game))
		}
	}
	stages := []int{firstMove}
	count := min(min(results[whiteWon], results[blackWon])/winsPerStage, maxStages)
	for i := 1; i < count; i++ {
		if from := ends.quantile(float64(i)/float64(count)) + 1; from <= ends.quantile(1) {
			stages = append(stages, from)
		}
	}
	return slices.Compact(stages)
}

// appendSpells cuts a game wherever its material or its stage changes.
func appendSpells(spells []spell, g *game, changes history, stages []int) []spell {
	end, stage := lastMove(g)+1, 0
	for move := stages[0]; move < end; {
		for len(changes) > 1 && changes[1].ply() <= 2*move {
			changes = changes[1:]
		}
		for stage+1 < len(stages) && stages[stage+1] <= move {
			stage++
		}
		until := end
		if len(changes) > 1 {
			until = min(until, (changes[1].ply()+1)/2)
		}
		if stage+1 < len(stages) {
			until = min(until, stages[stage+1])
		}
		next := spell{
			key: changes[0]&materialMask | plyField(stage), gap: g.ratings[board.White] - g.ratings[board.Black],
			moves: uint16(until - move), result: undecided,
		}
		if until == end {
			next.result = g.result
		}
		spells, move = append(spells, next), until
	}
	return spells
}

// asCase counts the spell's moves in which a side won, and those in which neither did.
func (s *spell) asCase(side board.Color) logit.Case {
	c := logit.Case{X: s.gap * leadSign(side), HalvesLost: 2 * s.moves}
	switch s.result {
	case winFor(side):
		c.HalvesWon, c.HalvesLost = 2, c.HalvesLost-2
	case winFor(side.Other()):
		c.HalvesLost -= 2
	}
	return c
}

// leadSign turns White's lead into a side's own.
func leadSign(side board.Color) int16 { return 1 - 2*int16(side) }

// survivalFormula has one side's terms, such as "black:rook" and "black:move@12".
func survivalFormula(side board.Color, stages []int) formula {
	prefix := strings.ToLower(side.String()) + ":"
	terms := []string{prefix + "elo"}
	for _, piece := range countNames[:materialCounts] {
		terms = append(terms, prefix+piece)
	}
	for _, from := range stages {
		terms = append(terms, fmt.Sprintf("%smove@%d", prefix, from+1))
	}
	return formula{terms, func(key features, row *logit.Row) {
		for piece := range materialCounts {
			row.Set(eloTerm+1+piece, elo.Scale*float64(int(leadSign(side))*key.difference(piece)))
		}
		row.Set(survivalCovariates+key.ply(), elo.Scale)
	}}
}
