package endgame

import (
	"strings"
	"testing"
	"time"

	"chesslab/engine/answer"
	"chesslab/engine/board"
	"chesslab/engine/endgame"
)

func TestTheAnswerIsInPlayersWords(t *testing.T) {
	sources := answer.Open(answer.Config{Use: answer.Set(0).With(answer.Solver, true), Solver: endgame.Config{CacheDir: t.TempDir()}})
	defer sources.Close()
	for _, c := range []struct{ fen, sentence, first, last string }{
		{"5k2/8/8/8/8/2P5/8/3K4 w - - 0 1", "White mates in 22: only Kc2 wins", "wins: mate in 22", "draws"},
		{"8/4k3/8/4P3/4K3/8/8/8 b - - 0 1", "Draw", "draws", "draws"},
		{"8/4k3/4P3/4K3/8/8/8/8 b - - 0 1", "Draw: only Ke8 holds", "draws", "loses"},
	} {
		p, _ := board.ParseFEN(c.fen)
		a, err := sources.Ask(t.Context(), answer.Game{p}, answer.Request{Detail: answer.WithLine, UsualDepths: true})
		if err != nil {
			t.Fatal(err)
		}
		table := Choices(a, nil)
		if got := Sentence(a); got != c.sentence || table.Cell(0, 1).String() != c.first || !strings.HasPrefix(table.Cell(len(a.Moves)-1, 1).String(), c.last) {
			t.Errorf("%s: %s\n%v", c.fen, got, table)
		}
	}
}

func TestAnEstimateIsWordedForTheMover(t *testing.T) {
	p, _ := board.ParseFEN("8/4k3/4P3/4K3/8/8/8/8 b - - 0 1")
	a := answer.Answer{Position: p, Moves: []answer.Move{{SAN: "Kd8", Value: answer.Value{Estimate: &answer.Estimate{Score: 210}}}}}
	if got := Choices(a, nil).Cell(0, 1).String(); got != "≈ +2.1, probably loses" {
		t.Errorf("got %q", got)
	}
}

func TestClocksAndScores(t *testing.T) {
	for comment, want := range map[string][2]string{
		"[%eval 4.31] [%clk 0:02:59] Good.":  {"2:59", "≈+4.3"},
		"[%clk 1:30:00.5][%eval -0.17,22]":   {"1:30:00", "≈-0.2"},
		"[%clk 00:10:07] [%eval #-3]":        {"10:07", "≈#-3"},
		"[%clk 0:00:04]":                     {"0:04", ""},
		"[%clk soon] [%eval \x1b[2J] [%emt]": {"", ""},
	} {
		if got := [2]string{Clock(comment), Score(comment)}; got != want {
			t.Errorf("%q gives %q, want %q", comment, got, want)
		}
	}
}

func TestProgressPromisesNoTime(t *testing.T) {
	got := Progress(endgame.Progress{Slices: 412, Elapsed: 9 * time.Second}).String()
	if !strings.Contains(got, "412 slices") || strings.Contains(got, "left") {
		t.Errorf("got %q", got)
	}
}
