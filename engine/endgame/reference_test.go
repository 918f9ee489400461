package endgame_test

import (
	"slices"
	"strconv"
	"strings"
	"testing"

	"chesslab/engine/endgame"
)

// checkRow compares an analysis with Syzygy's result and DTZ, and Gaviota's DTM.
func checkRow(t *testing.T, solver *endgame.Solver, row map[string]string) {
	t.Helper()
	req := endgame.Request{Metrics: []endgame.Metric{endgame.DTZ50}}
	if row["dtm"] != "" {
		req.Metrics = append(req.Metrics, endgame.DTM)
	}
	got := analyse(t, solver, row["fen"], req)
	if got.Result.String() != row["result"] || got.Basis != endgame.Proven {
		t.Errorf("%s: %v (%v), want %s, proven", row["fen"], got.Result, got.Basis, row["result"])
	}
	if dtm := got.Depth(endgame.DTM).String(); dtm != row["dtm"] {
		t.Errorf("%s: DTM %q, want %q", row["fen"], dtm, row["dtm"])
	}
	dtz := got.Depth(endgame.DTZ50).String()
	if n, err := strconv.Atoi(row["dtz"]); dtz != row["dtz"] && (err != nil || dtz != strconv.Itoa(n+1)) {
		t.Errorf("%s: DTZ50 %q, want %q or one more", row["fen"], dtz, row["dtz"])
	}
	if spoiled := row["result"] != "draw" && row["dtz"] == ""; got.Spoiled != spoiled {
		t.Errorf("%s: spoiled by the 50-move rule: %v, want %v", row["fen"], got.Spoiled, spoiled)
	}
}

func TestThreeAndFourMen(t *testing.T) {
	skipIfShort(t)
	solver := open(t, endgame.Config{})
	for _, row := range readTable(t, "men-3-4.tsv") {
		checkRow(t, solver, row)
	}
}

func TestFiveMen(t *testing.T) {
	needLong(t)
	solver := open(t, endgame.Config{})
	table := readTable(t, "men-5.tsv")
	// Like positions go together, so that each table is read once.
	men := func(row map[string]string) string {
		letters := []byte(strings.Fields(row["fen"])[0])
		slices.Sort(letters)
		return strings.TrimLeft(string(letters), "/12345678")
	}
	slices.SortStableFunc(table, func(a, b map[string]string) int { return strings.Compare(men(a), men(b)) })
	for _, row := range table {
		checkRow(t, solver, row)
	}
}

// The results are those of Marc Bourzutschky's tables. The two quick ones need no reference data.
func TestEightMen(t *testing.T) {
	skipIfShort(t)
	table := []map[string]string{
		{"fen": "8/2b5/8/8/3P4/pPP5/P7/2k1K3 w", "result": "black"},
		{"fen": "8/2bp4/8/2PP4/PP6/8/8/1k2K3 w", "result": "white"},
	}
	if *long {
		table = readTable(t, "men-8.tsv")
	}
	for _, row := range table {
		if got := analyse(t, open(t, endgame.Config{}), row["fen"], endgame.Request{}); got.Result.String() != row["result"] {
			t.Errorf("%s: %v, want %s", row["fen"], got.Result, row["result"])
		}
	}
}

const fine70 = "8/k7/3p4/p2P1p2/P2P1P2/8/8/K7 w - - 0 1"

const leela94 = "8/6pk/1q6/5pP1/1P3P2/1Q6/1K6/8 w - - 0 94"

// A published position comes from Müller and Haworth's "FinalGen revisited".
type published struct {
	name, fen string
	// results are those that agree with the paper, and moves the same for some moves.
	results  []endgame.Result
	moves    map[string][]endgame.Result
	onlyMove string
	depths   map[endgame.Metric]endgame.Plies
	game     bool // one of the five games
	// open is the bound that the solver stops at by itself, where the paper's result takes more time and memory.
	open endgame.Result
}

var (
	whiteWins = []endgame.Result{endgame.WhiteWins}
	blackWins = []endgame.Result{endgame.BlackWins}
	drawn     = []endgame.Result{endgame.Draw}
)

var paper = []published{
	{name: "Fine 70", fen: fine70, results: whiteWins, onlyMove: "Kb1"},
	{
		name: "Karpov-Kasparov 66b", fen: "8/4N3/8/1p6/1PkP4/P3K3/6b1/8 b - - 16 66", game: true,
		results: drawn, onlyMove: "Bh1", moves: map[string][]endgame.Result{"Bb7": whiteWins},
	},
	{
		name: "Tiviakov-Korsunsky 45w", fen: "8/1k6/p7/1pb2K1R/8/P7/1P6/8 w - - 0 45", game: true,
		results: whiteWins, moves: map[string][]endgame.Result{"Ke4": whiteWins},
	},
	{name: "Tiviakov-Korsunsky 70w", fen: "8/1k6/p3R3/1pK5/7b/PP6/8/8 w - - 1 70", results: whiteWins, onlyMove: "Rb6+"},
	{name: "Tiviakov-Korsunsky 72w", fen: "8/k7/pRK5/1p6/8/PP6/5b2/8 w - - 5 72", results: whiteWins, onlyMove: "Rb7+"},
	{
		name: "Tiviakov-Korsunsky 76b", fen: "8/k7/p1K5/8/R7/1P6/8/6b1 b - - 0 76", results: whiteWins,
		depths: map[endgame.Metric]endgame.Plies{endgame.DTZ: 2, endgame.DTC: 14},
	},
	{
		name: "Tiviakov-Korsunsky line 51b", fen: "8/8/pk6/3K4/R7/8/1P6/6b1 b - - 0 51", results: whiteWins,
		depths: map[endgame.Metric]endgame.Plies{endgame.DTZ: 82},
	},
	{
		name: "Tiviakov-Korsunsky line 96b", fen: "8/k5b1/3K4/1R6/8/P7/8/8 b - - 0 96", results: whiteWins,
		depths: map[endgame.Metric]endgame.Plies{endgame.DTZ: 4, endgame.DTM: 62},
	},
	{name: "Navrotescu-Shah 65w", fen: "8/8/6p1/5p1p/4kr1P/8/2R3K1/8 w - - 0 65", game: true, results: blackWins},
	{name: "Navrotescu-Shah 66w", fen: "8/8/6p1/3k1p1p/R4P1r/8/5K2/8 w - - 0 66", results: blackWins},
	{
		name: "Vidit-L'Ami 60w", fen: "7k/6p1/2q5/4Q1KP/5PP1/8/8/8 w - - 7 60", game: true,
		results: whiteWins, moves: map[string][]endgame.Result{"f5": drawn},
	},
	{
		name: "Vidit-L'Ami 61b", fen: "7k/6p1/7q/4QP1P/6PK/8/8/8 b - - 2 61", results: drawn,
		moves: map[string][]endgame.Result{"Qd2": drawn, "Qc1": {endgame.WhiteWins, endgame.WhiteOrDraw, endgame.Draw}},
	},
	{name: "Leela-Ethereal 94w", fen: leela94, game: true, results: whiteWins, open: endgame.WhiteOrDraw},
}

func TestPaper(t *testing.T) {
	solver := open(t, endgame.Config{CacheDir: *cache})
	for _, want := range paper {
		t.Run(want.name, func(t *testing.T) {
			if want.fen != fine70 {
				needLong(t)
			}
			req := endgame.Request{Moves: want.onlyMove != "" || want.moves != nil}
			for metric := range want.depths {
				req.Metrics = append(req.Metrics, metric)
			}
			got := analyse(t, solver, want.fen, req)
			if want.open != endgame.Unknown && got.Result == want.open {
				t.Skipf("%v with the default budget, where the paper has %v", got.Result, want.results)
			}
			if !slices.Contains(want.results, got.Result) {
				t.Fatalf("%v (stopped: %v), want %v", got.Result, got.Stopped, want.results)
			}
			if want.onlyMove != "" && !slices.Equal(keepers(got), []string{want.onlyMove}) {
				t.Errorf("%s is not shown to be the only move: %v", want.onlyMove, got.Moves)
			}
			for san, results := range want.moves {
				if move := moveOf(t, got, san); !slices.Contains(results, move.Result) {
					t.Errorf("%s: %v, want %v", san, move.Result, results)
				}
			}
			for metric, plies := range want.depths {
				if depth := got.Depth(metric); !depth.Known || depth.Plies != plies {
					t.Errorf("%v %v, want %d", metric, depth, plies)
				}
			}
		})
	}
}

// After 71...Kh8 in Vidit-L'Ami, the win needs a promotion to a rook in a side line.
func TestAWinByUnderPromotion(t *testing.T) {
	skipIfShort(t)
	if got := analyse(t, open(t, endgame.Config{}), "7k/4Q3/2q5/7P/6PK/8/8/8 w - - 4 72", endgame.Request{}); got.Result != endgame.WhiteWins {
		t.Errorf("%v (stopped: %v), want a win for White", got.Result, got.Stopped)
	}
}
