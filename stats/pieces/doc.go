// Package pieces estimates what the pieces are worth from the results of games,
// in standard and Atomic chess, by the method of Steven Pav: one position is
// taken from each game, and the result is regressed on its material and on the
// players' ratings.
//
// A [Reader] replays PGN on every core and keeps about 100 bytes of each game.
// At any time it gives the [Games] so far, and [Games.Analyse] turns those into
// a [Study] without going back to the files.
package pieces
