// Package endgame solves chess endgames on demand, in the manner of Pedro Pérez
// Romero's FinalGen: given a position with few pieces and any number of pawns,
// it builds the tables that decide it, and reads perfect play from them.
//
// Every verdict is sound or says what it rests on; see [Basis]. Where the work
// allowed does not decide a position, the result is the bounds reached so far.
// docs/solver.md describes the method.
package endgame
