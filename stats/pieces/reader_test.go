package pieces

import (
	"bytes"
	"context"
	"errors"
	"fmt"
	"io"
	"math/rand/v2"
	"net/http"
	"net/http/httptest"
	"os"
	"path/filepath"
	"reflect"
	"slices"
	"strings"
	"sync/atomic"
	"testing"
	"time"

	"chesslab/assets"
	"chesslab/engine/board"
	"chesslab/engine/files"
)

// sampleText returns the sample's first games, each as PGN.
func sampleText(t testing.TB, games int) []string {
	t.Helper()
	stream, err := files.NewStream(t.Context(), "sample", assets.AtomicGames())
	if err != nil {
		t.Fatal(err)
	}
	defer stream.Close()
	text, err := io.ReadAll(stream)
	if err != nil {
		t.Fatal(err)
	}
	parts := strings.Split(string(text), "[Event")[1 : games+1]
	for i := range parts {
		parts[i] = "[Event" + parts[i]
	}
	return parts
}

func TestPositionFeatures(t *testing.T) {
	for fen, want := range map[string][allCounts]int{
		"rnbqkbnr/pppppppp/8/8/8/8/PPPPPPPP/RNBQKBNR w": {},
		"1n2k1n1/8/8/8/8/8/8/RQQ1KB2 w":                 {0, -2, 1, 1, 2},
		"4k3/P7/1P6/2P5/3P4/4P3/5P2/4K3 w":              {6, 0, 0, 0, 0, 3, 1, 1, 1},
		"4k3/5p2/4p3/3p4/2p5/1p6/p7/4K3 w":              {-6, 0, 0, 0, 0, -3, -1, -1, -1},
		"4k3/7p/8/Pp6/8/8/6P1/4K3 w":                    {0, 0, 0, 0, 0, -1, 1}, // level pawns pass, and the edges do not meet
		"4k3/8/8/3P4/3P4/8/8/4K3 w":                     {2, 0, 0, 0, 0, 1, 1},  // one's own pawn is no obstacle
	} {
		if got := differences(schemes[board.Standard].snapshot([]board.Position{*mustFEN(t, fen)}, 0)); got != want {
			t.Errorf("%s: %v, want %v", fen, got, want)
		}
	}
}

func TestSnapshotsOfOneGame(t *testing.T) {
	games := readTexts(t, ReadOptions{Snapshots: []Snapshot{"end-0", "end-5", "end-6", "end-7", "end-12", "end-13"}}, pgnOf(italian))
	for snapshot, want := range map[Snapshot]string{
		"end-12": "ply 0, pawn 0, left 78, quiet true", "end-7": "ply 5, pawn 0, left 78, quiet true",
		"end-6": "ply 6, pawn 0, left 78, quiet false", "end-5": "ply 7, pawn 0, left 78, quiet false",
		"end-4": "ply 8, pawn -1, left 77, quiet true", "end-0": "ply 12, pawn -1, left 77, quiet true",
	} {
		f := firstSnapshot(t, games, snapshot)
		if got := fmt.Sprintf("ply %d, pawn %d, left %d, quiet %v", f.ply(), f.difference(0), f.left(), f.has(isQuiet)); got != want {
			t.Errorf("%s: %s, want %s", snapshot, got, want)
		}
	}
	if firstSnapshot(t, games, "end-13").has(isPresent) {
		t.Error("a snapshot from before the game")
	}
}

func TestRandomSnapshotsAreUniform(t *testing.T) {
	const plies, draws = 30, 28_000
	for snapshot, span := range map[Snapshot][2]int{Random: {2, 30}, FirstThird: {2, 10}, SecondThird: {10, 20}, LastThird: {20, 30}} {
		rule, _ := snapshot.rule()
		counts := map[int]float64{}
		for id := range identity(draws) {
			ply, _ := rule.pick(id, 1, plies)
			counts[ply]++
		}
		for ply := span[0]; ply < span[1]; ply++ {
			if share := counts[ply] / draws * float64(span[1]-span[0]); share < 0.88 || share > 1.12 || len(counts) != span[1]-span[0] {
				t.Errorf("%s: ply %d has %.2f of its share, among %d plies", snapshot, ply, share, len(counts))
			}
		}
	}
}

func TestOnlyTheSeedChangesAStudy(t *testing.T) {
	games := sampleText(t, 2000)
	run := func(options ReadOptions, texts ...string) *Study {
		return analyse(t, readTexts(t, options, texts...), Plan{Filter: PublishedFilter(), Snapshots: []Snapshot{Random}, HeldOut: true})
	}
	want := run(ReadOptions{Seed: 5, Threads: 1}, strings.Join(games, ""))
	rand.New(rand.NewPCG(1, 1)).Shuffle(len(games), reflect.Swapper(games))
	if got := run(ReadOptions{Seed: 5, Threads: 5}, strings.Join(games[:700], ""), strings.Join(games[700:], "")); !reflect.DeepEqual(got, want) {
		t.Error("the order of the games, or the threads, changed the study")
	}
	if other := run(ReadOptions{Seed: 6}, strings.Join(games, "")); other.GamesUsed != want.GamesUsed || other.Fits[0].Terms[2].Estimate == want.Fits[0].Terms[2].Estimate {
		t.Error("another seed must change the snapshots, and not the games used")
	}
}

func TestSurvivalSampleIsCappedAndIgnoresOrder(t *testing.T) {
	texts := sampleText(t, 600)
	draw := func() (ids []identity) {
		r := newReader(t, ReadOptions{})
		r.stores[board.Atomic].sample.limit = 50
		for part := range slices.Chunk(texts, 40) {
			if err := r.ReadBytes(t.Context(), "part", []byte(strings.Join(part, ""))); err != nil {
				t.Fatal(err)
			}
		}
		games := r.Games(board.Atomic)
		for _, game := range rowsOf(t, games.games) {
			if games.sampled(&game) {
				ids = append(ids, game.id)
			}
		}
		slices.Sort(ids)
		return ids
	}
	forwards := draw()
	slices.Reverse(texts)
	if len(forwards) != 50 || !slices.Equal(forwards, draw()) {
		t.Errorf("%d games, or another sample backwards", len(forwards))
	}
}

func TestHistory(t *testing.T) {
	games := readTexts(t, ReadOptions{}, pgnOf("1. a8=Q+ Kd7 2. Kd2 Ke6 3. Qa6+ Ke7 4. Qxh6 Kf7 5. Qh7+ 1-0", "FEN 4k3/P7/7n/8/8/8/8/4K3 w - - 0 1"))
	if got, want := firstRow(t, games)[historyColumn], "p0/1/-1/0/0/0 p2/0/-1/0/0/1 p8/0/0/0/0/1"; got != want {
		t.Errorf("got %s, want %s", got, want)
	}
}

func TestBadGamesAreCountedAndLocated(t *testing.T) {
	games := readTexts(t, ReadOptions{}, "Club games\n"+pgnOf(italian)+
		pgnOf("1. e4 e5\n2. Ke3 1-0")+
		pgnOf("1. e4 (1. d4 1-0")+
		pgnOf(italian, "Result 0-1")+
		pgnOf(italian, "FEN 8/8/8/8/8/8/8/8 w - - 0 1")+
		pgnOf(strings.Repeat("Nf3 Nf6 Ng1 Ng8 ", 251)+"*")+
		pgnOf(italian, "Variant Bughouse")+pgnOf(italian, "Variant Atomic")+
		pgnOf("1. f3 e5 2. g4 Qh4# 3. a3 0-1")+
		pgnOf("1. e4 e5 2. N"))
	want := "2 used, 2 other variant, 1 cut off, 1 malformed, 1 bad set-up position, 1 illegal move, 1 too long, 1 conflicting results"
	if got := account(t, games, Filter{}); got != want {
		t.Errorf("got  %s\nwant %s", got, want)
	}
	said := fmt.Sprint(games.problems, prepared(t, games).cautions(Filter{}), games.variants)
	for _, want := range []string{
		"1.pgn:1: text that is not PGN", "1.pgn:17: illegal move: 2. Ke3", "1.pgn:25: malformed: unbalanced variation",
		"the last game is cut off", "1 game had moves after the end", "atomic:1 bughouse:1 standard:6",
	} {
		if !strings.Contains(said, want) {
			t.Errorf("%q is not in %s", want, said)
		}
	}
}

func TestAFileCutBetweenTagsIsCutOff(t *testing.T) {
	games := readTexts(t, ReadOptions{}, pgnOf(italian)+pgnOf("", "Result 1-0"))
	if got := account(t, games, Filter{}); got != "1 used, 1 cut off" || len(games.warnings) != 1 {
		t.Errorf("%s, with %q", got, games.warnings)
	}
}

func TestMovesAfterAnExplosionAreIgnored(t *testing.T) {
	games := readTexts(t, ReadOptions{}, pgnOf("1. Nf3 a6 2. Ne5 a5 3. Nxd7# a4 4. e4 1-0", "Variant Atomic"))
	if games.count != 1 || games.counts.plies != 5 {
		t.Errorf("%d games, %d plies", games.count, games.counts.plies)
	}
}

func TestFilters(t *testing.T) {
	unfinished := strings.TrimSuffix(italian, "1-0")
	games := readTexts(t, ReadOptions{}, pgnOf(italian, "TimeControl 180+0")+pgnOf(italian, "TimeControl 60+1", "Termination Time forfeit")+
		pgnOf(italian, "Termination Abandoned")+pgnOf(italian, "WhiteElo ?")+pgnOf(italian, "BlackElo 1499")+
		pgnOf(unfinished+"*")+pgnOf(unfinished+"1/2-1/2")+pgnOf("1. e4 1-0"))
	for want, filter := range map[string]Filter{
		"5 used, 1 no result, 1 termination, 1 no rating":                                         {},
		"2 used, 1 no result, 1 termination, 1 no rating, 1 too short, 1 rating too low, 1 drawn": {MinElo: 1500, MinPlies: 12, DropDraws: true},
		"4 used, 1 no result, 1 termination, 1 no rating, 1 too short":                            {MinElo: 1499, MaxElo: 1800, MinPlies: 12},
		"1 used, 5 time control, 1 no result, 1 termination":                                      {Speeds: []Speed{bullet}},
		"0 used, 5 rating too high, 1 no result, 1 termination, 1 no rating":                      {MaxElo: 1799},
		"1 used, 6 termination, 1 no result":                                                      {Terminations: []Termination{Abandoned}},
	} {
		if got := account(t, games, filter); got != want {
			t.Errorf("%v: %s, want %s", filter, got, want)
		}
	}
	if got := fmt.Sprint(prepared(t, games).cautions(Filter{})); !strings.Contains(got, "more than once") {
		t.Errorf("no word of the repeats: %s", got)
	}
}

func TestQuietSnapshotsOnly(t *testing.T) {
	games := readTexts(t, ReadOptions{}, pgnOf(italian)+pgnOf("1. e4 d5 2. exd5 1-0"))
	if all, quiet := observed(t, games, Filter{}, "end-2").rows.rows.Len(), observed(t, games, Filter{Quiet: true}, "end-2").rows.rows.Len(); all != 2 || quiet != 1 {
		t.Errorf("%d snapshots, %d quiet", all, quiet)
	}
}

func TestAFailureCountsTheGamesWithoutTheSnapshot(t *testing.T) {
	games := readTexts(t, ReadOptions{}, pgnOf(italian)+pgnOf("1. e4 d5 2. exd5 1-0"))
	err := analyse(t, games, Plan{Models: []Model{Material}, Snapshots: []Snapshot{"end-8"}}).Err()
	if err == nil || !strings.Contains(err.Error(), "too few games: 1,") || !strings.Contains(err.Error(), "1 game had no such snapshot") {
		t.Errorf("got %v", err)
	}
}

func TestEarlierGamesAreCountedInTimeOrderAcrossFiles(t *testing.T) {
	games := readTexts(t, ReadOptions{},
		pgnOf(italian, "White Zoë", "Black BO", "Date 2020.02.01")+pgnOf(italian, "White Cy", "Black Zoë", "Date 2020.03.01"),
		pgnOf(italian, "White Bo", "Black ZOË", "UTCDate 2020.01.01", "UTCTime 09:00:01")+
			pgnOf(italian, "White Zoë", "UTCDate 2020.01.01", "UTCTime 09:00:00")+
			pgnOf(italian, "White Zoë", "Date 1924.??.??", "Termination Abandoned")+
			pgnOf(italian, "White ?", "Date 2021.01.01")+pgnOf(italian, "White ?", "Date 2021.01.02"))
	var got []uint16
	for _, s := range rowsOf(t, prepared(t, games).players.byGame) {
		got = append(got, s.earlier)
	}
	if want := []uint16{2, 0, 1, 0, 0, 0, 0}; !slices.Equal(got, want) {
		t.Errorf("got %v, want %v", got, want)
	}
}

func TestNamesInAnotherEncodingStayApart(t *testing.T) {
	games := readTexts(t, ReadOptions{}, pgnOf(italian, "White Zo\xeb", "Black Zo\xe9"))
	if players := analyse(t, games, materialOnly).Players; players.Count != 2 {
		t.Errorf("%+v", players)
	}
}

func TestTagValues(t *testing.T) {
	for text, want := range map[string]Speed{
		"15+0": ultraBullet, "0+1": bullet, "120+1": bullet, "120+2": blitz, "600": rapid, "40/7200:3600": classical,
		"-": correspondence, "1/259200": correspondence, "?": unknownSpeed, "": unknownSpeed,
	} {
		if got := parseSpeed([]byte(text)); got != want {
			t.Errorf("%q is %s, want %s", text, got, want)
		}
	}
	for text, want := range map[string]Termination{
		"time forfeit": TimeForfeit, "Ada won on time": TimeForfeit, "Ada won by resignation": Normal, "Unterminated": OtherTermination,
		"Insufficient material": Normal, "INSUFFICIENT_MATERIAL": Normal, "Stalemate": Normal, "checkmate": Normal, "Threefold repetition": Normal,
		"50-move rule": Normal, "Draw by agreement": Normal, "Game drawn by insufficient material": Normal, "Timeout99 won by checkmate": Normal,
		"Game drawn by timeout vs insufficient material": TimeForfeit, "outoftime": TimeForfeit, "Ada won - game abandoned": Abandoned,
		"rules infraction": RulesInfraction, "Adjudication: mate found": OtherTermination, "emergency": OtherTermination,
		"Tempo99 a gagné par abandon": Normal, "Ada a gagné au temps": TimeForfeit, "Partie nulle par accord mutuel": Normal, "Ada a gagné par échec et mat": Normal,
		"Ada a gagné - partie abandonnée": Abandoned, "Ada ha ganado por abandono": Normal, "Ada ha ganado por tiempo": TimeForfeit, "Ada venceu por xeque-mate": Normal,
		"Zeitnot hat durch Aufgabe gewonnen": Normal, "Ada gewinnt durch Zeitüberschreitung": TimeForfeit, "Ada ha vinto per abbandono": Normal, "Ada выиграл по времени": TimeForfeit,
	} {
		if got := parseTermination([]byte(text)); got != want {
			t.Errorf("%q is %s, want %s", text, got, want)
		}
	}
	for text, want := range map[string]int16{"1850": 1850, "1850?": 1850, "?": 0, "-": 0, "1.850": 0, "1,850": 0, "66000": 0} {
		if got := parseRating([]byte(text)); got != want {
			t.Errorf("%q is %d, want %d", text, got, want)
		}
	}
}

func TestASnapshotHasOneSpelling(t *testing.T) {
	for snapshot, want := range map[Snapshot]string{"Random": `as "random"`, "END-8": `as "end-8"`, "end-03": `as "end-3"`, "mid": "unknown"} {
		_, readErr := NewReader(ReadOptions{Snapshots: []Snapshot{snapshot}})
		for _, err := range []error{readErr, Plan{Snapshots: []Snapshot{snapshot}}.Validate()} {
			if err == nil || !strings.Contains(err.Error(), want) {
				t.Errorf("%q: got %v, want %q", snapshot, err, want)
			}
		}
	}
}

func TestUnusableInputs(t *testing.T) {
	for text, want := range map[string]string{
		"": "the file is empty", "Dear diary,\nno chess today.": "neither PGN nor a feature file", "%PDF-1.4": "it is a PDF",
	} {
		if err := newReader(t, ReadOptions{}).ReadBytes(t.Context(), "x", []byte(text)); err == nil || !strings.Contains(err.Error(), want) {
			t.Errorf("%q: %v, want %q", text, err, want)
		}
	}
}

func TestFolderWithABadFile(t *testing.T) {
	folder := t.TempDir()
	for name, text := range map[string]string{"a.pgn": "", "b.pgn": pgnOf(italian), "c.pgn": pgnOf("1. d4 *")} {
		if err := os.WriteFile(filepath.Join(folder, name), []byte(text), 0o600); err != nil {
			t.Fatal(err)
		}
	}
	r := newReader(t, ReadOptions{})
	err := r.Read(t.Context(), folder)
	if warnings := r.Games(board.Standard).warnings; err != nil || r.GamesRead() != 2 || len(warnings) != 1 || !strings.Contains(warnings[0], "a.pgn") {
		t.Errorf("%v, %d games, %q", err, r.GamesRead(), warnings)
	}
}

func TestMonthsFromAServer(t *testing.T) {
	packed := assets.AtomicGames()
	var requests atomic.Int32
	server := httptest.NewServer(http.HandlerFunc(func(w http.ResponseWriter, r *http.Request) {
		switch {
		case requests.Add(1) == 1:
			w.WriteHeader(http.StatusServiceUnavailable)
		case r.URL.Path == "/atomic/lichess_db_atomic_rated_2020-12.pgn.zst":
			http.ServeContent(w, r, "", time.Time{}, bytes.NewReader(packed[:len(packed)/10]))
		default:
			http.NotFound(w, r)
		}
	}))
	defer server.Close()
	r := newReader(t, ReadOptions{Opener: files.Opener{LichessURL: server.URL, RetryWait: time.Millisecond}})
	if err := r.Read(t.Context(), "lichess:atomic/2020-12..2021-01"); err != nil {
		t.Fatal(err)
	}
	games := r.Games(board.Atomic)
	if games.count < 1000 || games.count != games.read || len(games.warnings) != 2 ||
		!strings.Contains(games.warnings[0], "cut off") || !strings.Contains(games.warnings[1], "2021-01.pgn.zst: the server answered 404") {
		t.Errorf("%d of %d games, %q", games.count, games.read, games.warnings)
	}
	if progress := r.Progress(); progress.Done != int64(len(packed)/10) {
		t.Errorf("%+v", progress)
	}
}

func TestGamesCanBeFittedWhileReading(t *testing.T) {
	in, out := io.Pipe()
	defer out.Close()
	ctx, cancel := context.WithCancel(t.Context())
	r := newReader(t, ReadOptions{Opener: files.Opener{Stdin: in}})
	done := make(chan error)
	go func() { done <- r.Read(ctx, files.Stdin) }()
	texts := sampleText(t, 3000)
	go func() { _, _ = io.WriteString(out, strings.Join(texts, "")) }() // and the pipe stays open
	for r.GamesRead() < 1000 {
		time.Sleep(time.Millisecond)
	}
	if fit := fitOne(t, r.Games(board.Atomic), Material); fit.N < 900 || r.Progress().Done == 0 {
		t.Errorf("%d games, %+v", fit.N, r.Progress())
	}
	cancel()
	if err := <-done; !errors.Is(err, context.Canceled) {
		t.Errorf("got %v", err)
	}
}

// FuzzRead checks that no input panics, and that every game is accounted for.
func FuzzRead(f *testing.F) {
	f.Add(pgnOf(italian, "TimeControl 40/60+1", "UTCTime 10:00:00", "Termination Normal", "Result 1-0"))
	f.Add(pgnOf("1... Qxd2# 0-1", "Variant Atomic", "FEN 3qk3/8/8/8/8/8/3P4/4K3 b - - 0 1"))
	f.Add(pgnOf("1. e4 d5 2. exd5 Qxd5 3. @e4 P@e5 1-0", "Variant Crazyhouse", "Site https://lichess.org/abcd1234"))
	f.Add(pgnOf("1. O-O Kd7 1-0", "Variant Chess960", "FEN 4k3/8/8/8/8/8/8/6KR w KQ - 0 1", "White =A,\\\"B"))
	f.Fuzz(fuzzRead)
}

func fuzzRead(t *testing.T, text string) {
	r := newReader(t, ReadOptions{Threads: 1})
	if r.ReadBytes(t.Context(), "fuzz", []byte(text)) != nil {
		return
	}
	games := r.Games(r.Commonest())
	account(t, games, Filter{})
	analyse(t, games, Plan{Models: []Model{SplineShare, Survival}})
	if games.count == 0 {
		return
	}
	written := featureText(t, games)
	if again := readTexts(t, ReadOptions{Threads: 1}, written); again.count != games.count {
		t.Errorf("%d games became %d: %v", games.count, again.count, again.problems)
	}
}
