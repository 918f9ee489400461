package answer_test

import (
	"math/rand/v2"
	"slices"
	"strings"
	"testing"
	"time"

	"chesslab/engine/answer"
	"chesslab/engine/answer/answertest"
	"chesslab/engine/board"
)

func TestMain(m *testing.M) { answertest.Main(m) }

var position = answertest.Position

func open(t testing.TB, config answer.Config) *answer.Sources {
	t.Helper()
	if config.Solver.Memory == 0 {
		config.Solver.CacheDir = answertest.CacheDir()
	}
	sources := answer.Open(config)
	t.Cleanup(func() { sources.Close() })
	return sources
}

func only(sources ...answer.Source) (set answer.Set) {
	for _, source := range sources {
		set = set.With(source, true)
	}
	return set
}

// played is the game from a FEN through some moves in SAN.
func played(t testing.TB, fen, moves string) answer.Game {
	t.Helper()
	pos := position(t, fen)
	game := answer.Game{pos}
	for san := range strings.FieldsSeq(moves) {
		if _, err := pos.PlaySAN([]byte(san)); err != nil {
			t.Fatalf("%s: %v", san, err)
		}
		game = append(game, pos)
	}
	return game
}

// usual is the explorer's request, with an effort that gives the same on any machine.
var usual = answer.Request{Detail: answer.WithTries, UsualDepths: true, Effort: answer.Effort{Nodes: 20_000}, Patience: time.Hour}

func ask(t testing.TB, sources *answer.Sources, game answer.Game, req answer.Request) answer.Answer {
	t.Helper()
	a, err := sources.Ask(t.Context(), game, req)
	if err != nil {
		t.Fatal(err)
	}
	return a
}

// marked lists the first moves with their marks, such as "Kc2!! Kd2??".
func marked(a answer.Answer, n int) string {
	var words []string
	for _, move := range a.Moves[:min(n, len(a.Moves))] {
		words = append(words, move.SAN+move.Annotation()+map[answer.Mark]string{answer.EqualBest: "="}[move.Mark])
	}
	return strings.Join(words, " ")
}

func moveOf(t testing.TB, a answer.Answer, san string) answer.Move {
	t.Helper()
	i := slices.IndexFunc(a.Moves, func(m answer.Move) bool { return m.SAN == san })
	if i < 0 {
		t.Fatalf("%s is no move in %s", san, a.Position.FEN())
	}
	return a.Moves[i]
}

// through plays moves, and returns them in SAN with the game that they make.
func through(t testing.TB, game answer.Game, moves []board.Move) (string, answer.Game) {
	t.Helper()
	var sans []string
	for _, move := range moves {
		pos := game[len(game)-1]
		if !pos.IsLegal(move) {
			t.Fatalf("%v is not legal in %s", move, pos.FEN())
		}
		sans, game = append(sans, pos.SAN(move)), append(slices.Clip(game), pos.Play(move))
	}
	return strings.Join(sans, " "), game
}

// scatter puts men, such as "KRPkr", on random squares of a legal position that has moves.
func scatter(random *rand.Rand, men string, clock int) board.Position {
	for {
		setup := board.Setup{Turn: board.Color(random.IntN(2)), MoveNumber: 99, HalfmoveClock: clock}
		for _, letter := range []byte(men) {
			man, _ := board.ParsePiece(letter)
			setup.Put(board.Square(random.IntN(64)), man)
		}
		if pos, err := setup.Validate(); err == nil && pos.Occupied().Count() == len(men) && pos.Status() == board.Ongoing {
			return pos
		}
	}
}

// skipIfShort keeps the run under the race detector quick.
func skipIfShort(t *testing.T) {
	t.Helper()
	if testing.Short() {
		t.Skip("too slow with -short")
	}
}
