package pgn

import (
	"bytes"
	"errors"
	"fmt"
	"io"
	"slices"
	"strings"
	"testing"
	"testing/iotest"
)

// describe puts all that the reader says about a game on one line.
func describe(g *Game) string {
	parts := []string{fmt.Sprintf("@%d", g.Line)}
	for _, tag := range g.Tags {
		parts = append(parts, fmt.Sprintf("%s=%s", tag.Name, tag.Value()))
	}
	for _, move := range g.Moves {
		parts = append(parts, string(move))
	}
	if g.Marker != NoResult {
		parts = append(parts, string(g.Marker))
	}
	if g.Err != nil {
		parts = append(parts, fmt.Sprintf("<%v@%d>", g.Err, g.ErrLine))
	}
	if g.Unfinished {
		parts = append(parts, "<unfinished>")
	}
	return strings.Join(parts, " ")
}

func readAll(t testing.TB, text string, chunkSize int) []string {
	t.Helper()
	splitter := NewSplitter(strings.NewReader(text))
	splitter.chunkSize = chunkSize
	var games []string
	for chunk := new(Chunk); ; {
		if err := splitter.Next(chunk); errors.Is(err, io.EOF) {
			return games
		} else if err != nil {
			t.Fatal(err)
		}
		for game := range chunk.Games() {
			games = append(games, describe(game))
			if own := text[game.Offset:][:len(game.Text)]; own != string(game.Text) && !strings.Contains(own, "\r") {
				t.Fatalf("%q is not at offset %d", game.Text, game.Offset)
			}
			for i := range game.Moves {
				if game.MoveLine(i) < game.Line {
					t.Fatalf("move %d is before its game", i)
				}
			}
		}
	}
}

var cases = []struct{ name, text, want string }{
	{"plain", "[White \"A\"]\n\n1. e4 e5 2. Nf3 1-0\n", "@1 White=A e4 e5 Nf3 1-0"},
	{"tight numbers", "1.e4 1...e5 2.Nf3 2. ... Nc6 *", "@1 e4 e5 Nf3 Nc6 *"},
	{"comments", "1. e4 {a\n[%clk 0:01:00] (} {b} e5 ; c {\n% d\n2. d4 0-1 {e}", "@1 e4 e5 d4 0-1"},
	{"variations", "1. e4 (1. d4 (1. c4 {)} 1-0) d5) e5 1/2-1/2", "@1 e4 e5 1/2-1/2"},
	{"glyphs", "1. e4!? $14 e5?? +/- 2. Qh5+ ± N = Nc6 ½-½", "@1 e4 e5 Qh5+ Nc6 1/2-1/2"},
	{"castling with zeros", "1. e4 0-0 2. 0-0-0+ 0-1", "@1 e4 0-0 0-0-0+ 0-1"},
	{"en passant", "1. exd6 e.p. cxb3e.p. 2. e8=Q# *", "@1 exd6 cxb3 e8=Q# *"},
	{"a promotion's figurine", "1. bxa8=♕+ e1♞ *", "@1 bxa8=♕ e1♞ *"},
	{"figurines and null moves stay", "1. e4 ♞f6 2. -- *", "@1 e4 ♞f6 -- *"},
	{"BOM and CRLF", "\ufeff[A \"1\"]\r\n\r\n1. e4 *\r\n\ufeff[A \"2\"]\r\n*", "@1 A=1 e4 * | @4 A=2 *"},
	{"bare CR", "[A \"1\"]\r\r1. e4 *\r\r[A \"2\"]\r*", "@1 A=1 e4 * | @5 A=2 *"},
	{"Latin-1", "[White \"Zo\xeb\"] *", "@1 White=Zo\ufffd *"},
	{"escapes", `[A "x \"y\"] \\"] [B "a "b" c"] *`, `@1 A=x "y"] \ B=a "b" c *`},
	{"escapes in a row", `[A "\\\"]"] *`, `@1 A=\"] *`},
	{"lone backslash", "[A \"c:\\\"]\n*", `@1 A=c:\ *`},
	{"no blank lines", "[A \"1\"]\n1. e4 1-0[A \"2\"]\n1. d4\n[A \"3\"]\n*", "@1 A=1 e4 1-0 | @2 A=2 d4 | @4 A=3 *"},
	{"comments between tags", "[A \"1\"] {a}\n{b\nc} ; d\n[B \"2\"]\n\n{e}\n\n[C \"3\"]\n{f} 1. e4 *", "@1 A=1 B=2 C=3 e4 *"},
	{"a comment between games of tags", "[White \"a\"]\n{b}\n[White \"c\"]\n\n{d}\n[White \"e\"] *", "@1 White=a | @3 White=c | @6 White=e *"},
	{"double spacing", "[A \"1\"]\n\n[B \"2\"]\n\n1. e4 *", "@1 A=1 B=2 e4 *"},
	{
		"tags only", "[White \"a\"]\n\n[Event \"e\"]\n[White \"b\"]\n[Event \"f\"]\n[White \"c\"]\n*",
		"@1 White=a | @3 Event=e White=b | @5 Event=f White=c *",
	},
	{"double forfeit", "[A \"1\"]\n\n0-0\n\n[A \"2\"]\n*", "@1 A=1 | @5 A=2 *"},
	{"title", "Club games\n2024\n[A \"1\"] *", "@1 <text that is not PGN@1> | @3 A=1 *"},
	{"bad tag", "[A \"1\"]\n[B 2]\n1. e4 *", "@1 A=1 e4 * <malformed tag@2>"},
	{"open comment", "1. e4\n{oops\n\n[A \"2\"]\n1. d4 {ok} *", "@1 e4 <unbalanced comment@2> | @4 A=2 d4 *"},
	{"quoted tags", "1. e4 {see\n[A \"2\"]\n} e5 *", "@1 e4 e5 *"},
	{"open variation", "1. e4 (1. d4 1-0\n[A \"2\"] *", "@1 e4 <unbalanced variation@1> | @2 A=2 *"},
	{"cut off", "[A \"1\"]\n1. e4 e5 1/2-", "@1 A=1 e4 e5 <unfinished>"},
	{
		"results only", "[White \"a\"]\n[Result \"1-0\"]\n\n[White \"b\"]\n[Result \"0-1\"]\n",
		"@1 White=a Result=1-0 | @4 White=b Result=0-1",
	},
	{"cut off before the result", "[White \"a\"]\n", "@1 White=a <unfinished>"},
	{
		"cut off between tags", "Title\n[Result \"1-0\"]\n\n1. e4 1-0\n\n[Result \"0-1\"]\n",
		"@1 <text that is not PGN@1> | @2 Result=1-0 e4 1-0 | @6 Result=0-1 <unfinished>",
	},
	{"cut off in a tag", "[Result \"1-0\"]\n[Whi", "@1 Result=1-0 <malformed tag@2> <unfinished>"},
	{"cut off before the first move", "[Result \"1-0\"]\n\n1.", "@1 Result=1-0 <unfinished>"},
	{"nothing", " \n", ""},
}

func TestGames(t *testing.T) {
	for _, c := range cases {
		t.Run(c.name, func(t *testing.T) {
			if got := strings.Join(readAll(t, c.text, defaultChunkSize), " | "); got != c.want {
				t.Errorf("got  %s\nwant %s", got, c.want)
			}
		})
	}
}

func TestMoveLine(t *testing.T) {
	var lines []int
	for game := range Games(strings.NewReader("\n[A \"1\"]\n\n1. e4 {a\nb} e5\n2. d4 *")) {
		for i := range game.Moves {
			lines = append(lines, game.MoveLine(i))
		}
	}
	if !slices.Equal(lines, []int{4, 5, 6}) {
		t.Errorf("lines %v", lines)
	}
}

func TestReadErrorComesAfterWholeGames(t *testing.T) {
	broken := errors.New("broken")
	for _, cutShort := range []string{"1. d4 d", "[Result \"1-0\"]\n"} {
		var got []string
		var last error
		for game, err := range Games(io.MultiReader(strings.NewReader("1. e4 *\n"+cutShort), iotest.ErrReader(broken))) {
			if last = err; err == nil {
				got = append(got, describe(game))
			}
		}
		if !slices.Equal(got, []string{"@1 e4 *"}) || !errors.Is(last, broken) {
			t.Errorf("%q: got %q, then %v", cutShort, got, last)
		}
	}
}

func TestEndlessGameIsRefused(t *testing.T) {
	text := "[A \"1\"]\n{" + strings.Repeat("x", maxGameSize+1)
	if err := NewSplitter(strings.NewReader(text)).Next(new(Chunk)); !errors.Is(err, ErrTooLong) {
		t.Errorf("got %v", err)
	}
}

// FuzzChunking checks that nothing panics, and that cuts never change the games.
func FuzzChunking(f *testing.F) {
	for _, c := range cases {
		f.Add(c.text)
	}
	f.Fuzz(func(t *testing.T, text string) {
		text = strings.ReplaceAll(text, "\r", "") + "\n" // the first chunk decides what a CR is
		text = strings.Repeat(text, 1+3*lookahead/len(text))
		if whole, cut := readAll(t, text, defaultChunkSize), readAll(t, text, lookahead+500); !slices.Equal(whole, cut) {
			t.Errorf("%d games when whole, %d when cut, or they differ", len(whole), len(cut))
		}
	})
}

func BenchmarkGames(b *testing.B) {
	game := strings.Repeat("[Tag \"a value of some length\"]\n", 17) + "\n" +
		strings.Repeat("12. Nxf3+ { [%clk 0:01:57] } 12... e5 { [%clk 0:01:55] } ", 38) + "1-0\n\n"
	text := bytes.Repeat([]byte(game), 2000)
	b.SetBytes(int64(len(text)))
	for b.Loop() {
		for _, err := range Games(bytes.NewReader(text)) {
			if err != nil {
				b.Fatal(err)
			}
		}
	}
}
