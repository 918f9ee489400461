// Package study reads positions and games, keeps a gallery of positions, and maps key squares.
package study
