package board

import (
	"flag"
	"os"
	"strconv"
	"strings"
	"testing"

	"chesslab/assets/testdata/refdata"
)

var mostNodes = flag.Int("nodes", 200_000, "the largest count that TestVariantsPerft checks")

// readRows returns the rows of a file with tabs, less the first.
func readRows(t *testing.T, path string) (rows [][]string) {
	t.Helper()
	text, err := os.ReadFile(path)
	if err != nil {
		t.Fatal(err)
	}
	for line := range strings.Lines(string(text)) {
		rows = append(rows, strings.Split(strings.TrimSpace(line), "\t"))
	}
	return rows[1:]
}

func mustName(t *testing.T, name string) Variant {
	t.Helper()
	v, ok := ParseVariant(name)
	if !ok {
		t.Fatalf("%q is unknown", name)
	}
	return v
}

func TestVariantsPerft(t *testing.T) {
	rows, checked := readRows(t, refdata.Path(t, "games/variants-perft.tsv")), 0
	for _, row := range rows {
		depth, _ := strconv.Atoi(row[2])
		if want, _ := strconv.Atoi(row[3]); want <= *mostNodes {
			checked++
			if p := mustParse(t, mustName(t, row[0]), row[1]); perft(&p, depth) != want {
				t.Errorf("%v: %d leaves", row, perft(&p, depth))
			}
		}
	}
	t.Logf("%d of %d rows", checked, len(rows))
}

func TestVariantsAgreeWithPythonChess(t *testing.T) {
	for _, row := range readRows(t, "testdata/python-chess.tsv") {
		v := mustName(t, row[0])
		p, counts := mustParse(t, v, row[1]), strings.Fields(row[2])
		if v != Chess960 && p != Start(v) {
			t.Errorf("%v starts from %s", v, row[1])
		}
		for i, san := range strings.Fields(row[3]) {
			before := p
			m, err := p.PlaySAN([]byte(san))
			if err != nil || strconv.Itoa(len(before.LegalMoves())) != counts[i] {
				t.Fatalf("%v %s: %s gives %v; %d moves, want %s", v, before.FEN(), san, err, len(before.LegalMoves()), counts[i])
			}
			// The two differ in the letter of a dropped pawn, and in the mark of a move that ends a variant's game.
			if got := strings.TrimPrefix(before.SAN(m), "P"); got != san && (i < len(counts)-1 || strings.Trim(got, "+#") != strings.Trim(san, "+#")) {
				t.Errorf("%v %s: %s is written %s", v, before.FEN(), san, got)
			}
		}
		if want := mustParse(t, v, row[4]); p.Key() != want.Key() || resultOf(&p) != row[5] {
			t.Errorf("%v: %s %s, want %s %s", v, p.FEN(), resultOf(&p), row[4], row[5])
		}
	}
}

func resultOf(p *Position) string {
	wins := [...]string{White: "1-0", Black: "0-1"}
	switch p.Status() {
	case Ongoing:
		return "*"
	case Stalemate, Drawn:
		return "1/2-1/2"
	case Won:
		return wins[p.turn]
	}
	return wins[p.turn.Other()]
}

func TestVariantEdgeCases(t *testing.T) {
	const illegal = ""
	for _, c := range []struct {
		variant        Variant
		fen, san, want string
	}{
		{Horde, "4k3/8/8/8/8/1p6/8/P7 w - -", "a3", "4k3/8/8/8/8/Pp6/8/8 b - - 0 1"},
		{Antichess, "8/P7/8/8/8/8/8/k6k w - -", "a8=K", "K7/8/8/8/8/8/8/k6k b - - 0 1"},
		{Antichess, "8/8/8/3pP3/8/8/8/8 w - d6", "e6", illegal},
		{Chess960, "4k3/8/8/8/8/8/8/qRK5 w Q -", "O-O-O", illegal},
		{Chess960, "4k3/8/8/8/8/8/8/6KR w K -", "O-O", "4k3/8/8/8/8/8/8/5RK1 b - - 1 1"},
		{Chess960, "4k3/8/8/8/8/8/P7/RR2K3 w B -", "a3", "4k3/8/8/8/8/P7/8/RR2K3 b B - 0 1"},
		{Crazyhouse, "4kQ~2/8/8/8/8/8/8/4K3/N b - -", "Kxf8", "5k2/8/8/8/8/8/8/4K3[Np] w - - 0 2"},
		{Crazyhouse, "4k3/8/8/8/8/8/8/4K3[P] w - -", "P@a8", illegal},
		{Crazyhouse, "4k3/8/8/8/8/8/8/r3K3[N] w - -", "N@d1", "4k3/8/8/8/8/8/8/r2NK3[] b - - 1 1"},
		{ThreeCheck, "4k3/8/8/8/8/8/8/R3K3 w - - 1+3 0 1", "Ra8+", "R3k3/8/8/8/8/8/8/4K3 b - - 1 1 +3+0"},
		{ThreeCheck, "4k3/8/8/8/8/8/8/R3K3 w Q - 0 1 +0+3", "O-O-O", illegal},
		{RacingKings, "6K1/1k6/8/8/8/8/8/8 b - -", "Kb8#", "1k4K1/8/8/8/8/8/8/8 w - - 1 2"},
		{RacingKings, "6K1/8/1k6/8/8/8/8/8 b - -", "Kb7", illegal},
	} {
		before := mustParse(t, c.variant, c.fen)
		p := before
		m, err := p.PlaySAN([]byte(c.san))
		if (err != nil) != (c.want == illegal) || err == nil && (p.FEN() != c.want || before.SAN(m) != c.san) {
			t.Errorf("%v %s %s: got %s, %v; want %q", c.variant, c.fen, c.san, p.FEN(), err, c.want)
		}
	}
}

func TestVariantNames(t *testing.T) {
	for v := range VariantCount {
		if start := Start(v); mustName(t, v.Title()) != v || mustName(t, v.LichessKey()) != v || start.Status() != Ongoing {
			t.Errorf("%v is misnamed, or cannot start", v)
		}
	}
	for name, want := range map[string]Variant{"Chess 960": Chess960, "FISCHERANDOM": Chess960, "3-check": ThreeCheck, "From Position": Standard} {
		if got := mustName(t, name); got != want {
			t.Errorf("%q is %v", name, got)
		}
	}
}
