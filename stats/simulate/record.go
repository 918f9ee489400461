package simulate

import "chesslab/stats/elo"

// Entrant is one player and the opponents met, one for each game.
type Entrant struct {
	Name      string
	Opponents []elo.Rating
}

// Record is a result to explain: the games of one player, or of a group that
// is rated as a whole. Only games played against rated opponents belong in it.
type Record struct {
	Name     string
	Entrants []Entrant
	Score    float64    // the points of all entrants together
	Draws    int        // how many of the games were drawn
	Rating   elo.Rating // the rating held going in, or 0 if there was none
}
