package endgame_test

import (
	"slices"
	"strings"
	"testing"

	"chesslab/engine/board"
	"chesslab/engine/endgame"
)

func TestLimitsAreReadCheckedAndFollowed(t *testing.T) {
	p := position(t, "8/8/4k3/3p4/8/4P3/4K3/8 w")
	king, err := endgame.ParseLimit("E2:d3-e1,f2")
	if err != nil || king.Squares.Count() != 7 {
		t.Fatalf("got %v, %v", king, err)
	}
	pawn, _ := endgame.ParseLimit("e3")
	limits := []endgame.Limit{king, pawn}
	for uci, want := range map[string][]endgame.Limit{
		"e2d3": {{Man: board.D3, Squares: king.Squares}, pawn},
		"e2f3": {pawn},
		"e3e4": {king},
	} {
		move, _ := p.ParseUCI(uci)
		if got := endgame.FollowLimits(limits, p, move); !slices.Equal(got, want) {
			t.Errorf("after %s: got %v, want %v", uci, got, want)
		}
	}
	for text, want := range map[string]string{"a1": "no man on a1", "e3:e4": "not confined", "e2": "two limits", "e2:z9": "not a square"} {
		limit, err := endgame.ParseLimit(text)
		if err == nil {
			err = endgame.CheckLimits(p, []endgame.Limit{king, limit})
		}
		if err == nil || !strings.Contains(err.Error(), want) {
			t.Errorf("%s: got %v, want %q", text, err, want)
		}
	}
}

func FuzzLimit(f *testing.F) {
	f.Add("c4:a1-d4,e5")
	f.Fuzz(func(t *testing.T, text string) {
		if limit, err := endgame.ParseLimit(text); err == nil && !limit.Squares.Has(limit.Man) {
			t.Errorf("%v leaves the man no square", limit)
		}
	})
}
