package plan

import (
	"bytes"
	"encoding/hex"
	"math"
	"os"
	"path/filepath"
	"reflect"
	"testing"

	"chesslab/engine/board"
	"chesslab/engine/endgame/internal/slice"
)

var unlimited = Budget{Cost: math.MaxInt64, Nodes: math.MaxInt32}

// revised is a plan with en passant, promotions, and slices that have two nodes.
func revised(t testing.TB) *Plan {
	pos, err := board.ParseFEN("8/1P6/8/8/3p4/8/4P3/K6k w")
	if err != nil {
		t.Fatal(err)
	}
	p, err := Build(t.Context(), Rules{Start: slice.Spots(&pos, board.White)[0].Slice}, unlimited)
	if err != nil {
		t.Fatal(err)
	}
	pushed := p.Start
	pushed.Pawns[board.White] ^= board.E2.Bitboard() | board.E4.Bitboard()
	if p, _, err = p.Revise(t.Context(), []slice.Slice{pushed, p.Start}, unlimited); err != nil {
		t.Fatal(err)
	}
	return p
}

func TestPlansSurviveBeingStored(t *testing.T) {
	want := revised(t)
	got, err := Decode(want.AppendTo(nil), want.Rules)
	if err != nil || !reflect.DeepEqual(got, want) || len(want.index) == len(want.Nodes) {
		t.Errorf("a plan of %d nodes for %d slices does not come back the same (%v)", len(want.Nodes), len(want.index), err)
	}
	asked := want.Rules
	want.Rung, want.Races = Horizon, true
	if got, err := Decode(want.AppendTo(nil), asked); err != nil || got.Rules != want.Rules {
		t.Errorf("a plan loses its rung or its races (%v)", err)
	}
}

// The file was written by the first release. It must open in every later one.
func TestAStoredPlanStillOpens(t *testing.T) {
	data, err := os.ReadFile(filepath.Join("testdata", "plan-v1"))
	if err != nil {
		t.Fatal(err)
	}
	p, err := Decode(data, revised(t).Rules)
	if err != nil {
		t.Fatal(err)
	}
	const key = "6bedd08f92b134271b32aec30ec99f7f"
	if got := hex.EncodeToString(p.Nodes[p.Root()].Key[:]); got != key || !bytes.Equal(p.AppendTo(nil), data) {
		t.Errorf("the plan is written back differently, or its root is table %s and not %s", got, key)
	}
}

func TestRevisingStaleSlicesLeavesNone(t *testing.T) {
	p := revised(t)
	pushed, further := p.Start, p.Start
	pushed.Pawns[board.White] ^= board.E2.Bitboard() | board.E4.Bitboard()
	further.Pawns[board.White] ^= board.E2.Bitboard() | board.E5.Bitboard()
	p, _, _ = p.Revise(t.Context(), []slice.Slice{further, pushed}, unlimited)
	stale := p.Stale()
	if len(stale) != 1 || stale[0] != p.Start {
		t.Fatalf("the stale slices are %v, want only the start", stale)
	}
	if p, _, _ = p.Revise(t.Context(), stale, unlimited); len(p.Stale()) > 0 {
		t.Errorf("still stale: %v", p.Stale())
	}
}

func FuzzDecode(f *testing.F) {
	p := revised(f)
	f.Add(p.AppendTo(nil))
	f.Fuzz(func(t *testing.T, data []byte) {
		got, err := Decode(data, p.Rules)
		if err != nil {
			return
		}
		text := got.AppendTo(nil)
		if again, err := Decode(text, p.Rules); err != nil || !bytes.Equal(again.AppendTo(nil), text) {
			t.Fatalf("the plan does not survive being stored: %v", err)
		}
	})
}
