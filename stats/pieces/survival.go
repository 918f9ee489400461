package pieces

import (
	"context"
	"fmt"
	"math"
	"slices"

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
// weighted row.

const (
	maxStages = 8
	// winsPerStage is about how many wins of the rarer kind a stage should hold.
	winsPerStage = 50
	// survivalCovariates is the rating gap and the five pieces.
	survivalCovariates = 1 + materialCounts
)

// A spell is a run of moves of one game, within one stage and with the same material.
type spell struct {
	features
	gap    int16
	moves  uint16
	stage  uint8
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
	var spells []spell
	for _, one := range sample {
		spells = appendSpells(spells, a.games.game(one.game), one.history, stages)
	}
	design := survivalDesign(spells, stages)
	fit, err := a.solve(ctx, design, len(sample))
	if err != nil {
		return Fit{}, err
	}
	perSide := len(design.Terms) / 2
	terms := termsOf(fit, design.Terms, func(column int) int {
		if column%perSide >= survivalCovariates {
			return -1
		}
		return column/perSide*perSide + 1
	})
	hazards := make([]Hazard, len(stages))
	for stage, from := range stages {
		white := math.Exp(elo.Scale * fit.Coefficients[survivalCovariates+stage])
		black := math.Exp(elo.Scale * fit.Coefficients[perSide+survivalCovariates+stage])
		hazards[stage] = Hazard{FromMove: from + 1, White: white / (1 + white + black), Black: black / (1 + white + black)}
	}
	return Fit{N: len(sample), Terms: terms, Hazards: hazards}, nil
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
		next := spell{changes[0], g.ratings[board.White] - g.ratings[board.Black], uint16(until - move), uint8(stage), undecided}
		if until == end {
			next.result = g.result
		}
		spells, move = append(spells, next), until
	}
	return spells
}

// survivalDesign has two rows a spell, one for each side, with separate terms.
func survivalDesign(spells []spell, stages []int) logit.Design {
	var terms []string
	for _, side := range []string{"white", "black"} {
		terms = append(terms, side+":elo")
		for _, piece := range countNames[:materialCounts] {
			terms = append(terms, side+":"+piece)
		}
		for _, from := range stages {
			terms = append(terms, fmt.Sprintf("%s:move@%d", side, from+1))
		}
	}
	return logit.Design{Terms: terms, Rows: 2 * len(spells), Fill: func(i int, row *logit.Row) {
		s, side := &spells[i/2], board.Color(i%2)
		row.Weight = float64(s.moves)
		switch s.result {
		case winFor(side):
			row.Y = 1 / row.Weight
		case winFor(side.Other()):
			row.Weight--
		}
		first, lead := int(side)*len(terms)/2, elo.Scale*float64(1-2*int(side))
		row.Set(first, lead*float64(s.gap))
		for piece := range materialCounts {
			row.Set(first+1+piece, lead*float64(s.difference(piece)))
		}
		row.Set(first+survivalCovariates+int(s.stage), elo.Scale)
	}}
}
