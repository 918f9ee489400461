package eval

import (
	_ "embed"
	"encoding/json"
)

// A Weight is in centipawns: first with all the pieces on the board, and then with none.
type Weight [2]int32

// A Share is a part of the factor on the leader's advantage, of which [Whole] leaves it as it is.
type Share int32

// Whole is the factor one.
const Whole = 128

// Weights holds all that cmd/evalfit fits. Ranks count from 0 at a side's own end.
type Weights struct {
	Tempo      Weight
	Material   [5]Weight
	WithPawns  [5]Weight     // for each man and each pawn of its side
	Placement  [6][32]Weight // the files e to h mirror d to a
	Mobility   [5][14]Weight // by role and safe squares; a queen's count half
	BishopPair Weight
	BadBishop  [2]Weight // for each own pawn on its colour: free, blocked
	Outpost    [2]Weight // knight, bishop
	RookFile   [2]Weight // half open, open

	Doubled, Isolated, Backward Weight
	Connected, Candidate        [7]Weight // by rank

	Passer           [5][7]Weight // by the opponent's best piece, with Pawn for none, and rank
	PasserFile       [4]Weight
	PasserPath       [4][7]Weight // blocked, attacked on the next square, attacked further on, free; by rank
	PasserConnected  [7]Weight
	PasserKing       [2][7]Weight // for each step of its own king and the other to the square ahead; by rank
	PasserRookBehind [2]Weight    // its own, the opponent's
	Unstoppable      [2]Weight    // a pawn that the king cannot catch; one that also queens well before any of the opponent's

	KingToPawns [2][8]Weight // by the steps to the nearest pawn of its own, and to the opponent's nearest that no pawn guards
	KingFreedom [9]Weight    // by safe squares
	Shelter     [4]Weight    // by own pawns in front of the king
	KingAttack  [2][8]Weight // without and with a queen, by the attacks on squares next to the other king
	SafeCheck   [5]Weight
	Threat      [2][3][5]Weight // for the side not to move and to move; by a pawn, by a cheaper piece, on a loose man; by victim

	Ending      [endings][6]Share // by the leader's pawns
	BothWings   [endings]Share    // the leader has pawns on both
	Passers     [endings]Share    // for each of the leader's, up to two
	KingInFront [endings]Share    // the defender's king stands in the way of all the leader's pawns
}

//go:embed weights.json
var fitted []byte

// Current holds the weights in use. Only the fitting program changes them.
var Current = func() (w Weights) {
	if err := json.Unmarshal(fitted, &w); err != nil {
		panic("eval: the built-in weights: " + err.Error())
	}
	return w
}()
