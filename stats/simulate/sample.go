package simulate

import (
	"slices"

	"chesslab/assets"
	"chesslab/stats/elo"
)

// Sample returns the 168 games of chess programs against people that Walter
// Koroljow analysed in 2000, from Chris Carson's list: 78 wins, 60 draws and 30 losses.
func Sample() Record {
	players, err := readSheet(assets.Computers2000())
	if err != nil {
		panic("simulate: the built-in sample: " + err.Error())
	}
	record := Record{Name: "Computers against people, 2000", Score: 108, Draws: 60}
	for _, player := range players {
		record.Entrants = append(record.Entrants, player.Entrant)
	}
	return record
}

// IsSample reports whether the record has the games and the score of the [Sample].
func (r Record) IsSample() bool {
	sample := Sample()
	return r.Score == sample.Score && slices.EqualFunc(r.Entrants, sample.Entrants, func(a, b Entrant) bool {
		return slices.Equal(a.Opponents, b.Opponents)
	})
}

// Published returns the interval that Koroljow gave for the [Sample], if he gave
// one for this spread and these draws. He called them 95% intervals, but they
// leave 5% in each tail, so their level is 0.9.
func Published(spread elo.Rating, draws float64) (Interval, bool) {
	for _, interval := range []Interval{
		{Spread: 0, Draws: 60, Low: 2504, High: 2579},
		{Spread: 200, Draws: 60, Low: 2504, High: 2583},
		{Spread: 400, Draws: 60, Low: 2504, High: 2595},
		{Spread: 0, Draws: 50, Low: 2502, High: 2581},
		{Spread: 200, Draws: 50, Low: 2502, High: 2586},
		{Spread: 400, Draws: 50, Low: 2502, High: 2597},
	} {
		if interval.Spread == spread && interval.Draws == draws {
			interval.Level = 0.9
			return interval, true
		}
	}
	return Interval{}, false
}
