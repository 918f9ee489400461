package endgame

import (
	"testing"

	"chesslab/engine/board"
)

// No wrong adjudication is known among the files at hand, so this one is made up.
func TestFilesOverruleAdjudication(t *testing.T) {
	var disputed target
	disputed.add(claim{board.White, true}, Adjudicated)
	disputed.probed.add(claim{board.White, false}, Proven)
	disputed.probed.add(claim{board.Black, false}, Proven)
	if got := disputed.value(); got != (Value{Result: Draw, Basis: Proven}) {
		t.Errorf("%+v", got)
	}
}
