// Package study puts the endgame solver to a player's use. It reads positions and games,
// reviews a game, annotates a move tree, maps key squares, plays against a person, and keeps
// a gallery of positions.
package study
