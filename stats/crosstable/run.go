package crosstable

import "math"

// Run follows a player through their games against rated opponents. Both slices start
// at 0, before the first game.
type Run struct {
	Surplus []float64 // the score so far, less the expected one
	Margin  []float64 // how far luck alone moves that, at the level
}

// Run returns that of the player at an index.
func (a *Analysis) Run(player int) Run {
	return newRun(a.EvenDraws, a.normalQuantile(), Seat{a.Section, player})
}

// Run returns a member's, through all their events.
func (s *Season) Run(member int) Run {
	return newRun(s.EvenDraws, s.Events[0].normalQuantile(), s.Totals[member].Seats...)
}

func newRun(evenDraws, z float64, seats ...Seat) Run {
	run := Run{Surplus: []float64{0}, Margin: []float64{0}}
	var surplus, variance float64
	for _, seat := range seats {
		for _, g := range seat.player().Games {
			if expected := seat.Section.Expected(seat.Player, g); !math.IsNaN(expected) {
				surplus, variance = surplus+g.Score-expected, variance+luckVariance(expected, evenDraws)
				run.Surplus, run.Margin = append(run.Surplus, surplus), append(run.Margin, z*math.Sqrt(variance))
			}
		}
	}
	return run
}

// OverEven returns a player's points over 50%, at the start and after each finished round.
func (a *Analysis) OverEven(player int) []float64 {
	points := make([]float64, a.tieBreaker.finished+1)
	for _, g := range a.tieBreaker.schedules[player] {
		points[g.Round] += g.Points - a.Section.Scoring.Win/2
	}
	for round := range points[1:] {
		points[round+1] += points[round]
	}
	return points
}
