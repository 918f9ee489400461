package gallery

import (
	"flag"
	"slices"
	"strings"
	"testing"
	"time"

	"chesslab/engine/answer"
	"chesslab/engine/answer/answertest"
	"chesslab/engine/board"
	"chesslab/engine/endgame"
	"chesslab/engine/explain"
)

func TestMain(m *testing.M) { answertest.Main(m) }

var long = flag.Bool("long", false, "also solve the positions and games that take minutes")

// A claim is what a gallery sentence says, in a form that the solver can check.
type claim struct {
	result   endgame.Result
	orBound  endgame.Result // the bound that will do, where the sentence credits the result to others
	keeps    string         // all the moves that keep the result, if the sentence names them
	after    string         // a line after which the result is the same
	then     string         // all the moves that keep it there
	mateIn   int            // moves at most
	zugzwang bool
	slow     bool
}

const white, black, draw = endgame.WhiteWins, endgame.BlackWins, endgame.Draw

var claims = map[string]claim{
	"Fine 70":                       {result: white, keeps: "Kb1"},
	"Rule of the square":            {result: draw, keeps: "Kf4 Kf5 Kf6"},
	"Opposition":                    {result: draw, zugzwang: true},
	"Key squares":                   {result: white, keeps: "Kc2"},
	"Trebuchet":                     {result: black, zugzwang: true},
	"Triangulation":                 {result: white, after: "Kd4 Kd8 Kc4 Kc8 Kd5"},
	"Réti's study":                  {result: draw, keeps: "Kg7"},
	"Breakthrough":                  {result: white, keeps: "b6"},
	"Queen mate":                    {result: white, mateIn: 10},
	"Rook mate":                     {result: white, mateIn: 16},
	"Two bishops":                   {result: white, mateIn: 19},
	"Bishop and knight mate":        {result: white, mateIn: 33},
	"Wrong bishop":                  {result: draw},
	"Queen against a centre pawn":   {result: white},
	"Queen against a bishop's pawn": {result: draw},
	"Saavedra":                      {result: white, keeps: "c7", after: "c7 Rd6 Kb5 Rd5 Kb4 Rd4 Kb3 Rd3 Kc2 Rd4", then: "Kb3 Kc3 c8=R"},
	"Rook against pawn":             {result: white, keeps: "Rd2 Rd3"},
	"Rook against bishop":           {result: draw, after: "Ra8 Bg8 Kg6"},
	"Queen against rook":            {result: white, after: "Qe5 Ka8 Qa1 Kb8 Qa5"},
	"Lucena":                        {result: white, after: "Rd1 Ke7 Rd4", slow: true},
	"Philidor":                      {result: draw, after: "Rb6 e6 Rb1", slow: true},
	"Vančura":                       {result: draw, after: "Kb5 Rf5", slow: true},
	"Karpov – Kasparov, 1984":       {result: draw, keeps: "Bh1", slow: true},
	"Tiviakov – Korsunsky, 1989":    {result: white, slow: true},
	"Navrotescu – Shah, 2017":       {result: black, slow: true},
	"Vidit – L'Ami, 2018":           {result: white, slow: true},
	"Leela – Ethereal, 2018":        {result: white, orBound: endgame.WhiteOrDraw, slow: true},
}

// keepers lists the moves that keep the result.
func keepers(a answer.Answer) string {
	var moves []string
	for _, move := range a.Moves {
		if !answer.Drops(a.Result, move.Result, a.Position.Turn()) {
			moves = append(moves, move.SAN)
		}
	}
	slices.Sort(moves)
	return strings.Join(moves, " ")
}

func eachItem(t *testing.T, check func(*testing.T, *answer.Sources, board.Position, claim)) {
	if testing.Short() {
		t.Skip("solves the gallery")
	}
	sources := answertest.Sources(t)
	for _, item := range Builtin() {
		t.Run(item.Name, func(t *testing.T) {
			c, found := claims[item.Name]
			if !found {
				t.Fatal("its sentence has no claim to check")
			}
			if c.slow && !*long {
				t.Skip("needs -long")
			}
			check(t, sources, item.Position, c)
		})
	}
}

func TestGallerySentencesAreTrue(t *testing.T) {
	eachItem(t, func(t *testing.T, sources *answer.Sources, p board.Position, c claim) {
		a := answertest.Analyse(t, sources, p)
		if c.orBound != endgame.Unknown && a.Result == c.orBound {
			return
		}
		if a.Result != c.result || c.keeps != "" && keepers(a) != c.keeps {
			t.Errorf("%v, kept by %s", a.Result, keepers(a))
		}
		if c.after != "" {
			if a := answertest.Analyse(t, sources, answertest.Play(t, p, c.after)); a.Result != c.result || c.then != "" && keepers(a) != c.then {
				t.Errorf("after %s: %v, kept by %s", c.after, a.Result, keepers(a))
			}
		}
		if c.mateIn > 0 {
			if dtm := answertest.Analyse(t, sources, p, endgame.DTM).Depth(endgame.DTM); !dtm.Known || int(dtm.Plies) >= 2*c.mateIn {
				t.Errorf("DTM %v", dtm)
			}
		}
		if _, is := explain.Zugzwang(t.Context(), sources, p, a.Result); is != c.zugzwang {
			t.Errorf("zugzwang: %v", is)
		}
	})
}

// playOut has both sides play the best move until the game ends.
func playOut(t *testing.T, sources *answer.Sources, p board.Position) answer.Game {
	t.Helper()
	game := answer.Game{p}
	for game.Ending() == "" {
		// Tables for a queen among many pawns take minutes, so the search has to finish such a game.
		queening := p.ByRole(board.Queen) != 0 && (!endgame.IsSmall(&p) || p.ByRole(board.Pawn).Count() > 1)
		a, err := sources.Ask(t.Context(), game, answer.Request{Detail: answer.WithMoves, Effort: answer.Effort{Nodes: 30_000, Lines: 1}, NoNewTables: queening, Patience: time.Hour})
		if err != nil {
			t.Fatal(err)
		}
		p = p.Play(a.Moves[0].Move)
		game = append(game, p)
	}
	return game
}

func TestWonGalleryPositionsArePlayedThroughToMate(t *testing.T) {
	eachItem(t, func(t *testing.T, sources *answer.Sources, p board.Position, c claim) {
		winner, won := c.result.Winner()
		if !won || c.orBound != endgame.Unknown {
			return
		}
		game := playOut(t, sources, p)
		if end := game[len(game)-1]; end.Status() != board.Checkmate || end.Turn() == winner {
			t.Errorf("ends by %s in %s", game.Ending(), end.FEN())
		}
	})
}
