package match

import (
	"math/rand/v2"
	"strconv"
)

// Sample returns a made-up match, in which an engine is a little better than its last version.
func Sample() *Log {
	openings := []struct {
		name string
		edge float64 // White's, in Elo
	}{
		{"Sicilian Defence", 90}, {"Ruy Lopez", 70}, {"French Defence", 110}, {"Caro-Kann Defence", 80},
		{"Queen's Gambit Declined", 60}, {"King's Indian Defence", 140}, {"English Opening", 30}, {"Dutch Defence", 130},
	}
	const lead, drawElo, pairs, linesPerGame = 8, 190, 1200, 40
	log, random := &Log{Name: "Made-up match"}, rand.New(rand.NewPCG(1, 1))
	for round := range pairs {
		opening := openings[random.IntN(len(openings))]
		engines, edge := [2]string{"Wren dev", "Wren 1.4"}, [2]float64{opening.edge + lead, opening.edge - lead}
		for i := range engines {
			g := game{line: 1 + linesPerGame*len(log.games), white: engines[i], black: engines[1-i], round: strconv.Itoa(round + 1), opening: opening.name, points: drawn}
			if u := random.Float64(); u < expected(edge[i]-drawElo) {
				g.points = won
			} else if 1-u < expected(-edge[i]-drawElo) {
				g.points, g.whiteFailed = lost, true
			}
			if g.points != drawn && random.IntN(300) == 0 {
				g.fault = OutOfTime
			}
			log.games = append(log.games, g)
		}
	}
	return log
}
