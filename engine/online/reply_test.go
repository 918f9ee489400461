package online

import (
	"strings"
	"testing"

	"chesslab/engine/board"
)

// A made-up reply, with the fields that servers may leave out left out here and there.
const (
	ownFEN   = "k7/2P5/1K6/8/8/8/8/8 w - - 0 1"
	ownReply = `{"category":"win","dtz":1,"precise_dtz":1,"dtm":1,"moves":[
{"uci":"c7c8q","category":"loss","dtz":-1,"dtm":0},
{"uci":"c7c8r","category":"loss","dtz":0,"dtm":null},
{"uci":"b6a6","category":"draw","dtz":0,"dtm":0},
{"uci":"b6c6","category":"loss","dtz":-2,"precise_dtz":null,"dtm":-6,"dtc":-1},
{"uci":"b6a5","category":"draw"},
{"uci":"b6b5","category":"draw"},
{"uci":"b6c5","category":"draw"},
{"uci":"c7c8b","category":"draw"},
{"uci":"c7c8n","category":"draw","new":[1]}]}`
)

func position(t testing.TB, fen string) board.Position {
	t.Helper()
	pos, err := board.ParseFEN(fen)
	if err != nil {
		t.Fatal(err)
	}
	return pos
}

func TestReadReply(t *testing.T) {
	pos := position(t, ownFEN)
	reply, err := readReply([]byte(strings.Replace(ownReply, `"b6c5","category":"draw"`, `"b6c5","category":"novel","dtz":3`, 1)), &pos)
	if err != nil {
		t.Fatal(err)
	}
	mated := Value{Loss, Distance[Plies]{-1, true}, false, Distance[Plies]{0, true}, Distance[Moves]{0, true}}
	for i, want := range map[int]Value{
		0: mated, 1: mated, 4: {Category: Draw}, 6: {},
		3: {Loss, Distance[Plies]{-2, true}, true, Distance[Plies]{-6, true}, Distance[Moves]{-1, true}},
	} {
		if got := reply.Moves[i]; got.After != want {
			t.Errorf("%v: %+v, want %+v", got.Move, got.After, want)
		}
	}
	if want := (Value{Category: Win, DTZ: Distance[Plies]{1, true}, DTM: Distance[Plies]{1, true}}); reply.Value != want {
		t.Errorf("%+v", reply.Value)
	}
}

func TestWrongReplies(t *testing.T) {
	pos := position(t, ownFEN)
	for _, c := range [][3]string{
		{ownReply, "<html>", "not a JSON object"},
		{ownReply, "[]", "not a JSON object"},
		{ownReply, "null", "no category"},
		{"]}]}", "]}", "not a JSON object"},
		{`"dtz":1`, `"dtz":"1"`, "dtz is of the wrong type"},
		{"b6a5", "b6b7", `"b6b7" is illegal`},
		{"b6a5", "b6b5", "listed twice"},
		{`{"uci":"b6a5","category":"draw"},`, "", "Ka5 is missing"},
		{`"b6a5","category":"draw"`, `"b6a5"`, "after Ka5 has no category"},
		{`"c7c8q","category":"loss"`, `"c7c8q","category":"draw"`, "c8=Q# is a loss by the rules"},
		{`"b6a6","category":"draw"`, `"b6a6","category":"loss"`, "Ka6 is a draw by the rules"},
		{`"dtm":-6`, `"dtm":6`, "does not fit a loss"},
		{`"dtc":-1`, `"dtc":-9223372036854775808`, "does not fit a loss"},
		{`"dtz":-2`, `"dtz":-102`, "beyond the 50-move rule"},
		{`"win","dtz":1,"precise_dtz":1,"dtm":1`, `"draw"`, "is a draw, but its best move gives a win"},
		{`"win"`, `"cursed-win"`, "is a cursed win, but"},
		{`"dtm":1,`, `"dtm":3,`, "DTM of 3"},
	} {
		if _, err := readReply([]byte(strings.Replace(ownReply, c[0], c[1], 1)), &pos); err == nil || !strings.Contains(err.Error(), c[2]) {
			t.Errorf("with %s: %v; want %q", c[1], err, c[2])
		}
	}
}

// uniform is a reply in which every move has the same fields.
func uniform(pos board.Position, own, after string) string {
	var moves []string
	for _, m := range pos.LegalMoves() {
		moves = append(moves, `{"uci":"`+m.UCI()+`","category":`+after+`}`)
	}
	return `{"category":` + own + `,"moves":[` + strings.Join(moves, ",") + `]}`
}

func TestCategories(t *testing.T) {
	pos := position(t, "4k3/pp6/8/8/8/8/PPP5/R3K3 w")
	for _, c := range []struct {
		own, after string
		want       Category
		sound      bool
	}{
		{`"maybe-win","dtc":12`, `"maybe-loss","dtc":-11`, MaybeWin, true},
		{`"syzygy-loss","dtz":-100`, `"syzygy-win","dtz":99`, MaybeLoss, true},
		{`"blessed-loss","dtz":-120`, `"cursed-win","dtz":119`, BlessedLoss, true},
		{`"unknown"`, `"draw"`, Unknown, true},
		{`"win"`, `"unknown"`, Win, true},
		{`"win"`, `"blessed-loss"`, Unknown, false},
		{`"maybe-win"`, `"draw"`, Unknown, false},
		{`"loss"`, `"draw"`, Unknown, false},
	} {
		if reply, err := readReply([]byte(uniform(pos, c.own, c.after)), &pos); reply.Category != c.want || (err == nil) != c.sound {
			t.Errorf("%s after %s: %v, %v", c.own, c.after, reply.Category, err)
		}
	}
}

func FuzzReadReply(f *testing.F) {
	f.Add([]byte(ownReply))
	pos := position(f, ownFEN)
	f.Fuzz(func(t *testing.T, body []byte) {
		reply, err := readReply(body, &pos)
		if err != nil {
			return
		}
		seen := map[board.Move]bool{}
		for _, m := range reply.Moves {
			seen[m.Move] = true
			if !pos.IsLegal(m.Move) || !m.After.DTC.fits(m.After.Category) && m.After.DTC.N != 0 {
				t.Errorf("%+v", m)
			}
		}
		// White mates in one, and no reply may say otherwise.
		if len(seen) != len(pos.LegalMoves()) || len(seen) != len(reply.Moves) || reply.Category != Unknown && reply.Category.Sign() != 1 {
			t.Errorf("%+v", reply)
		}
	})
}
