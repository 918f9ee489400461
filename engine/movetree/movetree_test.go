package movetree

import (
	"os"
	"os/exec"
	"path/filepath"
	"slices"
	"strings"
	"testing"

	"pgregory.net/rapid"

	"chesslab/assets/testdata/refdata"
	"chesslab/engine/board"
)

func parse(text string) (*Game, error) {
	entries, err := Index(text)
	if err != nil {
		return nil, err
	}
	return entries[0].Game()
}

func moveSection(g *Game) string {
	_, moves, _ := strings.Cut(g.PGN(), "\n\n")
	return strings.Join(strings.Fields(moves), " ")
}

var readings = []struct{ name, text, want string }{
	{"nested variations", "1. e4 e5 (1... c5 2. Nf3 (2. c3 d5) d6) (1... e6) 2. Nf3 *", "1. e4 e5 (1... c5 2. Nf3 (2. c3 d5) 2... d6) (1... e6) 2. Nf3 *"},
	{"glyphs", "1.e4!! e5?! 2.Nf3+- Nc6 $13 3.Bb5 N ± 1-0", "1. e4 $3 e5 $6 2. Nf3 $18 Nc6 $13 3. Bb5 $146 $16 1-0"},
	{"comments", "[Event \"a]b\"]\n{first} 1. e4 {one\nline} {two} ; three}\ne5 ({or} 1... c5) ({none}) *", "{first} 1. e4 {one line} {two} ; three} 1... e5 ({or} 1... c5) {none} *"},
	{"analysis", "1. e4 {mine} {chesslab: Draw} *", "1. e4 {mine} {chesslab: Draw} *"},
	{"other notations", "1. e2-e4 d7d5 2. e5 f5 3. exf6e.p. ♞xf6 4. Nf3 e6 5. Bd3 Bd6 6. 0-0 O-O ½-½", "1. e4 d5 2. e5 f5 3. exf6 Nxf6 4. Nf3 e6 5. Bd3 Bd6 6. O-O O-O 1/2-1/2"},
	{"under-promotion", `[FEN "8/2P5/8/8/8/8/2k5/K7 w - - 0 9"] 9. c8=N (9. c8Q+) Kb3 *`, "9. c8=N (9. c8=Q+) 9... Kb3 *"},
	{"black first", "[FEN \"8/8/8/8/8/8/2kp4/K7 b - - 0 9\"]\n\n9…d1=Q+ 10 Ka2", "9... d1=Q+ 10. Ka2 *"},
	{"escapes", "1. e4 {\x1b[31mred\x1b[0m} *", "1. e4 {red} *"},
}

func TestRead(t *testing.T) {
	for _, test := range readings {
		game, err := parse(test.text)
		if err != nil {
			t.Errorf("%s: %v", test.name, err)
		} else if got := moveSection(game); got != test.want || len(game.Warnings) > 0 {
			t.Errorf("%s:\n got %s %q\nwant %s", test.name, got, game.Warnings, test.want)
		}
	}
}

func TestWhatIsLeftOutIsSaid(t *testing.T) {
	sixteen := "1. e4" + strings.Repeat(" $1", maxGlyphs)
	for _, test := range []struct {
		text, moves, last string
		warnings          int
	}{
		{"1. e4 e5 (1... c5 2. -- d5 (2... e6) 3. a3) 2. Nf3 *", "1. e4 e5 (1... c5 2. -- d5 (2... e6) 3. a3) 2. Nf3 *", "cut short at a null move", 1},
		{sixteen + " $2 *", sixteen + " *", "e4 has more than 16 glyphs, and $2 is left out", 1},
		{"1. e4\n∆ *", "1. e4 *", `line 2: the symbol "∆" is not known`, 1},
		{"1. e4 1-0 Black resigns", "1. e4 1-0", "after the result is no comment", 1},
		{"1. e4\n% private\n*", "1. e4 *", "line 2: a line that % escapes", 1},
		{"[Result \"+/-\"]\n1. e4 *", "1. e4 *", `the result "+/-" is not known`, 1},
		{"[Result \"1-0\"]\n[Result \"0-1\"]\n1. e4 *", "1. e4 1-0", "a second Result tag", 1},
		{"1. e4 {Zo\xeb} *", "1. e4 {Zo\ufffd} *", "not UTF-8", 1},
		{"1. e4 [ e5 {a]} *", "1. e4 e5 {a]} *", `"[" is not known`, 1},
		{"1. e4 [+4pF] *", "1. e4 *", `"[+4pF]" is not known`, 1},
		{"1. e4 ($142 1. d4) *", "1. e4 (1. d4) *", "$142 follows no move", 1},
		{"1. e4" + strings.Repeat(" ∆", maxWarnings+2) + " *", "1. e4 *", "and 2 more", maxWarnings + 1},
		{"[Result \"1-0\"]\n1. e4", "1. e4 1-0", "may be cut off", 1},
		{"1. e4 $0 f5\u00a02. Qh5 + ±\u00a0", "1. e4 f5 2. Qh5+ $16 *", "", 0},
	} {
		game, err := parse(test.text)
		if err != nil {
			t.Fatal(err)
		}
		if got := moveSection(game); got != test.moves || len(game.Warnings) != test.warnings ||
			test.warnings > 0 && !strings.Contains(game.Warnings[test.warnings-1], test.last) {
			t.Errorf("%q: got %s with warnings %q", test.text, got, game.Warnings)
		}
	}
}

func TestReadErrors(t *testing.T) {
	for text, want := range map[string]string{
		"hello":                                        "no PGN game",
		"[Event \"x\"]\n\n1. e4 e5\n2. Nf6":            "line 4: 2.Nf6: illegal move",
		"1. e4 e5 (1... Ke7) *":                        "line 1: 1...Ke7: illegal move",
		"1. e4 (1. d4":                                 "unbalanced variation",
		"1. e4 {oops":                                  "unbalanced comment",
		"1. e4 $999 *":                                 "no glyph $999",
		"1. e4 e5 2. Sf3 *":                            "2.Sf3: not a move",
		"[Event \"x\"]\n(1. d4) 1. e4 *":               "no move before it",
		"[Variant \"Atomic\"]\n1. e4 *":                "Atomic, not standard",
		"[FEN \"8/8/8/8/8/8/8/K7 w - -\"]":             "Black has no king",
		"1. e4 " + strings.Repeat("(1. d4)", maxNodes): "more than 50000 moves",
		"1. e4 " + strings.Repeat("(1. d4 ", 201) + strings.Repeat(")", 201): "more than 200 deep",
	} {
		if _, err := parse(text); err == nil || !strings.Contains(err.Error(), want) {
			t.Errorf("%.40q: got %v, want %q", text, err, want)
		}
	}
}

func TestEdit(t *testing.T) {
	game, _ := parse("1. e4 (1. d4) (1. c4 e5 (1... c5 2. g3)) e5 *")
	deepest := game.Root.Children()[2].Children()[1].End()
	if first, second, third := deepest.Promote(), deepest.Promote(), deepest.Promote(); !first || !second || third {
		t.Error("two promotions should reach the main line")
	}
	game.Root.Children()[2].Remove()
	if got, want := moveSection(game), "1. c4 (1. e4 e5) 1... c5 (1... e5) 2. g3 *"; got != want {
		t.Errorf("got %s, want %s", got, want)
	}
	if first := game.Root.Next(); game.Root.Play(first.Move()) != first {
		t.Error("a known move was added again")
	}
}

func TestPublishedGames(t *testing.T) {
	text, err := os.ReadFile(refdata.Path(t, "endgames/paper-games.pgn"))
	if err != nil {
		t.Fatal(err)
	}
	entries, err := Index(string(text))
	if err != nil {
		t.Fatal(err)
	}
	var ends []string
	for _, entry := range entries {
		game, err := entry.Game()
		if err != nil {
			t.Fatal(err)
		}
		ends = append(ends, game.Root.End().Label())
	}
	if want := []string{"79.Rxa6", "70.Nd6", "140.Qc1", "175.Kc5"}; !slices.Equal(ends, want) {
		t.Errorf("the games end in %v, want %v", ends, want)
	}
}

var randomGame = rapid.Custom(func(t *rapid.T) *Game {
	start, _ := board.ParseFEN("4k3/1P4p1/8/8/8/8/1p4P1/R3K3 b Q - 3 40")
	game := New(start)
	text := rapid.StringOfN(rapid.RuneFrom([]rune(`ab {}[]()"\%;$é`+"\n")), 0, 60, -1)
	game.SetTag("White", text.Draw(t, "name"))
	nodes := []*Node{game.Root}
	for range rapid.IntRange(0, 40).Draw(t, "size") {
		from := rapid.SampledFrom(nodes).Draw(t, "from")
		if moves := from.position.LegalMoves(); len(moves) > 0 {
			node := from.Play(rapid.SampledFrom(moves).Draw(t, "move"))
			node.Comment, node.Analysis = text.Draw(t, "comment"), text.Draw(t, "analysis")
			node.Glyphs = []Glyph{Glyph(rapid.IntRange(1, 7).Draw(t, "glyph"))}
			nodes = append(nodes, node)
		}
	}
	return game
})

func TestRoundTrip(t *testing.T) {
	rapid.Check(t, func(t *rapid.T) {
		game := randomGame.Draw(t, "game")
		again, err := parse(game.PGN())
		if err != nil {
			t.Fatalf("%v in\n%s", err, game.PGN())
		}
		if again.PGN() != game.PGN() {
			t.Fatalf("wrote\n%sread\n%s", game.PGN(), again.PGN())
		}
	})
}

var endings = map[string]string{
	`[FEN "k7/8/1K6/8/8/8/8/7R w - - 0 1"] 1. Rh8# *`:           "1-0",
	"1. f3 e5 2. g4 Qh4# 1/2-1/2":                               "0-1",
	`[FEN "k7/8/1K6/8/8/8/8/2Q5 w - - 0 1"] 1. Qc7 (1. Qc8#) *`: "1/2-1/2",
}

func TestMateAndStalemateDecideTheResult(t *testing.T) {
	for text, want := range endings {
		game, err := parse(text)
		if err != nil {
			t.Fatal(err)
		}
		if got := game.PGN(); !strings.Contains(got, `[Result "`+want+`"]`) || !strings.HasSuffix(got, " "+want+"\n\n") {
			t.Errorf("want %s in\n%s", want, got)
		}
	}
}

func TestASequelLeavesAFinishedGameAsPlayed(t *testing.T) {
	for text, want := range map[string]string{"1. e4 1-0": "1. e4 (1. e4 e5) 1-0", "1. e4 *": "1. e4 e5 *"} {
		game, err := parse(text)
		if err != nil {
			t.Fatal(err)
		}
		last := game.Root.End()
		for range 2 {
			game.Sequel(last).Play(board.Move{From: board.E7, To: board.E5})
		}
		if again, err := parse(game.PGN()); err != nil || !strings.Contains(again.PGN(), want) {
			t.Errorf("%v; want %s in\n%s", err, want, game.PGN())
		}
	}
}

func TestPGNExtractReadsWhatIsWritten(t *testing.T) {
	program, err := exec.LookPath("pgn-extract")
	if err != nil {
		if program, err = exec.LookPath("/usr/games/pgn-extract"); err != nil {
			t.Skip("pgn-extract is not installed")
		}
	}
	const games = 20
	var text strings.Builder
	for seed := range games {
		text.WriteString(randomGame.Example(seed).PGN())
	}
	path := filepath.Join(t.TempDir(), "games.pgn")
	if err := os.WriteFile(path, []byte(text.String()), 0o600); err != nil {
		t.Fatal(err)
	}
	var complaints strings.Builder
	command := exec.Command(program, "-s", "-w1000", path)
	command.Stderr = &complaints
	out, err := command.Output()
	if kept := strings.Count(string(out), "[SetUp"); err != nil || complaints.Len() > 0 || kept != games {
		t.Errorf("kept %d of %d games: %v\n%s", kept, games, err, &complaints)
	}
}

func FuzzRead(f *testing.F) {
	for _, test := range readings {
		f.Add(test.text)
	}
	f.Add("{a}\n[Date \"1\"] ; b\n[Date \"2\"]\n\n1. e4 $1 {c\n\nd} {chesslab: Draw (proven) [%chesslab]} -- (1... e5) 2. a3 * {e}")
	f.Fuzz(func(t *testing.T, text string) {
		game, err := parse(text)
		if err != nil {
			return
		}
		again, err := parse(game.PGN())
		if err != nil {
			t.Fatalf("%v in\n%s", err, game.PGN())
		}
		if got, want := again.PGN(), game.PGN(); got != want {
			t.Fatalf("wrote %s\nread  %s", want, got)
		}
	})
}
