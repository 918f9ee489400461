// Package pieces estimates what the pieces are worth from the results of games,
// in chess and its variants, by the method of Steven Pav: one position is taken
// from each game, and the result is regressed on its material and on the
// players' ratings.
//
// A [Reader] replays PGN on every core and keeps a few numbers of each game, in
// memory up to a limit and then on disk. At any time it gives the [Games] so far,
// and [Games.Analyse] turns those into a [Study] without going back to the files.
package pieces
