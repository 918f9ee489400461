package crosstable

import (
	"cmp"
	"context"
	"math"
	"slices"
	"sort"

	"chesslab/stats/crosstable/internal/replay"
	"chesslab/stats/elo"
)

// SurpriseChance is the chance at or under which a score counts as a surprise.
const SurpriseChance = 0.05

// Luck is what chance alone does to an event: its games are played again and
// again, on the same pairings, as if every rating were right. Byes and forfeits
// stay as they were. An unrated player plays at their joint rating.
type Luck struct {
	Trials  int
	Players []Chances // one for each of the section's Players

	Surprises         int       // players whose AtLeast is 5% or less
	ExpectedSurprises float64   // by chance alone
	SurpriseCounts    []float64 // the share of trials with 0, 1, 2, ... surprises
	AsManySurprises   float64   // the share of trials with Surprises or more
}

// Chances is one player's part of [Luck].
type Chances struct {
	// AtLeast is the chance of scoring as well in the games played. It is computed,
	// not sampled, and NaN for a player with no rating or no games.
	AtLeast float64
	// InField is how many players of this field score as improbably well, on
	// average, by chance alone.
	InField float64
	// First is the share of trials won; a shared first place is divided.
	First float64
}

// WithLuck returns a copy of the analysis with a simulation of the event, and
// with the joint ratings that it needs. The result depends on Options.Seed and not
// on the number of cores. Progress is as for [Analysis.WithJoint].
func (a *Analysis) WithLuck(ctx context.Context, progress func(Progress)) (*Analysis, error) {
	fitted, err := a.WithJoint(ctx, progress)
	if err != nil {
		return nil, err
	}
	s := a.Section
	strength, evenDraws := fitted.strengths()
	luck := &Luck{Trials: a.Options.Trials, Players: make([]Chances, len(s.Players))}
	event := replay.Event{
		Entrants: make([]replay.Entrant, len(s.Players)),
		Win:      s.Scoring.Win - s.Scoring.Loss, Draw: s.Scoring.Draw - s.Scoring.Loss,
	}
	var tails [][]float64
	for i, p := range s.Players {
		var opponents []elo.Rating
		entrant, score := replay.Entrant{Points: p.Points, SurpriseAt: math.MaxInt}, 0.0
		for _, g := range p.Games {
			if g.counts() {
				opponents, score = append(opponents, strength[g.Opponent]), score+g.Score
				entrant.Points += s.Scoring.Loss - g.Points
			}
		}
		luck.Players[i].AtLeast = none
		if p.Rated() && len(opponents) > 0 {
			tail := elo.ScoreTail(strength[i], opponents, evenDraws)
			tails, luck.Players[i].AtLeast = append(tails, tail), tail[int(2*score)]
			entrant.SurpriseAt = sort.Search(len(tail), func(halves int) bool { return tail[halves] <= SurpriseChance })
		}
		event.Entrants[i] = entrant
	}
	for player, g := range s.playedGames {
		event.AddGame(player, g.Opponent, elo.Expected(strength[player], strength[g.Opponent]), evenDraws)
	}
	outcome, err := event.Run(ctx, luck.Trials, a.Options.Seed, a.Options.Threads, reporter(progress, Simulating))
	if err != nil {
		return nil, err
	}
	luck.summarise(outcome, poolTails(tails))
	result := *fitted
	result.Luck = luck
	return &result, nil
}

// strengths returns the ratings and the draw rate to simulate with.
func (a *Analysis) strengths() ([]elo.Rating, float64) {
	strength := make([]elo.Rating, len(a.Section.Players))
	var offsets []elo.Rating
	for i, p := range a.Section.Players {
		strength[i] = a.Joint.Ratings[i].Value
		if p.Rated() {
			if a.Joint.Relative && !math.IsNaN(float64(strength[i])) {
				offsets = append(offsets, p.Rating-strength[i])
			}
			strength[i] = p.Rating
		}
	}
	if len(offsets) > 0 {
		// The fit ignored the ratings, so bring the unrated onto their scale.
		offset := elo.Mean(offsets)
		for i, p := range a.Section.Players {
			if !p.Rated() {
				strength[i] += offset
			}
		}
	}
	if a.HasExpectations() {
		return strength, a.EvenDraws
	}
	return strength, a.Joint.EvenDraws
}

func (l *Luck) summarise(outcome replay.Outcome, expectedCount func(chance float64) float64) {
	for i := range l.Players {
		p := &l.Players[i]
		if p.First, p.InField = outcome.First[i], none; !math.IsNaN(p.AtLeast) {
			p.InField = expectedCount(p.AtLeast)
		}
		if p.AtLeast <= SurpriseChance {
			l.Surprises++
		}
	}
	l.ExpectedSurprises, l.SurpriseCounts = expectedCount(SurpriseChance), outcome.Surprises
	for _, share := range outcome.Surprises[min(l.Surprises, len(outcome.Surprises)):] {
		l.AsManySurprises = min(1, l.AsManySurprises+share)
	}
}

// poolTails returns a function that gives the mean number of players whose
// score has at most a given chance of being reached.
func poolTails(tails [][]float64) func(chance float64) float64 {
	type outcome struct{ tail, mass float64 }
	var pool []outcome
	for _, tail := range tails {
		beyond := 0.0
		for _, chance := range slices.Backward(tail) {
			pool, beyond = append(pool, outcome{chance, chance - beyond}), chance
		}
	}
	slices.SortFunc(pool, func(x, y outcome) int { return cmp.Compare(x.tail, y.tail) })
	sums := make([]float64, len(pool)+1)
	for i, o := range pool {
		sums[i+1] = sums[i] + o.mass
	}
	return func(chance float64) float64 {
		// The slack keeps equal chances equal, whatever order their games were added in.
		return sums[sort.Search(len(pool), func(i int) bool { return pool[i].tail > chance*(1+1e-9) })]
	}
}
