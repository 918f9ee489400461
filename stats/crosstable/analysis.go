package crosstable

import (
	"cmp"
	"math"
	"slices"
	"sync"

	"chesslab/stats/crosstable/internal/joint"
	"chesslab/stats/elo"
)

// none is a figure that does not apply.
var none = math.NaN()

// Analysis is the figures of one section. It is not changed once it is made.
type Analysis struct {
	Section   *Section
	Options   Options    // with the defaults filled in
	Games     int        // played
	EvenDraws float64    // the draw rate between equal ratings, fitted to the games; see [elo.Chances]
	Standings []Standing // one for each of the section's Players, in their order
	Upsets    []Upset    // biggest first
	Joint     *Joint     // nil before [Analysis.WithJoint]
	Luck      *Luck      // nil before [Analysis.WithLuck]
	InClass   int        // players in all of Options.Classes
	ByFile    bool       // the ranks are those that the file gives

	tieBreaker *tieBreaker
}

// Standing is how one player did.
type Standing struct {
	Place   int  // by points alone, so it may be shared
	Rank    int  // the official place: the file's, or else OwnRank
	OwnRank int  // by points and the tie-breaks
	Shared  bool // someone else has the same Rank
	Differs bool // the file's place contradicts OwnRank

	ClassRank   int // the place within Options.Classes; 0 outside them
	ClassShared bool

	Games        int     // played, against anyone
	PlayedPoints float64 // the score in them, at 1, ½ and 0

	// The rest of the figures come from the games against rated opponents.
	RatedGames  int
	RatedScore  float64
	AvgOpponent elo.Rating
	Expected    float64
	VsExpected  float64 // RatedScore - Expected
	Margin      float64 // how far luck alone moves VsExpected, at Options.Level
	// VsExpectedAllPoints is the published metric: the whole score, with byes and
	// forfeits, less Expected.
	VsExpectedAllPoints float64
	Improvement         float64 // (PostRating - Rating) / Rating

	Performance       elo.Rating // the rating that expects RatedScore; NaN for a perfect or zero score
	Low, High         elo.Rating // its interval; one end is infinite for a perfect or zero score
	LinearPerformance elo.Rating // by the rule of 400
	FIDEPerformance   elo.Rating // by FIDE's table

	Projected elo.Rating // the rating after the event, under Options.System
	Change    elo.Rating // from the rounded rating: to the published one if there is one, or else to Projected
	K         int        // behind a projection by FIDE's rules; otherwise 0
}

// Upset is a game that the lower-rated player won or drew.
type Upset struct {
	Player   int // the lower-rated one
	Game     Game
	Expected float64
}

// Analyse computes all that is quick to compute. It fails only for options that
// are out of range.
func Analyse(s *Section, options Options) (*Analysis, error) {
	if err := options.Validate(); err != nil {
		return nil, err
	}
	return newAnalysis(s, options), nil
}

func newAnalysis(s *Section, options Options) *Analysis {
	a := &Analysis{Section: s, Options: options.withDefaults(s), Standings: make([]Standing, len(s.Players))}
	var draws joint.DrawTally
	a.Games = s.tallyDraws(&draws)
	a.EvenDraws = draws.EvenRate()
	a.fillStandings()
	if a.Options.System == USChess {
		a.projectUSChess()
	} else {
		a.projectFIDE()
	}
	for i := range s.Players {
		p, st := &s.Players[i], &a.Standings[i]
		if p.disputed() {
			st.Projected = elo.Rating(none) // it would leave a game out
		}
		st.Change = cmp.Or(p.PostRating, st.Projected).Round() - orNone(p.Rating, p.Rated()).Round()
	}
	a.tieBreaker = newTieBreaker(s, a.Options.Rules, false)
	a.rank(s.Ranked && len(options.TieBreaks) == 0 && options.Rules == 0)
	a.placeInClass()
	a.findUpsets()
	return a
}

// HasExpectations reports whether any game was played between two rated players.
func (a *Analysis) HasExpectations() bool {
	return slices.ContainsFunc(a.Standings, func(st Standing) bool { return !math.IsNaN(st.Expected) })
}

func oneIf(b bool) float64 {
	if b {
		return 1
	}
	return 0
}

// orNone turns the result of a function that may have none into a figure.
func orNone(r elo.Rating, ok bool) elo.Rating {
	if !ok {
		return elo.Rating(none)
	}
	return r
}

func (a *Analysis) fillStandings() {
	const leastShare = 100 // players; fewer are not worth a goroutine
	var workers sync.WaitGroup
	share := max(leastShare, 1+len(a.Standings)/a.Options.Threads)
	for start := 0; start < len(a.Standings); start += share {
		workers.Go(func() {
			for i := start; i < min(start+share, len(a.Standings)); i++ {
				a.Standings[i] = a.standing(i)
			}
		})
	}
	workers.Wait()
}

func (a *Analysis) standing(index int) Standing {
	p, record := &a.Section.Players[index], a.Section.record(index)
	unknown := elo.Rating(none)
	st := Standing{
		RatedGames: len(record.opponents), RatedScore: record.score,
		AvgOpponent: unknown, Expected: none, Margin: none, Improvement: none, Low: unknown, High: unknown,
		Performance:       orNone(elo.Performance(record.opponents, record.score)),
		LinearPerformance: orNone(elo.LinearPerformance(record.opponents, record.score)),
		FIDEPerformance:   orNone(elo.FIDEPerformance(record.opponents, record.score)),
	}
	wholeScore := 0.0
	for _, g := range p.Games {
		wholeScore += g.Score
		if g.Kind == Played {
			st.Games++
			st.PlayedPoints += g.Score
		}
	}
	if a.Section.Scoring == standardScoring {
		wholeScore = p.Points
	}
	if st.RatedGames > 0 {
		st.AvgOpponent = elo.Mean(record.opponents)
		st.Low, st.High = elo.PerformanceInterval(record.opponents, record.score, a.EvenDraws, a.Options.Level)
		if p.Rated() {
			variance := 0.0
			st.Expected = 0
			for _, opponent := range record.opponents {
				expected := elo.Expected(p.Rating, opponent)
				st.Expected, variance = st.Expected+expected, variance+luckVariance(expected, a.EvenDraws)
			}
			st.Margin = a.normalQuantile() * math.Sqrt(variance)
		}
	}
	st.VsExpected, st.VsExpectedAllPoints = record.score-st.Expected, wholeScore-st.Expected
	if p.Rated() && p.PostRating > 0 {
		st.Improvement = float64((p.PostRating - p.Rating) / p.Rating)
	}
	return st
}

func (a *Analysis) findUpsets() {
	for i, p := range a.Section.Players {
		for _, g := range p.Games {
			if g.Score == 0 || a.Standings[i].ClassRank == 0 {
				continue
			}
			if expected := a.Section.Expected(i, g); expected < 0.5 {
				a.Upsets = append(a.Upsets, Upset{Player: i, Game: g, Expected: expected})
			}
		}
	}
	slices.SortFunc(a.Upsets, func(x, y Upset) int {
		return cmp.Or(cmp.Compare(y.Game.Score-y.Expected, x.Game.Score-x.Expected),
			x.Player-y.Player, x.Game.Round-y.Game.Round, x.Game.Opponent-y.Game.Opponent)
	})
}

// age returns how old a player turns in the year of the event, or 0 if that is not known.
func (a *Analysis) age(p *Player) int {
	if p.Born == 0 || a.year() == 0 {
		return p.age
	}
	return max(0, a.year()-p.Born)
}

func (a *Analysis) projectFIDE() {
	rules := elo.FIDERulesOn(a.Options.start)
	for i, p := range a.Section.Players {
		record := a.Section.record(i)
		if p.Rated() {
			st := &a.Standings[i]
			st.K = cmp.Or(a.Options.K, rules.K(p.Rating, a.age(&p)))
			st.Projected = p.Rating + rules.Change(p.Rating, record.opponents, record.score, st.K)
		} else {
			a.Standings[i].Projected = orNone(elo.FIDEFirstRating(record.opponents, record.score))
		}
	}
}

func (a *Analysis) projectUSChess() {
	field := make([]elo.USChessEntrant, len(a.Section.Players))
	for i, p := range a.Section.Players {
		field[i] = elo.USChessEntrant{Rating: p.Rating, Unrated: !p.Rated(), ProvisionalOn: p.ProvisionalOn}
		for _, g := range p.Games {
			if g.counts() {
				field[i].Opponents = append(field[i].Opponents, g.Opponent)
				field[i].Score += g.Score
			}
		}
	}
	ratings := elo.USChessRatings(field, elo.USChessRules{Bonus: a.Options.Bonus, DualRated: a.Section.dualRated})
	for i, rating := range ratings {
		// With no rated opponent, a first rating would rest on the players' ages, which these files do not give.
		p := &a.Section.Players[i]
		known := (p.Rated() || a.Standings[i].RatedGames > 0) && (!p.Provisional || p.ProvisionalOn > 0)
		a.Standings[i].Projected = orNone(rating, known)
	}
}

// luckVariance is that of one game's score, if the ratings are right.
func luckVariance(expected, evenDraws float64) float64 {
	_, draw := elo.Chances(expected, evenDraws)
	return max(0, expected*(1-expected)-draw/4)
}
