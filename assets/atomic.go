package assets

import _ "embed" // for the sample

// AtomicGamesName says on screen what [AtomicGames] is.
const AtomicGamesName = "built-in engine games (not human play)"

//go:embed atomic-engine-games.pgn.zst
var atomicGames string

// AtomicGames returns PGN, packed with zstd, of Atomic games between the small
// engines of cmd/samplegen.
func AtomicGames() []byte { return []byte(atomicGames) }
