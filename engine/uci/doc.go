// Package uci speaks the Universal Chess Interface from both ends: a [Server] makes chesslab an
// engine for a GUI, and a [Client] has another engine give chesslab's estimates.
package uci
