package endgame_test

import (
	"bufio"
	"flag"
	"os"
	"strconv"
	"strings"
	"testing"

	"chesslab/assets/refdata"
	"chesslab/engine/board"
	"chesslab/engine/endgame"
)

var long = flag.Bool("long", false, "also run the solves that take minutes")

func needLong(t *testing.T) {
	t.Helper()
	if !*long {
		t.Skip("a long solve: run with -long")
	}
}

func open(t testing.TB, config endgame.Config) *endgame.Solver {
	t.Helper()
	solver, err := endgame.Open(config)
	if err != nil {
		t.Fatal(err)
	}
	t.Cleanup(func() { solver.Close() })
	return solver
}

func position(t testing.TB, fen string) board.Position {
	t.Helper()
	pos, err := board.ParseFEN(fen)
	if err != nil {
		t.Fatal(err)
	}
	return pos
}

func analyse(t testing.TB, solver *endgame.Solver, fen string, req endgame.Request) endgame.Analysis {
	t.Helper()
	analysis, err := solver.Analyse(t.Context(), position(t, fen), req)
	if err != nil {
		t.Fatalf("%s: %v", fen, err)
	}
	return analysis
}

// readTable reads a file of tab-separated reference values, by column name.
func readTable(t testing.TB, name string) (rows []map[string]string) {
	t.Helper()
	file, err := os.Open(refdata.Path(t, "endgames/"+name))
	if err != nil {
		t.Fatal(err)
	}
	defer file.Close()
	var columns []string
	for scanner := bufio.NewScanner(file); scanner.Scan(); {
		cells := strings.Split(scanner.Text(), "\t")
		if columns == nil {
			columns = cells
			continue
		}
		row := map[string]string{}
		for i, cell := range cells {
			row[columns[i]] = cell
		}
		rows = append(rows, row)
	}
	return rows
}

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
	solver := open(t, endgame.Config{})
	for _, row := range readTable(t, "men-3-4.tsv") {
		checkRow(t, solver, row)
	}
}

func TestFiveMen(t *testing.T) {
	needLong(t)
	solver := open(t, endgame.Config{})
	for _, row := range readTable(t, "men-5.tsv") {
		checkRow(t, solver, row)
	}
}
