package scan

import (
	"context"
	"fmt"
	"io"
	"iter"
	"math/rand/v2"
	"net/http"
	"net/http/httptest"
	"os"
	"path/filepath"
	"runtime"
	"slices"
	"strings"
	"sync"
	"testing"
	"time"

	"pgregory.net/rapid"

	"chesslab/engine/answer"
	"chesslab/engine/answer/answertest"
	"chesslab/engine/board"
	"chesslab/engine/endgame"
	"chesslab/engine/files"
	"chesslab/engine/movetree"
	"chesslab/engine/review"
	"chesslab/engine/syzygy"
)

func TestMain(m *testing.M) { answertest.Main(m) }

// club has games by made-up players.
const club = "testdata/club.pgn"

func only(t *testing.T, source answer.Source, cache string) *answer.Sources {
	sources := answer.Open(answer.Config{Use: answer.Set(0).With(source, true), Solver: endgame.Config{CacheDir: cache}})
	t.Cleanup(func() { _ = sources.Close() })
	return sources
}

func text(t testing.TB, pgn string) Input {
	entries, err := movetree.Index(pgn)
	if err != nil {
		t.Fatal(err)
	}
	return Entries("text", entries)
}

func mustScan(t *testing.T, sources *answer.Sources, input Input, options Options) Result {
	t.Helper()
	r, err := Run(t.Context(), sources, input, options)
	if err != nil {
		t.Fatal(err)
	}
	return r
}

func describe(turns []Turn) string {
	var words []string
	for _, turn := range turns {
		before, after := turn.Outlooks()
		words = append(words, fmt.Sprintf("%d %v %s %v>%v %v", turn.Game.Number, turn.Class, turn.Label(), before, after, turn.Confirmed()))
	}
	return strings.Join(words, "; ")
}

func TestScanFindsAPlayersPoints(t *testing.T) {
	if testing.Short() {
		t.Skip("slow under the race detector")
	}
	r := mustScan(t, answertest.Sources(t), Files(files.Opener{}, club), Options{Player: "ada ROOKWICK"})
	if got, want := describe(r.Costliest(r.Player)), "1 pawn 50.Kd2 white>draw true; 5 rook 71...Re2 black>draw true"; got != want {
		t.Errorf("got %s, want %s", got, want)
	}
	s := r.Summary(r.Player)
	if s.ByClass[Pawn] != (Tally{Endings: 1, Confirmed: Points{1, 1}}) || s.Total != (Tally{Endings: 2, Confirmed: Points{2, 1}}) {
		t.Errorf("%+v", s)
	}
	if r.Player != "Rookwick, Ada" || r.Games != 5 || r.Others != 1 || r.Stopped != endgame.NotStopped || r.Faults != [faultKinds]int{Broken: 1, Variant: 1, Unfinished: 1} {
		t.Errorf("%+v", r)
	}
	if p := r.Problems[0]; p.Number != 3 || p.Line != 16 || p.File != club || !strings.Contains(p.Cause, "line 21: 1...Ke6: illegal move") {
		t.Errorf("%+v", p)
	}
	var pgn strings.Builder
	if err := r.WritePGN(&pgn); err != nil {
		t.Fatal(err)
	}
	if got := strings.Join(strings.Fields(pgn.String()), " "); strings.Count(got, "[Event") != 2 ||
		!strings.Contains(got, "50. Kd2 $4 {[%clk 0:00:09]} {chesslab: Draw (proven)} (50. Kc2 {chesslab: White wins (proven)}) 50... Kg7 $4") {
		t.Error(got)
	}
}

// The Syzygy files are an oracle that the scan is not given.
func TestEveryDropOfRandomGamesIsFoundAndNoOther(t *testing.T) {
	if testing.Short() {
		t.Skip("slow under the race detector")
	}
	oracle, err := syzygy.Open("../syzygy/testdata/three")
	if err != nil {
		t.Fatal(err)
	}
	defer oracle.Close()
	worth := func(p board.Position) syzygy.WDL {
		wdl, err := oracle.WDL(&p)
		if err != nil {
			t.Fatal(err)
		}
		return wdl
	}
	random := rand.New(rand.NewPCG(1, 2))
	var pgn string
	var want []string
	for number := range 6 {
		game := movetree.New(answertest.Position(t, []string{"8/8/3k4/8/8/3K4/3P4/8 w", "8/2k1p3/8/8/8/8/5K2/8 b"}[number%2]))
		for node := game.Root; len(node.Path()) <= 10; {
			p := node.Position()
			moves := p.LegalMoves()
			if node = node.Play(moves[random.IntN(len(moves))]); -worth(node.Position()) < worth(p) {
				want = append(want, fmt.Sprint(number+1, node.Label()))
			}
		}
		pgn += game.PGN()
	}
	var got []string
	for _, turn := range mustScan(t, only(t, answer.Solver, ""), text(t, pgn), Options{}).Costliest("") {
		if got = append(got, fmt.Sprint(turn.Game.Number, turn.Label())); !turn.Confirmed() || -worth(turn.Position.Play(turn.Best)) != worth(turn.Position) {
			t.Errorf("%s: %v does not keep the result", turn.Label(), turn.Best)
		}
	}
	slices.Sort(got)
	if slices.Sort(want); len(want) < 5 || !slices.Equal(got, want) {
		t.Errorf("got %v, want %v", got, want)
	}
}

// White hangs a rook, with more pieces than the solver takes.
const hungRook = `[FEN "1r3rk1/5ppp/8/8/8/8/5PPP/2R2RK1 w - - 0 30"] 30. Rb1 Rxb1 31. Rxb1 Re8 32. Re1 Rxe1# 0-1`

func TestAnEstimateEarnsNoMark(t *testing.T) {
	if testing.Short() {
		t.Skip("slow under the race detector")
	}
	r := mustScan(t, only(t, answer.Engine, ""), text(t, hungRook), Options{})
	turns := r.Costliest("")
	if got := describe(turns); got != "1 rook 32.Re1 draw>black false" || turns[0].Doubt != review.Blunder {
		t.Fatal(got)
	}
	var pgn strings.Builder
	if err := r.WritePGN(&pgn); err != nil || strings.Contains(pgn.String(), "$") || !strings.Contains(pgn.String(), "probably") {
		t.Error(pgn.String(), err)
	}
	if total := r.Summary("").Total; total.Confirmed != (Points{}) || total.Estimated.Dropped != 1 {
		t.Errorf("%+v", total)
	}
}

func TestAMoveIsNotBlamedForTheEnginesMisjudgement(t *testing.T) {
	p := ply{
		position: answertest.Position(t, "8/8/4k3/8/4K3/4P3/8/8 w"), move: board.Move{From: board.E4, To: board.D4},
		before: note{Score: 500, Choice: board.Move{From: board.E4, To: board.F4}},
		after:  note{Result: endgame.Draw, Choice: board.Move{From: board.E6, To: board.D6}},
	}
	if _, found := p.finding(); !found {
		t.Error("a drop in the engine's own scores is not found")
	}
	p.after.Score = 500
	if _, found := p.finding(); found {
		t.Error("the engine misjudges both positions alike, and the move is blamed")
	}
}

func TestAWinThatThe50MoveRuleHadSpoiledIsNotDropped(t *testing.T) {
	if testing.Short() {
		t.Skip("slow under the race detector")
	}
	const game = `[FEN "8/8/8/4k3/8/8/8/R3K3 w - - %d 90"] 90. Ra4 Kd5 91. Rd4+ Kxd4 1/2-1/2`
	for clock, want := range map[int]string{0: "1 rook 91.Rd4+ white>draw true", 90: ""} {
		if got := describe(mustScan(t, answertest.Sources(t), text(t, fmt.Sprintf(game, clock)), Options{}).Costliest("")); got != want {
			t.Errorf("at %d plies: got %q, want %q", clock, got, want)
		}
	}
}

func TestEndingsAreSplitByClass(t *testing.T) {
	const game = `[FEN "3rk3/p7/8/8/8/8/P7/3RK3 w - - 0 40"]
40. Ke2 Ke7 41. Ke1 Ke8 42. Ke2 Ke7 43. Rxd8 Kxd8 44. Kd3 Kd7 45. Kd4 Kd6 46. a3 a6 1/2-1/2`
	var got []string
	for _, e := range mustScan(t, only(t, answer.Syzygy, ""), text(t, game), Options{}).Endings {
		got = append(got, fmt.Sprint(e.Class, " ", e.FromMove))
	}
	if want := []string{"rook 40", "pawn 44"}; !slices.Equal(got, want) {
		t.Errorf("got %v, want %v", got, want)
	}
	for fen, want := range map[string]Class{"4k3/8/8/8/8/8/8/2B1KN2 w": Minor, "3qk3/8/8/8/8/8/P7/4K3 w": Queen, "3qk3/8/8/8/8/8/8/R3K3 w": Mixed} {
		if got := classOf(new(answertest.Position(t, fen))); got != want {
			t.Errorf("%s is %v, want %v", fen, got, want)
		}
	}
}

func TestAStoppedScanResumes(t *testing.T) {
	if testing.Short() {
		t.Skip("slow under the race detector")
	}
	cache, games := t.TempDir(), text(t, hungRook+"\n\n"+strings.Replace(hungRook, "Re8 32. Re1 Rxe1", "Rd8 32. Rd1 Rxd1", 1))
	ctx, stop := context.WithCancel(t.Context())
	stopsAfterOne := func(ctx context.Context, waiting func(time.Duration)) iter.Seq2[Item, error] {
		return func(yield func(Item, error) bool) {
			for item, err := range games(ctx, waiting) {
				if !yield(item, err) {
					return
				}
				stop()
			}
		}
	}
	r, err := Run(ctx, only(t, answer.Engine, cache), stopsAfterOne, Options{})
	stored, _ := filepath.Glob(filepath.Join(cache, journalFolder, "*"))
	if err != nil || r.Stopped != endgame.StoppedByCancel || !r.Unread || r.Games != 1 || len(stored) != 1 {
		t.Fatalf("%+v, %v, %v", r, err, stored)
	}
	// A game's file is replaced whenever the game is worked on.
	mustScan(t, only(t, answer.Engine, cache), games, Options{})
	first := must(os.Stat(stored[0]))
	got := describe(mustScan(t, only(t, answer.Engine, cache), games, Options{}).Costliest(""))
	if !strings.Contains(got, "32.Re1") || !strings.Contains(got, "32.Rd1") || !os.SameFile(first, must(os.Stat(stored[0]))) {
		t.Error("the first game was worked on again, or a turn is missing:", got)
	}
	if err := ClearJournal(cache); err != nil || len(must(os.ReadDir(cache))) != 0 {
		t.Error("the journal is still there", err)
	}
}

func TestOtherSourcesDoNotReadTheJournal(t *testing.T) {
	cache, entry := t.TempDir(), must(movetree.Index(hungRook))[0]
	fresh := func() *scannedGame { return newScannedGame(Place{}, entry, must(entry.Game())) }
	scanned := fresh()
	scanned.notes[0].Rounds = 3
	if err := newJournal(only(t, answer.Solver, cache)).write(scanned); err != nil {
		t.Fatal(err)
	}
	for source, want := range map[answer.Source]uint8{answer.Solver: 3, answer.Syzygy: 0} {
		g := fresh()
		if newJournal(only(t, source, cache)).read(g); g.notes[0].Rounds != want {
			t.Errorf("%v starts after %d rounds, want %d", source, g.notes[0].Rounds, want)
		}
	}
}

func must[T any](value T, err error) T {
	if err != nil {
		panic(err)
	}
	return value
}

func FuzzJournal(f *testing.F) {
	f.Add(`[{"result":1,"keeper":{"From":3,"To":10},"searches":1},{"result":3}]`)
	f.Add(`[{"result":9,"choice":{"From":99}},{"score":50}]`)
	entry := must(movetree.Index(`[FEN "5k2/8/8/8/8/2P5/8/3K4 w"] 1. Kd2 *`))[0]
	f.Fuzz(func(t *testing.T, notes string) {
		g := newScannedGame(Place{}, entry, must(entry.Game()))
		g.restore("name", fmt.Appendf(nil, `{"version":1,"notes":%s,"sum":"damaged"}`, notes))
		if slices.ContainsFunc(g.notes, func(n note) bool { return n != note{} }) && !strings.Contains(notes, "sum") {
			t.Fatal("a damaged file was read")
		}
		g.restore("name", fmt.Appendf(nil, `{"version":1,"notes":%s,"sum":%q}`, notes, digest("name"+notes)))
		g.next(time.Minute)
		if err := (Result{Endings: g.endings()}).WritePGN(io.Discard); err != nil {
			t.Fatal(err)
		}
	})
}

func TestAnUnknownNameGetsTheNearest(t *testing.T) {
	for name, nearest := range map[string]string{"Rookwik, Ada": "Rookwick, Ada", "pawnee": "Pawnée, Bo", "Knight": "Knightley, Cy"} {
		_, err := Run(t.Context(), only(t, answer.Engine, ""), Files(files.Opener{}, club), Options{Player: name})
		if err == nil || !strings.Contains(err.Error(), `the nearest names are "`+nearest) {
			t.Errorf("%s: %v", name, err)
		}
	}
	rapid.Check(t, func(t *rapid.T) {
		words := rapid.SliceOfN(rapid.StringMatching(`[a-zé]{1,8}`), 1, 4).Draw(t, "words")
		if a, b := strings.Join(words, " "), strings.ToUpper(strings.Join(rapid.Permutation(words).Draw(t, "order"), ", ")); fold(a) != fold(b) {
			t.Fatalf("%q is not %q", a, b)
		}
	})
}

func TestTheOwnerPlayedMostGames(t *testing.T) {
	for pairings, want := range map[string]string{"ab ca ad": "a", "ab ba": "", "ab ac de fg": "", "?? ??": ""} {
		var r Result
		for i, pair := range strings.Fields(pairings) {
			r.Endings = append(r.Endings, Ending{Game: Place{Number: i + 1, Players: [2]string{pair[:1], pair[1:]}}})
		}
		if got := r.Owner(); got != want {
			t.Errorf("%s: got %q, want %q", pairings, got, want)
		}
	}
}

func TestAFolderGoesOnPastBadFiles(t *testing.T) {
	folder := t.TempDir()
	for name, content := range map[string]string{"a.pgn": "\x89PNG", "b.pgn": "", "c.pgn": "[Result \"1-0\"]\n1. e4 e5", "d.pgn": "1. e4 -- 2. d4 1-0", "e.txt": "1. d4 *"} {
		if err := os.WriteFile(filepath.Join(folder, name), []byte(content), 0o600); err != nil {
			t.Fatal(err)
		}
	}
	sources := only(t, answer.Engine, "")
	if r := mustScan(t, sources, Files(files.Opener{}, folder), Options{}); r.Games != 2 || r.Faults != [faultKinds]int{Unfinished: 2, Unreadable: 2} {
		t.Errorf("%+v", r)
	}
	if _, err := Run(t.Context(), sources, Files(files.Opener{}, filepath.Join(folder, "b.pgn")), Options{}); err == nil || !strings.Contains(err.Error(), "b.pgn: no PGN game") {
		t.Error(err)
	}
}

func TestFindingsComeWhileLichessIsStillSending(t *testing.T) {
	found := make(chan struct{})
	server := httptest.NewServer(http.HandlerFunc(func(w http.ResponseWriter, r *http.Request) {
		fmt.Fprint(w, hungRook, strings.Repeat("\n\n[Event \"Made-up\"]\n\n1. e4 {"+strings.Repeat("x", 1000)+"} 1-0", 30))
		_ = http.NewResponseController(w).Flush()
		select {
		case <-found:
		case <-r.Context().Done():
		}
	}))
	defer server.Close()
	tell := sync.OnceFunc(func() { close(found) })
	r := mustScan(t, only(t, answer.Engine, ""), Files(files.Opener{LichessURL: server.URL}, "lichess:user/ada"), Options{Budget: time.Minute, Progress: func(so Result) {
		if len(so.Costliest("")) > 0 {
			tell()
		}
	}})
	if r.Games != 31 || r.Stopped != endgame.NotStopped {
		t.Errorf("%d games, stopped by %v", r.Games, r.Stopped)
	}
}

func TestMemoryDoesNotGrowWithTheGames(t *testing.T) {
	if testing.Short() {
		t.Skip("slow under the race detector")
	}
	const games, comment = 1000, 2000
	heap := func() (m runtime.MemStats) {
		runtime.GC()
		runtime.ReadMemStats(&m)
		return m
	}
	var early, late runtime.MemStats
	game := `[FEN "4k3/8/8/8/8/8/8/R3K3 w - - 0 1"] 1. Ra2 {` + strings.Repeat("x", comment) + "} 1-0"
	input := func(context.Context, func(time.Duration)) iter.Seq2[Item, error] {
		return func(yield func(Item, error) bool) {
			for i := 0; i < games && yield(Item{Entry: must(movetree.Index(strings.Clone(game)))[0]}, nil); i++ {
				if i == 10 {
					early = heap()
				}
			}
			late = heap()
		}
	}
	r := mustScan(t, only(t, answer.Syzygy, ""), input, Options{})
	if grown := int64(late.HeapAlloc) - int64(early.HeapAlloc); len(r.Endings) != games || grown > games*comment/2 {
		t.Errorf("%d endings took %d bytes", len(r.Endings), grown)
	}
}
