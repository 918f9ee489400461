package policy

import (
	"context"
	"math/rand/v2"
	"time"

	"golang.org/x/sync/errgroup"

	"chesslab/engine/board"
	"chesslab/engine/endgame/internal/plan"
	"chesslab/engine/search"
)

// As measured: what a node of the search costs, and the lookups for one ply of a line.
const nodeCost, plyCost = plan.Cost(800 * time.Nanosecond), plan.Cost(30 * time.Microsecond)

const hashBytes = 1 << 20

// mostLines is how many a round plays. More find more of what a slice lacks before it is solved again, and play more in vain.
const mostLines = 8

// Engines are the searches of one call. Each line has its own, so that what it finds depends on no other, nor on the threads.
type Engines struct {
	threads int
	judge   *search.Searcher
	players []*player
}

type player struct {
	searcher *search.Searcher
	random   *rand.Rand
}

// NewEngines returns engines that use up to some threads.
func NewEngines(threads int) *Engines { return &Engines{threads: threads} }

// estimate is White's score after a search of about the given cost, and what that did cost.
func (e *Engines) estimate(ctx context.Context, pos board.Position, effort plan.Cost) (search.Score, plan.Cost) {
	if e.judge == nil {
		e.judge = search.New(search.Config{Memory: hashBytes})
	}
	found := e.judge.Search(ctx, search.Request{Game: []board.Position{pos}, Nodes: search.Nodes(effort/nodeCost) + 1})
	if len(found.Lines) == 0 {
		return 0, 0
	}
	return found.Lines[0].Score.For(pos.Turn()), plan.Cost(found.Nodes) * nodeCost
}

// play takes an attempt's lines further, side by side, and returns the cost.
func (e *Engines) play(ctx context.Context, proofs Proofs, a *attempt) (cost plan.Cost) {
	for i := len(e.players); i < len(a.lines); i++ {
		e.players = append(e.players, &player{search.New(search.Config{Memory: hashBytes}), rand.New(rand.NewPCG(1, uint64(i)))})
	}
	games, rules := make([]game, len(a.lines)), a.rules(a.rungs[0].squares)
	rival, _ := proofs.Plan(a.attacker, a.prover.Other())
	var group errgroup.Group
	group.SetLimit(e.threads)
	for i := range games {
		games[i] = game{player: e.players[i], ctx: ctx, rules: &rules, line: a.lines[i], idle: a.idle}
		games[i].reader, games[i].rival = reader{Plan: a.plan, proofs: proofs}, reader{Plan: rival, proofs: proofs}
		group.Go(func() error {
			games[i].run(a.goals)
			return nil
		})
	}
	_ = group.Wait() // no game fails
	for i := range games {
		a.lines[i], cost = games[i].line, cost+games[i].cost
	}
	return cost
}
